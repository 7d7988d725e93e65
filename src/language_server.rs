//! The language server, with the settings that the commands have.

use std::path::{Path, PathBuf};

use shardwright_content::{Content, Diagnostic};
use shardwright_formats::{ReadOptions, Source};
pub use shardwright_lsp::{Ending, Options, serve};
use shardwright_lsp::{SettingsFault, ShardSettings};
use shardwright_terrain::Terrain;

use crate::{Error, Settings};

/// The options of a server that follows its root's `shard.toml`, and links to a map on this port.
pub fn options(map_port: u16) -> Options {
    Options {
        read_settings,
        map_port,
    }
}

struct Followed {
    settings: Settings,
    read_options: ReadOptions,
}

/// Where the file names no source, its own folder is the one.
fn read_settings(file: &Path) -> Result<Box<dyn ShardSettings>, SettingsFault> {
    let fault = |error: Error| fault_in(file, error.to_string());
    let mut settings = Settings::from_file(file).map_err(fault)?;
    if settings.all_sources().is_empty() {
        settings.sources.extend(file.parent().map(Path::to_owned));
    }
    Ok(Box::new(Followed {
        read_options: settings.read_options().map_err(fault)?,
        settings,
    }))
}

/// A message about a line starts with `path:line: `.
fn fault_in(file: &Path, message: String) -> SettingsFault {
    let after_path = message.strip_prefix(&format!("{}:", file.display()));
    if let Some((line, cause)) = after_path.and_then(|rest| rest.split_once(": "))
        && let Ok(line) = line.parse()
    {
        return SettingsFault {
            line: Some(line),
            message: format!("the settings cannot be read: {cause}"),
        };
    }
    message.into()
}

impl ShardSettings for Followed {
    fn reading(&self) -> (Vec<Source>, ReadOptions) {
        (self.settings.all_sources(), self.read_options.clone())
    }

    fn client_folder(&self) -> Option<PathBuf> {
        self.settings.client.clone()
    }

    fn open_terrain(&self, content: &Content) -> Result<Option<Terrain>, String> {
        let opened = self.settings.open_terrain(content);
        opened.map_err(|error| error.to_string())
    }

    fn allows(&self, diagnostic: &Diagnostic) -> bool {
        self.settings.allows(diagnostic)
    }

    fn warnings(&self, content: &Content) -> Vec<String> {
        self.settings.idle_names(content)
    }
}
