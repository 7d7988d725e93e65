//! Exports that know the scripts of the server that will load them.

use shardwright_content::{Content, Field, Kind, Value};
use shardwright_export::{ExportContext, Selection, Server};
use shardwright_formats::{ReadOptions, Source};
use shardwright_servers::StockItem;

use crate::scripts::{code, drops, template, with_server};
use crate::support::{Exported, count, dfn, read};

const PACKS: &str = "
    public class LootPack {
        public static readonly LootPackItem[] Gold = { new LootPackItem(typeof(Gold), 1) };
        public static readonly LootPack Rich = new LootPack(new LootPackEntry[] {
            new LootPackEntry(true, Gold, 100.00, \"10d10+250\") });
    }
    public class Gold : Item { [Constructable] public Gold() : base(0xEED) { Stackable = true; } }";

fn creature(name: &str, members: &str) -> String {
    format!(
        "public class {name} : BaseCreature {{
            [Constructable] public {name}() : base(AIType.AI_Melee, FightMode.Closest, 10, 1, 0.2, 0.4)
            {{ Name = \"a {name}\"; Body = 17; SetStr(90, 120); SetDex(40); SetInt(30); {members} }}"
    )
}

/// A shard of C#, whose `BogLurker`, `Reliquary` and `TideAltar` the other server lacks.
pub fn source() -> Content {
    let lurker = creature(
        "BogLurker",
        "SpeechHue = 33; Mood = 4;
            if (Utility.RandomBool()) AddItem(new Cap()); else AddItem(new Reliquary()); }
        public override int TreasureMapLevel { get { return 2; } }
        public override void GenerateLoot() {
            AddLoot(LootPack.Rich, 2);
            if (!m_Spawning && Utility.RandomDouble() < 0.25) PackItem(new Reliquary());
        }
        public override void OnThink() { }
        public override void OnDamage(int amount, Mobile from, bool willKill) { }",
    );
    let scripts = [
        creature("Orc", "}"),
        creature("SwampOrc", "}"),
        lurker,
        "public class Cap : Item { [Constructable] public Cap() : base(0x1715) { } }
        public class Reliquary : Container { [Constructable] public Reliquary() : base(0x3000) { } }
        public class TideAltar : BaseAddon { [Constructable] public TideAltar() {
            AddComponent(new AddonComponent(0x1216), 0, 0, 0);
            AddComponent(new AddonComponent(0x1217), 1, 0, 2); } }"
            .to_owned(),
    ];
    let entries =
        "Orc/Hue/5/Mood/3:MX=1:OBJ=swamporc,7:MX=1:OBJ=BogLurker,2/Hue/9:MX=1:OBJ=Nobody:MX=1";
    let spawns = format!(
        "<Spawns><Points><Map>Felucca</Map><CentreX>9</CentreX><CentreY>9</CentreY>
        <CentreZ>0</CentreZ><Objects2>{entries}</Objects2></Points></Spawns>"
    );
    read(&[
        ("Scripts/Shard.cs", &scripts.join("\n")),
        ("Scripts/LootPack.cs", PACKS),
        ("Spawns/a.xml", &spawns),
        (
            "Data/Decoration/Felucca/a.cfg",
            "TideAltar 0x1216\n5 5 0\n\nPolishedLever 0x108C\n6 5 0",
        ),
    ])
}

pub fn server() -> Content {
    let scripts = [
        "public class Mobile { [CommandProperty(AccessLevel.GameMaster)] public int Hue { get; set; }
            [CommandProperty(AccessLevel.GameMaster)] public int SpeechHue { get; set; }
            [CommandProperty(AccessLevel.GameMaster)] public virtual int Mood => 0; }
        public class BaseCreature : Mobile { }"
            .to_owned(),
        creature("Orc", "}"),
        creature("Gull", "} public override void GenerateLoot() { AddLoot(LootPack.Rich); }"),
        format!("[TypeAlias(\"Server.Mobiles.SwampOrc\")] {}", creature("MarshOrc", "}")),
        "public class Cap : Item { [Constructable] public Cap() : base(0x1715) { } }
        namespace Server.Engines.Mills {
            public class Millstone : Item { [Constructable] public Millstone() : base(0x3001) { } }
        }"
        .to_owned(),
    ];
    read(&[
        ("Scripts/Stock.cs", &scripts.join("\n")),
        ("Scripts/LootPack.cs", PACKS),
    ])
}

pub fn export_for(source: &Content, target: &str, prefers_stock: bool) -> Exported {
    let context = ExportContext {
        server_scripts: Some(&server()),
        prefers_stock,
        ..ExportContext::default()
    };
    Exported::knowing(source, context, target, &Selection::default())
}

/// The entries of all spawners, each with its arguments and properties.
fn entries(export: &Exported) -> Vec<String> {
    let mut lines = Vec::new();
    for entry in export
        .back
        .spawners
        .iter()
        .flat_map(|own| own.rule.entries())
    {
        let plain = entry.properties.iter().filter(|(name, _)| name != "spec");
        let words: String = plain.map(|(_, text)| format!(" {text}")).collect();
        lines.push(format!("{}{words}", entry.target));
    }
    lines
}

#[test]
fn a_class_is_kept_renamed_or_written() {
    let export = export_for(&source(), "servuo", false);
    let expected = [
        "Orc Hue 5 Mood 3",
        "MarshOrc 7",
        "ImportedBogLurker Hue 9",
        "Nobody",
    ];
    assert_eq!(entries(&export), expected);
    let code = code(&export);
    assert!(!code.contains("ImportedOrc") && !code.contains("ImportedSwampOrc"));
    assert!(code.contains("typeof(Cap)") && code.contains("class ImportedReliquary : WoodenBox"));
    assert_eq!(
        count(
            &export.report.cautions,
            "neither the server nor the sources"
        ),
        1
    );
}

#[test]
fn an_entry_keeps_only_what_modernuo_can_give_its_class() {
    let export = export_for(&source(), "modernuo", false);
    let expected = ["Orc Hue 5", "MarshOrc", "ImportedBogLurker Hue 9", "Nobody"];
    assert_eq!(entries(&export), expected);
}

#[test]
fn a_written_class_has_what_was_read_and_names_the_rest() {
    let export = export_for(&source(), "modernuo", false);
    let code = code(&export);
    for expected in [
        "// To port by hand: OnThink, OnDamage\n",
        "SpeechHue = 33;",
        "int TreasureMapLevel => 2;",
        "AddLoot(LootPack.Rich, 2);",
    ] {
        assert!(code.contains(expected), "{expected}\n{code}");
    }
    assert!(!code.contains("Mood"));
    let to_port: Vec<_> = export
        .report
        .to_port
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        to_port,
        ["BogLurker, as ImportedBogLurker: OnThink, OnDamage"]
    );
}

#[test]
fn a_written_class_drops_what_its_source_drops() {
    let source = source();
    let mut export = export_for(&source, "servuo", false);
    export.files.insert("LootPack.cs".into(), PACKS.into());
    let back = with_server(&export);
    assert_eq!(
        drops(&back, "ImportedBogLurker"),
        drops(&source, "BogLurker")
    );
    let lurker = back.resolve(template(&back, Kind::Mobile, "ImportedBogLurker"));
    assert_eq!(
        lurker.get(&Field::Strength).and_then(Value::bounds),
        Some((90, 120))
    );
}

#[test]
fn a_placed_class_that_the_server_lacks_is_written_if_its_script_is_there() {
    let export = export_for(&source(), "runuo", false);
    let placed = export.back.decorations.iter();
    let types: Vec<_> = placed.map(|own| own.object.type_name.as_str()).collect();
    assert_eq!(types, ["ImportedTideAltar", "Static"]);
    assert!(code(&export).contains("AddComponent(new AddonComponent(0x1217), 1, 0, 2);"));
}

fn uox3_shard(options: &ReadOptions) -> Content {
    let items = dfn(&[
        "stone; id=0x3001; name=a millstone; weight=900",
        "red_stone; id=0x3001; name=millstone; color=0x21",
    ]);
    let npcs = dfn(&[
        "orc; id=17; packitem=stone; packitem=red_stone",
        "seabird; id=6; name=a gull",
        "swampling; id=7",
    ]);
    let area = "x1=10; y1=10; x2=20; y2=20; world=0; maxnpcs=4; mintime=1; maxtime=2";
    let spawns = dfn(&[&format!(
        "REGIONSPAWN 1; {area}; npc=orc; npc=seabird; npc=swampling"
    )]);
    let files = [
        ("dfndata/items/a.dfn", items),
        ("dfndata/npc/a.dfn", npcs),
        ("dfndata/spawn/a.dfn", spawns),
    ];
    shardwright_formats::read(&[Source::embedded("shard", files)], options).unwrap()
}

#[test]
fn a_plain_item_is_the_servers_own() {
    let export = export_for(&uox3_shard(&ReadOptions::default()), "servuo", false);
    let code = code(&export);
    assert!(
        code.contains("new Server.Engines.Mills.Millstone()"),
        "{code}"
    );
    assert!(code.contains("class ImportedRedStone") && !code.contains("class ImportedStone"));
}

#[test]
fn a_creature_is_the_servers_own_only_if_the_owner_says_so() {
    let plain = uox3_shard(&ReadOptions::default());
    let written = ["ImportedOrc", "ImportedSeabird", "ImportedSwampling"];
    assert_eq!(entries(&export_for(&plain, "servuo", false)), written);
    let preferred = export_for(&plain, "servuo", true);
    assert_eq!(entries(&preferred), ["Orc", "Gull", "ImportedSwampling"]);
    assert!(!code(&preferred).contains("ImportedOrc"));

    let aliased = uox3_shard(&ReadOptions {
        aliases: [("swampling".into(), "marsh_orc".into())].into(),
        ..ReadOptions::default()
    });
    let export = export_for(&aliased, "servuo", false);
    assert_eq!(
        entries(&export),
        ["ImportedOrc", "ImportedSeabird", "MarshOrc"]
    );
}

#[test]
fn no_class_derives_from_one_that_runuo_lacks() {
    let source = read(&[
        (
            "dfndata/items/a.dfn",
            &dfn(&["blade; id=0x090c; layer=1; damage=5 9"]),
        ),
        ("dfndata/npc/a.dfn", &dfn(&["orc; id=17; packitem=blade"])),
    ]);
    let base_for = |server| code(&Exported::whole(&source, server));
    assert!(base_for("servuo").contains("ImportedBlade : GlassSword"));
    assert!(base_for("runuo").contains("ImportedBlade : Longsword"));
}

#[test]
#[ignore = "needs the servers' own scripts"]
fn upstream_each_server_has_the_stock_items_that_its_table_says() {
    for name in crate::scripts::SERVERS {
        let variable = format!("SHARDWRIGHT_{}_SCRIPTS", name.to_uppercase());
        let folder = Source::Path(std::env::var_os(&variable).expect(&variable).into());
        let scripts = shardwright_formats::read(&[folder], &ReadOptions::default()).unwrap();
        let table = Server::named(name).unwrap().classes.as_ref().unwrap();
        for StockItem { class, .. } in StockItem::all() {
            let is_declared = !scripts.classes().named_exactly(class).is_empty();
            assert_eq!(is_declared, !table.lacks(class), "{name} {class}");
        }
    }
}

#[test]
fn a_creature_whose_body_depends_on_an_argument_still_spawns() {
    let script = "public class Clansman : BaseCreature { [Constructable] public Clansman(int body) : \
        base(AIType.AI_Melee, FightMode.Closest, 10, 1, 0.2, 0.4) { Body = body; SetStr(80); } }";
    let export = export_for(&read(&[("Scripts/Clansman.cs", script)]), "modernuo", false);
    assert!(code(&export).contains("Body = Female ? 0x191 : 0x190;"));
    assert_eq!(count(&export.report.losses, "`body` is a human's"), 1);
}
