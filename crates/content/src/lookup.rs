//! Finding the definition that a person has named, with suggestions if there is none.

use crate::{Content, Definition, Kind, Miss, loose_key};

/// Why a name that a person typed is not that of one definition.
#[derive(Debug, Clone, PartialEq)]
pub enum LookupError<'a> {
    /// Nothing has the name.
    Unknown {
        /// The key that it is most likely a misspelling of.
        nearest: Option<&'a str>,
        /// The definitions of any kind that have it as a part of their id, shortest first.
        containing: Vec<Definition<'a>>,
    },
    /// These have it equally.
    Ambiguous(Vec<Definition<'a>>),
}

impl Content {
    /// The one definition of a name and, if that is given, of a kind. Without a kind, one of the
    /// `usual` kinds beats any other.
    pub fn look_up(
        &self,
        name: &str,
        kind: Option<Kind>,
        usual: &[Kind],
    ) -> Result<Definition<'_>, LookupError<'_>> {
        let kinds = if kind.is_some() {
            kind.as_slice()
        } else {
            usual
        };
        let found = match self.find(name, kinds) {
            Err(Miss::Unknown) if kind.is_none() => self.find(name, &Kind::ALL),
            found => found,
        };
        found.map_err(|miss| match miss {
            Miss::Unknown => LookupError::Unknown {
                nearest: self.nearest_name(name, kinds),
                containing: self.definitions_containing(name),
            },
            Miss::Ambiguous(all) => LookupError::Ambiguous(all),
        })
    }

    fn definitions_containing(&self, name: &str) -> Vec<Definition<'_>> {
        let key = loose_key(name);
        let mut found: Vec<Definition> = self
            .definitions()
            .filter(|definition| loose_key(definition.id()).contains(key.as_str()))
            .collect();
        found.sort_by_key(|definition| definition.id().len());
        found
    }
}
