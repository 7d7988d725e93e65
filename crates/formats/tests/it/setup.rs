//! A server's settings and start-up scripts, whatever they hold.

use proptest::prelude::*;
use proptest::sample::select;
use shardwright_content::{Era, FacetId};

use crate::support::{read, seeded};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "CORESHARDERA", "CurrentExpansion", "=", "//", "\n", "\r", "{", "}", "\"Id\":", "\"expansion\":",
    "99", "-1", "aos", "é", "(", ")", ",", ";", "RegisterMap(", "Core.Expansion =", "while (true)",
    "for (int i = 0;; i++)", "i", "Own", "\"a/b\"", "Generate(", "Map.Malas", "Expansion.SE", "+",
];

fn script(body: &str) -> String {
    format!("class Start {{ static int Own = Own + Own; static void Configure() {{ {body} }} }}")
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_settings_leave_a_shard_without_sound_facets(
        pieces in prop::collection::vec(select(PIECES), 0..30),
    ) {
        let text = pieces.concat();
        let content = read(&[
            ("uox.ini", &text),
            ("Config/Expansion.cfg", &text),
            ("Configuration/expansion.json", &text),
            ("Configuration/modernuo.json", &text),
            ("Scripts/Start.cs", &script(&text)),
        ]);
        prop_assert!(content.facets().iter().all(|facet| facet.width > 0 && facet.height > 0));
        let settings = content.settings();
        prop_assert_eq!(settings.era.is_some(), settings.era_from.is_some());
    }

    #[test]
    fn a_facet_is_as_it_was_registered(id in 0u8..127, width in 1u16.., height in 1u16..) {
        let call = format!("RegisterMap({id}, 0, 0, {width}, 0x{height:X}, 0, \"Fen\", Rules);");
        let content = read(&[("Scripts/Start.cs", &script(&call))]);
        let facet = content.facets().find("Fen").unwrap();
        prop_assert_eq!((facet.id, facet.width, facet.height), (FacetId(id), width, height));
    }
}

#[test]
fn loops_without_end_and_a_field_that_is_its_own_sum_cost_little() {
    let body = "Core.Expansion = Expansion.SE; while (true) while (true) while (true) while (true) \
        RegisterMap(Own, 0, 0, 8, 8, 0, \"Fen\", Rules);";
    let content = read(&[("Scripts/Start.cs", &script(body))]);
    assert_eq!(content.settings().era, Some(Era::Se));
    assert_eq!(content.facets().iter().count(), 6);
}
