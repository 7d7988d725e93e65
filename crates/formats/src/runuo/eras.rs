//! The folders that keep ModernUO's spawners apart by era.

use shardwright_content::Era;

use crate::file::FoundFile;

/// The `uoml` or `post-uoml` that a spawner file lies in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct EraFolder {
    is_after_mondains_legacy: bool,
    /// Whether the source is this folder, or lies in it.
    holds_the_source: bool,
}

impl EraFolder {
    pub(super) fn of(file: &FoundFile) -> Option<EraFolder> {
        let upwards = file.folders.iter().rev();
        let (height, name) = upwards
            .take_while(|name| *name != "spawns")
            .enumerate()
            .find(|(_, name)| *name == "uoml" || *name == "postuoml")?;
        Some(EraFolder {
            is_after_mondains_legacy: name == "postuoml",
            holds_the_source: height >= file.folders_in_source().len(),
        })
    }

    /// Whether its spawners load. Without an era, the latest do, and those that are the source.
    pub(super) fn is_wanted(self, era: Option<Era>) -> bool {
        match era {
            Some(era) => self.is_after_mondains_legacy == (era > Era::Ml),
            None => self.is_after_mondains_legacy || self.holds_the_source,
        }
    }
}
