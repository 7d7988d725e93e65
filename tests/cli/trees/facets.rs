//! Facets come from the shard's own definitions.

use super::{BENCH, findings};
use crate::support::Scratch;

fn configure(body: &str) -> String {
    format!("class Maps {{ const int Side = 512; public static void Configure() {{\n{body}\n}} }}")
}

/// `id name width height` for each facet.
fn facets(scratch: &Scratch) -> Vec<String> {
    let facets = scratch.records(&["list", "facets", "."]).into_iter();
    let described = facets.map(|facet| {
        let fields = ["id", "name", "width", "height"].map(|key| facet[key].to_string());
        fields.join(" ").replace('"', "")
    });
    described.collect()
}

#[test]
fn scripts_rename_resize_and_add_facets() {
    let script = configure(
        r#"RegisterMap(0, 0, 0, 7168, 8192, 1, "Harrow", MapRules.FeluccaRules);
        // RegisterMap(40, 0, 0, 64, 64, 1, "Remark", MapRules.FeluccaRules);
        if (false) RegisterMap(41, 0, 0, 64, 64, 1, "Never", MapRules.FeluccaRules);
        for (int i = 0; i < 2; i++)
            RegisterMap(0x20 + i, 1, 1, Side * 2, Maps.Side, 0, "Pit" + (i + 1), MapRules.FeluccaRules);
        RegisterMap(0x7F, 0x7F, 0x7F, Map.SectorSize, Map.SectorSize, 1, "Internal", MapRules.Internal);"#,
    );
    let scratch = Scratch::with(&[
        ("Scripts/Maps.cs", &script),
        (
            "Data/Decoration/Harrow/far.cfg",
            "Static 0x0B2C\n700 8000 0\n",
        ),
        ("Data/Decoration/Pit2.cfg", "Static 0x0B2C\n70 80 0\n"),
    ]);
    let facets = facets(&scratch);
    assert_eq!(facets[0], "0 Harrow 7168 8192");
    assert_eq!(facets[6..], ["32 Pit1 1024 512", "33 Pit2 1024 512"]);
    scratch.ok(&["generate", "."]);
    let items = scratch.records(&["query"]);
    let placed_on: Vec<_> = items.iter().map(|item| &item["facet"]).collect();
    assert_eq!(placed_on, ["Harrow", "Pit2"]);
}

#[test]
fn a_facet_can_take_the_name_of_a_stock_one() {
    let script =
        configure(r#"RegisterMap(3, 3, 3, 640, 640, 1, "Trammel", MapRules.TrammelRules);"#);
    let facets = facets(&Scratch::with(&[("Scripts/Maps.cs", &script)]));
    assert_eq!(
        [&facets[1], &facets[3]],
        ["1 Map1 7168 4096", "3 Trammel 640 640"]
    );
}

#[test]
fn a_facet_that_only_the_running_server_knows_is_named() {
    let script =
        configure(r#"RegisterMap(9, 0, 0, Options.Width, 64, 1, "Deep", MapRules.FeluccaRules);"#);
    let scratch = Scratch::with(&[("Scripts/Maps.cs", &script)]);
    assert_eq!(
        findings(&scratch, "unread-facet", &["."]),
        ["note Scripts/Maps.cs"]
    );
}

#[test]
fn scripts_say_where_a_folder_or_a_file_of_any_name_is_placed() {
    let script = configure(
        r#"Generate("own", "Data/Decoration/Isles", Map.Tokuno, Map.Malas);
        Decorate.GenerateFile(@"Data\Decoration", "caves.cfg", Map.Ilshenar);"#,
    );
    let scratch = Scratch::with(&[
        ("Scripts/Decorate.cs", &script),
        ("Data/Decoration/Isles/pier.cfg", BENCH),
        ("Data/Decoration/caves.cfg", BENCH),
        ("Data/Decoration/Stray/pier.cfg", BENCH),
    ]);
    let placed = scratch.records(&["list", "decorations", "."]);
    let placed_on: Vec<_> = placed.iter().map(|record| &record["facet"]).collect();
    assert_eq!(placed_on, ["Malas", "Tokuno", "Ilshenar"]);
    assert_eq!(findings(&scratch, "unknown-folder", &["."]).len(), 1);
}

#[test]
fn in_one_tree_for_all_facets_each_place_names_its_own() {
    let places = r#"<?xml version="1.0"?><places><parent name="World"><parent name="Fens">
        <child name="Weir" x="700" y="800" z="0" map="Malas" />
        <child name="Ford" x="710" y="800" z="0" map="Felucca" />
        <child name="Lost" x="720" y="800" z="0" />
        </parent></parent></places>"#;
    let scratch = Scratch::with(&[("Data/go.xml", places)]);
    let listed = scratch.records(&["list", "locations", "."]);
    let facets: Vec<_> = listed.iter().map(|place| &place["facet"]).collect();
    assert_eq!(facets, ["Malas", "Felucca"]);
    assert_eq!(
        super::findings(&scratch, "unknown-facet", &["."]),
        ["error Data/go.xml"]
    );
}
