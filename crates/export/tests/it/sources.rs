//! What an export makes of a record depends on how it was written, and in which format.

use crate::support::{Exported, count, exported, read};

const BLOCK: &str = "[[decoration]]\ntype = 'Static'\nitem_id = 1\nlocations = [[1, 2, 3]]";

#[test]
fn an_entry_for_both_facets_stays_one_entry() {
    for source in [
        ("templates/decorations/britannia/a.toml", BLOCK),
        ("Data/Decoration/Britannia/a.cfg", "Static 1\n1 2 3"),
    ] {
        for (server, path) in [
            ("moongate", "templates/decorations/britannia/a.toml"),
            ("servuo", "Data/Decoration/Britannia/a.cfg"),
        ] {
            let (report, back) = exported(server, &[source]);
            let files = report.files.iter();
            let of_decorations =
                files.filter(|own| own.contains("ecoration") && !own.ends_with(".cs"));
            assert_eq!(Vec::from_iter(of_decorations), [path]);
            assert_eq!(back.decorations.len(), 2);
        }
    }
}

#[test]
fn entries_that_only_look_like_twins_stay_apart() {
    let signs = "1 2979 10 20 0 Bank\n2 2979 10 20 0 Bank\n0 2979 30 40 0 Inn\n";
    let pads = "1,1,0,Felucca,9,9,0,Felucca,False\n9,9,0,Felucca,1,1,0,Felucca,False\n\
                2,2,0,Felucca,8,8,0,Felucca,True\n";
    let content = read(&[("Data/signs.cfg", signs), ("Data/teleporters.csv", pads)]);
    let files = Exported::whole(&content, "servuo").files;
    assert_eq!(files["Data/signs.cfg"], signs);
    assert!(files["Data/teleporters.csv"].ends_with(pads), "{files:?}");
}

#[test]
fn visible_hides_only_an_object_of_uox3() {
    let line = "1|#|0|0|5|5|0|0|0|2|3|0|0|400000|125|0|0|0|0|0\n";
    for server in ["moongate", "modernuo", "servuo"] {
        let (report, back) = exported(
            server,
            &[("js/jsdata/worldtemplates/felucca_misc.jsdata", line)],
        );
        assert_eq!(count(&report.losses, "hidden"), 1, "{server}");
        assert_eq!(back.decorations, []);

        let cfg = "Static 1 (visible=1)\n5 5 0";
        let (report, back) = exported(server, &[("Data/Decoration/Felucca/a.cfg", cfg)]);
        assert_eq!(count(&report.losses, "hidden"), 0, "{server}");
        assert_eq!(back.decorations.len(), 1);
    }
}

#[test]
fn a_loss_names_its_fields() {
    let spawn = "[[spawn]]\nid = 'a'\nmobile_ids = ['Orc']\ncall = 3\nareas = [{ x1 = 1, y1 = 1, x2 = 5, y2 = 5 }]";
    let (report, _) = exported("modernuo", &[("templates/spawns/felucca/a.toml", spawn)]);
    let refill = report
        .losses
        .iter()
        .find(|loss| loss.what.contains("refill"));
    assert_eq!(refill.unwrap().fields, ["per_refill"]);
    assert_eq!(report.compared, [("spawners", 1)]);
}

#[test]
fn a_trigger_setting_without_a_trigger_is_a_loss_under_its_own_name() {
    let spawns = "<Spawns><Points><Map>Felucca</Map><CentreX>9</CentreX><CentreY>9</CentreY>
        <CentreZ>0</CentreZ><SpawnOnTrigger>True</SpawnOnTrigger>
        <Objects2>Orc:MX=1</Objects2></Points></Spawns>";
    let (report, _) = exported("modernuo", &[("Spawns/a.xml", spawns)]);
    assert_eq!(count(&report.losses, "`SpawnOnTrigger` is left out"), 1);
}
