//! Random edits of a random shard come back as exactly those edits, however the files are then
//! shuffled, split and respelt.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shardwright_content::{Content, Rng};
use shardwright_diff::compare;

use crate::support::read;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Sort {
    Mobile,
    Decoration,
    Sign,
    Teleporter,
    Spawner,
}

/// A record with two numbers that can be edited. Each has a cell of the map to itself.
#[derive(Clone, Debug)]
struct Thing {
    sort: Sort,
    cell: i64,
    nudge: (i64, i64),
    numbers: [Option<i64>; 2],
    /// For a mobile, the cell of the one that it takes unset numbers from.
    base: Option<i64>,
}

impl Sort {
    const ALL: [Sort; 5] = [
        Sort::Mobile,
        Sort::Decoration,
        Sort::Sign,
        Sort::Teleporter,
        Sort::Spawner,
    ];

    fn fields(self) -> [&'static str; 2] {
        match self {
            Sort::Mobile => ["str", "fame"],
            Sort::Decoration => ["hue", "raw.amount"],
            Sort::Sign => ["text", "graphic"],
            Sort::Teleporter => ["destination", "destination"],
            Sort::Spawner => ["count", "walking_range"],
        }
    }
}

impl Thing {
    fn random(cell: i64, earlier: &[Thing], rng: &mut Rng) -> Thing {
        let sort = Sort::ALL[rng.between(0, 4) as usize];
        let base = earlier
            .iter()
            .rfind(|thing| sort == Sort::Mobile && thing.sort == sort && rng.chance(0.5));
        let base = base.map(|base| base.cell);
        let numbers =
            [(); 2].map(|()| Some(rng.between(1, 9)).filter(|_| base.is_none() || rng.chance(0.5)));
        Thing {
            sort,
            cell,
            nudge: (0, 0),
            numbers,
            base,
        }
    }

    fn number(&self, which: usize, all: &[Thing]) -> i64 {
        self.numbers[which].unwrap_or_else(|| {
            let base = all.iter().find(|thing| Some(thing.cell) == self.base);
            base.unwrap().number(which, all)
        })
    }

    /// The path of its file and its text, in one of its spellings.
    fn written(&self, rng: &mut Rng) -> (String, String) {
        let Thing { cell, .. } = self;
        let x = 100 * (cell % 30) + 50 + self.nudge.0;
        let y = 100 * (cell / 30) + 50 + self.nudge.1;
        let [first, second] = self.numbers.map(Option::unwrap_or_default);
        let file = rng.between(1, 3);
        let is_other_format = rng.chance(0.5);
        let mut spelt = |number: i64| {
            if rng.chance(0.5) {
                format!("0x{number:X}")
            } else {
                number.to_string()
            }
        };
        match self.sort {
            Sort::Mobile => {
                let mut lines = vec![format!("name=m{cell}"), format!("id={}", spelt(17))];
                lines.extend(self.numbers[0].map(|number| format!("str={}", spelt(number))));
                lines.extend(self.numbers[1].map(|number| format!("fame={}", spelt(number))));
                if is_other_format {
                    lines.reverse();
                }
                let base = self
                    .base
                    .map(|base| format!("get=m{base}\n"))
                    .unwrap_or_default();
                (
                    format!("dfndata/npc/{file}.dfn"),
                    format!("[m{cell}]\n{{\n{base}{}\n}}\n", lines.join("\n")),
                )
            }
            Sort::Decoration if is_other_format => (
                format!("templates/decorations/felucca/{file}.toml"),
                format!(
                    "[[decoration]]\ntype = 'Static'\nitem_id = {}\nprops = {{ amount = {second}, hue = {first} }}\nlocations = [[{x}, {y}, 0]]\n",
                    spelt(100 + cell)
                ),
            ),
            Sort::Decoration => (
                format!("Data/Decoration/Felucca/{file}.cfg"),
                format!(
                    "Static {} (Hue={}; Amount={})\n{x} {y} 0\n\n",
                    spelt(100 + cell),
                    spelt(first),
                    spelt(second)
                ),
            ),
            Sort::Sign => (
                "Data/signs.cfg".into(),
                format!("1 {} {x} {y} 0 Inn {cell} {first}\n", 3000 + second),
            ),
            Sort::Teleporter => (
                "Data/teleporters.csv".into(),
                format!(
                    "{x},{y},0,Felucca,{},{second},0,Trammel,False\n",
                    20 * cell + first
                ),
            ),
            Sort::Spawner => {
                let mut entries = [
                    format!(r#"{{"name": "Beast{cell}"}}"#),
                    r#"{"name": "Rat"}"#.to_owned(),
                ];
                if is_other_format {
                    entries.reverse();
                }
                let spawner = format!(
                    r#"[{{"$type": "Spawner", "location": [{x}, {y}, 0], "map": "Felucca", "count": {first}, "walkingRange": {second},
                    "homeRange": 3, "minDelay": "00:05:00", "maxDelay": "00:10:00", "entries": [{}]}}]"#,
                    entries.join(", ")
                );
                (
                    format!("Data/Spawns/shared/felucca/{file}-{cell}.json"),
                    spawner,
                )
            }
        }
    }
}

fn shard(things: &[Thing], rng: &mut Rng) -> Content {
    let mut shuffled: Vec<&Thing> = things.iter().collect();
    shuffled.sort_by_cached_key(|_| rng.between(0, 1000));
    let mut files = std::collections::BTreeMap::<String, String>::new();
    for thing in shuffled {
        let (path, text) = thing.written(rng);
        *files.entry(path).or_default() += &text;
    }
    let files: Vec<_> = files
        .iter()
        .map(|(path, text)| (&**path, &**text))
        .collect();
    read(&files)
}

/// The cell of a record, and what became of it: `add`, `remove` or a field.
type Edits = BTreeSet<(i64, String)>;

fn edited(old: &[Thing], rng: &mut Rng) -> Vec<Thing> {
    let mut new = Vec::new();
    for thing in old {
        let mut thing = thing.clone();
        let is_base = old.iter().any(|heir| heir.base == Some(thing.cell));
        match rng.between(0, 7) {
            0 if !is_base => continue,
            1 => thing.nudge = (rng.between(-16, 16), rng.between(-16, 16)),
            2 => thing.numbers[0] = Some(rng.between(1, 9)),
            3 => thing.numbers[1] = Some(rng.between(1, 9)),
            4 if thing.base.is_some() => thing.numbers = [None; 2],
            // A teleporter that has moved and leads elsewhere has nothing left to be known by.
            5 if thing.sort != Sort::Teleporter => {
                thing.nudge = (rng.between(-3, 3), 1);
                thing.numbers[0] = Some(rng.between(1, 9));
            }
            _ => {}
        }
        new.push(thing);
    }
    for cell in 100..rng.between(100, 105) {
        new.push(Thing::random(cell, &new, rng));
    }
    new
}

fn expected(old: &[Thing], new: &[Thing]) -> Edits {
    let find = |all: &[Thing], cell| all.iter().find(|thing| thing.cell == cell).cloned();
    let gone = old.iter().filter(|thing| find(new, thing.cell).is_none());
    let mut edits: Edits = gone.map(|thing| (thing.cell, "remove".into())).collect();
    for after in new {
        let Some(before) = find(old, after.cell) else {
            edits.insert((after.cell, "add".into()));
            continue;
        };
        if before.nudge != after.nudge && after.sort != Sort::Mobile {
            edits.insert((after.cell, "place".into()));
        }
        for (which, field) in after.sort.fields().into_iter().enumerate() {
            if before.number(which, old) != after.number(which, new) {
                edits.insert((after.cell, field.into()));
            }
        }
    }
    edits
}

fn found(old: &Content, new: &Content) -> Vec<(i64, String)> {
    let mut edits = Vec::new();
    for difference in compare(old, new).differences {
        let cell = match difference.place() {
            Some(place) => i64::from(place.x / 100 + 30 * (place.y / 100)),
            None => difference.name[1..].parse().unwrap(),
        };
        if difference.fields.is_empty() {
            edits.push((cell, difference.change().name().to_owned()));
        }
        edits.extend(
            difference
                .fields
                .iter()
                .map(|change| (cell, change.field.to_string())),
        );
    }
    edits.sort();
    edits
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_edits_come_back_exactly(seed: u64, size in 1..60i64) {
        let rng = &mut Rng::new(seed);
        let mut old = Vec::new();
        for cell in 0..size {
            old.push(Thing::random(cell, &old, rng));
        }
        let new = edited(&old, rng);
        let before = shard(&old, rng);
        prop_assert_eq!(before.placed().count() + before.templates.len(), old.len());
        prop_assert_eq!(found(&before, &shard(&old, rng)), []);
        prop_assert_eq!(found(&before, &shard(&new, rng)), Vec::from_iter(expected(&old, &new)));
    }
}
