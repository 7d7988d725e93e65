//! What the server does for an editor, one file for each.

pub(crate) mod completion;
mod edits;
pub(crate) mod fixes;
pub(crate) mod hover;
mod names;
pub(crate) mod navigation;
pub(crate) mod places;
pub(crate) mod rename;
mod summary;
pub(crate) mod symbols;

use lsp_types::{MarkupContent, MarkupKind};

fn markdown(value: String) -> MarkupContent {
    MarkupContent {
        kind: MarkupKind::Markdown,
        value,
    }
}

/// Lines as a block of Markdown in which nothing has a meaning, since they have a shard's own text.
fn verbatim(lines: &[String]) -> String {
    const LONGEST_LINE: usize = 120;
    let mut block = "```text\n".to_owned();
    for line in lines {
        let mut characters = line.chars();
        block.extend(
            characters
                .by_ref()
                .take(LONGEST_LINE)
                .map(|character| match character {
                    '`' => '\'',
                    _ if character.is_control() => ' ',
                    _ => character,
                }),
        );
        block.extend(characters.next().map(|_| '…'));
        block.push('\n');
    }
    block + "```"
}

/// How well a name fits the loose key of what has been typed, best first; none if not at all.
fn fit(name: &str, typed: &str) -> Option<(bool, usize)> {
    let key = shardwright_content::loose_key(name);
    let start = key.find(typed)?;
    Some((start > 0, if typed.is_empty() { 0 } else { key.len() }))
}
