//! What `show` and `roll` work out: lookups with suggestions, uses, odds and tallies.

use shardwright_content::*;

use crate::support::*;

fn armoury() -> Content {
    let drops = vec![
        entry(3, named(Kind::Item, "sword")),
        entry(1, Target::Nothing),
    ];
    let templates = vec![
        item("sword", [set(Field::Amount, 2)]),
        item("long_sword", [base("sword")]),
        mobile("orc", [add(Slot::Loot, named(Kind::Loot, "arms"))]),
    ];
    content(templates, vec![loot("arms", TableMode::Pick(1), drops)])
}

#[test]
fn an_unknown_name_gets_suggestions() {
    let content = armoury();
    let Err(LookupError::Unknown {
        nearest,
        containing,
    }) = content.look_up("swor", None, &Kind::ALL)
    else {
        panic!("`swor` was found");
    };
    let ids: Vec<&str> = containing.iter().map(|found| found.id().as_str()).collect();
    assert_eq!(nearest, Some("sword"));
    assert_eq!(ids, ["sword", "long_sword"]);
}

#[test]
fn only_a_named_kind_rules_out_the_others() {
    let content = armoury();
    assert!(content.look_up("arms", None, &[Kind::Item]).is_ok());
    assert!(
        content
            .look_up("arms", Some(Kind::Item), &Kind::ALL)
            .is_err()
    );
}

#[test]
fn uses_tell_heirs_from_other_users() {
    let content = armoury();
    let uses = content.uses_of(Definition::Template(find(&content, "sword")));
    let users: Vec<_> = uses
        .iter()
        .map(|found| (found.user_noun(), found.user_name().as_str()))
        .collect();
    assert_eq!(users, [("heir", "long_sword"), ("loot table", "arms")]);
}

#[test]
fn a_tally_of_many_rolls_comes_near_the_odds() {
    let content = armoury();
    let table = &content.tables[0];
    assert_eq!(content.odds_in_percent(table), [75.0, 25.0]);

    let mut rng = Rng::new(1);
    let mut tally = Tally::default();
    for _ in 0..1000 {
        let drops = content.roll_with_loot(Definition::Table(table), None, &mut rng);
        tally.add(Tally::of_roll(&drops.unwrap()));
    }
    let [(first, swords), (second, blanks)] = &tally.into_counts()[..] else {
        panic!("there are two outcomes");
    };
    assert_eq!([first, second], ["sword", "nothing"]);
    assert!((700..800).contains(&swords.rolls));
    assert_eq!(swords.amount, 2 * swords.rolls);
    assert_eq!(swords.rolls + blanks.rolls, 1000);
}

#[test]
fn a_rolled_creature_has_its_loot_among_its_parts() {
    let content = armoury();
    let orc = Definition::Template(find(&content, "orc"));
    let mut rng = Rng::new(1);
    let mut drops = Vec::new();
    for _ in 0..20 {
        let rolled = content
            .roll_with_loot(orc, None, &mut rng)
            .unwrap()
            .remove(0);
        drops.extend(
            rolled
                .parts
                .into_iter()
                .map(|(slot, part)| (slot, part.label())),
        );
    }
    drops.dedup();
    assert_eq!(drops, [(Slot::Loot, "sword".to_owned())]);
}
