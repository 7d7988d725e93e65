//! Reading and exporting files in memory.

use std::collections::BTreeMap;
use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};
use shardwright_content::{Content, Definition, Kind, Resolved};
use shardwright_export::{ExportContext, ExportReport, Loss, Selection, Server, prepare_on};
use shardwright_formats::{ReadOptions, Source};
use shardwright_terrain::Terrain;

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

/// An export, and what reading it gives.
pub struct Exported {
    pub report: ExportReport,
    pub files: BTreeMap<String, String>,
    pub back: Content,
}

impl Exported {
    pub fn part(content: &Content, server: &str, selection: &Selection) -> Exported {
        Exported::on(content, None, server, selection)
    }

    pub fn on(
        content: &Content,
        terrain: Option<&Terrain>,
        server: &str,
        selection: &Selection,
    ) -> Exported {
        let context = ExportContext {
            terrain,
            ..ExportContext::default()
        };
        Exported::knowing(content, context, server, selection)
    }

    pub fn knowing(
        content: &Content,
        context: ExportContext,
        server: &str,
        selection: &Selection,
    ) -> Exported {
        let prepared = prepare_on(content, context, Server::named(server).unwrap(), selection)
            .unwrap_or_else(|error| panic!("{server}: {error}"));
        let files = prepared.files.into_iter();
        let files: BTreeMap<_, _> = files
            .map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap()))
            .collect();
        let texts: Vec<_> = files
            .iter()
            .map(|(path, text)| (path.as_str(), text.as_str()))
            .collect();
        Exported {
            back: read(&texts),
            files,
            report: prepared.report,
        }
    }

    pub fn whole(content: &Content, server: &str) -> Exported {
        Exported::part(content, server, &Selection::default())
    }
}

/// Exports files, and gives the report and what reading the export gives.
pub fn exported(server: &str, files: &[(&str, &str)]) -> (ExportReport, Content) {
    round_trip(&read(files), server)
}

pub fn round_trip(content: &Content, server: &str) -> (ExportReport, Content) {
    let Exported { report, back, .. } = Exported::whole(content, server);
    (report, back)
}

/// How often the lines of a report that contain a text occur.
pub fn count(lines: &[Loss], what: &str) -> usize {
    let matching = lines.iter().filter(|line| line.what.contains(what));
    matching.map(|line| line.places.len()).sum()
}
