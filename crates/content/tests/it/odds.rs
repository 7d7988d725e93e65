//! Chances that can be worked out by hand, and inputs too large to roll.

use shardwright_content::*;

use crate::support::*;

fn coin(graphic: u16) -> Target {
    Target::Graphic(Graphic(graphic))
}

fn with_amount(target: Target, amount: &str) -> Entry {
    Entry {
        amount: Some(amount.parse().unwrap()),
        ..entry(1, target)
    }
}

fn haul_of_first(content: &Content) -> Haul<'_> {
    DropOdds::new(content).of_roll(&content.tables[0]).unwrap()
}

#[track_caller]
fn assert_near(computed: f64, right: f64) {
    assert!(
        (computed / right - 1.0).abs() < 1e-9,
        "{computed}, not {right}"
    );
}

#[test]
fn a_rolled_number_of_picks_gives_at_least_one_by_each_of_its_results() {
    let twice = with_amount(named(Kind::Loot, "purse"), "range(0:2)");
    let purse = vec![with_amount(coin(1), "dice(2d6)"), entry(3, Target::Nothing)];
    let content = content(
        vec![],
        vec![
            loot("hoard", TableMode::Each, vec![twice]),
            loot("purse", TableMode::Pick(1), purse),
        ],
    );
    let haul = haul_of_first(&content);
    assert_near(haul.drops[0].chance, (0.25 + 7.0 / 16.0) / 3.0);
    assert_near(haul.drops[0].mean, 7.0 / 4.0);
}

#[test]
fn a_table_that_holds_itself_twice_stops_where_the_roller_does() {
    let again = || entry(1, named(Kind::Loot, "hydra"));
    let entries = vec![entry(1, coin(1)), again(), again()];
    let content = content(vec![], vec![loot("hydra", TableMode::Each, entries)]);
    let made = content.roll_table(&content.tables[0], &mut Rng::new(1));
    assert_eq!(made.instances.len(), 32_767);
    assert_near(haul_of_first(&content).drops[0].mean, 32_767.0);
}

#[test]
fn a_tiny_chance_at_the_end_of_countless_paths_keeps_its_digits() {
    let mut tables = Vec::new();
    for depth in 0..14 {
        let mut entries = vec![entry(1, named(Kind::Loot, &format!("t{}", depth + 1))); 50];
        entries.push(entry(4950, Target::Nothing));
        tables.push(loot(&format!("t{depth}"), TableMode::Pick(2), entries));
    }
    tables.push(loot("t14", TableMode::Each, vec![entry(1, coin(1))]));
    let content = content(vec![], tables);
    let haul = haul_of_first(&content);
    assert_near(haul.drops[0].mean, 0.02f64.powi(14));
    assert!((0.99..1.0).contains(&(haul.drops[0].chance / haul.drops[0].mean)));
}

#[test]
fn the_variants_of_many_choices_are_not_gone_through() {
    let maybe = |number| {
        let arms = [vec![add(Slot::Pack, coin(number))], vec![]];
        Action::Choose(arms.map(|arm| Weighted::even(statements(arm))).into())
    };
    let content = content(vec![mobile("magpie", (1..=2000).map(maybe))], vec![]);
    let haul = DropOdds::new(&content).of_death(&content.templates[0]);
    let haul = haul.unwrap();
    assert_eq!((haul.drops.len(), haul.is_estimate), (2000, false));
    assert!(haul.drops.iter().all(|drop| drop.chance == 0.5));
}

#[test]
fn dice_too_many_to_list_are_sampled_and_say_so() {
    let heap = with_amount(coin(1), "dice(200d1000/2)");
    let content = content(vec![], vec![loot("heap", TableMode::Each, vec![heap])]);
    let haul = haul_of_first(&content);
    assert!(haul.is_estimate);
    assert!((haul.drops[0].mean - 50_050.0).abs() < 250.0);
}

#[test]
fn a_table_past_the_limit_is_refused_and_spoils_no_later_answer() {
    let wide: Vec<Entry> = (1..=200).map(|number| entry(1, coin(number))).collect();
    let many_times = with_amount(named(Kind::Loot, "wide"), "range(1:60000)");
    let content = content(
        vec![],
        vec![
            loot("vast", TableMode::Each, vec![many_times]),
            loot("wide", TableMode::Pick(1), wide),
        ],
    );
    let mut odds = DropOdds::new(&content);
    for _ in 0..2 {
        let refusal = odds.of_roll(&content.tables[0]).unwrap_err().to_string();
        assert!(refusal.contains("`vast`") && refusal.contains("10000000"));
    }
    assert_eq!(odds.of_roll(&content.tables[1]).unwrap().drops.len(), 200);
}
