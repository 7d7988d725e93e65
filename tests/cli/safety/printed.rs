//! Other people's text does nothing in a spreadsheet or on a terminal.

use crate::support::Scratch;

fn with_signs(texts: &[&str]) -> Scratch {
    let signs: String = texts
        .iter()
        .enumerate()
        .map(|(x, text)| format!("1 3026 {x} 40 -5 {text}\n"))
        .collect();
    let scratch = Scratch::with(&[("shard/Data/signs.cfg", &signs)]);
    scratch.ok(&["generate", "shard"]);
    scratch
}

const LISTINGS: [&[&str]; 2] = [&["list", "signs", "shard"], &["query"]];

#[test]
fn text_stays_text_in_tsv_and_numbers_stay_numbers() {
    let guarded = [
        "=SUM(A1:A9)",
        "+2*3",
        "-2+3",
        "@NOW()",
        "\"=7*6\"",
        "'=4",
        "＝4",
    ];
    let plain = ["-12", "-0.5", "'Tis an inn", "Salt = gold"];
    let scratch = with_signs(&[&guarded[..], &plain].concat());
    for listing in LISTINGS {
        let out = scratch.ok(&[listing, &["--format", "tsv"]].concat()).out;
        let cells: Vec<&str> = out.split(['\t', '\n']).collect();
        for text in guarded {
            assert!(
                cells.contains(&format!("'{text}").as_str()),
                "{text} in {out}"
            );
        }
        for text in plain.into_iter().chain(["-5"]) {
            assert!(cells.contains(&text), "{text} in {out}");
        }
    }
}

#[test]
fn json_escapes_what_a_terminal_obeys_and_keeps_the_value() {
    let text = "Café\u{9B}2J\u{7F} \u{202E}nni\u{2067}\u{200F}!";
    let scratch = with_signs(&[text]);
    for listing in LISTINGS {
        let ran = scratch.ok(&[listing, &["--format", "json"]].concat());
        assert!(ran.out.replace('é', "").is_ascii(), "{ran:?}");
        assert!(ran.out.contains("Café\\u009b2J\\u007f"), "{ran:?}");
        assert!(ran.records()[0].to_string().contains(text), "{ran:?}");
    }
}

#[test]
fn json_escapes_stored_properties_too() {
    let decoration = "LocalizedSign 0x0BD2 (Motto=a\u{202E}b)\n5 5 0\n";
    let scratch = Scratch::with(&[("shard/Data/Decoration/Felucca/town.cfg", decoration)]);
    scratch.ok(&["generate", "shard"]);
    let ran = scratch.ok(&["query", "--format", "json"]);
    assert!(
        ran.out.is_ascii() && ran.out.contains("a\\u202eb"),
        "{ran:?}"
    );
}
