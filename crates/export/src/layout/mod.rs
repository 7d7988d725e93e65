//! Sorting fitted records into a server's files. The text of each entry is the format's business.

mod decorations;
mod definitions;
mod dfn;
mod extensions;
mod names;
mod places;
mod scripts;

use std::collections::BTreeMap;

use shardwright_content::{Content, Facets, Records};
use shardwright_formats::print::JsonEntry;
use shardwright_formats::print::runuo::facet_json;
use shardwright_servers::{Definitions, Server};

pub use self::names::loot_file_name;
use crate::fit::Fitted;
use crate::losses::Tally;

/// Files by their paths within the folder, with `/` between folders.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

#[derive(Default)]
pub(crate) struct Output {
    pub files: Files,
    pub cautions: Tally,
}

/// Writes a server's files, in memory.
struct Writer<'a> {
    server: &'a Server,
    content: &'a Content,
    output: Output,
}

/// Prints the fitted records. Reading templates back reorders and adds to their statements, so they
/// are then made into what it will give.
pub(crate) fn lay_out(fitted: &mut Fitted, server: &Server, content: &Content) -> Output {
    if let Definitions::Dfn(files) = &server.definitions {
        return Writer::new(server, content).dfn_files(fitted, files);
    }
    let Fitted {
        records,
        blocks,
        scripts,
        doorways,
        ..
    } = fitted;
    let mut writer = Writer::new(server, content);
    if let Some(folder) = server.extensions {
        writer.with_extensions(records, folder);
    } else {
        let mut of_definitions = Writer::new(server, content);
        rayon::join(
            || {
                of_definitions.spawners(records.spawners.iter().collect());
                if let Definitions::Toml(_) = server.definitions {
                    of_definitions.toml_definitions(records);
                }
            },
            || {
                writer.decorations(&records.decorations, blocks);
                writer.signs(&records.signs);
                writer.teleporters(&records.teleporters);
                writer.locations(&records.locations);
                writer.regions(&records.regions);
            },
        );
        if let Definitions::Scripts(files) = &server.definitions {
            writer.scripts(scripts, files);
            if has_places(records) {
                writer.placing_command(doorways, files);
            }
        }
        writer.output.files.extend(of_definitions.output.files);
        if let Definitions::Toml(_) = server.definitions {
            shardwright_formats::print::moongate_toml::link(records);
        }
    }
    if let Some(file) = &server.facets
        && *content.facets() != Facets::default()
    {
        writer.file(
            file.path,
            JsonEntry::file(content.facets().iter().map(facet_json)),
        );
    }
    writer.output
}

fn has_places(records: &Records) -> bool {
    !(records.decorations.is_empty()
        && records.signs.is_empty()
        && records.teleporters.is_empty()
        && records.spawners.is_empty()
        && records.locations.is_empty()
        && records.regions.is_empty())
}

impl<'a> Writer<'a> {
    fn new(server: &'a Server, content: &'a Content) -> Self {
        Writer {
            server,
            content,
            output: Output::default(),
        }
    }

    fn file(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.output.files.insert(path.into(), bytes.into());
    }
}
