//! Reading files from memory and from the corpus.

use std::path::Path;

use proptest::test_runner::{Config, RngSeed};
use shardwright_content::Content;
use shardwright_formats::{ReadOptions, Source};

pub fn read(files: &[(&str, &str)]) -> Content {
    read_with(files, &ReadOptions::default())
}

pub fn read_with(files: &[(&str, &str)], options: &ReadOptions) -> Content {
    shardwright_formats::read(&[Source::embedded("shard", files.iter().copied())], options).unwrap()
}

/// Reads a folder of the corpus. Tests that use it are marked `#[ignore = "needs SHARDWRIGHT_CORPUS"]`.
pub fn read_corpus(folder: &str, options: &ReadOptions) -> Content {
    let root = std::env::var_os("SHARDWRIGHT_CORPUS").expect("SHARDWRIGHT_CORPUS names the corpus folder");
    shardwright_formats::read(&[Source::Path(Path::new(&root).join(folder))], options).unwrap()
}

/// The line and code of every diagnostic.
pub fn faults(content: &Content) -> Vec<(u32, &'static str)> {
    content.diagnostics.iter().map(|fault| (fault.span.line, fault.code.name)).collect()
}

/// Property tests that are quick and the same on every run.
pub fn seeded() -> Config {
    Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
