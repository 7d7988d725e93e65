//! Computed chances agree with the roller, on generated tables and templates.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::Config;
use rayon::prelude::*;
use shardwright_content::{Rng, *};

use crate::support::*;

/// There are this many tables, and as many items. Any can name any other, or itself.
const NAMES: usize = 4;
const HAIR: Graphic = Graphic(0x203B);
/// A difference of more standard errors than this is no accident.
const ERRORS_ALLOWED: f64 = 5.0;

fn weighted<T: std::fmt::Debug>(
    option: impl Strategy<Value = T>,
) -> impl Strategy<Value = Vec<Weighted<T>>> {
    let option = (0..4u32, option).prop_map(|(weight, value)| Weighted { weight, value });
    prop::collection::vec(option, 1..4)
}

fn any_roll() -> impl Strategy<Value = Roll> {
    let texts = [
        "0",
        "1",
        "2",
        "range(0:2)",
        "range(1:3)",
        "dice(2d3-3)",
        "dice(3d3k1)",
        "dice(1d6/2)",
        "dice(1d2*1d2)",
        "pick(0@3, range(1:4))",
    ];
    prop::sample::select(texts.to_vec()).prop_map(|text| text.parse().unwrap())
}

fn any_size() -> impl Strategy<Value = Value> {
    let one = || prop_oneof![4 => (0..60i64).prop_map(Value::number), 1 => Just(Value::Unset)];
    prop_oneof![
        one(),
        weighted(one()).prop_map(Value::Choice),
        (1..9i64).prop_map(|least| Roll::range(least, 30).into()),
    ]
}

fn any_chance() -> impl Strategy<Value = Option<f64>> {
    prop::option::of(0.0..1.0)
}

fn any_name(kind: Kind) -> impl Strategy<Value = Reference> {
    (0..NAMES).prop_map(move |number| Reference::new(kind, format!("{}{number}", kind.name())))
}

fn any_target() -> BoxedStrategy<Target> {
    let graphics = vec![Graphic(1), Graphic(2), Instance::GOLD];
    let leaf = prop_oneof![
        1 => Just(Target::Nothing),
        1 => Just(named(Kind::Item, "missing")),
        1 => Just(Target::Tagged("gem".into())),
        1 => Just(Target::Multi(3)),
        6 => prop::sample::select(graphics).prop_map(Target::Graphic),
        5 => any_name(Kind::Item).prop_map(Target::Reference),
        4 => any_name(Kind::Loot).prop_map(Target::Reference),
    ];
    prop_oneof![4 => leaf.clone(), 1 => weighted(leaf).prop_map(Target::OneOf)].boxed()
}

fn any_entries() -> impl Strategy<Value = (TableMode, Vec<Entry>)> {
    let mode = prop_oneof![
        2 => Just(TableMode::Each),
        2 => Just(TableMode::Pick(1)),
        1 => (0..3u32).prop_map(TableMode::Pick),
    ];
    let weight = prop::option::weighted(0.8, 0..5u32);
    let amount = prop::option::weighted(0.4, any_roll());
    let entry = (any_target(), weight, amount, any_chance());
    let entry = entry.prop_map(|(target, weight, amount, chance)| Entry {
        weight,
        amount,
        chance,
        ..Entry::new(target, line(1))
    });
    (mode, prop::collection::vec(entry, 1..5))
}

fn any_slot() -> impl Strategy<Value = Slot> {
    let beside = Slot::Beside(Offset::default());
    let slots = [Slot::Worn, Slot::Pack, Slot::Inside, Slot::Loot, Slot::Loot];
    prop::sample::select([&slots[..], &[Slot::Sells, beside]].concat())
}

fn any_part() -> impl Strategy<Value = Part> {
    let amount = prop::option::weighted(0.4, any_roll());
    let size = prop::option::weighted(0.2, any_size());
    let flags = (prop::bool::weighted(0.1), prop::bool::weighted(0.3));
    (any_slot(), any_target(), amount, any_chance(), size, flags).prop_map(
        |(slot, target, amount, chance, size, (required, is_labelled))| Part {
            amount,
            chance,
            required,
            fields: Vec::from_iter(size.map(|size| (Field::Amount, size))),
            label: is_labelled.then(|| "kit".into()),
            ..Part::new(slot, target)
        },
    )
}

fn any_action() -> impl Strategy<Value = Action> {
    let gem = Value::List(vec![Value::text("gem")]);
    let plain = prop_oneof![
        12 => any_part().prop_map(|part| Action::Add(Box::new(part))),
        2 => any_size().prop_map(|size| Action::Set(Field::Amount, size)),
        2 => any_size().prop_map(|size| Action::Set(Field::Gold, size)),
        2 => Just(Action::Set(Field::Tags, gem)),
        1 => any_slot().prop_map(Action::Clear),
        1 => Just(Action::ClearLabelled("kit".into())),
        1 => any_name(Kind::Item).prop_map(Action::Inherit),
        1 => any_name(Kind::Item).prop_map(Action::Overlay),
    ]
    .boxed();
    let in_arm = prop_oneof![9 => plain.clone(), 1 => any_target().prop_map(Action::Become)];
    let choice = |action: BoxedStrategy<Action>| {
        let arm = prop::collection::vec(action, 0..3).prop_map(statements);
        weighted(arm).prop_map(Action::Choose)
    };
    let inner = prop_oneof![6 => in_arm.clone(), 1 => choice(in_arm.boxed())];
    prop_oneof![3 => plain, 1 => choice(inner.boxed())]
}

#[derive(Debug)]
struct Bestiary {
    tables: Vec<(TableMode, Vec<Entry>)>,
    items: Vec<Vec<Action>>,
    beast: Vec<Action>,
}

impl Bestiary {
    fn any() -> impl Strategy<Value = Bestiary> {
        let tables = prop::collection::vec(any_entries(), NAMES);
        let items = prop::collection::vec(prop::collection::vec(any_action(), 0..3), NAMES);
        let beast = prop::collection::vec(any_action(), 2..7);
        let bestiary = (tables, items, beast).prop_map(|(tables, items, beast)| Bestiary {
            tables,
            items,
            beast,
        });
        bestiary.prop_filter("it rolls quickly", Bestiary::is_tame)
    }

    fn content(&self) -> Content {
        let mut templates = Vec::new();
        for (number, actions) in self.items.iter().enumerate() {
            templates.push(item(&format!("item{number}"), actions.clone()));
        }
        let mut beast = self.beast.clone();
        beast.push(add(Slot::Worn, Target::Graphic(HAIR)));
        beast.push(add(Slot::Loot, named(Kind::Loot, "loot0")));
        templates.push(mobile("beast", beast));
        let tables = self.tables.iter().enumerate();
        let tables = tables.map(|(number, (mode, entries))| {
            loot(&format!("loot{number}"), *mode, entries.clone())
        });
        content(templates, tables.collect())
    }

    /// Tables that contain each other can make thousands of objects, or seldom any beast.
    fn is_tame(&self) -> bool {
        let content = self.content();
        let mut rng = Rng::new(0);
        let mut deaths = 0;
        for _ in 0..100 {
            let Some(haul) = die(&content, &mut rng) else {
                continue;
            };
            deaths += 1;
            if haul.objects > 40 {
                return false;
            }
        }
        deaths > 40
    }
}

#[derive(Default)]
struct Corpse<'a> {
    amounts: BTreeMap<Thing<'a>, f64>,
    objects: usize,
}

impl<'a> Corpse<'a> {
    fn take_parts(&mut self, owner: &Rolled<'a>) {
        for (slot, part) in &owner.parts {
            let thing = Thing::of(&part.instance);
            self.objects += 1;
            if !matches!(slot, Slot::Beside(_)) && thing != Thing::Graphic(HAIR) {
                let amount = part.instance.integer(&Field::Amount).unwrap_or(1);
                *self.amounts.entry(thing).or_default() += amount as f64;
                self.take_parts(part);
            }
        }
    }
}

/// Rolls the beast with its loot; none if something else came of it.
fn die<'a>(content: &'a Content, rng: &mut Rng) -> Option<Corpse<'a>> {
    let beast = find(content, "beast");
    let mut corpse = Corpse::default();
    let Some(rolled) = content.roll_with_loot(Definition::Template(beast), None, rng) else {
        corpse.objects = usize::MAX;
        return Some(corpse);
    };
    let dead = rolled
        .first()
        .filter(|dead| dead.instance.kind == Kind::Mobile)?;
    corpse.take_parts(dead);
    if let Some(gold @ 1..) = dead.instance.integer(&Field::Gold) {
        let pile = corpse.amounts.entry(Thing::Graphic(Instance::GOLD));
        *pile.or_default() += gold as f64;
    }
    Some(corpse)
}

fn compare(bestiary: &Bestiary, rolls: usize) -> Result<(), TestCaseError> {
    const BATCH: usize = 1000;
    let content = bestiary.content();
    let haul = DropOdds::new(&content).of_death(find(&content, "beast"));
    let haul = haul.unwrap();
    prop_assert!(!haul.is_estimate);

    let batches = (0..rolls / BATCH).into_par_iter().flat_map_iter(|batch| {
        let mut rng = Rng::new(batch as u64);
        let content = &content;
        let deaths = std::iter::repeat_with(move || die(content, &mut rng));
        deaths.flatten().take(BATCH)
    });
    let mut seen: BTreeMap<Thing, Vec<f64>> = BTreeMap::new();
    for corpse in batches.collect::<Vec<Corpse>>() {
        for (thing, amount) in corpse.amounts {
            seen.entry(thing).or_default().push(amount);
        }
    }

    let rolls = rolls as f64;
    for drop in &haul.drops {
        let amounts = seen.remove(&drop.thing).unwrap_or_default();
        let hits = amounts.len() as f64;
        let expected = drop.chance * rolls;
        // The 1 is for counts so small that they are far from normal.
        let error = (expected * (1.0 - drop.chance)).sqrt() + 1.0;
        prop_assert!(
            (hits - expected).abs() <= ERRORS_ALLOWED * error,
            "{} fell {hits} times, not {expected}",
            drop.thing
        );
        // The spread of a few amounts says little of their mean.
        if hits >= 200.0 {
            let mean = amounts.iter().sum::<f64>() / rolls;
            let squares = amounts.iter().map(|amount| amount * amount).sum::<f64>() / rolls;
            let error = ((squares - mean * mean).max(0.0) / rolls).sqrt() + mean / rolls;
            prop_assert!(
                (mean - drop.mean).abs() <= ERRORS_ALLOWED * error + 1e-9,
                "{} has a mean of {mean}, not {}",
                drop.thing,
                drop.mean
            );
        }
    }
    prop_assert!(seen.is_empty(), "these fell too: {:?}", seen.keys());
    Ok(())
}

fn cases(cases: u32) -> Config {
    Config {
        cases,
        max_shrink_iters: 0,
        ..seeded()
    }
}

proptest! {
    #![proptest_config(cases(4))]

    #[test]
    fn chances_and_means_agree_with_a_hundred_thousand_deaths(bestiary in Bestiary::any()) {
        compare(&bestiary, 100_000)?;
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn chances_and_means_agree_with_the_deaths_of_many_beasts(bestiary in Bestiary::any()) {
        compare(&bestiary, 2000)?;
    }

    #[test]
    fn who_drops_an_item_agrees_with_what_they_drop(bestiary in Bestiary::any()) {
        let content = bestiary.content();
        let haul = DropOdds::new(&content).of_death(find(&content, "beast")).unwrap();
        for item in content.templates_of(Kind::Item) {
            let dropped = haul.drops.iter().find(|drop| drop.thing == Thing::Template(item));
            let droppers = content.droppers_of(item).unwrap();
            prop_assert_eq!(droppers.first().map(|(_, drop)| drop), dropped);
        }
    }
}
