//! Typing in a file of spawners, of which only the changed rows are read again, beside definitions
//! that are not checked again.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use shardwright_formats::{ReadOptions, Source};
use shardwright_workspace::Workspace;

use crate::changes::state_of;

const SPAWNS: &str = "Spawns/fen.xml";

/// Definitions with faults that show only where they are used, or only by themselves.
const DEFINITIONS: &str = r#"[
  {"type": "mobile", "id": "Toad", "body": "0x50", "lootTables": ["nothing", "lost"]},
  {"type": "mobile", "id": "Ghost", "base_mobile": "Spirit", "brain": "haunt"},
  {"type": "mobile", "id": "Shade", "minDamage": 5, "maxDamage": 2},
  {"type": "loot", "id": "nothing", "entries": []}
]"#;

/// What changes the meaning of other rows than the one that it is typed in, and what does not.
#[rustfmt::skip]
const TYPED: &[&str] = &[
    "", "7", "é", " ", "\n", "<", ">", "\"", "&", "<!--", "-->", "<![CDATA[", "]]>", "<?x ", "?>",
    "<Group>", "</Group>", "</Spawns>", "<Points>", "</Points>", "<points/>", "<schema/>",
    "<range>3</range>", "<Range>3</Range>", "<Ragne>3</Ragne>", " Range=\"3\"", " xmlns=\"a\"",
    "Shade:MX=1:OBJ=",
];

#[derive(Debug, Clone)]
enum Keystroke {
    /// Replaces so many characters at a place.
    Anywhere(Index, usize, &'static str),
    /// Types before or after a `>`.
    AtTag(Index, bool, &'static str),
    /// Puts one text before a row and another before the same or a later row.
    Around(Index, Index, (&'static str, &'static str)),
    Undo,
}

fn keystroke() -> impl Strategy<Value = Keystroke> {
    let index = any::<Index>;
    let pairs = select(
        &[
            ("<!--", "-->"),
            ("<Group>", "</Group>"),
            ("<![CDATA[", "]]>"),
        ][..],
    );
    prop_oneof![
        2 => (index(), 0..3_usize, select(TYPED))
            .prop_map(|(at, length, typed)| Keystroke::Anywhere(at, length, typed)),
        3 => (index(), any::<bool>(), select(TYPED))
            .prop_map(|(at, is_after, typed)| Keystroke::AtTag(at, is_after, typed)),
        1 => (index(), index(), pairs).prop_map(|(one, other, pair)| Keystroke::Around(one, other, pair)),
        4 => Just(Keystroke::Undo),
    ]
}

fn first_text() -> String {
    let mut text = "<Spawns>\n".to_owned();
    for (x, name) in ["Toad", "Toad", "Ghost", "Taod", "Toad", "Toad", "Toad"]
        .iter()
        .enumerate()
    {
        let count = if x == 4 { "many" } else { "2" };
        text += &format!(
            "<Points><Name>Fen {x}</Name><UniqueId>0a1b2c3d-0000-4000-8000-00000000000{x}</UniqueId>\
             <Map>Felucca</Map><X>{x}</X><Y>5</Y><Width>2</Width><Height>2</Height>\
             <CentreX>{x}</CentreX><CentreY>6</CentreY><CentreZ>0</CentreZ><Range>4</Range>\
             <MaxCount>{count}</MaxCount><MinDelay>5</MinDelay><MaxDelay>9</MaxDelay><Team>0</Team>\
             <IsGroup>False</IsGroup><IsRunning>True</IsRunning><Objects2>{name}:MX=2</Objects2></Points>\n"
        );
    }
    text + "</Spawns>\n"
}

fn after(keystroke: &Keystroke, text: &str) -> String {
    let offsets_of = |mark| Vec::from_iter(text.match_indices(mark).map(|(offset, _)| offset));
    let mut text = text.to_owned();
    match *keystroke {
        Keystroke::Anywhere(at, length, typed) => {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.ceil_char_boundary(start + length), typed);
        }
        Keystroke::AtTag(at, is_after, typed) => {
            text.insert_str(at.get(&offsets_of(">")) + usize::from(is_after), typed);
        }
        Keystroke::Around(one, other, (opening, closing)) => {
            let rows = offsets_of("<Points>");
            text.insert_str(*one.get(&rows).max(other.get(&rows)), closing);
            text.insert_str(*one.get(&rows).min(other.get(&rows)), opening);
        }
        Keystroke::Undo => {}
    }
    text
}

fn workspace_in(folder: &Path) -> Workspace {
    Workspace::new(vec![Source::Path(folder.into())], ReadOptions::default())
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn each_keystroke_gives_what_a_fresh_read_gives(keystrokes in prop::collection::vec(keystroke(), 12)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(SPAWNS);
        fs::create_dir(folder.path().join("Spawns")).unwrap();
        fs::write(folder.path().join("fen.json"), DEFINITIONS).unwrap();
        let mut history = vec![first_text()];
        let mut workspace = workspace_in(folder.path());
        for keystroke in [Keystroke::Undo].iter().chain(&keystrokes) {
            match keystroke {
                Keystroke::Undo => history.truncate(1.max(history.len() - 1)),
                _ => history.push(after(keystroke, history.last().unwrap())),
            }
            let text = history.last().unwrap();
            fs::write(&path, text).unwrap();
            workspace.set_buffer(&path, text);
            prop_assert_eq!(state_of(&mut workspace), state_of(&mut workspace_in(folder.path())), "{}", text);
        }
    }
}
