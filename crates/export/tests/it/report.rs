//! How the report opens, and the errors that it names.

use crate::support::{count, exported};

const CFG: &str = "Data/Decoration/Felucca/inn.cfg";

fn spawner(count: u32, objects: &str) -> String {
    format!(
        "<Points><Map>Felucca</Map><CentreX>{count}</CentreX><CentreY>9</CentreY><CentreZ>0</CentreZ>\
         <MaxCount>{count}</MaxCount><IsRunning>True</IsRunning><Objects2>{objects}</Objects2></Points>\n"
    )
}

#[test]
fn an_error_of_the_export_is_named_unless_the_source_had_it() {
    // The first never spawns on either server. The second has only what XmlSpawner alone can run.
    let spawns = format!(
        "<Spawns>\n{}{}</Spawns>",
        spawner(0, "Orc:MX=1"),
        spawner(1, "GUMP,a,0/b:MX=1")
    );
    let files = [("Spawns/a.xml", spawns.as_str())];
    let content = crate::support::read(&files);
    let (report, _) = crate::support::round_trip(&content, "modernuo");
    let errors = Vec::from_iter(
        report
            .cautions
            .iter()
            .filter(|caution| caution.subject == "errors"),
    );
    let [error] = errors[..] else {
        panic!("{errors:?}")
    };
    assert!(error.what.contains("`spawner-never-spawns`"), "{error:?}");
    assert_eq!(
        Vec::from_iter(error.places.iter().map(|span| content.line_of(*span))),
        [3]
    );

    let summary = report.summary();
    let steps = summary
        .iter()
        .position(|line| line == "What to do next:")
        .unwrap();
    assert!(summary[steps + 1].contains("errors: `check` finds"));
    assert_eq!(
        count(&exported("servuo", &files).0.cautions, "`check` finds"),
        0
    );
}

#[test]
fn the_summary_is_short_and_has_the_weightiest_first() {
    let classes = [
        "Lever",
        "SecretSwitch",
        "MemorialStone",
        "BookOfCircles",
        "ShrineMantra",
        "TeleportRope",
        "GaramonsBook",
        "Redkeyfragment",
        "Bluekeyfragment",
        "KeypunchReader",
        "ExodusNexus",
        "VesperDonationBox",
        "MoonglowDonationBox",
        "WrongMazeWall",
        "SoulForge",
        "RoyalSoulForge",
        "FlintLostBarrelHint",
        "FlintLostLogbookHint",
        "KhaldunWorkshop",
        "InstanceExitGate",
    ];
    let mut cfg = String::new();
    for (x, class) in classes.iter().enumerate() {
        cfg += &format!("{class} 0x10\n{x} 1 0\n\n");
    }
    cfg += "Lever 0x10\n1 2 0\n2 2 0\n";
    let files = [
        (CFG, cfg.as_str()),
        ("Data/signs.cfg", "1 2979 1x 2 0 Inn\n"),
    ];
    let summary = exported("modernuo", &files).0.summary();
    assert_eq!(summary.len(), 24, "{summary:#?}");
    assert_eq!(summary[2], "  22 decorations");
    assert_eq!(summary[4], "What will play differently:");
    assert!(summary[5].contains("1  signs: left out"), "{summary:#?}");
    assert!(
        summary[6].contains("3  decorations: `Lever`"),
        "{summary:#?}"
    );
    assert!(
        summary
            .iter()
            .any(|line| line.ends_with("more, of less weight"))
    );
}
