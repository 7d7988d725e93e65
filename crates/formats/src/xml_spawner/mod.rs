//! XmlSpawner's files: `<Spawns>`, with one `<Points>` a spawner.
//!
//! What the model has no place for stays in `properties` under the format's own names, unless it is at its default:
//! a spawner's elements, an entry's keys, and the entry's `spec` when that is more than a name.

mod entries;
mod fields;
mod points;
pub mod print;

use shardwright_content::Subject;
use shardwright_content::{Diagnostic, Records, Span, codes, same_key};

use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader};
use crate::syntax::xml::{Xml, root_name};
use shardwright_content::Format;

/// ServUO's folders that its world generation does not load.
const OPTIONAL_SETS: [&str; 2] = ["RevampedSpawns", "SpawnsOld"];

#[derive(Default)]
pub(crate) struct XmlSpawner;

impl Reader for XmlSpawner {
    const FORMAT: Format = Format::XmlSpawner;
    const LOOKS_FOR: &str = "XmlSpawner files (Spawns/*.xml)";

    type Kind = ();
    type Parsed = Records;

    fn classify(file: &FoundFile) -> Option<Claim<()>> {
        let is_own = file.extension == "xml"
            && root_name(file.head()).is_some_and(|name| name.eq_ignore_ascii_case("Spawns"));
        is_own.then(|| Claim::new((), Evidence::Content))
    }

    fn parse(file: &ClaimedFile<()>, context: &Context) -> Records {
        let mut records = Records::default();
        let folders = file.folders_in_source();
        let set = OPTIONAL_SETS
            .into_iter()
            .find(|set| folders.iter().any(|folder| same_key(folder, set)));
        let is_wanted = set.is_none_or(|set| context.wants_set(set, false, &mut records));
        if is_wanted && let Some(text) = file.text(&mut records) {
            read_file(file, text, context, &mut records);
        }
        records
    }

    fn link(&mut self, files: &[ParsedFile<(), Records>], _: &Context) -> Vec<Linked> {
        files.iter().map(ParsedFile::unlinked).collect()
    }
}

fn read_file(file: &FoundFile, text: &str, context: &Context, records: &mut Records) {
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
        match points::read(&xml, node, context.facets, records) {
            Ok(spawner) => records.spawners.push(spawner),
            Err(fault) => {
                records.leave_out(Subject::Spawners, "unreadable", xml.span(node));
                records.report(*fault);
            }
        }
    }
}
