use proptest::prelude::*;
use shardwright_content::{Graphic, Rng, *};

use crate::support::*;

fn hue(content: &Content, key: &str) -> Option<Value> {
    content
        .resolve(find(content, key))
        .get(&Field::Hue)
        .cloned()
}

#[test]
fn a_base_applies_at_its_line_and_each_value_knows_its_owner() {
    let cloth = item(
        "cloth",
        [
            set(Field::Hue, 1),
            set(Field::Graphic, 2),
            set(Field::Amount, 3),
        ],
    );
    let cap = item(
        "cap",
        [
            set(Field::Hue, 9),
            base("cloth"),
            set(Field::Graphic, 7),
            Action::Set(Field::Amount, Value::Unset),
        ],
    );
    let content = content(vec![cap, cloth], vec![]);
    let resolved = content.resolve(find(&content, "cap"));
    let fields: Vec<_> = resolved
        .fields
        .iter()
        .map(|field| (field.value.as_integer().unwrap(), field.owner.key.as_str()))
        .collect();
    assert_eq!(fields, [(1, "cloth"), (7, "cap")]);
    assert_eq!(content.base_of(find(&content, "cap")).unwrap().key, "cloth");
}

#[test]
fn a_field_that_differs_between_variants_is_a_choice() {
    let arm = |weight, actions: Vec<Action>| Weighted {
        weight,
        value: statements(actions),
    };
    let hat = add(Slot::Worn, Target::Graphic(Graphic(5)));
    let arms = vec![
        arm(1, vec![set(Field::Hue, 2), hat]),
        arm(3, vec![]),
        arm(0, vec![set(Field::Hue, 4)]),
    ];
    let content = content(
        vec![mobile("folk", [set(Field::Hue, 1), Action::Choose(arms)])],
        vec![],
    );
    let options = [(1, 2), (3, 1)].map(|(weight, hue)| Weighted {
        weight,
        value: Value::number(hue),
    });
    assert_eq!(hue(&content, "folk"), Some(Value::Choice(options.into())));
    assert!(content.resolve(find(&content, "folk")).parts[0].varies);
}

#[test]
fn choices_that_each_keep_the_last_one_stay_small() {
    let maybe = |hue| {
        Action::Choose(vec![
            Weighted::even(statements([set(Field::Hue, hue)])),
            Weighted::even(vec![]),
        ])
    };
    let either = Action::Choose(
        [1, 2]
            .map(|hue| Weighted::even(statements([maybe(hue)])))
            .into(),
    );
    let content = content(vec![item("opal", vec![either; 500])], vec![]);
    assert_eq!(hue(&content, "opal").unwrap().alternatives().len(), 3);
}

#[test]
fn an_era_applies_only_in_itself() {
    let hue_in = |era| {
        let templates = vec![item(
            "cap",
            [Action::InEra(Era::Aos, statements([set(Field::Hue, 5)]))],
        )];
        let settings = ContentSettings {
            era: Some(era),
            ..ContentSettings::default()
        };
        hue(
            &Content::new(
                Records {
                    templates,
                    ..Records::default()
                },
                settings,
            ),
            "cap",
        )
    };
    assert_eq!(
        [Era::Lbr, Era::Aos, Era::Se].map(hue_in),
        [None, Some(Value::number(5)), None]
    );
}

#[test]
fn unknown_bases_and_cycles_are_reported_and_skipped() {
    let templates = vec![
        item("ring", [base("rung"), set(Field::Hue, 1)]),
        item("hen", [base("egg")]),
        item("egg", [base("hen"), set(Field::Hue, 2)]),
    ];
    let content = content(templates, vec![]);
    assert_eq!(codes_of(&content), ["unknown-base", "inheritance-cycle"]);
    assert_eq!(
        [hue(&content, "ring"), hue(&content, "hen")],
        [1, 2].map(|number| Some(Value::number(number)))
    );
    assert_eq!(content.base_of(find(&content, "hen")), None);
}

/// Templates `t0` to `tN`, each of which inherits `times` times from the one before.
fn chain(length: usize, times: usize) -> Content {
    let heir = |n: usize| item(&format!("t{n}"), vec![base(&format!("t{}", n - 1)); times]);
    content(
        (1..=length)
            .rev()
            .map(heir)
            .chain([item("t0", [set(Field::Hue, 1)])])
            .collect(),
        vec![],
    )
}

#[test]
fn inheritance_goes_as_deep_as_the_limit() {
    let content = chain(limits::NESTING, 1);
    assert_eq!(
        (codes_of(&content), hue(&content, "t64")),
        (vec![], Some(Value::number(1)))
    );
}

#[test]
fn a_chain_past_the_limit_is_reported_once() {
    let content = chain(20_000, 1);
    assert_eq!(
        (codes_of(&content), hue(&content, "t20000")),
        (vec!["limit-exceeded"], None)
    );
}

#[test]
fn bases_that_double_at_every_level_end() {
    let content = chain(60, 2);
    assert_eq!(
        (codes_of(&content), hue(&content, "t60")),
        (vec!["limit-exceeded"], None)
    );
}

fn any_action() -> impl Strategy<Value = Action> {
    let field = || prop::sample::select(vec![Field::Hue, Field::Graphic, Field::Hits]);
    let leaf = prop_oneof![
        (field(), 0..9i64, 0..9i64)
            .prop_map(|(field, min, max)| Action::Set(field, Roll::range(min, max).into())),
        field().prop_map(|field| Action::Set(field, Value::Unset)),
        (0..5u8).prop_map(|n| base(&format!("t{n}"))),
    ];
    leaf.prop_recursive(2, 8, 3, |inner| {
        let arm = (0..3u32, prop::collection::vec(inner, 0..3));
        prop::collection::vec(
            arm.prop_map(|(weight, it)| Weighted {
                weight,
                value: statements(it),
            }),
            0..3,
        )
        .prop_map(Action::Choose)
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_instance_is_one_that_resolving_allows(
        bodies in prop::collection::vec(prop::collection::vec(any_action(), 0..4), 4),
        seed: u64,
    ) {
        let content = content(bodies.into_iter().enumerate().map(|(n, it)| item(&format!("t{n}"), it)).collect(), vec![]);
        let template = find(&content, "t0");
        let mut rng = Rng::new(seed);
        let resolved = content.resolve(template);
        for _ in 0..8 {
            let instance = &content.instantiate(template, &mut rng).instances[0];
            for field in [Field::Hue, Field::Graphic, Field::Hits] {
                let options = resolved.get(&field).unwrap_or(&Value::Unset).alternatives();
                let allows = |option: &Value| match (option.bounds(), instance.integer(&field)) {
                    (Some((min, max)), Some(rolled)) => (min..=max).contains(&rolled),
                    (bounds, rolled) => bounds.is_none() && rolled.is_none(),
                };
                prop_assert!(options.iter().any(allows), "{field}: {options:?}");
            }
        }
    }
}
