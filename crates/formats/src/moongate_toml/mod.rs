//! The TOML that Moongate loads.

mod dice;
mod edit;
mod gender;
mod inherited;
mod keys;
pub mod print;
pub(crate) mod read;
mod writing;

use shardwright_content::{Content, Format, Records, Spawner, Text};

use self::inherited::Linker;
use crate::editing::adding::Addition;
use crate::editing::spawners::SpawnerChange;
use crate::editing::{Anatomy, Edited, EntryText};
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader};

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

    fn link(&mut self, files: &[ParsedFile<(), Records>], context: &Context) -> Vec<Linked> {
        let definitions = Content::for_linking(
            Self::FORMAT,
            inherited::definitions_of(files.iter().map(|file| &*file.parsed)),
            files.iter().map(|file| (file.file.id, file.file.source)),
            context.options.era,
            &context.options.aliases,
        );
        let linker = Linker::new(&definitions);
        files.iter().map(|file| link_file(file, &linker)).collect()
    }

    fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
        edit::anatomies(entries)
    }

    fn add(addition: &Addition) -> Edited {
        writing::add(addition)
    }

    fn change_spawner(change: &SpawnerChange) -> Edited {
        writing::change_spawner(change)
    }
}

fn link_file(file: &ParsedFile<(), Records>, linker: &Linker) -> Linked {
    if file.parsed.templates.is_empty() && file.parsed.tables.is_empty() {
        return file.unlinked();
    }
    let mut records = Records::clone(&file.parsed);
    linker.complete(&mut records);
    Linked::new(file.file.source, records)
}

/// The property that keeps a spawn's id.
const SPAWN_ID: &str = "spawn_id";

/// The guid of the spawn with an id.
fn spawn_guid(id: &str) -> Text {
    Spawner::guid_of(&format!("moongate:{id}"))
}
