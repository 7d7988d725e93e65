use shardwright_content::Graphic;
use shardwright_content::*;

use crate::support::*;

fn one<'a>(content: &'a Content, key: &str, seed: u64) -> Instance<'a> {
    content
        .instantiate(find(content, key), &mut Rng::new(seed))
        .instances
        .remove(0)
}

fn looks(instance: &Instance) -> Vec<(&'static str, u16)> {
    instance
        .parts
        .iter()
        .map(|(slot, part)| (slot.name(), part.look().unwrap()))
        .collect()
}

#[test]
fn the_fields_of_a_variant_go_together_and_the_name_fits_the_sex() {
    let variant = |sex: &str, body| {
        Weighted::even(statements([
            Action::Set(Field::Sex, Value::text(sex)),
            set(Field::Body, body),
        ]))
    };
    let name = Action::Set(
        Field::Name,
        Value::Draw(Reference::new(Kind::Names, "folk")),
    );
    let values = [("male", "Tom"), ("female", "Ann")].map(|(sex, it)| ListedValue {
        value: Value::text(it),
        sex: Some(sex.into()),
    });
    let records = Records {
        templates: vec![mobile(
            "folk",
            [
                name,
                Action::Choose(vec![variant("male", 400), variant("female", 401)]),
            ],
        )],
        value_lists: vec![ValueList {
            kind: Kind::Names,
            id: "folk".into(),
            key: "folk".into(),
            values: values.into(),
            span: line(1),
        }],
        ..Records::default()
    };
    let content = Content::new(records, ContentSettings::default());
    let people = (0..40).map(|seed| one(&content, "folk", seed));
    let seen: std::collections::BTreeSet<_> = people
        .map(|made| {
            (
                made.look().unwrap(),
                made.text(&Field::Name).unwrap().clone(),
            )
        })
        .collect();
    assert_eq!(
        Vec::from_iter(seen),
        [(400, "Tom".into()), (401, "Ann".into())]
    );
}

#[test]
fn a_field_can_be_the_same_as_one_that_is_chosen_later() {
    let strength = Value::Choice(
        [10, 20]
            .map(|number| Weighted::even(Value::number(number)))
            .into(),
    );
    let actions = [
        Action::Set(Field::Hits, Value::Same(Field::Strength.into())),
        Action::Set(Field::Strength, strength),
    ];
    let content = content(vec![mobile("ogre", actions)], vec![]);
    let ogre = one(&content, "ogre", 1);
    assert_eq!(
        ogre.integer(&Field::Hits),
        Some(ogre.integer(&Field::Strength).unwrap())
    );
}

#[test]
fn parts_go_to_their_slots() {
    let actions = [
        add(Slot::Pack, Target::Graphic(Graphic(1))),
        add(Slot::Worn, Target::Graphic(Instance::BACKPACK)),
        add(Slot::Worn, Target::Graphic(Graphic(2))),
        Action::TintLastWorn(Value::number(33)),
        add(
            Slot::Beside(Offset::new(1, 0, 0)),
            Target::Graphic(Graphic(3)),
        ),
        add(Slot::Loot, Target::Graphic(Graphic(4))),
    ];
    let content = content(vec![mobile("pedlar", actions)], vec![]);
    let pedlar = one(&content, "pedlar", 1);
    assert_eq!(
        looks(&pedlar),
        [("worn", Instance::BACKPACK.0), ("worn", 2), ("beside", 3)]
    );
    assert_eq!(looks(&pedlar.parts[0].1), [("inside", 1)]);
    assert_eq!(pedlar.parts[1].1.integer(&Field::Hue), Some(33));
    assert_eq!(
        content
            .make_part(pedlar.deferred[0], &mut Rng::new(1))
            .instances[0]
            .look(),
        Some(4)
    );
}

#[test]
fn a_second_item_on_one_layer_goes_into_the_pack() {
    let content = content(
        vec![mobile(
            "fop",
            [1, 2, 3].map(|number| add(Slot::Worn, Target::Graphic(Graphic(number)))),
        )],
        vec![],
    );
    let mut fop = one(&content, "fop", 1);
    fop.dress(&|graphic| (graphic < Graphic(3)).then_some(6));
    assert_eq!(looks(&fop), [("worn", 1), ("inside", 2), ("inside", 3)]);
}

#[test]
fn without_a_required_part_nothing_is_made() {
    let tower = Part {
        required: true,
        ..Part::new(Slot::Inside, Target::Nothing)
    };
    let content = content(vec![item("keep", [Action::Add(tower.into())])], vec![]);
    assert_eq!(
        content.instantiate(find(&content, "keep"), &mut Rng::new(1)),
        Made::default()
    );
}

#[test]
fn an_amount_replaces_the_stack_of_an_item_and_repeats_a_mobile() {
    let some = |amount: Option<i64>, kind, key| Entry {
        amount: amount.map(Roll::Fixed),
        ..entry(1, named(kind, key))
    };
    let mut entries: Vec<_> = [None, Some(0), Some(1), Some(9)]
        .map(|amount| some(amount, Kind::Item, "arrows"))
        .into();
    entries.push(some(Some(2), Kind::Mobile, "rat"));
    let templates = vec![item("arrows", [set(Field::Amount, 5)]), mobile("rat", [])];
    let content = content(templates, vec![loot("all", TableMode::Each, entries)]);
    let made = content.roll_table(&content.tables[0], &mut Rng::new(1));
    let amounts: Vec<_> = made
        .instances
        .iter()
        .map(|made| made.integer(&Field::Amount))
        .collect();
    assert_eq!(amounts, [Some(5), Some(1), Some(9), None, None]);
}

#[test]
fn loot_follows_the_weights_through_nested_and_spliced_tables() {
    let gems = loot(
        "gems",
        TableMode::Pick(1),
        vec![
            entry(1, Target::Graphic(Graphic(1))),
            entry(3, Target::Graphic(Graphic(2))),
        ],
    );
    let tools = loot(
        "tools",
        TableMode::Pick(1),
        vec![entry(4, Target::Graphic(Graphic(3)))],
    );
    let spliced = Entry {
        weight: None,
        ..entry(0, named(Kind::Loot, "tools"))
    };
    let chest = loot(
        "chest",
        TableMode::Pick(1),
        vec![
            entry(2, Target::Nothing),
            entry(4, named(Kind::Loot, "gems")),
            spliced,
        ],
    );
    let content = content(vec![], vec![chest, gems, tools]);
    let mut rng = Rng::new(5);
    let mut counts = [0i32; 4];
    for _ in 0..10_000 {
        let made = content.roll_table(&content.tables[0], &mut rng);
        counts[made
            .instances
            .first()
            .map_or(0, |made| made.look().unwrap().into())] += 1;
    }
    assert!(
        counts
            .iter()
            .zip([2000, 1000, 3000, 4000])
            .all(|(got, due)| (got - due).abs() <= due / 10),
        "{counts:?}"
    );
}

#[test]
fn a_template_within_itself_ends_at_the_limit() {
    let content = content(
        vec![item("bag", [add(Slot::Inside, named(Kind::Item, "bag"))])],
        vec![],
    );
    let bag = one(&content, "bag", 1);
    let levels = std::iter::successors(Some(&bag), |bag| bag.parts.first().map(|(_, inner)| inner));
    assert_eq!(levels.count(), limits::ROLL_DEPTH);
}

#[test]
fn a_roll_of_too_much_is_stopped_and_says_so() {
    let flood = loot(
        "flood",
        TableMode::Pick(u32::MAX),
        vec![entry(1, Target::Graphic(Graphic(1)))],
    );
    let void = loot(
        "void",
        TableMode::Pick(1000),
        vec![entry(1, named(Kind::Loot, "void"))],
    );
    let content = content(vec![], vec![flood, void]);
    let made = [0, 1].map(|at| content.roll_table(&content.tables[at], &mut Rng::new(1)));
    assert_eq!(
        made.map(|roll| (roll.instances.len(), roll.past_limit)),
        [(limits::COUNT as usize, true), (0, true)]
    );
}
