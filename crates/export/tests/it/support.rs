//! Reading files from memory.

use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};
use shardwright_content::{Content, Definition, Kind, Resolved};
use shardwright_formats::{ReadOptions, Source};

pub fn read(files: &[(&str, &str)]) -> Content {
    let source = Source::embedded("shard", files.iter().copied());
    shardwright_formats::read(&[source], &ReadOptions::default()).unwrap()
}

/// The line and code of every diagnostic.
pub fn diagnostics(content: &Content) -> Vec<(u32, &'static str)> {
    let diagnostics = content.diagnostics.iter();
    diagnostics
        .map(|diagnostic| (content.line_of(diagnostic.span), diagnostic.code.name))
        .collect()
}

/// Property tests that are quick and the same on every run.
pub fn seeded() -> Config {
    Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A path in the corpus. Tests that use it are marked `#[ignore = "needs SHARDWRIGHT_CORPUS"]`.
fn corpus(path: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("SHARDWRIGHT_CORPUS").expect("SHARDWRIGHT_CORPUS names the corpus folder"),
    )
    .join(path)
}

pub fn read_corpus(folder: &str, options: &ReadOptions) -> Content {
    shardwright_formats::read(&[Source::Path(corpus(folder))], options).unwrap()
}

/// DFN text from blocks written on one line each, as `header; tag=value; tag=value`.
pub fn dfn(blocks: &[&str]) -> String {
    let block = |block: &&str| {
        let (header, lines) = block.split_once("; ").unwrap_or((block, ""));
        format!("[{header}]\n{{\n{}\n}}\n", lines.replace("; ", "\n"))
    };
    blocks.iter().map(block).collect()
}

pub fn resolve<'c>(content: &'c Content, kind: Kind, id: &str) -> Resolved<'c> {
    let Ok(Definition::Template(template)) = content.find(id, &[kind]) else {
        panic!("no {id}")
    };
    content.resolve(template)
}
