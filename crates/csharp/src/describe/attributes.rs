//! The attributes before a declaration.

use shardwright_content::Text;
use shardwright_content::classes::Access;

use super::code::{Code, Tokens};

pub struct Attribute<'c> {
    code: &'c Code<'c>,
    name: &'c str,
    arguments: Vec<Tokens>,
}

pub struct Attributes<'c>(Vec<Attribute<'c>>);

impl<'c> Attributes<'c> {
    /// Those at the start of some code.
    pub fn of(code: &'c Code<'c>) -> Attributes<'c> {
        let lists = code.outermost(code.all());
        let written = lists
            .take_while(|&at| code.text(at) == "[")
            .flat_map(|list| code.split(code.inside(list), ","));
        Attributes(written.map(|tokens| Attribute::new(code, tokens)).collect())
    }

    /// The first that has one of some names.
    pub fn find(&self, names: &[&str]) -> Option<&Attribute<'c>> {
        let mut attributes = self.0.iter();
        attributes.find(|attribute| names.contains(&attribute.name))
    }
}

impl<'c> Attribute<'c> {
    fn new(code: &'c Code<'c>, tokens: Tokens) -> Attribute<'c> {
        let (name, after) = code.dotted_name(tokens.start);
        let has_arguments = after < tokens.end;
        Attribute {
            code,
            name: name.strip_suffix("Attribute").unwrap_or(name),
            arguments: if has_arguments {
                code.split(code.inside(after), ",")
            } else {
                Vec::new()
            },
        }
    }

    /// The strings among its arguments.
    pub fn strings(&self) -> impl Iterator<Item = Text> {
        let tokens = self.arguments.iter().cloned().flatten();
        tokens.filter_map(|at| self.code.string(at).map(Text::new))
    }

    /// The last `AccessLevel` that it names. Of two, that is the one for writing.
    pub fn access(&self) -> Access {
        let mut tokens = self.arguments.iter().cloned().flatten();
        let level = tokens.rfind(|&at| self.code.has(at, &["AccessLevel", "."]));
        level.map_or(Access::Player, |at| Access::named(self.code.text(at + 2)))
    }

    /// The last token of the argument that is given by `name`, or else stands at `position`.
    pub fn argument(&self, name: &str, position: usize) -> Option<&'c str> {
        let code = self.code;
        let is_named = |argument: &Tokens| matches!(code.text(argument.start + 1), ":" | "=");
        let by_name = self.arguments.iter().find(|argument| {
            is_named(argument) && code.text(argument.start).eq_ignore_ascii_case(name)
        });
        let by_position = self.arguments.get(position);
        let argument = by_name.or(by_position.filter(|argument| !is_named(argument)))?;
        Some(code.text(argument.end - 1).trim_matches('"'))
    }

    /// Who may set a property that has this `[CommandProperty]`.
    pub fn setting_access(&self) -> Option<Access> {
        // `readOnly` follows one level or two.
        let mut flags = [1, 2].into_iter().map(|at| self.argument("readOnly", at));
        let read_only = flags.find(|flag| matches!(flag, Some("true" | "false")));
        (read_only != Some(Some("true"))).then(|| self.access())
    }
}
