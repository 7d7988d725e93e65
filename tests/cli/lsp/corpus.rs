//! The grammars against the readers: each name that a reader finds, an editor must find too.

use std::collections::BTreeMap;
use std::path::Path;

use shardwright::content::{Format, Mentioned};
use shardwright::export::Server;
use shardwright::formats::{ReadOptions, Role, Source};
use shardwright::workspace::Workspace;

use super::shard::FILES;
use crate::support::{Scratch, corpus};

/// Fails unless each use of a name in a tree's data files has a value of its file's grammar in it.
/// Gives the number of uses.
fn check_names(tree: &Path) -> usize {
    let mut workspace = Workspace::new(vec![Source::Path(tree.into())], ReadOptions::default());
    let content = workspace.content().unwrap();
    let mut values = BTreeMap::new();
    for data in workspace.data_files() {
        if let Some(file) = content.files().iter().find(|file| file.path == data.path)
            && let Some(text) = &file.text
        {
            let ranges: &mut Vec<_> = values.entry(file.id).or_default();
            if let Some(grammar) = data.grammar {
                grammar.visit(text.as_str(), 0..text.as_str().len(), |token| {
                    ranges.extend(matches!(token.role, Role::Value(_)).then_some(token.range));
                });
            }
        }
    }
    let mut count = 0;
    let mut missed = Vec::new();
    content.for_each_mention(|mention| {
        let (Some(ranges), Some(text)) = (
            values.get(&mention.span.file),
            content.text_around(mention.span),
        ) else {
            return;
        };
        let name = match mention.name {
            Mentioned::Base(reference) | Mentioned::Reference(reference) => &reference.name,
            Mentioned::Spawn(name) | Mentioned::Type(name) => name,
            Mentioned::Tag(_) => return,
        };
        let span = mention.span.range();
        // A format may imply a name, and Origin's spawners are worked out.
        let is_written = text.as_str()[span.clone()].contains(name.as_str()) && !name.is_empty();
        if !is_written || content.format_of(mention.span) == Some(Format::Origin) {
            return;
        }
        count += 1;
        let from = ranges.partition_point(|range| range.end <= span.start);
        let mut within = ranges[from..]
            .iter()
            .take_while(|range| range.start < span.end);
        if !within.any(|range| text.as_str()[range.clone()] == **name) {
            missed.push(format!("{name} at {}", content.locate(mention.span)));
        }
    });
    assert!(
        missed.is_empty(),
        "{} missed: {:#?}",
        missed.len(),
        &missed[..missed.len().min(20)]
    );
    count
}

#[test]
fn the_grammars_find_each_name_of_the_sample_in_every_format() {
    assert!(check_names(&Scratch::with(FILES).path("")) > 20);
    for target in Server::ALL {
        let folder = Scratch::with(&[]);
        folder.ok(&["export", "--sample", "--to", target.name, "--out", "out"]);
        assert!(check_names(&folder.path("out")) > 20, "{}", target.name);
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_grammars_find_each_name_of_the_corpus() {
    let trees = std::fs::read_dir(corpus(""))
        .unwrap()
        .map(|tree| tree.unwrap().path());
    let counts = trees
        .filter(|tree| tree.is_dir())
        .map(|tree| check_names(&tree));
    assert!(counts.sum::<usize>() > 10_000);
}
