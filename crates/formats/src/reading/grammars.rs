//! The grammar of each file of the sources.

use std::path::PathBuf;

use shardwright_content::Format;

use super::SourceCache;
use super::registry::AnyClaim;
use crate::file::FoundFile;
use crate::grammar::Grammar;
use crate::{moongate_json, moongate_toml, origin, premium, runuo, uox3, xml_spawner};

/// A file of the sources that is no C#, whether it is read or not.
#[derive(Debug, Clone)]
pub struct DataFile {
    /// Where it is.
    pub path: PathBuf,
    /// None if no format claims it, or if its format has neither keys nor names there.
    pub grammar: Option<Grammar>,
}

impl SourceCache {
    /// The files on disk or in buffers that the last content was made from, or that it passed over.
    pub fn data_files(&self) -> Vec<DataFile> {
        let mut files = Vec::new();
        for file in &self.inventory.files {
            if !file.found.is_embedded && file.verdict.format() != Some(Format::CSharp) {
                let claim = file.verdict.claim();
                files.push(DataFile {
                    path: file.found.path.clone(),
                    grammar: claim.and_then(|claim| grammar_of(&file.found, claim)),
                });
            }
        }
        files
    }
}

fn grammar_of(file: &FoundFile, claim: &AnyClaim) -> Option<Grammar> {
    let kind = &claim.kind;
    match claim.format {
        Format::CSharp => Some(Grammar::CSHARP),
        Format::Uox3 => uox3::grammar::of(kind.downcast_ref()?),
        Format::Origin => origin::grammar::of(*kind.downcast_ref()?),
        Format::MoongateToml => Some(moongate_toml::read::grammar::GRAMMAR),
        Format::Premium => Some(premium::grammar::GRAMMAR),
        Format::XmlSpawner => Some(xml_spawner::grammar::GRAMMAR),
        Format::MoongateJson => moongate_json::grammar::of(*kind.downcast_ref()?, file),
        Format::RunUo => runuo::grammar::of(*kind.downcast_ref()?),
    }
}
