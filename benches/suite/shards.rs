//! Generated shards: one with as much of everything as ModernUO has, and some of odd shapes.

use std::fs;
use std::ops::Range;
use std::path::Path;

use serde_json::json;

use crate::Result;

/// Writes a shard of some scale into a folder.
type Writer = fn(&Path, usize) -> Result<()>;

pub const ODD_SHAPES: [(&str, Writer); 9] = [
    ("one-huge-file", |root, scale| {
        put(
            root,
            "Data/Decoration/Felucca/all.cfg",
            decorations(0..40_000 * scale, spread),
        )
    }),
    ("all-on-one-line", |root, scale| {
        put(
            root,
            "Data/Spawns/shared/felucca/all.json",
            spawners(0..2000 * scale, 2, spread, |_| "generic_npc".into()),
        )
    }),
    ("tiny-files", |root, scale| {
        let file = |n| {
            put(
                root,
                &format!("Data/Decoration/Felucca/{n}.cfg"),
                decorations(n..n + 1, spread),
            )
        };
        (0..2000 * scale).try_for_each(file)
    }),
    ("all-on-one-tile", |root, scale| {
        let piled =
            (0..3000 * scale).map(|n| format!("Static 0x{:X}\n1500 1620 {}\n\n", n + 2, n % 100));
        put(root, "Data/Decoration/Felucca/pile.cfg", piled.collect())?;
        let crowd = spawners(
            0..1000 * scale,
            3,
            |_| (1500, 1620),
            |_| "generic_npc".into(),
        );
        put(root, "Data/Spawns/shared/felucca/crowd.json", crowd)
    }),
    ("long-chains", |root, scale| {
        let item = |n: usize| match n % 60 {
            0 => format!("[link{n}]\n{{\nid=0x0eed\nname=link\n}}\n"),
            _ => format!("[link{n}]\n{{\nget=link{}\nweight={n}\n}}\n", n - 1),
        };
        put(
            root,
            "dfndata/items/chains.dfn",
            (0..3000 * scale).map(item).collect(),
        )
    }),
    ("unknown-names", |root, scale| {
        put(
            root,
            "Scripts/Beasts.cs",
            (0..200 * scale).map(creature).collect::<String>() + &garment(0),
        )?;
        let misspelt = spawners(0..2000 * scale, 1, spread, |n| format!("Baest{n}"));
        put(root, "Data/Spawns/shared/felucca/misspelt.json", misspelt)
    }),
    ("one-huge-script", |root, scale| {
        put(
            root,
            "Scripts/All.cs",
            (0..1000 * scale)
                .map(|n| creature(n) + &garment(n))
                .collect(),
        )
    }),
    ("one-huge-spawner", one_huge_spawner),
    ("one-huge-region", one_huge_region),
];

/// One spawner with very many entries, each of which is filled.
fn one_huge_spawner(root: &Path, scale: usize) -> Result<()> {
    let count = 2000 * scale;
    let entries = vec![json!({ "name": "generic_npc" }); count];
    let spawners =
        json!([{ "map": "Felucca", "location": [50, 50, 0], "count": count, "entries": entries }]);
    put(root, "Data/Spawns/huge.json", spawners.to_string())
}

/// A region of very many rectangles, and a spawner in it for every ten of them.
fn one_huge_region(root: &Path, scale: usize) -> Result<()> {
    let rectangles: Vec<_> = (0..2000 * scale)
        .map(spread)
        .map(|(x, y)| json!({ "x1": x, "y1": y, "x2": x + 2, "y2": y + 2 }))
        .collect();
    let regions = json!([{ "Map": "Felucca", "Name": "Patches", "Area": rectangles }]);
    put(root, "Data/regions.json", regions.to_string())?;
    let spawners = (0..200 * scale).map(spread).map(|(x, y)| {
        json!({
            "map": "Felucca", "location": [x, y, 0], "region": "Patches",
            "entries": [{ "name": "generic_npc" }],
        })
    });
    let spawners = serde_json::Value::from_iter(spawners);
    put(root, "Data/Spawns/patches.json", spawners.to_string())
}

/// Writes `SHAPE.SCALE`, or `typed`, the commands for the console.
pub fn write(name: &str, root: &Path) -> Result<()> {
    let Some((shape, scale)) = name.split_once('.') else {
        let round = |n| {
            format!(
                "player Ada Felucca {} 1620\nsay Ada hello\nlook Felucca 1500 1620\nwait 1s\n",
                1500 + n
            )
        };
        return put(root, "commands", (0..25).map(round).collect());
    };
    let odd = ODD_SHAPES.iter().find(|(known, _)| *known == shape);
    odd.map_or(whole_shard as Writer, |(_, writer)| *writer)(root, scale.parse()?)
}

fn whole_shard(root: &Path, scale: usize) -> Result<()> {
    for file in 0..250 * scale {
        let placements = decorations(file * 222..(file + 1) * 222, spread);
        put(
            root,
            &format!("Data/Decoration/Felucca/{file}.cfg"),
            placements,
        )?;
    }
    for file in 0..100 * scale {
        let records = spawners(file * 55..(file + 1) * 55, 10, spread, |n| {
            format!("Beast{}", n % (700 * scale))
        });
        put(
            root,
            &format!("Data/Spawns/shared/felucca/{file}.json"),
            records,
        )?;
    }
    (0..700 * scale)
        .try_for_each(|n| put(root, &format!("Scripts/Mobiles/Beast{n}.cs"), creature(n)))?;
    (0..2500 * scale)
        .try_for_each(|n| put(root, &format!("Scripts/Items/Garment{n}.cs"), garment(n)))?;

    let signs = (0..900 * scale)
        .map(spread)
        .map(|(x, y)| format!("1 3032 {x} {y} 20 The Sign at {x}\n"));
    put(root, "Data/signs.cfg", signs.collect())?;
    let end = |n| json!({ "map": "Felucca", "loc": [spread(n).0, spread(n).1, 0] });
    let teleporters = (0..1400 * scale)
        .map(|n| json!({ "src": end(2 * n), "dst": end(2 * n + 1), "back": n % 10 == 0 }));
    put(
        root,
        "Data/teleporters.json",
        serde_json::to_string_pretty(&teleporters.collect::<Vec<_>>())?,
    )?;
    let locations = (0..560 * scale)
        .map(|n| json!({ "name": format!("Place {n}"), "location": end(n)["loc"] }));
    let locations = json!({ "name": "Felucca", "locations": locations.collect::<Vec<_>>() });
    put(
        root,
        "Data/Locations/felucca.json",
        serde_json::to_string_pretty(&locations)?,
    )
}

fn put(root: &Path, relative: &str, text: String) -> Result<()> {
    let path = root.join(relative);
    fs::create_dir_all(path.parent().unwrap_or(root))?;
    Ok(fs::write(path, text)?)
}

/// A different tile for each number, all over Felucca.
fn spread(n: usize) -> (usize, usize) {
    let tile = n as u64 * 1_000_003 % (7100 * 4000);
    (30 + (tile % 7100) as usize, 30 + (tile / 7100) as usize)
}

/// Blocks of ten placements, which lie in a row as a wall's do.
fn decorations(numbers: Range<usize>, tile: fn(usize) -> (usize, usize)) -> String {
    let first = numbers.start;
    let line = |n: usize| {
        let (x, y) = tile(n / 10);
        let header = format!(
            "\nStatic 0x{:X} (Hue=0x{:X})\n",
            2 + n / 10 % 9000,
            n / 10 % 7
        );
        format!(
            "{}{} {y} 0\n",
            if n == first || n.is_multiple_of(10) {
                &header
            } else {
                ""
            },
            x + n % 10
        )
    };
    numbers.map(line).collect()
}

/// Spawners with four entries each, on one line.
fn spawners(
    numbers: Range<usize>,
    count: u32,
    tile: fn(usize) -> (usize, usize),
    name: impl Fn(usize) -> String,
) -> String {
    let record = |n: usize| {
        let entries = [0, 1, 2, 3]
            .map(|entry| json!({ "name": name(n + entry), "maxCount": count, "probability": 100 }));
        let (guid, (x, y)) = (format!("00000000-0000-4000-8000-{n:012}"), tile(n));
        json!({ "guid": guid, "map": "Felucca", "location": [x, y, 0], "count": count, "homeRange": 10, "entries": entries })
    };
    serde_json::Value::from_iter(numbers.map(record)).to_string()
}

/// One creature in four is dressed.
fn creature(n: usize) -> String {
    let outfit = "AddItem(new Garment0(Utility.RandomNeutralHue())); if (Utility.RandomBool()) PackItem(new Garment0());";
    format!(
        "public class Beast{n} : BaseCreature\n{{\n    [Constructible]\n    public Beast{n}() : base(AIType.AI_Melee)\n    {{
        Name = \"a beast\";\n        Body = (Female = Utility.RandomBool()) ? 401 : 400;\n        SetStr(60, {});
        SetHits(40, 50);\n        SetSkill(SkillName.Tactics, 50.1, 70.0);\n        {}\n    }}\n}}\n",
        70 + n % 50,
        if n.is_multiple_of(4) { outfit } else { "" },
    )
}

fn garment(n: usize) -> String {
    let name = if n == 1 {
        "Static".to_owned()
    } else {
        format!("Garment{n}")
    };
    format!(
        "public class {name} : Item\n{{\n    [Constructible]\n    public {name}(int hue = 0) : base({})\n    {{
        Layer = Layer.Shirt;\n        Hue = hue;\n    }}\n\n    public override double DefaultWeight => 1.0;\n}}\n",
        2 + n % 9000,
    )
}
