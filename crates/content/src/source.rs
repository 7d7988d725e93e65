//! Where something was read from.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::{Era, SourceText, Text};

/// The number of a file, for [`Content::file`](crate::Content::file).
///
/// Numbers rise in load order, with room between them. A file that is added takes a free number, so
/// what was parsed from the others stays valid.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A file or folder that the user named.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceRoot {
    /// The absolute path; for an embedded source, its name.
    pub path: PathBuf,
    /// Whether the files are compiled into the program.
    pub embedded: bool,
}

/// A file of a source.
#[derive(Debug, Clone, PartialEq)]
pub struct SourceFile {
    /// Its number.
    pub id: FileId,
    /// The index of its source. A later source overrides an earlier one.
    pub source: usize,
    /// Its path within the source, with `/` between folders. A source that is one file gives its
    /// name.
    pub relative: Text,
    /// Where it is.
    pub path: PathBuf,
    /// The path to show: the source as the user spelt it, then `relative`.
    pub shown: Text,
    /// The format that it is in; none if it is in no known one.
    pub format: Option<Format>,
    /// Its text, if it was read.
    pub text: Option<Arc<SourceText>>,
}

/// A family of files that one reader understands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Format {
    /// The C# scripts of RunUO, ServUO and ModernUO.
    CSharp,
    /// UOX3's definitions, teleports and world templates.
    Uox3,
    /// Origin's template bank.
    Origin,
    /// Moongate's TOML.
    MoongateToml,
    /// PremiumSpawner's `.map` files.
    Premium,
    /// XmlSpawner's files.
    XmlSpawner,
    /// Moongate's JSON templates and scripts, and shardwright's own JSON beside them.
    MoongateJson,
    /// The `Data` folder of RunUO, ServUO and ModernUO.
    RunUo,
}

impl Format {
    /// The era that its files are read for when nothing names one; none if it has no eras.
    pub fn default_era(self) -> Option<Era> {
        match self {
            Format::Uox3 => Some(Era::Lbr),
            Format::CSharp | Format::RunUo | Format::Premium => Some(Era::Ej),
            _ => None,
        }
    }

    /// What to call it in a message.
    pub fn name(self) -> &'static str {
        match self {
            Format::CSharp => "C#",
            Format::Uox3 => "UOX3 data",
            Format::Origin => "Origin's template bank",
            Format::MoongateToml => "Moongate TOML",
            Format::Premium => "PremiumSpawner data",
            Format::XmlSpawner => "XmlSpawner data",
            Format::MoongateJson => "Moongate JSON",
            Format::RunUo => "RunUO, ServUO or ModernUO data",
        }
    }
}

/// What the user's patterns leave out of the sources.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Excluded {
    /// The files that would have been read or reported.
    pub files: BTreeSet<PathBuf>,
    /// The patterns that match none.
    pub unused_patterns: Vec<String>,
}

/// A file or folder within a source that holds only copies, and is not read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PassedOver {
    /// Where it is.
    pub path: PathBuf,
    /// The path to show, as for a [`SourceFile`].
    pub shown: Text,
    /// What kind of copy it is.
    pub reason: CopyKind,
}

/// Why something is [`PassedOver`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CopyKind {
    /// A build copied it from elsewhere in the source.
    BuildOutput,
    /// It is named as a copy of a file or folder beside it.
    Backup,
    /// shardwright exported it.
    Export,
    /// It is a file that is read under another path.
    Link,
}

impl CopyKind {
    /// What to call it in a message.
    pub fn name(self) -> &'static str {
        match self {
            CopyKind::BuildOutput => "build output",
            CopyKind::Backup => "a backup",
            CopyKind::Export => "an export",
            CopyKind::Link => "a link to a file that is read",
        }
    }
}
