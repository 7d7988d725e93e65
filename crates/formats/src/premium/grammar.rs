//! The names in a spawner's line, and the overrides.

use std::sync::LazyLock;

use super::fields::LISTS;
use super::lines::is_spawner;
use super::overrides::{BATCH, MAP, MAX_DELAY, MIN_DELAY};
use crate::grammar::{Grammar, Key, Role, Scan, Sort, Takes, first_word, keys};

pub(crate) const GRAMMAR: Grammar = Grammar(scan);

fn scan(scan: &mut Scan) {
    static OVERRIDES: LazyLock<Vec<Key>> =
        LazyLock::new(|| keys([MAP, BATCH, MIN_DELAY, MAX_DELAY]));
    for line in scan.lines().map(str::trim) {
        if !is_spawner(line) {
            if line.starts_with(char::is_alphabetic) {
                scan.key(first_word(line), &OVERRIDES);
            }
        } else if line.contains('|') {
            for list in line.split('|').skip(1).take(LISTS) {
                scan_list(scan, list);
            }
        } else if let Some(list) = line.split_whitespace().nth(1) {
            scan_list(scan, list);
        }
    }
}

fn scan_list<'t>(scan: &mut Scan<'t, '_>, list: &'t str) {
    for entry in list.split(':') {
        let name = first_word(entry);
        scan.value(name, &Takes::Use(Sort::Spawnable));
        let words = entry.split_whitespace();
        let settings = words.skip_while(|word| !word.eq_ignore_ascii_case("set"));
        for property in settings.skip(1).step_by(2) {
            scan.add(property, Role::Property(scan.range_of(name)), false);
        }
    }
}
