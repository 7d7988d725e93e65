//! The TOML that Moongate loads.

mod dice;
mod inherited;
mod keys;
pub mod print;
mod read;

use shardwright_content::{Spawner, Text};

use shardwright_content::{Format, Records};

use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader, by_source};

#[derive(Default)]
pub(crate) struct MoongateToml;

impl Reader for MoongateToml {
    const FORMAT: Format = Format::MoongateToml;
    const LOOKS_FOR: &str = "Moongate: *.toml under templates/ and data/";

    type Kind = ();
    type Parsed = Records;

    fn classify(file: &FoundFile) -> Option<Claim<()>> {
        read::claims(file).then(|| Claim::new((), Evidence::Path))
    }

    fn parse(file: &ClaimedFile<()>, context: &Context) -> Records {
        read::read(file, context)
    }

    fn link(&mut self, files: &[ParsedFile<(), Records>], _: &Context) -> Vec<Linked> {
        let mut linked = Vec::new();
        for files in by_source(files) {
            let mut records = Records::default();
            for file in files {
                records.extend_from(&file.parsed);
            }
            inherited::apply(&mut records);
            linked.push(Linked::new(files[0].file.source, records));
        }
        linked
    }
}

/// The property that keeps a spawn's id.
const SPAWN_ID: &str = "spawn_id";

/// The guid of the spawn with an id.
fn spawn_guid(id: &str) -> Text {
    Spawner::guid_of(&format!("moongate:{id}"))
}
