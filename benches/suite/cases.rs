//! What is measured, and against which target.
//!
//! A line is a program and its arguments. The programs are `shardwright`, `mg-uoxconv`, `library`
//! (library.rs) and `browse` (map.rs). `@name` is an input (inputs.rs), and `<@name` the standard
//! input.

use std::time::Duration;

use crate::shards::ODD_SHAPES;

pub struct Case {
    pub name: String,
    pub line: String,
    pub target: Target,
}

pub enum Target {
    None,
    /// A time and, in MiB, a peak of memory.
    AtMost(Duration, Option<u32>),
    /// As `AtMost`, on top of another row's time.
    Beyond(&'static str, Duration, u32),
    /// The row that has a tenth of this one's input.
    TenTimes(String),
}

const fn ms(milliseconds: u64) -> Target {
    Target::AtMost(Duration::from_millis(milliseconds), None)
}

const fn ms_and_mib(milliseconds: u64, mebibytes: u32) -> Target {
    Target::AtMost(Duration::from_millis(milliseconds), Some(mebibytes))
}

const READ_SCRIPTS: &str = "read ModernUO's scripts";

#[rustfmt::skip]
const SINGLE: [(&str, &str, Target); 35] = [
    ("generate sample", "shardwright generate --sample --world @new", Target::None),
    ("check sample", "shardwright check --sample", Target::None),
    ("list sample", "shardwright list items --sample", Target::None),
    ("show sample", "shardwright show orione --sample", Target::None),
    ("roll sample", "shardwright roll orione --sample --count 1000", Target::None),
    ("query sample", "shardwright query --world @world:--sample", Target::None),
    ("console sample, 100 commands", "shardwright console --world @world:--sample <@made:typed/commands", Target::None),
    ("export sample", "shardwright export --sample --to modernuo --out @new", Target::None),
    ("map sample, picture", "shardwright map --sample --png @new", Target::None),
    ("library: start the sample", "library start --sample @new", Target::None),

    ("generate modernuo, unfilled",
     "shardwright generate @corpus:modernuo --world @new --only decorations,doors,signs,teleporters,spawners",
     ms_and_mib(300, 150)),
    ("generate modernuo", "shardwright generate @corpus:modernuo --world @new", ms(1000)),
    ("generate modernuo again", "shardwright generate --world @world:@corpus:modernuo", Target::None),
    ("query modernuo, one area",
     "shardwright query --world @world:@corpus:modernuo --facet Felucca --area 1400,1500,1700,1800", ms(30)),
    ("console modernuo, 100 commands",
     "shardwright console --world @world:@corpus:modernuo <@made:typed/commands", Target::None),
    ("map modernuo, first view", "browse first @world:@corpus:modernuo", ms(1000)),
    ("map modernuo, slowest pan or zoom", "browse slowest @world:@corpus:modernuo", ms(50)),
    ("library: modernuo, a tick with 1,000 players walking", "library walk @world:@corpus:modernuo", ms(2)),
    ("library: add 2,000 mobiles to the spatial index", "library index", Target::None),
    ("library: scan a facet tiled with Ocllo for doors", "library doors @tiled:@corpus:client/ocllo", ms_and_mib(300, 150)),

    (READ_SCRIPTS, "shardwright list mobiles @scripts:MODERNUO", ms(3000)),
    ("read ServUO's scripts", "shardwright list mobiles @scripts:SERVUO", Target::None),
    ("read RunUO's scripts", "shardwright list mobiles @scripts:RUNUO", Target::None),
    ("generate modernuo with its scripts", "shardwright generate @corpus:modernuo @scripts:MODERNUO --world @new",
     Target::Beyond(READ_SCRIPTS, Duration::from_millis(1500), 300)),
    ("generate servuo with its scripts", "shardwright generate @corpus:servuo @scripts:SERVUO --world @new", Target::None),
    ("diff ServUO's scripts with themselves", "shardwright diff @scripts:SERVUO @scripts:SERVUO", Target::None),
    ("diff RunUO's scripts with ServUO's", "shardwright diff @scripts:RUNUO @scripts:SERVUO", Target::None),
    ("diff modernuo with servuo", "shardwright diff @corpus:modernuo @corpus:servuo", Target::None),

    ("mg-uoxconv uox3",
     "mg-uoxconv --source @corpus:uox3/dfndata/items --destination @new --loot-destination @new", ms_and_mib(120, 36)),
    ("list uox3", "shardwright list items @corpus:uox3 --format json", Target::None),
    ("show uox3", "shardwright show orc @corpus:uox3 --kind mobile", Target::None),
    ("roll uox3, 10,000 orcs", "shardwright roll orc @corpus:uox3 --kind mobile --count 10000", Target::None),
    ("library: read and resolve origin", "library resolve @corpus:origin/original", ms(20)),
    ("library: roll 100,000 of origin's peasants", "library roll @corpus:origin/original peasant", ms(1000)),
    ("generate origin with Ocllo",
     "shardwright generate @corpus:origin/original --client @corpus:client/ocllo --world @new", Target::None),
];

const CORPORA: [&str; 6] = [
    "modernuo",
    "servuo",
    "uox3",
    "premium",
    "origin/original",
    "moongate",
];
const EXPORT_TARGETS: [&str; 4] = ["moongate", "moongate-json", "modernuo", "servuo"];

/// What is done to each generated shard, for which `{}` stands. The odd shapes get the first two.
const GROWING: [(&str, &str); 12] = [
    ("generate", "shardwright generate {} --world @new"),
    ("check", "shardwright check {}"),
    ("generate again", "shardwright generate --world @world:{}"),
    ("list", "shardwright list spawners {} --format json"),
    ("show", "shardwright show Beast7 {}"),
    ("query", "shardwright query --world @world:{} --format json"),
    (
        "console, 100 commands,",
        "shardwright console --world @world:{} <@made:typed/commands",
    ),
    ("diff with the sample", "shardwright diff --sample {}"),
    ("export", "shardwright export {} --to modernuo --out @new"),
    ("map, first view,", "browse first @world:{}"),
    ("map, slowest pan or zoom,", "browse slowest @world:{}"),
    (
        "library: a tick with 1,000 players walking,",
        "library walk @world:{}",
    ),
];

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for (name, line, target) in SINGLE {
        cases.push(Case {
            name: name.into(),
            line: line.into(),
            target,
        });
    }
    for corpus in CORPORA {
        // Generating this one has rows of its own above, with targets.
        if corpus != "modernuo" {
            let name = format!("generate {corpus}");
            cases.push(on_corpus(
                name,
                "generate --world @new",
                corpus,
                Target::None,
            ));
        }
        cases.push(on_corpus(
            format!("check {corpus}"),
            "check",
            corpus,
            ms(300),
        ));
        let name = format!("check --fix --dry-run {corpus}");
        let command = "check --fix --dry-run";
        cases.push(on_corpus(name, command, corpus, Target::None));
        for to in EXPORT_TARGETS {
            let name = format!("export {corpus} to {to}");
            let command = format!("export --to {to} --out @new");
            cases.push(on_corpus(name, &command, corpus, ms(500)));
        }
    }
    for (work, line) in GROWING {
        cases.extend(at_two_scales(work, line, "whole-shard"));
    }
    let fixing = "shardwright check {} --fix --dry-run";
    cases.extend(at_two_scales("check --fix --dry-run", fixing, "all-twice"));
    for (shape, _) in ODD_SHAPES {
        for (work, line) in &GROWING[..2] {
            cases.extend(at_two_scales(work, line, shape));
        }
    }
    cases
}

fn on_corpus(name: String, command: &str, corpus: &str, target: Target) -> Case {
    let line = format!("shardwright {command} @corpus:{corpus}");
    Case { name, line, target }
}

/// A row for a generated shard, and one for ten times as much, whose target is the first.
fn at_two_scales(work: &str, line: &str, shape: &str) -> [Case; 2] {
    let small = Case {
        name: format!("{work} {shape} ×1"),
        line: line.replace("{}", &format!("@made:{shape}.1")),
        target: Target::None,
    };
    let large = Case {
        name: format!("{work} {shape} ×10"),
        line: line.replace("{}", &format!("@made:{shape}.10")),
        target: Target::TenTimes(small.name.clone()),
    };
    [small, large]
}
