//! Origin's template bank: `templatestable.dat`, `defines`, `namestable.dat` and `regions.txt`.
//!
//! The symbols, the names and the regions are each parsed alone. The table can only be split into
//! templates and elements that way. A symbol may stand for any number of tokens, so not even the
//! shape of an element's arguments is known without `defines`. The arguments are read while
//! linking, in `bank`, and so again whenever any file of a bank changes.

mod arguments;
mod bank;
mod blocks;
mod defines;
mod draft;
mod edit;
mod elements;
mod equipment;
pub(crate) mod grammar;
mod habitat;
mod ids;
mod keys;
mod name_lists;
mod naming;
mod regions;
mod spawners;
mod symbols;
mod table;
mod traits;
mod values;

use std::sync::Arc;

use shardwright_content::{Format, Records};

use self::defines::Defines;
use self::name_lists::NameLists;
use self::regions::Rectangle;
use self::table::Table;
use crate::editing::{Anatomy, EntryText};
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader};

const TABLE: &str = "templatestable.dat";

#[derive(Default)]
pub(crate) struct Origin;

/// The files of a bank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileKind {
    Table,
    Defines,
    Names,
    Regions,
}

impl FileKind {
    fn named(file_name: &str) -> Option<FileKind> {
        match file_name.to_ascii_lowercase().as_str() {
            TABLE => Some(FileKind::Table),
            "defines" => Some(FileKind::Defines),
            "namestable.dat" => Some(FileKind::Names),
            "regions.txt" => Some(FileKind::Regions),
            _ => None,
        }
    }
}

/// What one file says.
pub(crate) struct BankFile {
    /// Its diagnostics, and its name lists or regions.
    records: Arc<Records>,
    to_link: ToLink,
}

/// What a file gives to the rest of its bank.
enum ToLink {
    Table(Table),
    Defines(Defines),
    Names(NameLists),
    Regions(Vec<Rectangle>),
    /// The file cannot be read.
    Nothing,
}

impl Reader for Origin {
    const FORMAT: Format = Format::Origin;
    const LOOKS_FOR: &str = "Origin's template bank (templatestable.dat)";
    const COMPANIONS: &[&str] = &["regions.txt"];

    type Kind = FileKind;
    type Parsed = BankFile;

    fn classify(file: &FoundFile) -> Option<Claim<FileKind>> {
        let kind = FileKind::named(file.path.file_name()?.to_str()?)?;
        // Other servers have a `regions.txt` too.
        let is_ours = kind != FileKind::Regions || file.has_line(regions::is_row);
        is_ours.then(|| Claim::new(kind, Evidence::Path))
    }

    fn needs_neighbour(name: &str, neighbour: &str) -> bool {
        FileKind::named(name) == Some(FileKind::Table)
            && matches!(
                FileKind::named(neighbour),
                Some(FileKind::Defines | FileKind::Names)
            )
    }

    fn parse(file: &ClaimedFile<FileKind>, _: &Context) -> BankFile {
        let mut records = Records::default();
        let to_link = match file.source_text(&mut records) {
            None => ToLink::Nothing,
            Some(text) => {
                let lines = file.lines(text.as_str());
                match file.kind {
                    FileKind::Table => ToLink::Table(Table::parse(text, lines, &mut records)),
                    FileKind::Defines => ToLink::Defines(Defines::parse(lines, &mut records)),
                    FileKind::Names => ToLink::Names(name_lists::parse(lines, &mut records)),
                    FileKind::Regions => ToLink::Regions(regions::parse(lines, &mut records)),
                }
            }
        };
        BankFile {
            records: Arc::new(records),
            to_link,
        }
    }

    fn link(&mut self, files: &[ParsedFile<FileKind, BankFile>], _: &Context) -> Vec<Linked> {
        bank::link(files)
    }

    fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
        entries.iter().map(edit::anatomy).collect()
    }
}
