//! The fields of a spawner, and the words of its entries.

use std::sync::LazyLock;

use super::fields::{CARRIED, MODELLED};
use super::{entries, spec};
use crate::grammar::tags::xml;
use crate::grammar::{Grammar, Inner, Key, Role, Scan, Sort, Takes, before, key, keys};

pub(crate) const GRAMMAR: Grammar = Grammar(|scan| xml(scan, &SPAWNS));

static SPAWNS: LazyLock<Takes> = LazyLock::new(|| {
    let modelled = MODELLED.map(|name| {
        let takes = match name {
            "Map" => Takes::Use(Sort::Facet),
            "RegionName" => Takes::Use(Sort::Region),
            "Objects2" => Takes::Own(Inner(entry_list)),
            "Objects" => Takes::Own(Inner(old_entry_list)),
            _ if name.starts_with("Is") || name == "DelayInSec" => flag(),
            _ => Takes::Anything,
        };
        key(name, takes)
    });
    let carried = CARRIED.map(|(name, default)| match default {
        "" => key(name, Takes::Anything),
        _ => Key {
            about: format!("Without it, {default}.").into(),
            ..key(
                name,
                if default == "False" {
                    flag()
                } else {
                    Takes::Anything
                },
            )
        },
    });
    let fields = [modelled.as_slice(), &carried].concat();
    let points = Takes::Element {
        attributes: fields.clone(),
        children: fields,
    };
    Takes::Element {
        attributes: Vec::new(),
        children: vec![key("Points", points)],
    }
});

/// As the server writes one.
fn flag() -> Takes {
    Takes::words(["True", "False"])
}

fn entry_list<'t>(scan: &mut Scan<'t, '_>, list: &'t str) {
    static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
        let others = entries::KEYS.map(|(name, _)| name);
        keys(["MX", "OBJ", "CA"].into_iter().chain(others))
    });
    for entry in list.split(":OBJ=") {
        // A value in a spec can have a colon, so it ends at its count if it has one yet.
        let end = entry.find(":MX=").or(entry.find(':'));
        let (spec, pairs) = entry.split_at(end.unwrap_or(entry.len()));
        scan_spec(scan, spec);
        for pair in pairs.split(':').skip(1) {
            scan.key(before(pair, &['=']), &KEYS);
        }
    }
}

fn old_entry_list<'t>(scan: &mut Scan<'t, '_>, list: &'t str) {
    for entry in list.split(':') {
        scan_spec(scan, before(entry, &['=']));
    }
}

fn scan_spec<'t>(scan: &mut Scan<'t, '_>, written: &'t str) {
    static HEAD: LazyLock<Takes> = LazyLock::new(|| {
        Takes::AnyOf(vec![
            Takes::Use(Sort::Spawnable),
            Takes::words(spec::KEYWORDS),
        ])
    });
    let written = spec::without_prefixes(written.trim());
    if written.is_empty() {
        return;
    }
    let mut pieces = spec::split_outside_braces(written, b'/');
    let head = before(pieces.next().unwrap_or(written), &[',']).trim();
    if spec::KEYWORDS.contains(&head) || head.contains('{') {
        return;
    }
    scan.value(head, &HEAD);
    for property in pieces.step_by(2) {
        scan.add(property, Role::Property(scan.range_of(head)), false);
    }
}
