use proptest::prelude::*;
use shardwright_content::{Operator, Rng, Roll, RollError, Weighted, parse_integer};

use crate::support::seeded;

fn roll(text: &str) -> Roll {
    text.parse().unwrap()
}

#[test]
fn each_form_has_its_bounds() {
    for (text, bounds) in [
        ("12", (12, 12)),
        ("-0x1F", (-31, -31)),
        ("hue(2000:2200)", (2000, 2200)),
        (" HUE( 0x10 : 0x20 ) ", (16, 32)),
        ("dice(1d4+1)", (2, 5)),
        ("dice(d6)", (1, 6)),
        ("dice(4d6k3)", (3, 18)),
        ("dice(2 + 3 * 1d2)", (5, 8)),
        ("dice((1d4+1)*10/3)", (6, 16)),
        ("dice(10-1d4-1)", (5, 8)),
        ("pick(12, 59@3, 99@0)", (12, 59)),
    ] {
        assert_eq!(roll(text).bounds(), bounds, "{text}");
    }
}

#[test]
fn what_is_no_roll_is_refused_with_its_cause() {
    let nested = format!("dice({}1{})", "(".repeat(100_000), ")".repeat(100_000));
    let long = format!("dice(1d2{})", "+1d2".repeat(5000));
    for (text, error) in [
        ("", RollError::Syntax),
        ("5-10", RollError::Syntax),
        ("dice(1 2)", RollError::Syntax),
        ("dice(1d4", RollError::Syntax),
        ("dice(1d99999999999)", RollError::Syntax),
        ("pick(1@99999999999, 2)", RollError::Syntax),
        ("hue(9:1)", RollError::Reversed),
        ("dice(1d0)", RollError::ImpossibleDice),
        ("dice(2d6k3)", RollError::ImpossibleDice),
        ("dice(6/(1d3-2))", RollError::DividesByZero),
        ("dice(100001d6)", RollError::TooManyDice),
        ("dice(60000d6+60000d6)", RollError::TooManyDice),
        ("dice(99999999999d6)", RollError::TooManyDice),
        (&nested, RollError::TooDeep),
        (&long, RollError::TooDeep),
    ] {
        assert_eq!(text.parse::<Roll>(), Err(error), "{text:.40}");
    }
}

#[test]
fn integers_are_decimal_or_hexadecimal() {
    let read = [
        "010",
        "+7",
        "0X1f",
        "-0x10",
        "0x-1",
        "0x",
        "1.5",
        "99999999999999999999",
    ]
    .map(parse_integer);
    assert_eq!(
        read,
        [
            Some(10),
            Some(7),
            Some(31),
            Some(-16),
            None,
            None,
            None,
            None
        ]
    );
}

/// Worlds are made again from their seeds, so a new version of the generator must not change these.
#[test]
fn a_seed_gives_the_same_numbers_for_ever() {
    let mut rng = Rng::new(1);
    let rolled = [
        "range(1:1000)",
        "dice(3d6)",
        "dice(4d100k2)",
        "pick(1, 2@5, 3@9)",
    ]
    .map(|text| roll(text).roll(&mut rng));
    assert_eq!(
        (rolled, rng.chance(0.5), Rng::for_task(1, [2, 3, 4]).bits()),
        ([382, 13, 165, 3], true, 1223844302487303164)
    );
}

#[test]
fn picks_follow_their_weights() {
    let pick = roll("pick(0, 1@3, 2@0, 3@6)");
    let mut rng = Rng::new(2);
    let mut counts = [0i32; 4];
    for _ in 0..10_000 {
        counts[pick.roll(&mut rng) as usize] += 1;
    }
    assert!(
        counts
            .iter()
            .zip([1000, 3000, 0, 6000])
            .all(|(got, due)| (got - due).abs() <= due / 10),
        "{counts:?}"
    );
}

#[test]
fn both_ends_of_a_range_fall() {
    let mut rng = Rng::new(3);
    let fallen: std::collections::BTreeSet<i64> = (0..200)
        .map(|_| Roll::range(-1, 1).roll(&mut rng))
        .collect();
    assert_eq!(Vec::from_iter(fallen), [-1, 0, 1]);
}

fn any_roll() -> impl Strategy<Value = Roll> {
    let number = || prop_oneof![4 => -50..50i64, 1 => any::<i64>()];
    let leaf = prop_oneof![
        number().prop_map(Roll::Fixed),
        (number(), number()).prop_map(|(min, max)| Roll::range(min, max)),
        (0..5u32, 1..20u32).prop_map(|(count, sides)| Roll::dice(count, sides).unwrap()),
    ];
    leaf.prop_recursive(4, 24, 3, |inner| {
        let operator = prop::sample::select(&[
            Operator::Add,
            Operator::Subtract,
            Operator::Multiply,
            Operator::Divide,
        ]);
        let option =
            (0..4u32, inner.clone()).prop_map(|(weight, value)| Weighted { weight, value });
        prop_oneof![
            (inner.clone(), operator, inner)
                .prop_map(|(left, operator, right)| left.combine(operator, right)),
            prop::collection::vec(option, 0..4).prop_map(Roll::choice),
        ]
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_roll_stays_within_its_bounds(roll in any_roll(), seed: u64) {
        let ((min, max), mut rng) = (roll.bounds(), Rng::new(seed));
        for _ in 0..20 {
            prop_assert!((min..=max).contains(&roll.roll(&mut rng)));
        }
    }

    #[test]
    fn a_roll_is_read_back_from_its_text(roll in any_roll()) {
        match roll.to_string().parse::<Roll>() {
            Err(RollError::DividesByZero) => prop_assert!(roll.to_string().contains('/')),
            read => prop_assert_eq!(read, Ok(roll)),
        }
    }

    #[test]
    fn whatever_is_read_as_a_roll_is_written_as_the_same(text in r"(dice|hue|pick|range)\([-+*/():,@dkx0-9 é]{0,10}\)") {
        if let Ok(roll) = text.parse::<Roll>() {
            prop_assert_eq!(roll.to_string().parse(), Ok(roll));
        }
    }
}
