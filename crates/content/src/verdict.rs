//! What a server makes of a file, where that differs from what shardwright reads.

use crate::{Diagnostic, Text};

/// A diagnostic that only checking shows. It says nothing of how well the file was understood, so it
/// holds nothing back in a world or an export.
#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    /// It stands in for a reader's diagnostic of the same code and span, if there is one.
    pub diagnostic: Diagnostic,
    /// It is void if a C# file has any of these in it: the shard then has a loader of its own.
    pub unless_in_scripts: Vec<Text>,
    /// It is void if the shard has added this word to its enum.
    pub unless_added: Option<EnumWord>,
}

/// A word that the stock server's enum lacks.
#[derive(Debug, Clone, PartialEq)]
pub struct EnumWord {
    /// As it is written.
    pub word: Text,
    /// The stock words, by which the enum is found among the shard's.
    pub stock: &'static [&'static str],
}
