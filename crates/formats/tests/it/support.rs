//! Reading files from memory and from the corpus.

use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};
use shardwright_content::Content;
use shardwright_formats::{ReadOptions, Source};

pub fn read(files: &[(&str, &str)]) -> Content {
    read_with(files, &ReadOptions::default())
}

pub fn read_with(files: &[(&str, &str)], options: &ReadOptions) -> Content {
    shardwright_formats::read(&[Source::embedded("shard", files.iter().copied())], options).unwrap()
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

pub fn corpus_text(path: &str) -> String {
    std::fs::read_to_string(corpus(path)).unwrap()
}

/// The line and code of every diagnostic.
pub fn lines_and_codes(content: &Content) -> Vec<(u32, &'static str)> {
    content
        .diagnostics
        .iter()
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
