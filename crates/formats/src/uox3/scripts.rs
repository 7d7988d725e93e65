//! `jse_fileassociations.scp`, which gives the scripts the numbers that `script=` lines name.

use rustc_hash::FxHashSet;
use shardwright_content::{Diagnostic, Records, Span, codes, parse_integer};

use super::dfn::{self, Block};
use crate::file::FoundFile;

/// The numbers of one list's scripts.
pub(crate) struct ScriptList(FxHashSet<i64>);

/// A `script=` line.
pub(super) struct ScriptUse {
    number: i64,
    span: Span,
}

pub(super) fn parse(file: &FoundFile) -> ScriptList {
    // The list is no part of a world, so its own faults are not reported.
    let mut unreported = Records::default();
    let text = file.text(&mut unreported).unwrap_or_default();
    let blocks = dfn::blocks(file.id, text, &mut unreported);
    let lines = blocks.iter().flat_map(Block::lines);
    let numbers = lines.filter_map(|line| parse_integer(line.name_and_value().0));
    ScriptList(numbers.collect())
}

/// The scripts that a block names. Number 0 stands for none.
pub(super) fn uses_in(block: &Block) -> impl Iterator<Item = ScriptUse> {
    block.lines().filter_map(|line| {
        // This looks at every line of every block, so the cheapest test comes first.
        if !line
            .text
            .get(.."script".len())?
            .eq_ignore_ascii_case("script")
        {
            return None;
        }
        let (name, value) = line.name_and_value();
        let number = parse_integer(value).filter(|&number| number != 0)?;
        let span = line.span_of(value);
        (name.len() == "script".len()).then_some(ScriptUse { number, span })
    })
}

/// Reports the uses of numbers that no list has. Without a list, nothing is known.
pub(super) fn judge<'u>(
    uses: impl Iterator<Item = &'u ScriptUse>,
    lists: &[&ScriptList],
    records: &mut Records,
) {
    if lists.iter().all(|list| list.0.is_empty()) {
        return;
    }
    for ScriptUse { number, span } in uses {
        if !lists.iter().any(|list| list.0.contains(number)) {
            let message = format!("jse_fileassociations.scp has no script {number}, so none runs");
            let diagnostic = Diagnostic::new(codes::SCRIPT_MISSING, *span, message);
            records.judge(diagnostic.with_hint("correct the number, or list the script"));
        }
    }
}
