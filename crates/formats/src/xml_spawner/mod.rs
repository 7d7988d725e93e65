//! XmlSpawner's files: `<Spawns>`, with one `<Points>` a spawner.
//!
//! What the model has no place for stays in `properties` under the format's own names, unless it is at its default:
//! a spawner's elements, an entry's keys, and the entry's `spec` when that is more than a name.

mod entries;
mod fields;
mod points;
pub(crate) mod write;

use shardwright_content::{Diagnostic, Records, Span, codes, same_key};

use crate::file::FoundFile;
use crate::reading::{Format, Reading, read_each};
use crate::xml::{Xml, root_name};

pub(crate) const FORMAT: Format = Format {
    looks_for: "XmlSpawner files (Spawns/*.xml)",
    claims,
    facets: None,
    read,
};

/// ServUO's folders that its world generation does not load.
const OPTIONAL_SETS: [&str; 2] = ["RevampedSpawns", "SpawnsOld"];

fn claims(file: &FoundFile) -> bool {
    file.extension == "xml"
        && root_name(file.head()).is_some_and(|name| name.eq_ignore_ascii_case("Spawns"))
}

fn read(files: &[&FoundFile], reading: &Reading) -> Records {
    let mut records = Records::default();
    let is_wanted = |file: &&FoundFile| {
        let is_in = |set: &&str| {
            file.folders_in_source()
                .iter()
                .any(|folder| same_key(folder, set))
        };
        OPTIONAL_SETS
            .into_iter()
            .find(is_in)
            .is_none_or(|set| reading.wants_set(set, false, &mut records))
    };
    let wanted: Vec<&FoundFile> = files.iter().copied().filter(is_wanted).collect();
    records.append(read_each(&wanted, |file, text, records| {
        read_file(file, text, reading, records)
    }));
    records
}

fn read_file(file: &FoundFile, text: &str, reading: &Reading, records: &mut Records) {
    let Some(xml) = Xml::parse(file.id, text, records) else {
        return;
    };
    let (points, others): (Vec<_>, Vec<_>) =
        (xml.root().children().filter(|node| node.is_element()))
            .filter(|node| node.tag_name().name() != "schema")
            .partition(|node| node.tag_name().name().eq_ignore_ascii_case("Points"));
    if points.is_empty() && !others.is_empty() {
        let message = "this file has no `<Points>`, so it is not XmlSpawner's";
        return records.report(Diagnostic::new(
            codes::UNREAD_FILE,
            Span::file(file.id),
            message,
        ));
    }
    for node in others {
        let message = format!("`<{}>` is no spawner", node.tag_name().name());
        records.report(
            Diagnostic::new(codes::BAD_LINE, xml.span(node), message)
                .with_hint("a spawner is `<Points>`"),
        );
    }
    for node in points {
        match points::read(&xml, node, reading.facets, records) {
            Ok(spawner) => records.spawners.push(spawner),
            Err(fault) => {
                records.leave_out("spawners", "unreadable", xml.span(node));
                records.report(*fault);
            }
        }
    }
}
