//! What uses a definition.

use crate::{Content, Definition, Mention, Mentioned, Span, Text, User};

/// One place where a definition is used.
#[derive(Debug, Clone, Copy)]
pub struct Use<'a> {
    /// What uses it.
    pub user: User<'a>,
    /// Whether the user inherits from it.
    pub is_as_base: bool,
    /// Where its name is written.
    pub span: Span,
}

impl<'a> Use<'a> {
    /// What kind of thing the user is, such as `heir`, `loot table` or `spawner`.
    pub fn user_noun(self) -> &'static str {
        match self.user {
            User::Definition(_) if self.is_as_base => "heir",
            User::Definition(user) => user.kind().noun(),
            User::Spawner(_) => "spawner",
            User::Decoration(_) => "decoration",
        }
    }

    /// The user's id, a spawner's name or a decoration's type.
    pub fn user_name(self) -> &'a Text {
        match self.user {
            User::Definition(user) => user.id(),
            User::Spawner(rule) => &rule.name,
            User::Decoration(object) => &object.type_name,
        }
    }

    /// What tells one use from another. One line can give several records, such as a spawner on
    /// each facet.
    fn identity(self) -> (Span, &'static str, &'a Text) {
        (self.span, self.user_noun(), self.user_name())
    }
}

impl Content {
    /// Each use of a definition, by name or by tag, in order of file and position.
    pub fn uses_of(&self, definition: Definition) -> Vec<Use<'_>> {
        let mut uses = Vec::new();
        self.for_each_mention(|Mention { user, name, span }| {
            if self.can_mean(name, definition) {
                let is_as_base = matches!(name, Mentioned::Base(_));
                uses.push(Use {
                    user,
                    is_as_base,
                    span,
                });
            }
        });
        uses.sort_by_key(|found| found.identity());
        uses.dedup_by_key(|found| found.identity());
        uses
    }

    fn can_mean(&self, name: Mentioned, definition: Definition) -> bool {
        match name {
            Mentioned::Tag(tag) => self
                .tagged(tag)
                .any(|template| is_same(Definition::Template(template), definition)),
            name => self
                .mentioned(name)
                .is_ok_and(|found| is_same(found, definition)),
        }
    }
}

fn is_same(one: Definition, other: Definition) -> bool {
    one.kind() == other.kind() && one.key() == other.key()
}
