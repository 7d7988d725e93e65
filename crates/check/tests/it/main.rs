//! The rules by example, and properties of baselines.

mod classes;
mod fixtures;
mod loaders;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shardwright_check::Baseline;
use shardwright_content::{Content, Diagnostic, codes};
use shardwright_formats::{ReadOptions, Source};

/// A file of signs, none of which can be read.
fn unreadable_signs(count: usize) -> Content {
    let text: String = (0..count)
        .map(|line| format!("1 2979 x{line} 0 0 Inn\n"))
        .collect();
    let source = Source::embedded("shard", [("Data/signs.cfg", text)]);
    shardwright_formats::read(&[source], &ReadOptions::default()).unwrap()
}

/// A diagnostic with each message, on the lines from `first` on.
fn diagnostics(content: &Content, messages: &[String], first: usize) -> Vec<Diagnostic> {
    let lines = content.diagnostics[first..].iter();
    let on_lines = lines.zip(messages);
    on_lines
        .map(|(line, message)| Diagnostic::new(codes::BAD_LINE, line.span, message))
        .collect()
}

#[test]
fn a_baseline_outlasts_the_rewording_of_a_message() {
    let content = unreadable_signs(3);
    let baseline = Baseline::new(
        &content,
        &diagnostics(&content, &["as it was".to_owned()], 1),
    );
    let mut found = content.diagnostics.clone();
    let hidden = baseline.remove_known(&content, &mut found);
    assert_eq!((hidden.known, hidden.mended), (1, 0));
    let lines: Vec<u32> = found
        .iter()
        .map(|left| content.line_of(left.span))
        .collect();
    assert_eq!(lines, [1, 3]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_written_baseline_hides_just_as_many_diagnostics_as_it_knows(
        known in prop::collection::vec("[a\n\"é]{0,2}", 0..8),
        new in prop::collection::vec("[a\n\"é]{0,2}", 0..4),
    ) {
        let content = unreadable_signs(24);
        let baseline = Baseline::new(&content, &diagnostics(&content, &known, 0));
        prop_assert_eq!(&baseline.to_string().parse::<Baseline>().unwrap(), &baseline);

        let mut found = diagnostics(&content, &[new.clone(), known].concat(), 10);
        prop_assert_eq!(baseline.remove_known(&content, &mut found).mended, 0);
        let mut left: Vec<String> = found.into_iter().map(|diagnostic| diagnostic.message.clone()).collect();
        let mut new = new;
        left.sort();
        new.sort();
        prop_assert_eq!(left, new);
    }
}
