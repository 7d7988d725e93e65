//! A template's statements, shared between its copies.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Statement;

/// A list of statements that is used as a `Vec` and is cheap to clone.
///
/// All records are copied whenever a file is saved, and templates are most of their bulk. A copy
/// shares its statements until it changes them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Statements(Arc<Vec<Statement>>);

impl Deref for Statements {
    type Target = Vec<Statement>;

    fn deref(&self) -> &Vec<Statement> {
        &self.0
    }
}

impl DerefMut for Statements {
    fn deref_mut(&mut self) -> &mut Vec<Statement> {
        Arc::make_mut(&mut self.0)
    }
}

impl From<Vec<Statement>> for Statements {
    fn from(statements: Vec<Statement>) -> Statements {
        Statements(Arc::new(statements))
    }
}

impl FromIterator<Statement> for Statements {
    fn from_iter<I: IntoIterator<Item = Statement>>(statements: I) -> Statements {
        Vec::from_iter(statements).into()
    }
}

impl IntoIterator for Statements {
    type Item = Statement;
    type IntoIter = std::vec::IntoIter<Statement>;

    fn into_iter(self) -> Self::IntoIter {
        Arc::unwrap_or_clone(self.0).into_iter()
    }
}

impl<'a> IntoIterator for &'a Statements {
    type Item = &'a Statement;
    type IntoIter = std::slice::Iter<'a, Statement>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
