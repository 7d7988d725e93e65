//! What a check finds in the definitions alone. It holds until one of them changes, so an edit of
//! spawners or decorations does not go through a whole server's templates again.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use shardwright_content::{
    Content, Definition, DefinitionMemo, Diagnostic, Mentioned, Span, Template, User,
};

use super::{NameUse, dfn_lists, templates};

/// The findings for the definitions that one memo stands for.
#[derive(Debug, Default)]
pub(crate) struct Kept {
    memo: Arc<DefinitionMemo>,
    /// What the rules of `OVER_DEFINITIONS` find.
    pub(super) diagnostics: OnceLock<Vec<Diagnostic>>,
    /// The positions of the definitions in which some use of a name is not [plain](Kept::is_plain).
    doubtful: OnceLock<Vec<usize>>,
    /// For each template, whether it has no graphic or body.
    lacks_look: Vec<OnceLock<bool>>,
}

impl Kept {
    /// Forgets everything, unless this content has the definitions of the last.
    pub(super) fn start_run(&mut self, content: &Content) {
        if !Arc::ptr_eq(&self.memo, content.memo()) {
            *self = Kept {
                memo: content.memo().clone(),
                lacks_look: vec![OnceLock::new(); content.templates.len()],
                ..Kept::default()
            };
        }
    }

    /// The definitions with a use of a name that a rule may have something to say of. `all_uses` is
    /// read only in the first run.
    pub(super) fn doubtful<'a>(
        &self,
        content: &'a Content,
        all_uses: &[NameUse],
    ) -> Vec<Definition<'a>> {
        let positions = self.doubtful.get_or_init(|| {
            let users = all_uses
                .par_iter()
                .filter_map(|used| match used.mention.user {
                    User::Definition(user) if !self.is_plain(content, used) => {
                        content.position_of(user)
                    }
                    _ => None,
                });
            let mut positions: Vec<usize> = users.collect();
            positions.dedup();
            positions
        });
        let definitions = content.definitions().enumerate();
        definitions
            .filter(|(position, _)| positions.binary_search(position).is_ok())
            .map(|(_, definition)| definition)
            .collect()
    }

    /// Whether a name is spelt as its definition's key, and that gives what it promises to any user.
    fn is_plain(&self, content: &Content, used: &NameUse) -> bool {
        let Ok(found) = used.found else {
            return false;
        };
        if let Mentioned::Base(reference) | Mentioned::Reference(reference) = used.mention.name
            && reference.name != *found.key()
        {
            return false;
        }
        match found {
            Definition::Template(_) if matches!(used.mention.name, Mentioned::Base(_)) => true,
            Definition::Template(template) => !self.lacks_look(content, template),
            Definition::Table(table) => {
                !table.entries.is_empty() && !dfn_lists::is_dfn(content, table.span)
            }
            Definition::Values(list) => !list.values.is_empty(),
        }
    }

    /// Whether a template that is made would have no graphic or body.
    pub(super) fn lacks_look(&self, content: &Content, template: &Template) -> bool {
        let find_out = || templates::missing_graphic(content, template, Span::BUILT_IN).is_some();
        match content.position_of(Definition::Template(template)) {
            Some(position) => *self.lacks_look[position].get_or_init(find_out),
            None => find_out(),
        }
    }
}
