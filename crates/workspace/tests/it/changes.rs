//! Whatever is saved, deleted or typed, a workspace gives what a fresh read gives.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::sample::Index;
use shardwright_content::{Content, Diagnostic};
use shardwright_formats::{ReadOptions, Source};
use shardwright_workspace::Workspace;

/// Files of every format, each with what it can hold. They override, name and hide each other.
const FILES: &[(&str, &[&str])] = &[
    (
        "main/Data/Decoration/Felucca/mill.cfg",
        &[
            "Static 0x0B2C\n10 10 0\n10 10 0\n",
            "Millstone 0\n12 10 0\n\nMetalDor 0x675\n14 10 0\n",
        ],
    ),
    (
        "main/Data/Decoration/Felucca/mill - Copy.cfg",
        &["Static 0x0B2D\n20 10 0\n"],
    ),
    (
        "main/Data/Decoration/Isles/reef.cfg",
        &["Static 0x0B2E\n30 10 0\n"],
    ),
    (
        "own/Data/Decoration/Britannia/mill.cfg",
        &["Static 0x0B2C (Hue=5)\n10 10 0\n", "1 2979 5 5 0 A sign\n"],
    ),
    (
        "main/Data/map-definitions.json",
        &[r#"[{"index": 7, "id": 7, "fileIndex": 7, "name": "Isles", "width": 64, "height": 64}]"#],
    ),
    (
        "main/Data/teleporters.csv",
        &[
            "1,1,0,Felucca,2,2,0,Felucca,True\n",
            "1,1,0,Isles,2,2,0,Felucca,False\n",
        ],
    ),
    (
        "main/Data/Teleporters/TeleportersSE.cfg",
        &["40|1|0|42|2|0|0|0|t\n", "40|1|0|42|2|0|8|1|f\n"],
    ),
    (
        "own/Data/Teleporters/TeleportersML.cfg",
        &["40|1|0|42|2|0|1|1|t|remove\n", "40|1|5|44|2|0|0|0|f\n"],
    ),
    (
        "main/Data/TeleporterRegions.xml",
        &[
            r#"<TeleporterRegions><Teleporter><tiles from="(1, 1, 0)" frommap="Isles" to="(3, 3, 0)" tomap="Felucca"/></Teleporter></TeleporterRegions>"#,
        ],
    ),
    (
        "main/Data/regions.json",
        &[r#"[{"Map": "Felucca", "Name": "Fen", "Area": [{"x1": 1, "y1": 1, "x2": 9, "y2": 9}]}]"#],
    ),
    (
        "main/Data/Spawns/fen.json",
        &[
            r#"[{"map": "Felucca", "location": [5, 5, 0], "region": "Fen", "entries": [{"name": "Miler"}]}]"#,
            r#"[{"map": "Felucca", "location": [5, 5, 0], "entries": [{"name": "reaper"}, {"name": "Miller"}]}]"#,
        ],
    ),
    (
        "main/Spawns/fen.xml",
        &[
            "<Spawns><Points><Map>Felucca</Map><X>5</X><Y>5</Y><Width>2</Width><Height>2</Height><CentreX>6</CentreX><CentreY>6</CentreY><CentreZ>0</CentreZ><MaxCount>1</MaxCount><Objects2>Miller:MX=1</Objects2></Points></Spawns>",
            "<Spwans/>",
        ],
    ),
    (
        "main/Data/Monsters/uoml/felucca/fen.map",
        &["*|Miller||||||100|100|0|1|5|10|6|3|1|2|0|0|0|0|0\n"],
    ),
    (
        "main/Data/Monsters/felucca/fen.map",
        &[
            "*|Ghost||||||102|100|0|1|5|10|6|3|1|2|0|0|0|0|0\n",
            "nothing",
        ],
    ),
    (
        "main/Scripts/Peasant.cs",
        &[
            "public class Peasant : BaseCreature { public Peasant() { Body = 400; SetStr(10, 20); } }",
            "public class Peasant : BaseCreature { public Peasant() { Body = 401; AddItem(new Millstone()); } }",
        ],
    ),
    (
        "own/Scripts/Miller.cs",
        &[
            "public class Miller : Peasant { [Constructable] public Miller() { Name = \"a miller\"; } }",
            "public class Millstone : Item { [Constructable] public Millstone() : base(0x1883) { } }",
        ],
    ),
    (
        "main/dfndata/items/tools.dfn",
        &[
            "[sickle]\n{\nid=0x26bb\n}\n",
            "[sickle]\n{\nget=blade\n}\n[blade]\n{\nid=0x26bc\n}\n",
        ],
    ),
    (
        "main/dfndata/items/spare.dfn",
        &["[sickle]\n{\nid=0x26bd\n}\n"],
    ),
    (
        "own/dfndata/npc/farm.dfn",
        &[
            "[reaper]\n{\nid=0x190\nequipitem=sickle\n}\n",
            "[reaper]\n{\nget=sower\n}\n",
        ],
    ),
    (
        "main/bank/templatestable.dat",
        &["<1>\n<type NORMAL BODY>\n<END>\n"],
    ),
    ("main/bank/defines", &["BODY 17\n", "BODY 18\n"]),
    (
        "main/templates/mobiles/folk.toml",
        &["[[mobile]]\nid = \"folk\"\nrace = \"human\"\ngender = \"random\"\n"],
    ),
    (
        "own/templates/mobiles/sower.toml",
        &["[[mobile]]\nid = \"sower\"\nbase_id = \"folk\"\ngender = \"female\"\n"],
    ),
    (
        "own/moongate_data/templates/mobiles/cat.json",
        &[r#"[{"type": "mobile", "id": "cat", "body": "0xC9", "brain": "purr"}]"#],
    ),
    (
        "own/moongate_data/scripts/ai/purr.lua",
        &["return {}\n", "require(\"common.songs\")\n"],
    ),
];

#[derive(Debug, Clone)]
enum Change {
    /// Saves a file, and tells the workspace.
    Save(Version),
    /// Saves a file behind its back, and has it look.
    SaveUntold(Version),
    Type(Version),
    CloseBuffer(Index),
    Delete(Index),
    DeleteFolder(Index),
}

/// One of the files with one of its texts.
#[derive(Debug, Clone)]
struct Version {
    file: Index,
    text: Index,
    /// Where the text is cut short, as while it is being typed.
    cut: Option<Index>,
}

impl Version {
    fn in_folder(&self, folder: &Path) -> (PathBuf, &'static str) {
        let (path, texts) = self.file.get(FILES);
        let text = *self.text.get(texts);
        let length = self.cut.map_or(text.len(), |cut| cut.index(text.len()));
        (folder.join(path), &text[..length])
    }
}

fn change() -> impl Strategy<Value = Change> {
    let version = || {
        let cut = prop::option::weighted(0.2, any::<Index>());
        (any::<Index>(), any::<Index>(), cut).prop_map(|(file, text, cut)| Version {
            file,
            text,
            cut,
        })
    };
    prop_oneof![
        5 => version().prop_map(Change::Save),
        2 => version().prop_map(Change::SaveUntold),
        3 => version().prop_map(Change::Type),
        2 => any::<Index>().prop_map(Change::CloseBuffer),
        2 => any::<Index>().prop_map(Change::Delete),
        1 => any::<Index>().prop_map(Change::DeleteFolder),
    ]
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn workspace_in(folder: &Path) -> Workspace {
    let sources = ["main", "own"].map(|name| {
        fs::create_dir_all(folder.join(name)).unwrap();
        Source::Path(folder.join(name))
    });
    Workspace::new(sources.into(), ReadOptions::default())
}

/// Everything that a content holds, with each file under its path in place of its number.
fn described(content: &Content, diagnostics: &[Diagnostic]) -> String {
    let records: &shardwright_content::Records = content;
    let mut text = format!(
        "{records:#?}\n{:#?}\n{diagnostics:#?}\n{:#?}",
        content.set_aside(),
        content.facets()
    );
    text.retain(|character| character != ' ' && character != '\n');
    for file in content.files() {
        text = text.replace(
            &format!("FileId({},)", file.id.0),
            &format!("\n{}", file.relative),
        );
        text += &format!("\n{} {} {:?}", file.source, file.relative, file.format);
    }
    text + &format!("\n{} passed over", content.settings().passed_over.len())
}

pub fn state_of(workspace: &mut Workspace) -> String {
    let diagnostics = workspace.diagnostics(None).unwrap();
    described(&workspace.content().unwrap(), &diagnostics)
}

/// A shard on disk with a workspace, and the text that an editor has not saved.
struct Desk {
    folder: tempfile::TempDir,
    workspace: Workspace,
    buffers: BTreeMap<PathBuf, &'static str>,
}

impl Desk {
    fn make(&mut self, change: &Change) {
        let folder = self.folder.path();
        let path_of = |file: &Index| folder.join(file.get(FILES).0);
        match change {
            Change::Save(version) => {
                let (path, text) = version.in_folder(folder);
                write(&path, text);
                self.workspace.note_change(&path);
            }
            Change::SaveUntold(version) => {
                // As a new file, since two writes within one tick of the clock can look alike.
                let (path, text) = version.in_folder(folder);
                write(&path.with_extension("new"), text);
                fs::rename(path.with_extension("new"), &path).unwrap();
                self.workspace.look_for_changes();
            }
            Change::Type(version) => {
                let (path, text) = version.in_folder(folder);
                self.workspace.set_buffer(&path, text);
                self.buffers.insert(path, text);
            }
            Change::CloseBuffer(_) if self.buffers.is_empty() => {}
            Change::CloseBuffer(which) => {
                let path = self
                    .buffers
                    .keys()
                    .nth(which.index(self.buffers.len()))
                    .unwrap()
                    .clone();
                self.workspace.close_buffer(&path);
                self.buffers.remove(&path);
            }
            Change::Delete(file) => {
                if fs::remove_file(path_of(file)).is_ok() {
                    self.workspace.note_change(&path_of(file));
                }
            }
            Change::DeleteFolder(file) => {
                let inner = path_of(file).parent().unwrap().to_owned();
                if fs::remove_dir_all(&inner).is_ok() {
                    self.workspace.note_change(&inner);
                }
            }
        }
    }

    /// A new workspace on a copy in which every buffer has been saved.
    fn fresh_state(&self) -> String {
        let copy = tempfile::tempdir().unwrap();
        for (relative, _) in FILES {
            let path = self.folder.path().join(relative);
            let unsaved = self.buffers.get(&path).map(|text| text.to_string());
            if let Some(text) = unsaved.or_else(|| fs::read_to_string(path).ok()) {
                write(&copy.path().join(relative), &text);
            }
        }
        state_of(&mut workspace_in(copy.path()))
    }
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn any_sequence_of_changes_gives_what_a_fresh_read_gives(
        is_there_at_first in prop::collection::vec(prop::bool::weighted(0.8), FILES.len()),
        rounds in prop::collection::vec(prop::collection::vec(change(), 1..3), 1..8),
    ) {
        let folder = tempfile::tempdir().unwrap();
        for ((path, texts), _) in FILES.iter().zip(is_there_at_first).filter(|&(_, is_there)| is_there) {
            write(&folder.path().join(path), texts[0]);
        }
        let mut desk = Desk { workspace: workspace_in(folder.path()), folder, buffers: BTreeMap::new() };
        desk.workspace.diagnostics(None).unwrap();
        for round in &rounds {
            for change in round {
                desk.make(change);
            }
            let kept = state_of(&mut desk.workspace);
            let fresh = desk.fresh_state();
            let difference = kept.lines().zip(fresh.lines()).find(|(kept, fresh)| kept != fresh);
            prop_assert_eq!(difference, None);
            prop_assert_eq!(kept.len(), fresh.len());
        }
    }
}

#[test]
fn files_that_keep_coming_between_the_same_two_stay_in_load_order() {
    let folder = tempfile::tempdir().unwrap();
    let mut workspace = workspace_in(folder.path());
    // Each name sorts just before the last, so the numbers between two files run out.
    for count in 1..=40 {
        let path = folder
            .path()
            .join(format!("main/Data/Decoration/Felucca/{}.cfg", 99 - count));
        write(&path, &format!("Static 0x0B2C\n{} 10 0\n", 99 - count));
        workspace.note_change(&path);
        let content = workspace.content().unwrap();
        assert_eq!(content.decorations.len(), count);
        assert!(
            content
                .decorations
                .is_sorted_by_key(|placement| placement.place.x)
        );
        assert!(
            content
                .decorations
                .is_sorted_by_key(|placement| placement.span)
        );
    }
}

#[test]
fn unsaved_text_is_not_read_in_the_encoding_of_the_files() {
    let folder = tempfile::tempdir().unwrap();
    let options = ReadOptions {
        encoding: shardwright_formats::Encoding::for_label(b"windows-1251").unwrap(),
        ..ReadOptions::default()
    };
    let mut workspace = Workspace::new(vec![Source::Path(folder.path().into())], options);
    workspace.set_buffer(
        &folder.path().join("Data/signs.cfg"),
        "1 2979 5 5 0 Мельница\n",
    );
    assert_eq!(workspace.content().unwrap().signs[0].text, "Мельница");
}

#[cfg(unix)]
#[test]
fn a_change_is_noticed_under_any_name_of_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let real = folder.path().join("elsewhere/signs.cfg");
    write(&real, "1 2979 5 5 0 Mill\n");
    let mut workspace = workspace_in(folder.path());
    std::os::unix::fs::symlink(
        folder.path().join("elsewhere"),
        folder.path().join("main/Data"),
    )
    .unwrap();
    std::os::unix::fs::symlink(folder.path().join("main"), folder.path().join("current")).unwrap();
    workspace.content().unwrap();
    for name in ["elsewhere", "main/Data", "current/Data"] {
        write(&real, &format!("1 2979 5 5 0 {name}\n"));
        workspace.note_change(&folder.path().join(name).join("signs.cfg"));
        assert_eq!(workspace.content().unwrap().signs[0].text, name);
    }
}
