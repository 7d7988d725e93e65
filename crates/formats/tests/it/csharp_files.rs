//! C# scripts that are broken, oddly saved, or spread over several sources.

use shardwright_content::Content;
use shardwright_formats::{ReadOptions, Source};

use crate::csharp::{CLOTHES, assert_fields, creature, heron, not_understood, rolls, template};
use crate::support::{lines_and_codes, read};

fn read_beside_clothes(custom: &str) -> Content {
    let sources = [
        Source::embedded("stock", [("a.cs", CLOTHES)]),
        Source::embedded("custom", [("b.cs", custom)]),
    ];
    shardwright_formats::read(&sources, &ReadOptions::default()).unwrap()
}

#[test]
fn a_broken_class_costs_only_itself() {
    let sound = "\npublic class Reed : Item { [Constructable] public Reed() : base(5) { } }";
    for broken in [
        "public class Bad : Item { [Constructable] public Bad() : base(1) { Hue = ; } }",
        "public class Bad : Item { void Use() { if (x) { } }",
        "public class Bad : Item { void Use() { Say(\"open); } }",
        "public class Bad : Item { int Count }",
        "this is no C#",
        "} }",
    ] {
        let content = read(&[("Reed.cs", &format!("{broken}{sound}"))]);
        assert_fields(&content, "Reed", &[("graphic", "5")]);
        assert_eq!(
            lines_and_codes(&content).first(),
            Some(&(1, "script-syntax")),
            "{broken}"
        );
    }
}

#[test]
fn what_is_wrong_with_a_class_is_named() {
    let marked = |name: &str, base: &str| {
        format!("class {name} : {base} {{ [Constructable] public {name}() {{ }} }}\n")
    };
    let text = marked("Orphan", "Missing")
        + &marked("Hen", "Egg")
        + "class Egg : Hen { }\n"
        + &marked("Twin", "Item");
    let twin = format!("namespace Other {{\n{} }}", marked("Twin", "Item"));
    let content = read(&[
        ("a.cs", &text),
        ("b.CS", &twin),
        ("obj/c.cs", "}"),
        ("Shard.Tests/d.cs", "}"),
    ]);
    assert_eq!(
        lines_and_codes(&content),
        [
            (1, "script-base-unknown"),
            (2, "inheritance-cycle"),
            (2, "duplicate-definition")
        ]
    );
    assert_eq!(
        content.locate(template(&content, "Twin").span),
        "shard/a.cs:4"
    );
}

#[test]
fn a_base_may_lie_in_another_source() {
    let custom = "public class Oilskin : Smock { [Constructable] public Oilskin() : base(44) { } }";
    let content = read_beside_clothes(custom);
    assert_fields(&content, "Oilskin", &[("graphic", "5399"), ("hue", "44")]);
    assert_eq!(lines_and_codes(&content), []);
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let clean = creature(
        "Name = \"a // heron }\"; /* } */ Body = 6; // \"",
        "string Cry => $\"{(true ? \"}\" : \"\")}\";",
    );
    let with_stray_bytes = [b"// caf\xE9\n", clean.as_bytes(), b"\xFF"].concat();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r\r\n"),
        format!("\u{FEFF}{clean}"),
    ];
    let pasted = clean.replace("public ", "public\u{A0}").into_bytes();
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([with_stray_bytes, pasted])
    {
        let source = Source::embedded("shard", [("Heron.cs", bytes)]);
        let content = shardwright_formats::read(&[source], &ReadOptions::default()).unwrap();
        assert_fields(
            &content,
            "Heron",
            &[("name", "a // heron }"), ("body", "6")],
        );
        assert_eq!(lines_and_codes(&content), []);
    }
    assert_eq!(
        lines_and_codes(&heron("Name = \"h\u{FFFD}ron\";", "")),
        [(4, "bad-encoding")]
    );
}

#[test]
fn endless_or_deep_code_is_cut_short() {
    assert_eq!(
        lines_and_codes(&heron("for (;;) Fame = 1;", "")),
        [(2, "limit-exceeded")]
    );
    let deep = format!("Fame = {}1{};", "(".repeat(5000), ")".repeat(5000));
    let doubling = "var name = \"ab\"; for (int i = 0; i < 99; i++) name += name; Title = name;";
    let draws = "for (int i = 0; i < 40; i++) if (Utility.RandomBool()) Fame = Fame * 2 + 1;";
    for body in [&deep, doubling, draws, "Fame = Again();"] {
        let content = heron(&format!("Body = 6; {body}"), "int Again() => 1 + Again();");
        assert_fields(&content, "Heron", &[("body", "6"), ("title", "-")]);
        assert!(!not_understood(&content, "Heron").is_empty(), "{body}");
    }
}

#[test]
fn a_part_may_lie_in_another_source() {
    let content = read_beside_clothes(&creature("AddItem(new Waders(33));", ""));
    let heron = &rolls(&content, "Heron", 1)[0];
    assert_eq!(heron.parts[0].1.look(), Some(0x1711));
}

#[test]
fn each_source_means_its_own_class_of_a_name() {
    let content = read_beside_clothes(
        "public abstract class Garment : Item { public Garment(int id, Layer layer, int hue) : base(7) { } }
         public class Oilskin : Smock { [Constructable] public Oilskin() { } }
         public class Creel : Container { [Constructable] public Creel() : base(8) { } }",
    );
    assert_fields(&content, "Smock", &[("graphic", "5399")]);
    assert_fields(&content, "Oilskin", &[("graphic", "7")]);
    assert_fields(&content, "Creel", &[("graphic", "8")]);
    assert_eq!(lines_and_codes(&content), []);
}

#[test]
fn the_servers_own_item_needs_no_base() {
    let item = "public class Item : IEntity { [Constructable] public Item() { } }";
    assert_eq!(lines_and_codes(&read(&[("Server/Item.cs", item)])), []);
}
