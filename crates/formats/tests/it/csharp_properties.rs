//! Generated C# scripts.

use std::collections::BTreeSet;

use proptest::prelude::*;
use shardwright_content::{Field, Instance};

use crate::csharp::{CLOTHES, assert_fields, creature, heron, rolls};
use crate::support::{read, seeded};

/// An expression over the draws `a`, which has three outcomes, and `b`, which has four.
#[derive(Debug, Clone)]
enum Arithmetic {
    A,
    B,
    Number(i64),
    Doubled {
        value: Box<Arithmetic>,
        plus: i64,
    },
    Below {
        sides: Box<[Arithmetic; 3]>,
        edge: i64,
    },
    Switch {
        sides: Box<[Arithmetic; 3]>,
        case: i64,
    },
}

impl Arithmetic {
    fn code(&self) -> String {
        match self {
            Arithmetic::A => "a".to_owned(),
            Arithmetic::B => "b".to_owned(),
            Arithmetic::Number(number) => number.to_string(),
            Arithmetic::Doubled { value, plus } => format!("({} * 2 + {plus})", value.code()),
            Arithmetic::Below { sides, edge } => {
                let [tested, then, otherwise] = sides.each_ref().map(Arithmetic::code);
                format!("({tested} < {edge} ? {then} : {otherwise})")
            }
            Arithmetic::Switch { sides, case } => {
                let [tested, then, otherwise] = sides.each_ref().map(Arithmetic::code);
                format!("({tested} switch {{ {case} or 7 => {then}, _ => {otherwise} }})")
            }
        }
    }

    fn value(&self, a: i64, b: i64) -> i64 {
        match self {
            Arithmetic::A => a,
            Arithmetic::B => b,
            Arithmetic::Number(number) => *number,
            Arithmetic::Doubled { value, plus } => value.value(a, b) * 2 + plus,
            Arithmetic::Below { sides, edge } => {
                let [tested, then, otherwise] = sides.each_ref().map(|side| side.value(a, b));
                if tested < *edge { then } else { otherwise }
            }
            Arithmetic::Switch { sides, case } => {
                let [tested, then, otherwise] = sides.each_ref().map(|side| side.value(a, b));
                if tested == *case || tested == 7 {
                    then
                } else {
                    otherwise
                }
            }
        }
    }
}

fn arithmetic() -> impl Strategy<Value = Arithmetic> {
    let leaf = prop_oneof![
        Just(Arithmetic::A),
        Just(Arithmetic::B),
        (0..5_i64).prop_map(Arithmetic::Number),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        let sides = || prop::array::uniform3(inner.clone()).prop_map(Box::new);
        prop_oneof![
            (inner.clone().prop_map(Box::new), 0..4_i64)
                .prop_map(|(value, plus)| Arithmetic::Doubled { value, plus }),
            (sides(), 0..4_i64).prop_map(|(sides, edge)| Arithmetic::Below { sides, edge }),
            (sides(), 0..4_i64).prop_map(|(sides, case)| Arithmetic::Switch { sides, case }),
        ]
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rolls_give_exactly_what_the_code_can(fame in arithmetic(), karma in arithmetic()) {
        let body = format!("int a = Utility.Random(3), b = Utility.Random(4); Fame = {}; Karma = {};", fame.code(), karma.code());
        let content = heron(&body, "");
        let pair = |heron: &Instance| (heron.integer(&Field::Fame).unwrap(), heron.integer(&Field::Karma).unwrap());
        let rolled: BTreeSet<_> = rolls(&content, "Heron", 300).iter().map(pair).collect();
        let outcomes = (0..3).flat_map(|a| (0..4).map(move |b| (a, b)));
        let possible = outcomes.map(|(a, b)| (fame.value(a, b), karma.value(a, b)));
        prop_assert_eq!(rolled, possible.collect::<BTreeSet<_>>());
    }

    #[test]
    fn damage_anywhere_spares_the_other_files(at in 0..400_usize, cut in 0..9_usize, junk in "[]\\[{}()\"'@$#/*=<>;,é\n a]{0,6}") {
        let mut text = creature("if (Female = Utility.RandomBool()) AddItem(new Smock(3) { Hue = 'x' }); Name = $\"a {1}\";", "enum E { A = 1 } int[] a = { 1 }, b;");
        let at = at % text.len();
        text.replace_range(at..(at + cut).min(text.len()), &junk);
        assert_fields(&read(&[("a.cs", &text), ("b.cs", CLOTHES)]), "Smock", &[("graphic", "5399")]);
    }
}
