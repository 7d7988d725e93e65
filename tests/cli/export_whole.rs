//! `export` with the server that will load it, and with what was done at a world's console.

use std::fs;

use crate::support::{Scratch, files_under};

const ORC: &str = "public class Orc : BaseCreature { [Constructable] public Orc() : \
    base(AIType.AI_Melee, FightMode.Closest, 10, 1, 0.2, 0.4) { Body = 17; } }";

fn shard() -> Scratch {
    let spawn = "[REGIONSPAWN 1]\n{\nnpc=orc\nmaxnpcs=2\nx2=9\ny2=9\nmintime=1\nmaxtime=2\n}\n";
    Scratch::with(&[
        ("shard/dfndata/npc/a.dfn", "[orc]\n{\nid=17\n}\n"),
        ("shard/dfndata/spawn/a.dfn", spawn),
        ("server/Scripts/Orc.cs", ORC),
        ("server/ServUO.sln", ""),
    ])
}

fn read(scratch: &Scratch, path: &str) -> String {
    fs::read_to_string(scratch.path(path)).unwrap()
}

#[test]
fn the_server_is_only_read() {
    let scratch = shard();
    let export = ["export", "shard", "--to", "servuo", "--server", "server"];
    scratch.ok(&[&export[..], &["--out", "out", "--prefer-stock"]].concat());
    assert!(read(&scratch, "out/Spawns/felucca.xml").contains(">Orc:MX=2<"));

    let into_it = scratch.run(&[&export[..], &["--out", "server"]].concat());
    assert!(
        into_it.code == 2 && into_it.err.contains("is only read"),
        "{into_it:?}"
    );
    assert_eq!(files_under(&scratch.path("server")).len(), 2);
}

#[test]
fn an_export_that_lies_in_the_server_changes_no_later_one() {
    let scratch = shard();
    let export = [
        "export",
        "shard",
        "--to",
        "servuo",
        "--server",
        "server",
        "--out",
        "server/Scripts/Mine",
    ];
    let first = scratch.ok(&export).out;
    assert_eq!(scratch.ok(&export).out, first);
}

#[test]
fn a_server_that_cannot_be_meant_is_refused() {
    let scratch = shard();
    for (target, server, cause) in [
        ("modernuo", "server", "export with `--to servuo`"),
        ("moongate", "server", "is for the C# servers"),
        ("servuo", "shard", "has no C# scripts"),
        ("servuo", "nowhere", "nowhere"),
    ] {
        let ran = scratch.run(&[
            "export", "shard", "--to", target, "--server", server, "--out", "o",
        ]);
        assert!(ran.code != 0 && ran.err.contains(cause), "{ran:?}");
        assert!(!scratch.path("o").exists());
    }
}

#[test]
fn a_world_brings_its_locks_keys_and_additions() {
    let scratch = Scratch::with(&[]);
    scratch.ok(&["generate", "--sample"]);
    let lines = "lock_door Felucca 447 957\nadd MetalDoor Felucca 430 940 0 SouthCW\n\
        add item:MINE Felucca 431 941 0\nadd mobile:THEIRS Felucca 432 942 0\n";
    let id_of = |kind| scratch.records(&["list", kind, "--sample"]).pop().unwrap()["id"].clone();
    let lines = lines.replace("MINE", id_of("items").as_str().unwrap());
    let lines = lines.replace("THEIRS", id_of("mobiles").as_str().unwrap());
    let console = scratch.pipe(&["console", "--sample", "--no-generate"], &lines);
    assert_eq!(console.code, 0, "{console:?}");

    let before = fs::read(scratch.path("sample.db")).unwrap();
    scratch.ok(&[
        "export",
        "--world",
        "sample.db",
        "--to",
        "servuo",
        "--out",
        "out",
    ]);
    assert_eq!(fs::read(scratch.path("sample.db")).unwrap(), before);

    // Both leaves were found from their frames, so the export declares them.
    let added = read(&scratch, "out/Data/Decoration/Felucca/added.cfg");
    for line in [
        "447 957 0",
        "MetalDoor 0x067D (Facing=SouthCW)\n430 940 0",
        "431 941 0",
    ] {
        assert!(added.contains(line), "{line}\n{added}");
    }
    assert!(read(&scratch, "out/Spawns/felucca.xml").contains("<CentreX>432</CentreX>"));
    let doorways = read(&scratch, "out/Data/doorways.txt");
    let numbers = |word: &str| -> Vec<&str> {
        let lines = doorways.lines().filter(|line| line.starts_with(word));
        lines.filter_map(|line| line.rsplit(',').next()).collect()
    };
    let key = numbers("key")[0];
    assert_eq!(numbers("lock"), [key, key]);
}

#[test]
fn a_missing_world_is_an_error() {
    let ran = shard().run(&[
        "export", "shard", "--world", "no.db", "--to", "runuo", "--out", "o",
    ]);
    assert!(ran.code != 0 && ran.err.contains("no.db"), "{ran:?}");
}
