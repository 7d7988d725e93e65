//! The conversion behind `mg-uoxconv`: UOX3's items and loot lists as Moongate's first TOML shapes.
//!
//! Its mapping, its messages and its exit codes are a contract with scripts that were written for
//! Moongate's own converter. So it does not share the passes of `export`, which may improve.

mod command;
mod destination;
mod items;
mod loot;
mod verify;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use shardwright_content::{Content, Span, Text, codes};
use shardwright_export::{ExportError, loot_file_name};
use shardwright_formats::{
    DuplicateHeader, Encoding, FileOnDisk, KeptFile, UnreadableFile, list_files, read_item_folder,
};

pub use self::command::main;
use self::destination::Output;
pub use self::verify::Verification;

/// What to convert, and where to.
#[derive(Debug, Clone)]
pub struct Conversion {
    /// One DFN file, or a folder of them.
    pub source: PathBuf,
    /// Gets one file of items for each source file that has any.
    pub destination: PathBuf,
    /// Gets one file for each loot table. Without it, loot lists are skipped.
    pub loot_destination: Option<PathBuf>,
    /// Whether to follow Moongate's published mapping to the letter, although it loses half of the
    /// items.
    pub literal: bool,
    /// The encoding of files without a byte-order mark.
    pub encoding: &'static Encoding,
}

/// What a conversion did.
#[derive(Debug, Default)]
pub struct Converted {
    /// Each source file, in load order.
    pub files: Vec<ConvertedFile>,
    /// The blocks that another of the same header beat.
    pub duplicates: Vec<DuplicateHeader>,
    /// What was repaired or could not be resolved, each as `file:line: text`.
    pub warnings: Vec<String>,
    /// The blocks that count but were not written.
    pub skipped_blocks: usize,
    /// The loot entries that were not written.
    pub dropped_entries: usize,
    /// What the shapes have no place for, each with the number of items that have it.
    pub not_carried: BTreeMap<&'static str, usize>,
    /// The files that were in the way, and that no conversion wrote or that were edited since.
    pub kept: Vec<KeptFile>,
}

impl Converted {
    /// The source file that a span is in.
    fn file_of(&mut self, span: Span) -> &mut ConvertedFile {
        &mut self.files[span.file.0 as usize]
    }
}

/// What one source file gave.
#[derive(Debug)]
pub struct ConvertedFile {
    /// Its path within the source.
    pub source: Text,
    /// The path of its items within the destination.
    pub written: String,
    /// The items written.
    pub items: usize,
    /// The loot tables written.
    pub loot_tables: usize,
}

impl ConvertedFile {
    fn empty(file: &FileOnDisk) -> ConvertedFile {
        let written = Path::new(file.relative().as_str()).with_extension("toml");
        ConvertedFile {
            source: file.relative().clone(),
            written: written.to_string_lossy().into_owned(),
            items: 0,
            loot_tables: 0,
        }
    }
}

/// Why a conversion stopped.
#[derive(Debug, thiserror::Error)]
pub enum ConversionError {
    /// There is nothing at the source's path.
    #[error("Source does not exist: {}", .0.display())]
    NoSource(PathBuf),
    /// The source is a folder without DFN files.
    #[error("No .dfn files found under {}", .0.display())]
    NoFiles(PathBuf),
    /// A file or folder cannot be read or written.
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, String),
    /// A destination cannot take the files.
    #[error(transparent)]
    Destination(#[from] ExportError),
}

impl From<UnreadableFile> for ConversionError {
    fn from(file: UnreadableFile) -> ConversionError {
        ConversionError::File(file.path, file.cause)
    }
}

fn failed(path: &Path) -> impl Fn(io::Error) -> ConversionError {
    move |cause| ConversionError::File(path.to_owned(), cause.to_string())
}

impl Conversion {
    /// Reads the source and writes the files. A file of the user's that is in the way is kept
    /// beside, and none is deleted.
    pub fn run(&self) -> Result<Converted, ConversionError> {
        let mut converted = Converted::default();
        let (content, blocks) = self.read(&mut converted)?;
        let items = if self.literal {
            items::literal(&content)
        } else {
            items::resolved(&content)
        };

        let mut output = Output::default();
        let item_folder = output.add_folder(&self.destination);
        for item in &items {
            let file = converted.file_of(item.template.span);
            file.items += 1;
            output.add_entry(&item_folder, &file.written, item.text());
        }
        for lost in items.iter().flat_map(|item| &item.lost) {
            *converted.not_carried.entry(lost).or_default() += 1;
        }
        converted.skipped_blocks = blocks - items.len();
        if let Some(folder) = &self.loot_destination {
            let loot = loot::tables(&content, &items, self.literal);
            let folder = output.add_folder(folder);
            for (table, span) in &loot.tables {
                converted.file_of(*span).loot_tables += 1;
                output.add_entry(&folder, &loot_file_name(&table.id), table.text());
            }
            converted.skipped_blocks -= loot.loot_lists;
            converted.dropped_entries = loot.dropped.len();
            for (span, why) in &loot.dropped {
                converted.warnings.push(warning(&content, *span, why));
            }
        }

        converted.kept = output.write(content.files())?;
        Ok(converted)
    }

    /// The source's content, and the number of its blocks that count.
    fn read(&self, converted: &mut Converted) -> Result<(Content, usize), ConversionError> {
        if !self.source.try_exists().map_err(failed(&self.source))? {
            return Err(ConversionError::NoSource(self.source.clone()));
        }
        let mut listed = list_files(&self.source, "dfn")?;
        if listed.is_empty() {
            return Err(ConversionError::NoFiles(self.source.clone()));
        }
        keep_to_items(&mut listed, &mut converted.warnings);

        let folder = read_item_folder(&listed, self.encoding)?;
        converted.duplicates = folder.duplicates;
        converted.files = listed.iter().map(ConvertedFile::empty).collect();

        let content = folder.content;
        // Duplicates, skipped blocks and ids that collide each have a message of their own.
        let told = [
            codes::DUPLICATE_DEFINITION,
            codes::UNREAD_BLOCK,
            codes::ID_COLLISION,
            codes::SERVER_DIFFERS,
        ];
        for diagnostic in &content.diagnostics {
            if !told.contains(&diagnostic.code) {
                converted
                    .warnings
                    .push(warning(&content, diagnostic.span, &diagnostic.message));
            }
        }
        Ok((content, folder.blocks))
    }
}

fn warning(content: &Content, span: Span, text: &str) -> String {
    format!("{}: {text}", content.locate(span))
}

/// Narrows a whole `dfndata` to its `items`, since an NPC's body is no graphic.
fn keep_to_items(listed: &mut Vec<FileOnDisk>, warnings: &mut Vec<String>) {
    let Some(root) = listed.iter().find_map(|file| parent_of_folder(file, "npc")) else {
        return;
    };
    let mut parents = listed
        .iter()
        .filter_map(|file| parent_of_folder(file, "item"));
    if parents.any(|parent| parent == root) {
        listed.retain(|file| parent_of_folder(file, "item").as_ref() == Some(&root));
        warnings.push("the source has both items/ and npc/, so only items/ is read".to_owned());
    }
}

/// The path of what holds the first of a file's folders that has a name, in the singular or the
/// plural.
fn parent_of_folder(file: &FileOnDisk, name: &str) -> Option<String> {
    let (path, _) = file.relative().rsplit_once('/')?;
    let folders: Vec<&str> = path.split('/').collect();
    let depth = folders.iter().position(|folder| {
        folder
            .trim_end_matches(['s', 'S'])
            .eq_ignore_ascii_case(name)
    })?;
    Some(folders[..depth].join("/"))
}
