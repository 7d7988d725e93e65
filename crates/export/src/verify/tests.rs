//! Wrong passes and wrong printers are caught, even in a record that has a loss of another field.
//!
//! No public interface exports wrongly, so these tests spoil an export between its steps.

use shardwright_content::{Action, Field, Kind, Records, Reference, Target, Value};
use shardwright_formats::{ReadOptions, Source};
use shardwright_servers::Server;

use crate::layout::Files;
use crate::{ExportContext, Selection, fit, layout};

/// The spawner, `cap` and `rat` each lose a field for every server that is tried.
const SHARD: [(&str, &str); 4] = [
    ("Data/signs.cfg", "1 2979 10 20 0 Bakery"),
    (
        "items/things.dfn",
        "[cap]\n{\nid=1\nweight=250\nspd=900\n}\n[hat]\n{\nid=2\n}\n[LOOTLIST hats]\n{\n3|cap\nhat\n}\n",
    ),
    (
        "npc/folk.dfn",
        "[rat]\n{\nid=1\nstr=5 9\ntotame=9\nequipitem=cap\n}\n[cat]\n{\nid=2\n}\n",
    ),
    (
        "spawn/wilds.dfn",
        "[REGIONSPAWN 1]\n{\nnpc=rat\nmaxnpcs=2\nx2=9\ny2=9\ncall=3\nmintime=1\nmaxtime=2\n}\n",
    ),
];

/// The message with which verification refuses an export that was spoilt.
fn refusal(server: &str, pass: fn(&mut Records), printer: fn(&mut Files)) -> String {
    let server = Server::named(server).unwrap();
    let source = Source::embedded("shard", SHARD);
    let content = shardwright_formats::read(&[source], &ReadOptions::default()).unwrap();
    let selected = Selection::default().apply(&content);
    let mut fitted = fit::fit(&selected, server, &content, ExportContext::default());
    assert!(!fitted.losses.is_empty());
    pass(&mut fitted.records);
    let mut files = layout::lay_out(&mut fitted, server, &content).files;
    printer(&mut files);
    match super::verify(&files, &selected, &fitted, server, &content) {
        Ok(_) => "it verified".to_owned(),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn assert_pass_is_caught(server: &str, expected: &str, pass: fn(&mut Records)) {
    let message = refusal(server, pass, |_| {});
    assert!(message.contains(expected), "{message}");
}

#[track_caller]
fn assert_printer_is_caught(server: &str, expected: &str, printer: fn(&mut Files)) {
    let message = refusal(server, |_| {}, printer);
    assert!(message.contains(expected), "{message}");
}

fn replace(files: &mut Files, path: &str, old: &str, new: &str) {
    let text = String::from_utf8(files[path].clone()).unwrap();
    assert!(text.contains(old), "{text}");
    files.insert(path.to_owned(), text.replace(old, new).into_bytes());
}

fn actions<'r>(records: &'r mut Records, id: &str) -> impl Iterator<Item = &'r mut Action> {
    let template = records
        .templates
        .iter_mut()
        .find(|template| template.id == id);
    template
        .unwrap()
        .statements
        .iter_mut()
        .map(|statement| &mut statement.action)
}

#[test]
fn an_export_that_is_not_spoilt_verifies() {
    for server in ["moongate", "modernuo", "servuo"] {
        assert_eq!(refusal(server, |_| {}, |_| {}), "it verified");
    }
}

#[test]
fn a_printer_that_changes_or_adds_a_record_is_caught() {
    let expected = "one of the spawners, from shard/spawn/wilds.dfn:1, is missing or changed";
    assert_printer_is_caught("moongate", expected, |files| {
        replace(
            files,
            "templates/spawns/felucca/wilds.toml",
            "max = 2",
            "max = 3",
        );
    });
    let expected = "one of the signs, at Data/signs.cfg:2, was not exported";
    assert_printer_is_caught("servuo", expected, |files| {
        replace(
            files,
            "Data/signs.cfg",
            "Bakery",
            "Bakery\n1 2979 11 20 0 Bank",
        );
    });
}

#[test]
fn a_pass_that_drops_a_record_in_silence_is_caught() {
    assert_pass_is_caught("servuo", "shard/Data/signs.cfg:1 is left out", |records| {
        records.signs.clear()
    });
    assert_pass_is_caught(
        "moongate",
        "shard/spawn/wilds.dfn:1 is left out",
        |records| records.spawners.clear(),
    );
}

#[test]
fn a_loss_excuses_no_other_field_of_its_spawner() {
    for server in ["moongate", "modernuo", "servuo"] {
        assert_pass_is_caught(server, "`delays` of shard/spawn/wilds.dfn:1", |records| {
            records.spawners[0].rule.max_delay += 60;
        });
        assert_pass_is_caught(server, "`cap` of shard/spawn/wilds.dfn:1", |records| {
            records.spawners[0].rule.pools[0].cap += 1;
        });
    }
    assert_pass_is_caught(
        "moongate",
        "`entries` of shard/spawn/wilds.dfn:1",
        |records| {
            let cat = Target::Reference(Reference::new(Kind::Mobile, "cat"));
            records.spawners[0].rule.pools[0].entries[0].target = cat;
        },
    );
}

#[test]
fn a_loss_excuses_no_other_field_of_its_template() {
    assert_pass_is_caught(
        "moongate",
        "`weight` of shard/items/things.dfn:1",
        |records| {
            for action in actions(records, "cap") {
                if let Action::Set(Field::Weight, weight) = action {
                    *weight = Value::Decimal(25.0);
                }
            }
        },
    );
    assert_pass_is_caught(
        "moongate",
        "`equipment` of shard/npc/folk.dfn:1",
        |records| {
            for action in actions(records, "rat") {
                if let Action::Add(part) = action {
                    part.target = Target::Reference(Reference::new(Kind::Item, "hat"));
                }
            }
        },
    );
}

#[test]
fn a_template_that_gains_a_wrong_base_is_caught() {
    assert_pass_is_caught(
        "moongate",
        "`weight` of shard/items/things.dfn:7",
        |records| {
            let hat = records
                .templates
                .iter_mut()
                .find(|template| template.id == "hat")
                .unwrap();
            hat.push(Action::Inherit(Reference::new(Kind::Item, "cap")), hat.span);
            hat.statements.rotate_right(1);
        },
    );
}

#[test]
fn a_table_whose_odds_change_is_caught() {
    assert_pass_is_caught(
        "moongate",
        "`weights` of shard/items/things.dfn:11",
        |records| {
            records.tables[0].entries[0].weight = Some(4);
        },
    );
}
