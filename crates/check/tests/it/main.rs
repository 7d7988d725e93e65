//! The rules by example, and properties of baselines.

mod fixtures;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shardwright_check::Baseline;
use shardwright_content::{Content, Diagnostic, FileId, Span, codes};

/// A fault with each message, on lines from `first` on.
fn faults(messages: &[String], first: usize) -> Vec<Diagnostic> {
    let fault = |(line, message)| {
        Diagnostic::new(codes::BAD_LINE, Span::new(FileId(0), line..line), message)
    };
    (first..).zip(messages).map(fault).collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_written_baseline_hides_just_as_many_faults_as_it_knows(
        known in prop::collection::vec("[a\n\"é]{0,2}", 0..8),
        new in prop::collection::vec("[a\n\"é]{0,2}", 0..4),
    ) {
        let (content, text_at) = (Content::default(), |span: Span| (span.start % 3).to_string());
        let baseline = Baseline::new(&content, &faults(&known, 1), text_at);
        prop_assert_eq!(&baseline.to_string().parse::<Baseline>().unwrap(), &baseline);

        let mut found = faults(&[new.clone(), known].concat(), 50);
        prop_assert_eq!(baseline.remove_known(&content, &mut found, text_at), 0);
        let (mut left, mut new) = (found.into_iter().map(|it| it.message.clone()).collect::<Vec<_>>(), new);
        left.sort();
        new.sort();
        prop_assert_eq!(left, new);
    }
}
