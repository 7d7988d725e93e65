//! Inputs that the fuzzer in `examples/fuzz` once broke something with.

use crate::support::Scratch;

#[test]
fn a_toml_integer_that_fits_no_number_is_a_bad_value() {
    for number in ["0x", "9223372036854775808"] {
        let scratch =
            Scratch::with(&[("templates/items/a.toml", &format!("[[item]]\nid = \"a\"\nitem_id = {number}"))]);
        let fault = &scratch.run(&["check", ".", "--format", "json"]).records()[0];
        assert!(fault["line"] == 3 && fault["message"].as_str().unwrap().contains(number), "{fault}");
    }
}
