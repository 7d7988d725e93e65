//! UOX3's data folder: DFN files, the teleport list, the dictionary and the world templates.
//!
//! `layout` tells the kind of a file. Each file is then parsed alone, into its records and what
//! they still need from other files. `link` joins the files of all sources, folder by folder.

mod containers;
mod creatures;
mod dfn;
mod dfn_file;
mod dictionary;
mod edit;
pub(crate) mod grammar;
mod item_folder;
mod items;
mod layout;
mod line;
mod link;
mod lists;
mod locations;
mod maps;
mod namespace;
mod npcs;
mod numbers;
pub mod print;
mod regions;
mod scripts;
mod spawn_regions;
mod tags;
mod teleports;
mod template;
mod verdicts;
mod world_templates;
mod writing;

use std::sync::Arc;

use shardwright_content::{Diagnostic, Era, Facets, Format, Records, Severity, Span, codes};

use self::creatures::Creature;
use self::dfn_file::DfnFile;
use self::dictionary::DictionaryFile;
pub(crate) use self::item_folder::read_item_folder;
use self::layout::FileKind;
use self::link::LinkedFolders;
use self::npcs::NpcBlock;
use self::regions::RegionBlock;
use self::scripts::ScriptList;
use self::spawn_regions::WrittenRegion;
use crate::editing::adding::Addition;
use crate::editing::spawners::SpawnerChange;
use crate::editing::{Anatomy, Edited, EntryText};
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader};

/// The property that keeps the number of a region or a spawn region.
pub(crate) const NUMBER: &str = "number";

#[derive(Default)]
pub(crate) struct Uox3 {
    folders: LinkedFolders,
}

/// What one file says.
pub(crate) enum Uox3File {
    Items(DfnFile<()>),
    Npcs(DfnFile<NpcBlock>),
    Colors(DfnFile<()>),
    Creatures(DfnFile<Option<Creature>>),
    Spawns(DfnFile<WrittenRegion>),
    Regions(DfnFile<RegionBlock>),
    Locations(DfnFile<()>),
    Dictionary(DictionaryFile),
    Scripts(ScriptList),
    /// Records that need nothing from any other file.
    Complete(Arc<Records>),
    /// The file is not parsed.
    Nothing,
}

impl Reader for Uox3 {
    const FORMAT: Format = Format::Uox3;
    const LOOKS_FOR: &str = "UOX3: *.dfn, teleport.scp, *.jsdata";

    type Kind = FileKind;
    type Parsed = Uox3File;

    fn classify(file: &FoundFile) -> Option<Claim<FileKind>> {
        layout::kind_of(file).map(|kind| Claim::new(kind, Evidence::Path))
    }

    fn define_facets(files: &[&ClaimedFile<FileKind>], facets: &mut Facets) -> Records {
        let map_files: Vec<&FoundFile> = files
            .iter()
            .filter(|file| file.kind == FileKind::Maps)
            .map(|file| &*file.found)
            .collect();
        maps::define_facets(&map_files, facets)
    }

    fn parse(file: &ClaimedFile<FileKind>, context: &Context) -> Uox3File {
        let facets = context.facets;
        match file.kind {
            FileKind::Items => Uox3File::Items(DfnFile::parse(file, items::read_block)),
            FileKind::Npcs => Uox3File::Npcs(DfnFile::parse(file, npcs::read_block)),
            FileKind::Colors => Uox3File::Colors(DfnFile::parse(file, lists::read_color_block)),
            FileKind::Creatures => Uox3File::Creatures(DfnFile::parse(file, |block, records| {
                Some(creatures::read_block(block, records))
            })),
            FileKind::Spawns => Uox3File::Spawns(spawn_regions::parse(file, context)),
            FileKind::Regions => Uox3File::Regions(DfnFile::parse(file, |block, records| {
                regions::read_block(block, facets, records)
            })),
            FileKind::Locations => Uox3File::Locations(DfnFile::parse(file, |block, records| {
                locations::read_block(block, facets, records)
            })),
            FileKind::Dictionary => Uox3File::Dictionary(dictionary::parse(file)),
            FileKind::Teleports => Uox3File::Complete(teleports::parse(file, context).into()),
            FileKind::WorldTemplate => {
                Uox3File::Complete(world_templates::parse(file, context).into())
            }
            FileKind::LoadOrder => Uox3File::Complete(report_load_order(file).into()),
            FileKind::ScriptList if file.is_named("jse_fileassociations", "scp") => {
                Uox3File::Scripts(scripts::parse(file))
            }
            FileKind::Unknown => Uox3File::Complete(report_unknown(file).into()),
            FileKind::Maps | FileKind::ScriptList | FileKind::InUnreadFolder(_) => {
                Uox3File::Nothing
            }
        }
    }

    fn link(&mut self, files: &[ParsedFile<FileKind, Uox3File>], context: &Context) -> Vec<Linked> {
        self.folders.link(files, context)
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

fn report_unknown(file: &FoundFile) -> Records {
    let message = "this file looks like UOX3's, but has no kind of block that shardwright reads";
    let diagnostic = Diagnostic::new(codes::UNREAD_FILE, Span::file(file.id), message);
    let mut records = Records::default();
    records.report(diagnostic);
    records
}

fn report_load_order(file: &FoundFile) -> Records {
    let message = "this load order is not applied; files are read in the order of their paths";
    let diagnostic = Diagnostic::new(codes::UNREAD_FILE, Span::file(file.id), message);
    let mut records = Records::default();
    let diagnostic = diagnostic.with_severity(Severity::Note);
    records.report(diagnostic.with_hint("it only matters where two files share a header"));
    records
}

/// The era to read for. The server's own default applies where the user names none.
fn era(context: &Context) -> Era {
    context.options.era.unwrap_or(Era::Lbr)
}
