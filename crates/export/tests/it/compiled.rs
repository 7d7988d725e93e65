//! The written C# goes through a real compiler, and is run in a stand-in for a server.
//!
//! `SHARDWRIGHT_DOTNET` names the folder of a .NET SDK, the one that holds `sdk` and `packs`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use shardwright_content::{Content, FacetId, Point};
use shardwright_export::{ExportContext, Keyed, Selection};
use shardwright_servers::{ItemSort, StockItem};

use crate::placing::world_template;
use crate::scripts::shard;
use crate::server_scripts;
use crate::support::{Exported, read};

/// Each server, with the version of C# that it compiles.
const SERVERS: [(&str, &str); 3] = [("runuo", "5"), ("servuo", "7.3"), ("modernuo", "14")];

fn dotnet() -> PathBuf {
    let root = std::env::var_os("SHARDWRIGHT_DOTNET");
    root.expect("SHARDWRIGHT_DOTNET names the folder of a .NET SDK")
        .into()
}

/// The folder of the newest version within a folder of the SDK.
fn newest_in(folder: &Path) -> PathBuf {
    let versions = fs::read_dir(folder).unwrap();
    versions.map(|entry| entry.unwrap().path()).max().unwrap()
}

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(folder).sort_by_file_name();
    let paths = all.into_iter().map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect()
}

/// What a program of the SDK prints. It must succeed.
fn run(program: &Path, arguments: &[String]) -> String {
    let output = Command::new(dotnet().join("dotnet"))
        .arg(program)
        .args(arguments)
        .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{printed}");
    printed.into_owned()
}

fn stock_items() -> String {
    let mut code = "namespace Server.Items {\n".to_owned();
    for item in StockItem::all().iter().filter(|item| item.class != "Key") {
        let base = match item.sort {
            ItemSort::Weapon => "BaseWeapon",
            ItemSort::Armor => "BaseArmor",
            ItemSort::Clothing => "BaseClothing",
            ItemSort::Container => "Container",
            ItemSort::Stack | ItemSort::Other => "Item",
        };
        let class = item.class;
        let graphic = item.graphic();
        code +=
            &format!("public class {class} : {base} {{ public {class}() : base({graphic}) {{ }} ");
        code += &format!("public {class}(Serial serial) : base(serial) {{ }} }}\n");
    }
    code + "}\n"
}

/// Compiles an export without a warning, and gives what the stand-in says as it runs it.
fn compile_and_run(export: &Exported, server: &str, language: &str) -> Vec<String> {
    let scratch = tempfile::tempdir().unwrap();
    let root = scratch.path();
    let home = if server == "modernuo" {
        "Data"
    } else {
        "Scripts"
    };
    for (path, text) in &export.files {
        let path = root.join(home).join("My Shard").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    fs::write(root.join("StockItems.cs"), stock_items()).unwrap();

    let program = root.join("Server.dll");
    let mut arguments = [
        "-nologo",
        "-noconfig",
        "-nostdlib",
        "-warn:9",
        "-warnaserror",
    ]
    .map(String::from)
    .to_vec();
    arguments.push(format!("-langversion:{language}"));
    arguments.push(format!("-define:{}", server.to_uppercase()));
    arguments.push(format!("-out:{}", program.display()));
    let references = newest_in(&dotnet().join("packs/Microsoft.NETCore.App.Ref")).join("ref");
    for library in files_under(&references, "dll") {
        arguments.push(format!("-reference:{}", library.display()));
    }
    let stand_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stand_in");
    for script in files_under(root, "cs")
        .into_iter()
        .chain(files_under(&stand_in, "cs"))
    {
        arguments.push(script.display().to_string());
    }
    run(
        &newest_in(&dotnet().join("sdk")).join("Roslyn/bincore/csc.dll"),
        &arguments,
    );

    let runtime = newest_in(&dotnet().join("shared/Microsoft.NETCore.App"));
    let version = runtime.file_name().unwrap().to_string_lossy();
    let framework = serde_json::json!({ "name": "Microsoft.NETCore.App", "version": version });
    let settings = serde_json::json!({ "runtimeOptions": { "framework": framework } });
    fs::write(root.join("Server.runtimeconfig.json"), settings.to_string()).unwrap();
    run(&program, &[]).lines().map(String::from).collect()
}

fn made(said: &[String]) -> Vec<&str> {
    let lines = said.iter();
    lines
        .filter_map(|line| line.strip_prefix("made "))
        .collect()
}

#[test]
#[ignore = "needs SHARDWRIGHT_DOTNET"]
fn creatures_items_loot_and_shops_compile_and_can_be_made() {
    for (server, language) in SERVERS {
        let said = compile_and_run(&Exported::whole(&shard(), server), server, language);
        assert_eq!(made(&said).len(), 10, "{said:?}");
        assert!(made(&said).contains(&"ImportedGull 0061 0020 0067 0075 006C 006C"));
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_DOTNET"]
fn classes_that_are_written_from_other_classes_compile() {
    for (server, language) in SERVERS {
        let export = server_scripts::export_for(&server_scripts::source(), server, false);
        let said = compile_and_run(&export, server, language);
        assert_eq!(made(&said).len(), 3, "{said:?}");
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_DOTNET"]
fn awkward_names_compile_and_text_arrives_unchanged() {
    let name = "\"); Kill(); /* \\ {0} \u{e9}\u{2028}\u{1F409}";
    let ids = [
        "a_b", "ab", "class", "9 lives", "helpers", "_ledger", "placing", "\u{9f8d}", "item",
    ];
    let mobiles =
        ids.map(|id| serde_json::json!({ "type": "mobile", "id": id, "body": 1, "name": name }));
    let source = read(&[
        (
            "moongate_data/templates/mobiles/odd.json",
            &serde_json::json!(mobiles).to_string(),
        ),
        ("Data/signs.cfg", "1 2979 10 20 0 Inn"),
    ]);
    let units: String = name
        .encode_utf16()
        .map(|unit| format!(" {unit:04X}"))
        .collect();
    for (server, language) in SERVERS {
        let said = compile_and_run(&Exported::whole(&source, server), server, language);
        let named = made(&said)
            .into_iter()
            .filter(|line| line.ends_with(&units));
        assert_eq!(named.count(), ids.len(), "{said:?}");
    }
}

fn town() -> Content {
    // The stand-in has an object of its own at 50, 100, and another at 51, 100.
    let objects = [
        (0x0A4F, 1, 10, 0, 0),
        (0x0675, 12, 20, 0, 0),
        (0x0B20, 0, 50, 0, 0),
    ];
    let spawns = "<Spawns><Points><Map>Felucca</Map><CentreX>9</CentreX><CentreY>9</CentreY>
        <CentreZ>0</CentreZ><MaxCount>1</MaxCount><Objects2>Orc:MX=1</Objects2></Points></Spawns>";
    read(&[
        (
            "js/jsdata/worldtemplates/felucca_misc.jsdata",
            &world_template(&objects),
        ),
        ("Data/signs.cfg", "0 2979 30 100 0 The Mill"),
        (
            "Data/teleporters.csv",
            "40,100,0,Felucca,41,100,0,Trammel,True",
        ),
        ("Spawns/a.xml", spawns),
    ])
}

#[test]
#[ignore = "needs SHARDWRIGHT_DOTNET"]
fn placing_again_replaces_its_own_objects_and_nothing_else() {
    let keyed = [Keyed {
        place: Point::new(20, 100, 0).on(FacetId::FELUCCA),
        number: 7,
    }];
    let context = ExportContext {
        locks: &keyed,
        keys: &keyed,
        ..ExportContext::default()
    };
    for (server, language) in SERVERS {
        let export = Exported::knowing(&town(), context, server, &Selection::default());
        let own =
            "1 Armoire, 1 Key, 1 MetalDoor locked by 7, 2 Sign, 1 Spawner, 2 Static, 2 Teleporter";
        let in_the_way = "1 more were left out, since the world has such an object there already.";
        let expected = [
            "Placed 8 objects, in place of 0.",
            in_the_way,
            own,
            "Placed 8 objects, in place of 8.",
            in_the_way,
            own,
            // A player has picked the key up.
            "Removed 7 objects.",
            "1 Key, 2 Static",
        ];
        assert_eq!(
            compile_and_run(&export, server, language),
            expected,
            "{server}"
        );
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_DOTNET"]
fn a_region_that_would_stall_the_start_is_not_added() {
    let area = r#""Map":"Felucca","Area":[{"x1":0,"y1":0,"x2":7000,"y2":4000}]"#;
    let regions = format!(r#"[{{{area}}},{{"Name":"Wilds",{area}}}]"#);
    let source = read(&[("Data/regions.json", &regions)]);
    for (server, language) in SERVERS {
        let said = compile_and_run(&Exported::whole(&source, server), server, language);
        assert!(
            said[0].starts_with("the region 'Wilds': it is left out"),
            "{said:?}"
        );
        assert!(said[1].starts_with("Placed 0"), "{said:?}");
    }
}
