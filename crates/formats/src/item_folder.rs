//! DFN files read as UOX3's `items` folder, wherever they lie and whatever they are called.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use shardwright_content::{
    Content, ContentSettings, Damage, FileId, Format, SourceFile, Span, Text,
};

use crate::file::FoundFile;
use crate::source::ListedFile;
use crate::{Source, uox3};

/// A file that [`list_files`] found.
pub struct FileOnDisk(ListedFile);

impl FileOnDisk {
    /// Its path within the folder that was listed, with `/` between folders.
    pub fn relative(&self) -> &Text {
        &self.0.relative
    }

    /// Its path as the user would spell it.
    pub fn shown(&self) -> &Path {
        Path::new(self.0.shown.as_str())
    }
}

/// A file or folder that cannot be read.
#[derive(Debug)]
pub struct UnreadableFile {
    /// Its path as the user would spell it.
    pub path: PathBuf,
    /// Why it cannot be read.
    pub cause: String,
}

/// The file at `path`, or the files under it that have an extension, in the order in which they
/// load.
pub fn list_files(path: &Path, extension: &str) -> Result<Vec<FileOnDisk>, UnreadableFile> {
    let source = Source::Path(path.to_owned());
    let listed = source
        .root()
        .and_then(|root| source.list(&root, &Default::default()))
        .map_err(|error| UnreadableFile {
            path: path.to_owned(),
            cause: error.cause.to_string(),
        })?;
    let is_folder = path.is_dir();
    let mut files = Vec::new();
    for file in listed {
        let is_wanted = match file.path.extension() {
            Some(found) => found.eq_ignore_ascii_case(extension),
            // A folder that cannot be opened may hold such files.
            None => file.failure.is_some(),
        };
        if is_folder && !is_wanted {
            continue;
        }
        if let Some(cause) = file.failure {
            let path = file.shown.as_str().into();
            return Err(UnreadableFile { path, cause });
        }
        files.push(FileOnDisk(file));
    }
    Ok(files)
}

/// What [`read_item_folder`] gives.
pub struct ItemFolder {
    /// The items and lists. A file's id is its position among the files that were given.
    pub content: Content,
    /// How many blocks count, of whatever kind.
    pub blocks: usize,
    /// The blocks that do not count.
    pub duplicates: Vec<DuplicateHeader>,
}

/// A block that does not count, because another has its header.
#[derive(Debug)]
pub struct DuplicateHeader {
    /// The header.
    pub header: String,
    /// The block's file.
    pub path: PathBuf,
    /// Whether the block that counts is a later one of that file, rather than one of an earlier
    /// file.
    pub is_in_one_file: bool,
}

/// Reads DFN files as items and their lists. `encoding` is that of files without a byte-order mark.
pub fn read_item_folder(
    listed: &[FileOnDisk],
    encoding: &'static Encoding,
) -> Result<ItemFolder, UnreadableFile> {
    let files: Vec<FoundFile> = (0..)
        .zip(listed)
        .map(|(id, file)| FoundFile::new(FileId(id), 0, file.0.clone(), &[], encoding))
        .collect();
    let folder = uox3::read_item_folder(&files);
    let path_of = |span: Span| listed[span.file.0 as usize].shown().to_owned();
    let mut diagnostics = folder.records.diagnostics.iter();
    if let Some(fatal) = diagnostics.find(|diagnostic| diagnostic.code.damage == Damage::Whole) {
        return Err(UnreadableFile {
            path: path_of(fatal.span),
            cause: fatal.message.clone(),
        });
    }
    let duplicates = folder.duplicates.into_iter().map(|block| DuplicateHeader {
        header: block.header,
        path: path_of(block.span),
        is_in_one_file: block.is_in_one_file,
    });
    let settings = ContentSettings {
        files: files.iter().map(source_file).collect(),
        ..ContentSettings::default()
    };
    Ok(ItemFolder {
        duplicates: duplicates.collect(),
        content: Content::new(folder.records, settings),
        blocks: folder.blocks,
    })
}

fn source_file(file: &FoundFile) -> SourceFile {
    SourceFile {
        id: file.id,
        source: 0,
        shown: file.relative.clone(),
        relative: file.relative.clone(),
        path: file.path.clone(),
        format: Some(Format::Uox3),
        text: file.loaded_text(),
    }
}
