//! The types of fields, and the rule that holds content to them.

use std::collections::BTreeMap;

use shardwright_content::*;

use crate::support::{base, codes_of, content, find, item, line, loot, mobile, set, statements};

#[test]
fn each_field_is_found_by_its_name_and_says_what_it_is() {
    for field in Field::PLAIN {
        let info = field.info();
        assert_eq!(Field::named(info.name).as_ref(), Some(field));
        assert!(info.description.starts_with(char::is_uppercase), "{field}");
    }
    assert_eq!(
        Field::Sound("idle".into()).info().keys,
        Some(&Field::SOUNDS[..])
    );
}

#[test]
fn a_word_is_known_by_any_of_its_spellings() {
    assert_eq!(Layer::named("InnerTorso"), Some(Layer::InnerTorso));
    assert_eq!(Layer::named("FirstValid"), Layer::numbered(1));
    assert_eq!(Layer::numbered(25), Some(Layer::Mount));
    assert_eq!([0, 26, -1].map(Layer::numbered), [None; 3]);
    assert_eq!(Notoriety::named("evil"), Some(Notoriety::Murderer));
    assert_eq!(Sex::of(&Sex::Female.into()), Some(Sex::Female));
    assert_eq!(Sex::of(&Sex::random()), None);
}

#[test]
fn a_type_admits_only_what_cannot_turn_out_wrong() {
    let names = Value::Draw(Reference::new(Kind::Names, "cats"));
    let cases = [
        (Field::Hue, Roll::range(0, 0xFFFF).into(), true),
        (Field::Hue, Roll::range(1, 0x1_0000).into(), false),
        (Field::Hue, Value::MatchHair, true),
        (Field::Hue, names.clone(), false),
        (Field::Name, names, true),
        (Field::Name, Value::number(5), false),
        (Field::Weight, Value::number(5), true),
        (Field::Weight, Value::Client, true),
        (Field::Hits, Value::Same(Box::new(Field::Strength)), true),
        (Field::Hits, Value::Same(Box::new(Field::Name)), false),
        (Field::Sex, Sex::random(), true),
        (
            Field::Sex,
            Value::one_of([Sex::Male.into(), Value::text("tall")]),
            false,
        ),
        (Field::Flippable, Value::List(vec![Value::number(1)]), true),
        (
            Field::Flippable,
            Value::List(vec![Value::number(-1)]),
            false,
        ),
        (Field::Raw("any".into()), Value::Flag(true), true),
    ];
    for (field, value, is_admitted) in cases {
        assert_eq!(
            field.value_type().admits(&value),
            is_admitted,
            "{field}: {value:?}"
        );
    }
}

#[test]
fn a_value_that_does_not_fit_is_reported_and_leaves_the_bases() {
    let in_variant = statements([set(Field::Graphic, -1)]);
    let heir = [
        base("jar"),
        set(Field::Hue, 70_000),
        Action::Choose(vec![Weighted::even(in_variant)]),
    ];
    let jar = item("jar", [set(Field::Hue, 5), set(Field::Graphic, 6)]);
    let content = content(vec![jar, item("jug", heir)], vec![]);
    assert_eq!(codes_of(&content), ["bad-value"; 2]);
    let jug = content.resolve(find(&content, "jug"));
    assert_eq!(jug.get(&Field::Hue), Some(&Value::number(5)));
    assert_eq!(jug.get(&Field::Graphic), Some(&Value::number(6)));
}

#[test]
fn a_definition_of_the_wrong_kind_is_left_out() {
    let template = Template::new(Kind::Loot, "chaff", line(1));
    let table = Table {
        kind: Kind::Item,
        ..loot("bag", TableMode::Each, vec![])
    };
    let content = content(vec![template, item("sword", [])], vec![table]);
    assert_eq!(codes_of(&content), ["bad-line"; 2]);
    assert_eq!(content.find("chaff", &Kind::ALL), Err(Miss::Unknown));
    assert_eq!(content.find("bag", &Kind::ALL), Err(Miss::Unknown));
}

#[test]
fn an_own_value_is_the_last_that_is_not_left_to_chance() {
    let in_variant = statements([set(Field::Hue, 3)]);
    let actions = [
        set(Field::Hue, 1),
        set(Field::Hue, 2),
        Action::Choose(vec![Weighted::even(in_variant)]),
    ];
    let orc = mobile("orc", actions);
    assert_eq!(orc.own_value(&Field::Hue), Some(&Value::number(2)));
    assert_eq!(orc.own_field(&Field::Hue).unwrap().span, line(2));
    assert_eq!(orc.own_value(&Field::Body), None);
}

#[test]
fn changing_a_copy_of_a_template_leaves_the_original() {
    let jar = item("jar", [set(Field::Hue, 1)]);
    let mut copy = jar.clone();
    copy.push(set(Field::Hue, 2), line(2));
    assert_eq!((jar.statements.len(), copy.statements.len()), (1, 2));
}

#[test]
fn a_raw_field_is_found_only_for_its_own_format() {
    let records = Records {
        templates: vec![
            item("chest", [set(Field::Raw("type".into()), 63)]),
            item("coffer", [base("Chest")]),
        ],
        ..Records::default()
    };
    let files = [(FileId(0), 0)];
    let content = Content::for_linking(Format::Uox3, records, files, None, &BTreeMap::new());
    let coffer = find(&content, "coffer");
    assert_eq!(content.lineage(coffer), [coffer, find(&content, "chest")]);
    let resolved = content.resolve(coffer);
    assert!(content.raw_field(&resolved, Format::Uox3, "type").is_some());
    assert!(
        content
            .raw_field(&resolved, Format::Origin, "type")
            .is_none()
    );
}
