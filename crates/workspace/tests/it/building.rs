//! Adding entries and changing spawners, in each format that can hold them.
//!
//! Each file of a fixture in `tests/fixtures/building` is a shard by itself,
//! [before and after](files_without).

use std::fs;

use shardwright_content::{
    EntryId, FacetId, Facing, Graphic, Hue, Object, Place, Rect, Role, SpawnArea,
};
use shardwright_formats::{Encoding, ReadOptions};
use shardwright_workspace::{
    EditError, EditRefusal, FileEdit, NewEntry, NewSpawner, SpawnerEdit, Workspace,
};

use crate::shards::{Folder, Saving, files_without};

const HERE: Place = Place::new(FacetId::FELUCCA, 30, 40, 5);
const SAVINGS: [Saving; 3] = [
    Saving::PLAIN,
    Saving {
        encoding: "windows-1251",
        has_mark: false,
        line_end: "\r\n",
    },
    Saving {
        encoding: "utf-16le",
        has_mark: true,
        line_end: "\r\n",
    },
];

type Planned = Result<FileEdit, EditError>;

/// Makes some edits of each file of a fixture, however that is saved, and compares its bytes.
fn assert_edited<E>(fixture: &str, edits: &[E], plan: impl Fn(&mut Workspace, &E) -> Planned) {
    let [before, after] = ['+', '-'].map(|sign| files_without(sign, fixture));
    for ((path, before), (_, after)) in before.iter().zip(&after) {
        for saving in SAVINGS {
            let folder = Folder::with(&[(*path, saving.bytes(before))]);
            let mut workspace = folder.workspace_with(ReadOptions {
                encoding: Encoding::for_label(saving.encoding.as_bytes()).unwrap(),
                ..ReadOptions::default()
            });
            for (step, edit) in edits.iter().enumerate() {
                let planned = plan(&mut workspace, edit);
                let planned = planned.unwrap_or_else(|error| panic!("{path}, {step}: {error}"));
                fs::write(&planned.path, planned.bytes).unwrap();
                workspace.note_change(&planned.path);
            }
            let bytes = folder.read(path);
            assert!(
                bytes == saving.bytes(after),
                "{path}:\n{}",
                bytes.escape_ascii()
            );
        }
    }
}

fn assert_added(fixture: &str, new: NewEntry) {
    assert_edited(fixture, &[new], Workspace::plan_addition);
}

fn first_entry(workspace: &mut Workspace) -> EntryId {
    let file = workspace.content().unwrap().files()[0].id;
    EntryId { file, ordinal: 0 }
}

fn change_first(workspace: &mut Workspace, edit: &SpawnerEdit) -> Planned {
    let id = first_entry(workspace);
    workspace.plan_spawner_edit(id, edit)
}

fn bench() -> NewEntry {
    let bench = Object {
        type_name: "Static".into(),
        graphic: Graphic(0x0B2C),
        hue: Some(Hue(5)),
        ..Object::default()
    };
    NewEntry::Decoration(bench, HERE)
}

fn sign(text: &str) -> NewEntry {
    NewEntry::Sign {
        place: HERE,
        graphic: Graphic(2979),
        text: text.into(),
    }
}

fn reed_bed() -> NewSpawner {
    NewSpawner {
        name: "Reed Bed".into(),
        place: HERE,
        area: SpawnArea::Around(4),
        count: 3,
        delays: [120, 300],
        creatures: vec!["Newt".into(), "Toad".into()],
    }
}

#[test]
fn a_decoration_joins_its_like_or_gets_a_block() {
    assert_added(include_str!("../fixtures/building/decoration.txt"), bench());
}

#[test]
fn a_door_is_added() {
    let door = Object {
        type_name: "MetalDoor".into(),
        graphic: Graphic(0x0677),
        role: Role::Door {
            facing: Some(Facing::EastCCW),
        },
        ..Object::default()
    };
    assert_added(
        include_str!("../fixtures/building/door.txt"),
        NewEntry::Decoration(door, HERE),
    );
}

#[test]
fn a_sign_and_a_location_are_added() {
    assert_added(
        include_str!("../fixtures/building/sign.txt"),
        sign("Лавка \"У брода\""),
    );
    let ford = NewEntry::Location("Ford & Ferry".into(), HERE);
    assert_added(include_str!("../fixtures/building/location.txt"), ford);
}

#[test]
fn two_tiles_are_linked_one_way_or_both() {
    let link = |facet, leads_back| NewEntry::Teleporter {
        from: HERE,
        to: Place::new(FacetId(facet), 70, 80, 0),
        leads_back,
    };
    assert_added(
        include_str!("../fixtures/building/both-ways.txt"),
        link(0, true),
    );
    assert_added(
        include_str!("../fixtures/building/one-way.txt"),
        link(3, false),
    );
}

#[test]
fn a_spawner_is_added_under_an_id_of_its_own() {
    assert_added(
        include_str!("../fixtures/building/spawner.txt"),
        NewEntry::Spawner(reed_bed()),
    );
}

#[test]
fn a_spawner_gets_another_area_count_delays_and_creatures() {
    let edits = [
        SpawnerEdit::Area(SpawnArea::Around(7)),
        SpawnerEdit::Count(6),
        SpawnerEdit::Delays([120, 3600]),
        SpawnerEdit::AddCreature("Toad".into()),
        SpawnerEdit::RemoveCreature("Eft".into()),
    ];
    assert_edited(
        include_str!("../fixtures/building/changed-spawner.txt"),
        &edits,
        change_first,
    );
    let rectangle = SpawnerEdit::Area(SpawnArea::within(Rect::between(5, 6, 30, 40)));
    assert_edited(
        include_str!("../fixtures/building/rectangle.txt"),
        &[rectangle],
        change_first,
    );
}

#[test]
fn a_file_for_two_facets_gets_an_entry_only_when_it_is_chosen() {
    let both = ("Data/Decoration/Britannia/hall.cfg", "Static 9\n30 41 0\n");
    let own = ("Data/Decoration/Felucca/far.cfg", "Static 9\n900 900 0\n");
    let folder = Folder::with(&[both, own]);
    let mut workspace = folder.workspace();
    assert!(
        workspace
            .plan_addition(&bench())
            .unwrap()
            .path
            .ends_with(own.0)
    );
    let chosen = first_entry(&mut workspace);
    let planned = workspace.plan_addition_beside(&bench(), chosen).unwrap();
    assert!(planned.path.ends_with(both.0));
}

#[test]
fn what_a_file_cannot_say_is_refused() {
    let signs = Folder::with(&[("Data/signs.cfg", "1 2979 10 20 0 The Mill\n")]);
    let mut workspace = signs.workspace();
    let two_lines = workspace.plan_addition(&sign("Inn\n1 2979 5 5 0 Another"));
    assert!(matches!(two_lines, Err(EditError::NotReadBack(_))));
    assert!(matches!(
        workspace.plan_addition(&bench()),
        Err(EditError::NoFile)
    ));

    let line = "*|Eft||||||10|20|0|1|5|10|6|3|7|2|0|0|0|0|0\n";
    let premium = Folder::with(&[(
        "Data/Monsters/fen.map",
        format!("overridemintime 1\n{line}"),
    )]);
    let mut workspace = premium.workspace();
    let mut refusal = |edit| change_first(&mut workspace, &edit).unwrap_err();
    let rectangle = SpawnerEdit::Area(SpawnArea::within(Rect::between(5, 6, 30, 40)));
    assert!(matches!(
        refusal(rectangle),
        EditError::Refused(EditRefusal::CannotHold(_))
    ));
    let stranger = SpawnerEdit::RemoveCreature("Heron".into());
    assert!(matches!(
        refusal(stranger),
        EditError::Refused(EditRefusal::NoCreature)
    ));
    for edit in [
        SpawnerEdit::Delays([120, 300]),
        SpawnerEdit::AddCreature("a|b".into()),
    ] {
        assert!(matches!(refusal(edit), EditError::NotReadBack(_)));
    }

    let region = "[REGIONSPAWN 1]\n{\nNPC=eft\nMAXNPCS=1\nX1=1\nY1=1\nX2=5\nY2=5\n}\n";
    let heir = "[REGIONSPAWN 2]\n{\nGET=1\nNPC=newt\n}\n";
    let uox3 = Folder::with(&[("dfndata/spawn/fen.dfn", [region, heir].concat())]);
    let mut workspace = uox3.workspace();
    let mut refusal = |edit| change_first(&mut workspace, &edit).unwrap_err();
    let seconds = SpawnerEdit::Delays([30, 60]);
    assert!(matches!(
        refusal(seconds),
        EditError::Refused(EditRefusal::CannotHold(_))
    ));
    assert!(matches!(
        refusal(SpawnerEdit::Count(5)),
        EditError::NotReadBack(_)
    ));
}
