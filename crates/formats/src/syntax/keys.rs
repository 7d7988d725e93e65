//! Keys that a reader does not know: those to report, and those to keep.

use shardwright_content::{Diagnostic, Properties, Records, codes};

use super::node::{Node, Syntax};
use crate::diagnostics::Parsed;
use crate::slips::{misspelt, nearest_key, slip_of};

impl<'a, S: Syntax<'a>> Node<'a, S> {
    /// The warning for a value whose key is none of those `known`.
    pub fn unknown_key<'k>(self, known: impl IntoIterator<Item = &'k str>) -> Diagnostic {
        let message = format!("unknown {} `{}`", S::KEY, self.key);
        Diagnostic::new(codes::UNKNOWN_FIELD, self.key_span(), message)
            .with_suggestion(self.key, nearest_key(self.key, known))
    }

    /// Warns of each of a table's keys that is not `known`.
    pub fn report_unknown_keys(self, known: &[&str], records: &mut Records) {
        for member in self.members_other_than(known) {
            records.report(member.unknown_key(known.iter().copied()));
        }
    }

    /// For a table that may have keys of any name: warns of each that is a slip for a `known` one.
    pub fn report_slips(self, known: &[&str], records: &mut Records) {
        for member in self.members_other_than(known) {
            if let Some(meant) = member.meant_key(known) {
                records.report(misspelt(S::KEY, member.key, meant, member.key_span()));
            }
        }
    }

    /// Fails if a key is a slip for a `known` one. This is for a point or an area, which would be
    /// somewhere else without that key.
    pub fn refuse_slips(self, known: &[&str]) -> Parsed<()> {
        for member in self.members_other_than(known) {
            if let Some(meant) = member.meant_key(known) {
                let message = format!("unknown {} `{}`", S::KEY, member.key);
                let slip = Diagnostic::new(codes::BAD_VALUE, member.key_span(), message);
                return Err(slip.with_suggestion(member.key, Some(meant)));
            }
        }
        Ok(())
    }

    /// A table's members that are not `taken`, as written.
    pub fn other_members(self, taken: &[&str]) -> Properties {
        self.members_other_than(taken)
            .map(|member| (member.key.into(), member.as_written()))
            .collect()
    }

    fn members_other_than(self, keys: &[&str]) -> impl Iterator<Item = Self> {
        self.members()
            .filter(|member| !keys.iter().any(|key| member.has_key(key)))
    }

    /// The `known` key that this unknown one is a slip for. Where case counts, a capital is a slip.
    fn meant_key<'k>(self, known: &[&'k str]) -> Option<&'k str> {
        let in_other_case = known.iter().find(|key| key.eq_ignore_ascii_case(self.key));
        in_other_case.copied().or_else(|| slip_of(self.key, known))
    }
}
