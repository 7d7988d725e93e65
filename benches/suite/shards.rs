//! Generated shards: one with as much of everything as ModernUO has, and some of odd shapes.

use std::fs;
use std::ops::Range;
use std::path::Path;

use serde_json::json;

use crate::Result;

/// Writes a shard of some scale into a folder.
type Writer = fn(&Path, usize) -> Result<()>;

pub const ODD_SHAPES: [(&str, Writer); 10] = [
    ("one-huge-file", one_huge_file),
    ("all-on-one-line", all_on_one_line),
    ("tiny-files", tiny_files),
    ("all-on-one-tile", all_on_one_tile),
    ("all-twice", all_twice),
    ("long-chains", long_chains),
    ("unknown-names", unknown_names),
    ("one-huge-script", one_huge_script),
    ("one-huge-spawner", one_huge_spawner),
    ("one-huge-region", one_huge_region),
];

fn one_huge_file(root: &Path, scale: usize) -> Result<()> {
    let text = decorations(0..40_000 * scale);
    put(root, "Data/Decoration/Felucca/all.cfg", text)
}

fn all_on_one_line(root: &Path, scale: usize) -> Result<()> {
    let text = spawners(0..2000 * scale, 2, spread, |_| "generic_npc".into());
    put(root, "Data/Spawns/shared/felucca/all.json", text)
}

fn tiny_files(root: &Path, scale: usize) -> Result<()> {
    for n in 0..2000 * scale {
        let path = format!("Data/Decoration/Felucca/{n}.cfg");
        put(root, &path, decorations(n..n + 1))?;
    }
    Ok(())
}

fn all_on_one_tile(root: &Path, scale: usize) -> Result<()> {
    let pile =
        (0..3000 * scale).map(|n| format!("Static 0x{:X}\n1500 1620 {}\n\n", n + 2, n % 100));
    put(root, "Data/Decoration/Felucca/pile.cfg", pile.collect())?;
    let crowd = spawners(
        0..1000 * scale,
        3,
        |_| (1500, 1620),
        |_| "generic_npc".into(),
    );
    put(root, "Data/Spawns/shared/felucca/crowd.json", crowd)
}

/// Every entry has an exact copy: in one large file of lines, and in one long line of JSON.
fn all_twice(root: &Path, scale: usize) -> Result<()> {
    let text = decorations(0..10_000 * scale).repeat(2);
    put(root, "Data/Decoration/Felucca/all.cfg", text)?;
    let once = spawners(0..500 * scale, 2, spread, |_| "generic_npc".into());
    let twice = format!("[{0},{0}]", once.trim_matches(['[', ']']));
    put(root, "Data/Spawns/shared/felucca/all.json", twice)
}

/// Chains of 60 items, each of which inherits from the one before.
fn long_chains(root: &Path, scale: usize) -> Result<()> {
    let items = (0..3000 * scale).map(|n| match n % 60 {
        0 => format!("[link{n}]\n{{\nid=0x0eed\nname=link\n}}\n"),
        _ => format!("[link{n}]\n{{\nget=link{}\nweight={n}\n}}\n", n - 1),
    });
    put(root, "dfndata/items/chains.dfn", items.collect())
}

/// Spawners whose every name is misspelt, so that each needs a suggestion.
fn unknown_names(root: &Path, scale: usize) -> Result<()> {
    let creatures: String = (0..200 * scale).map(creature).collect();
    put(root, "Scripts/Beasts.cs", creatures + &garment(0))?;
    let misspelt = spawners(0..2000 * scale, 1, spread, |n| format!("Baest{n}"));
    put(root, "Data/Spawns/shared/felucca/misspelt.json", misspelt)
}

fn one_huge_script(root: &Path, scale: usize) -> Result<()> {
    let classes = (0..1000 * scale).map(|n| creature(n) + &garment(n));
    put(root, "Scripts/All.cs", classes.collect())
}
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
        return put(root, "commands", console_commands());
    };
    let scale = scale.parse()?;
    match ODD_SHAPES.iter().find(|(known, _)| *known == shape) {
        Some((_, writer)) => writer(root, scale),
        None => whole_shard(root, scale),
    }
}

fn console_commands() -> String {
    let mut commands = String::new();
    for x in 1500..1525 {
        commands += &format!("player Ada Felucca {x} 1620\n");
        commands += "say Ada hello\nlook Felucca 1500 1620\nwait 1s\n";
    }
    commands
}

fn whole_shard(root: &Path, scale: usize) -> Result<()> {
    for file in 0..250 * scale {
        let placements = decorations(file * 222..(file + 1) * 222);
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
    for n in 0..700 * scale {
        put(root, &format!("Scripts/Mobiles/Beast{n}.cs"), creature(n))?;
    }
    for n in 0..2500 * scale {
        put(root, &format!("Scripts/Items/Garment{n}.cs"), garment(n))?;
    }

    let signs = (0..900 * scale)
        .map(spread)
        .map(|(x, y)| format!("1 3032 {x} {y} 20 The Sign at {x}\n"));
    put(root, "Data/signs.cfg", signs.collect())?;
    let teleporters = (0..1400 * scale).map(|n| {
        json!({
            "src": { "map": "Felucca", "loc": spread_point(2 * n) },
            "dst": { "map": "Felucca", "loc": spread_point(2 * n + 1) },
            "back": n % 10 == 0,
        })
    });
    put(
        root,
        "Data/teleporters.json",
        serde_json::to_string_pretty(&teleporters.collect::<Vec<_>>())?,
    )?;
    let locations = (0..560 * scale)
        .map(|n| json!({ "name": format!("Place {n}"), "location": spread_point(n) }));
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

/// As [`spread`], with a z.
fn spread_point(n: usize) -> [usize; 3] {
    let (x, y) = spread(n);
    [x, y, 0]
}

/// Blocks of ten placements, which lie in a row as a wall's do.
fn decorations(numbers: Range<usize>) -> String {
    let mut text = String::new();
    for n in numbers {
        let block = n / 10;
        if text.is_empty() || n.is_multiple_of(10) {
            text += &format!(
                "\nStatic 0x{:X} (Hue=0x{:X})\n",
                2 + block % 9000,
                block % 7
            );
        }
        let (x, y) = spread(block);
        text += &format!("{} {y} 0\n", x + n % 10);
    }
    text
}

/// Spawners with four entries each, on one line.
fn spawners(
    numbers: Range<usize>,
    count: u32,
    tile: fn(usize) -> (usize, usize),
    name: impl Fn(usize) -> String,
) -> String {
    let mut spawners = Vec::new();
    for n in numbers {
        let entries = [0, 1, 2, 3]
            .map(|entry| json!({ "name": name(n + entry), "maxCount": count, "probability": 100 }));
        let (x, y) = tile(n);
        spawners.push(json!({
            "guid": format!("00000000-0000-4000-8000-{n:012}"),
            "map": "Felucca",
            "location": [x, y, 0],
            "count": count,
            "homeRange": 10,
            "entries": entries,
        }));
    }
    serde_json::Value::from(spawners).to_string()
}

/// One creature in four is dressed.
fn creature(n: usize) -> String {
    let strength = 70 + n % 50;
    let outfit = if n.is_multiple_of(4) {
        "AddItem(new Garment0(Utility.RandomNeutralHue())); \
         if (Utility.RandomBool()) PackItem(new Garment0());"
    } else {
        ""
    };
    format!(
        r#"public class Beast{n} : BaseCreature
{{
    [Constructible]
    public Beast{n}() : base(AIType.AI_Melee)
    {{
        Name = "a beast";
        Body = (Female = Utility.RandomBool()) ? 401 : 400;
        SetStr(60, {strength});
        SetHits(40, 50);
        SetSkill(SkillName.Tactics, 50.1, 70.0);
        {outfit}
    }}
}}
"#
    )
}

/// One of the garments is the class `Static`, which the decorations are of.
fn garment(n: usize) -> String {
    let name = if n == 1 {
        "Static".to_owned()
    } else {
        format!("Garment{n}")
    };
    let graphic = 2 + n % 9000;
    format!(
        "public class {name} : Item
{{
    [Constructible]
    public {name}(int hue = 0) : base({graphic})
    {{
        Layer = Layer.Shirt;
        Hue = hue;
    }}

    public override double DefaultWeight => 1.0;
}}
"
    )
}
