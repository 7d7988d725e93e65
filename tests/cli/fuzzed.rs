//! Inputs that the fuzzer in `examples/fuzz` once broke something with.

use crate::support::Scratch;

#[test]
fn a_toml_integer_that_fits_no_number_is_a_bad_value() {
    for number in ["0x", "9223372036854775808"] {
        let scratch = Scratch::with(&[(
            "templates/items/a.toml",
            &format!("[[item]]\nid = \"a\"\nitem_id = {number}"),
        )]);
        let fault = &scratch.run(&["check", ".", "--format", "json"]).records()[0];
        assert!(
            fault["line"] == 3 && fault["message"].as_str().unwrap().contains(number),
            "{fault}"
        );
    }
}

#[test]
fn thousands_of_parts_that_are_left_to_chance_resolve() {
    let lines = "<eq { 300001 1 7 1 } 0 0 1>\n".repeat(20_000);
    let table =
        format!("<1>\n<type NONE 0>\n<@@@ END @@@>\n<2>\n<type ITEM 5>\n{lines}<@@@ END @@@>");
    let shown = Scratch::with(&[("templatestable.dat", &table)]).ok(&["show", "2", "."]);
    assert_eq!(
        shown
            .out
            .lines()
            .filter(|line| line.contains("0x0007"))
            .count(),
        20_000
    );
}
