//! Any history of edits gives what reading the last texts afresh gives.
//!
//! The scripts are made of few names, so that they often hide, override, derive from and lack each
//! other.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::shard::{SECOND_SOURCE, Shard};

const FILES: [u32; 6] = [3, 5, 8, 13, SECOND_SOURCE + 1, SECOND_SOURCE + 7];
const NAMES: [&str; 5] = ["Reed", "Rush", "Sedge", "Heron", "Way"];
const ENGINE_BASES: [&str; 4] = ["Item", "Item", "Mobile", "BaseAddon"];

/// `%` stands for any class. A constructor is told by its shape, so one name serves for all.
const MEMBERS: [&str; 26] = [
    "[Constructable] public Own() { Hue = Tint(); Name = Label; }",
    "[Constructable] public Own() { AddItem(new %(3)); AddItem(new %()); Lost(); }",
    "[Constructable] public Own() : base(Utility.RandomList(1, 2)) { Hue = %.Shade; }",
    "[Constructable] public Own(Way way) : base((int)way) { Hue = Tint(); }",
    "public Own() { if (Utility.RandomBool()) { Hue = 1; Name = \"a\"; } else Hue = Tint(); }",
    "public Own() { _half = new %(2); /* kept */ Lost(\n1); }",
    "public Own(int hue) : base(7) { Hue = hue; Body = World.Body; }",
    "public Own(int hue) { Hue = hue + ; }",
    "public Own(bool east) { AddComponent(new %(), east ? 1 : 0, 0, 0); }",
    "public virtual int Tint() => 11;",
    "public override int Tint() { Lost(); return base.Tint() + %.Shade; }",
    "int Tint(int by = 2) => this is % ? by : 0",
    "void Lost() { Gone(); }",
    "public const int Shade = 21, Depth = 2;",
    "public static int Shade => %.Depth;",
    "public virtual string Label => \"plain\";",
    "public override string Label => Depth > 1 ? \"deep\" : \"shallow\";",
    "public override int Feathers => 4;",
    "public override string DefaultName { get { return \"a \" + Shade; } }",
    "Item _half;void OnLocationChange(Point3D old) { _half.Location = new Point3D(X + 1, Y, Z); }",
    "public class % : Item { public %(int hue = 0) : base(40) { Hue = hue; } }",
    "partial class % : Item { public const int Shade = 41; }",
    "enum Way { Up = 3, Down }",
    "#if WET\npublic const int Depth = 9;\n#endif",
    "void Dry() {\n#if WET\nHue = 5;\n#endif\n} public Own() { Dry(); }",
    "// A remark.",
];

const FILE_STARTS: [&str; 7] = [
    "",
    "",
    "namespace Fen;",
    "namespace Moor;",
    "using Reed = Fen.Rush;",
    "#define WET",
    "enum Way { North, East }",
];

const MODIFIERS: [&str; 6] = [
    "public",
    "public",
    "public partial",
    "public partial",
    "public abstract",
    "[TypeAlias(\"Old\"), Flipable(1, Shade)] public",
];

fn name() -> impl Strategy<Value = &'static str> {
    select(&NAMES)
}

fn member() -> impl Strategy<Value = String> {
    (select(&MEMBERS), name()).prop_map(|(member, other)| member.replace('%', other))
}

fn heading() -> impl Strategy<Value = String> {
    let base = prop_oneof![select(&ENGINE_BASES), name()];
    (select(&MODIFIERS), name(), base)
        .prop_map(|(modifiers, name, base)| format!("{modifiers} class {name} : {base} {{"))
}

fn class() -> impl Strategy<Value = String> {
    (heading(), prop::collection::vec(member(), 1..6))
        .prop_map(|(heading, members)| format!("{heading}\n{}\n}}", members.join("\n")))
}

fn file() -> impl Strategy<Value = String> {
    (select(&FILE_STARTS), prop::collection::vec(class(), 1..3))
        .prop_map(|(start, classes)| format!("{start}\n{}", classes.join("\n")))
}

#[derive(Debug, Clone)]
enum Edit {
    Save(String),
    Remove,
    InsertLine(Index, String),
    DeleteLine(Index),
    SwapLines(Index, Index),
    ReplaceStart(&'static str),
    /// Replaces the heading of the first class.
    ReplaceHeading(String),
    Type(Index, String),
}

fn edit() -> impl Strategy<Value = Edit> {
    let place = any::<Index>;
    prop_oneof![
        2 => file().prop_map(Edit::Save),
        1 => Just(Edit::Remove),
        4 => (place(), member()).prop_map(|(at, line)| Edit::InsertLine(at, line)),
        3 => place().prop_map(Edit::DeleteLine),
        3 => (place(), place()).prop_map(|(one, other)| Edit::SwapLines(one, other)),
        2 => select(&FILE_STARTS).prop_map(Edit::ReplaceStart),
        2 => heading().prop_map(Edit::ReplaceHeading),
        3 => (place(), "[ 1@;{}/\n]{1,2}").prop_map(|(at, typed)| Edit::Type(at, typed)),
    ]
}

/// The files that change between two updates, and how.
fn edits() -> impl Strategy<Value = Vec<(u32, Edit)>> {
    prop::collection::vec((select(&FILES), edit()), 1..3)
}

/// The text after an edit. None if the file is gone.
fn edited(text: &str, edit: &Edit) -> Option<String> {
    let mut lines: Vec<&str> = text.split('\n').collect();
    let count = lines.len();
    match edit {
        Edit::Save(text) => return Some(text.clone()),
        Edit::Remove => return None,
        Edit::InsertLine(at, line) => lines.insert(at.index(count), line),
        Edit::DeleteLine(at) => _ = lines.remove(at.index(count)),
        Edit::SwapLines(one, other) => lines.swap(one.index(count), other.index(count)),
        Edit::ReplaceStart(start) => lines[0] = start,
        Edit::ReplaceHeading(heading) => lines[1.min(count - 1)] = heading,
        Edit::Type(at, typed) => {
            let (before, after) = text.split_at(at.index(text.len() + 1));
            return Some([before, typed, after].concat());
        }
    }
    Some(lines.join("\n"))
}

proptest! {
    #![proptest_config(Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_history_gives_what_a_fresh_read_gives(
        texts in prop::collection::vec(file(), FILES.len() - 1),
        history in prop::collection::vec(edits(), 1..12),
    ) {
        let mut shard = Shard::with(&[]);
        for (&file, text) in FILES.iter().zip(&texts) {
            shard.save(file, text);
        }
        shard.update();
        for edits in &history {
            for (file, edit) in edits {
                match edited(shard.text(*file).unwrap_or_default(), edit) {
                    Some(text) => shard.save(*file, &text),
                    None => shard.remove(*file),
                }
            }
            shard.update();
        }
    }
}
