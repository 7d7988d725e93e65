//! Reading files in memory, and differences as sentences.

use shardwright_content::Content;
use shardwright_diff::{Difference, compare};
use shardwright_formats::{ReadOptions, Source};

pub fn read(files: &[(&str, &str)]) -> Content {
    let source = Source::embedded("shard", files.iter().copied());
    shardwright_formats::read(&[source], &ReadOptions::default()).unwrap()
}

/// DFN text from blocks written on one line each, as `header; tag=value; tag=value`.
pub fn dfn(blocks: &[&str]) -> String {
    let block = |block: &&str| {
        let (header, lines) = block.split_once("; ").unwrap_or((block, ""));
        format!("[{header}]\n{{\n{}\n}}\n", lines.replace("; ", "\n"))
    };
    blocks.iter().map(block).collect()
}

fn sentences(difference: &Difference) -> Vec<String> {
    let subject = format!("{} {}", difference.kind.name(), difference.name);
    if difference.fields.is_empty() {
        return vec![format!("{} {subject}", difference.change().name())];
    }
    let sentences = difference.fields.iter().map(|change| match &change.via {
        Some(via) => format!("{subject}: {change} via {via}"),
        None => format!("{subject}: {change}"),
    });
    sentences.collect()
}

pub fn changes(old: &[(&str, &str)], new: &[(&str, &str)]) -> Vec<String> {
    let diff = compare(&read(old), &read(new));
    diff.differences.iter().flat_map(sentences).collect()
}

/// The changes between two texts of one file.
pub fn changes_of(path: &str, old: &str, new: &str) -> Vec<String> {
    changes(&[(path, old)], &[(path, new)])
}

pub const NONE: [&str; 0] = [];
