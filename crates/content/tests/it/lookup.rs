use proptest::prelude::*;
use shardwright_content::*;

use crate::support::*;

fn key_of(content: &Content, name: &str, kinds: &[Kind]) -> Result<String, usize> {
    content
        .find(name, kinds)
        .map(|found| found.key().to_string())
        .map_err(|miss| match miss {
            Miss::Unknown => 0,
            Miss::Ambiguous(all) => all.len(),
        })
}

#[test]
fn a_name_is_matched_exactly_then_by_case_then_by_separators() {
    let content = content(
        vec![
            item("longsword", []),
            item("long_sword", []),
            item("WarAxe", []),
        ],
        vec![],
    );
    let found = |name| key_of(&content, name, &[Kind::Item]);
    assert_eq!(found("long_sword").unwrap(), "long_sword");
    assert_eq!(found("LONGSWORD").unwrap(), "longsword");
    assert_eq!(found("war axe").unwrap(), "WarAxe");
    assert_eq!(found("long-sword"), Err(2));
    assert_eq!(found("dagger"), Err(0));
}

#[test]
fn kinds_have_names_of_their_own() {
    let content = content(
        vec![
            item("llama", []),
            mobile("llama", []),
            mobile("cat_npc", []),
            item("cat", []),
        ],
        vec![],
    );
    assert_eq!(key_of(&content, "llama", &Kind::ALL), Err(2));
    assert_eq!(content.spawnable("Llama").unwrap().kind, Kind::Mobile);
    assert_eq!(content.spawnable("Cat").unwrap().key, "cat_npc");
    assert_eq!(
        content.spawnable("generic_npc").unwrap().span,
        Span::BUILT_IN
    );
}

#[test]
fn a_literal_reference_ignores_only_case() {
    let content = content(vec![item("WarAxe", [])], vec![]);
    let follows = |name| {
        content
            .follow(&Reference::literal(Kind::Item, name))
            .is_ok()
    };
    assert_eq!(["waraxe", "war_axe"].map(follows), [true, false]);
}

#[test]
fn a_later_source_overrides_and_a_repeat_within_one_is_reported() {
    let file = |source| SourceFile {
        id: FileId(source as u32),
        format: None,
        text: None,
        source,
        relative: "a".into(),
        path: "a".into(),
        shown: "a".into(),
    };
    let hued = |file, hue| Template {
        span: Span::new(FileId(file), 0..1),
        ..item("cap", [set(Field::Hue, hue)])
    };
    let settings = ContentSettings {
        files: vec![file(0), file(1)],
        ..ContentSettings::default()
    };
    let templates = vec![hued(0, 1), hued(1, 2), hued(1, 3)];
    let content = Content::new(
        Records {
            templates,
            ..Records::default()
        },
        settings,
    );
    assert_eq!(content.templates.len(), 1);
    assert_eq!(
        content.resolve(&content.templates[0]).get(&Field::Hue),
        Some(&Value::number(2))
    );
    assert_eq!(codes_of(&content), ["duplicate-definition"]);
}

#[test]
fn an_alias_of_the_settings_stands_for_a_template() {
    let settings = ContentSettings {
        aliases: [("Bear".into(), "brown_bear".into())].into(),
        ..Default::default()
    };
    let content = Content::new(
        Records {
            templates: vec![mobile("BrownBear", [])],
            ..Records::default()
        },
        settings,
    );
    assert_eq!(content.spawnable("bear").unwrap().key, "BrownBear");
}

#[test]
fn only_a_near_name_is_suggested() {
    let known = ["Lantern", "QuayLantern", "Orc", "Level2"];
    let near = ["Lanetrn", "QuayLanternTall", "Ox", "Level3"].map(|name| nearest(name, known));
    assert_eq!(near, [Some("Lantern"), Some("QuayLantern"), None, None]);
}

#[test]
fn ids_are_snake_case() {
    let ids = [
        "APIResponse",
        "Base-Item",
        "MapLvl0Loot",
        "pig's  feet",
        "ÉpéeLongue",
    ]
    .map(snake_case);
    assert_eq!(
        ids,
        [
            "api_response",
            "base_item",
            "map_lvl0loot",
            "pig's_feet",
            "épée_longue"
        ]
    );
}

#[test]
fn mentions_cover_bases_parts_entries_and_draws() {
    let draw = Action::Set(Field::Hue, Value::Draw(Reference::new(Kind::Hues, "reds")));
    let variant = Action::Choose(vec![Weighted::even(statements([add(
        Slot::Inside,
        named(Kind::Item, "coin"),
    )]))]);
    let table = loot(
        "hoard",
        TableMode::Each,
        vec![entry(1, Target::Tagged("gem".into()))],
    );
    let content = content(
        vec![
            item("chest", [base("box"), draw, variant]),
            item("coin", []),
        ],
        vec![table],
    );
    let mut found = Vec::new();
    content.for_each_mention(|mention| found.push(content.mentioned(mention.name).is_ok()));
    assert_eq!(found, [false, false, true, false]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_two_ways_to_compare_names_agree(one in "[aAbÉé_ 1-]{0,30}", other in "[aAbÉé_ 1-]{0,3}") {
        prop_assert_eq!(same_key(&one, &other), loose_key(&one) == loose_key(&other));
        prop_assert_eq!(loose_key(&snake_case(&one)), loose_key(&one));
    }
}
