use std::collections::BTreeSet;

use shardwright_content::{Damage, Doubt, codes};

#[test]
fn each_code_has_a_name_of_its_own_and_is_found_by_it() {
    let mut names = BTreeSet::new();
    for code in codes::all() {
        assert!(names.insert(code.name), "{code:?} is declared twice");
        assert!(
            code.name
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
        );
        assert_eq!(codes::find(&code.name.to_uppercase()), Some(code));
    }
}

#[test]
fn explanations_are_sentences_and_hints_are_clauses() {
    for code in codes::all() {
        assert!(
            code.explanation.ends_with('.') && !code.hint.ends_with('.'),
            "{code:?}"
        );
    }
}

#[test]
fn a_code_that_hides_part_of_a_file_always_casts_doubt() {
    for code in codes::all().filter(|code| code.damage != Damage::None) {
        assert_eq!(code.doubt, Doubt::Always, "{code:?}");
    }
}
