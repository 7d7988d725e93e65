//! Positions in a text, and edits spliced into its bytes.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shardwright_text::{Encoding, SourceText, SpliceError, TextEdit};

/// A way to save a file: the label that it is read with, its first bytes, and an invalid sequence.
#[derive(Debug, Clone, Copy)]
struct Saving(&'static str, &'static [u8], &'static [u8]);

const SAVINGS: [Saving; 6] = [
    Saving("utf-8", b"", b"\xE9"),
    Saving("utf-8", b"\xEF\xBB\xBF", b"\xE2\x82"),
    Saving("utf-16le", b"\xFF\xFE", b"\x00\xD8"),
    Saving("utf-16be", b"\xFE\xFF", b"\xD8\x00"),
    Saving("windows-1251", b"", b""),
    Saving("shift_jis", b"", b"\xA0"),
];

impl Saving {
    fn encoding(self) -> &'static Encoding {
        Encoding::for_label(self.0.as_bytes()).unwrap()
    }

    fn encode(self, text: &str) -> Vec<u8> {
        match self.0 {
            "utf-16le" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => self.encoding().encode(text).0.into_owned(),
        }
    }
}

#[test]
fn columns_count_characters_however_long_the_line() {
    let line = format!("{}!", "ж".repeat(3000));
    let text = SourceText::from(format!("é\r\n{line}\n").as_str());
    for column in [1, 301, 512, 513, 3001] {
        let position = text.position(4 + 2 * (column - 1));
        assert_eq!((position.line, position.column as usize), (2, column));
    }
    assert_eq!(&text.as_str()[text.line_around(1)], "é");
}

#[test]
fn what_the_encoding_lacks_and_edits_that_overlap_are_refused() {
    let text = SourceText::new(
        b"name=mill".to_vec(),
        Encoding::for_label(b"windows-1252").unwrap(),
    );
    let refusal = text
        .splice(&[TextEdit::replace(5..9, "мельница")])
        .unwrap_err();
    assert!(refusal.to_string().contains("windows-1252"));
    let overlapping = [TextEdit::delete(0..6), TextEdit::delete(5..9)];
    assert_eq!(text.splice(&overlapping), Err(SpliceError::BadRange));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn replacing_a_line_and_adding_one_alters_no_other_byte(
        saving in prop::sample::select(&SAVINGS[..]),
        lines in prop::collection::vec(
            ("[aж ]{1,4}", any::<bool>(), prop::sample::select(&["\n", "\r\n", "\r", "\r\r\n"][..])),
            2..6,
        ),
        chosen in any::<prop::sample::Index>(),
    ) {
        let chosen = 1 + chosen.index(lines.len() - 1);
        let mut before = saving.1.to_vec();
        let mut expected = before.clone();
        for (index, (line, is_damaged, end)) in lines.iter().enumerate() {
            let mut written = saving.encode(line);
            written.extend(if *is_damaged { saving.2 } else { b"" });
            before.extend(&written);
            before.extend(saving.encode(end));
            if index == chosen {
                written = saving.encode(&format!("Ж{}new", lines[index - 1].2));
            }
            expected.extend(written);
            expected.extend(saving.encode(end));
        }

        let text = SourceText::new(before.clone(), saving.encoding());
        prop_assert_eq!(&*text.bytes(), before);
        let start = text.as_str().split_inclusive('\n').take(chosen).map(str::len).sum();
        let edit = TextEdit::replace(text.line_around(start), "Ж\nnew");
        prop_assert_eq!(text.splice(&[edit]).unwrap(), expected);
    }
}
