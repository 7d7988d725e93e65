//! Reading `shard.toml`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use shardwright_formats::{ReadOptions, decode};

use crate::settings::Listed;
use crate::{Error, Settings};

/// In TOML's double quotes a backslash starts an escape, which no Windows path survives.
const WINDOWS_PATH_HINT: &str =
    r"write a Windows path in single quotes, as in 'C:\UO\Data', or with / between its folders";

pub(crate) fn read(path: &Path) -> Result<Settings, Error> {
    let bytes = match std::fs::read(path) {
        Ok(bytes) => bytes,
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Settings::default()),
        Err(cause) => {
            return Err(Error::Settings(format!(
                "cannot read {}: {cause}",
                path.display()
            )));
        }
    };
    let text = decode(&bytes, ReadOptions::default().encoding).replace("\r\r\n", "\n");
    let explain = |error| explain(&error, &text, path);
    let mut settings: Settings = toml::from_str(&text).map_err(explain)?;
    let keys: toml::Table = toml::from_str(&text).map_err(explain)?;
    settings.listed = Some(Listed {
        sources: keys.contains_key("sources"),
        sets: keys.contains_key("sets"),
        unset: keys.contains_key("unset"),
        exclude: keys.contains_key("exclude"),
    });

    let folder = path.parent().unwrap_or(Path::new(""));
    let sources = settings.sources.iter_mut();
    for named in sources
        .chain(&mut settings.world)
        .chain(&mut settings.client)
    {
        // `"D:\new\tiles"` is valid TOML, for a name with a line break and a tab in it.
        if named.to_string_lossy().contains(char::is_control) {
            let written = named.to_string_lossy().escape_default().to_string();
            let line = text
                .find(&written)
                .map(|offset| format!(":{}", line_at(&text, offset)));
            return Err(Error::Settings(format!(
                "{}{}: the path \"{written}\" has a control character; {WINDOWS_PATH_HINT}",
                path.display(),
                line.unwrap_or_default()
            )));
        }
        *named = within(folder, named);
    }
    Ok(settings)
}

fn explain(error: &toml::de::Error, text: &str, path: &Path) -> Error {
    let number = line_at(text, error.span().map_or(0, |span| span.start));
    let line = text.lines().nth(number - 1).unwrap_or_default();
    let is_about_escapes = ["escape", "unicode", "hex"]
        .iter()
        .any(|word| error.message().contains(word));
    let cause = if is_about_escapes && line.contains('\\') {
        format!("a backslash in double quotes starts an escape; {WINDOWS_PATH_HINT}")
    } else {
        error.message().to_owned()
    };
    Error::Settings(format!("{}:{number}: {cause}", path.display()))
}

fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

/// A path of the file, which may have been written on Windows, as this system opens it.
fn within(folder: &Path, named: &Path) -> PathBuf {
    let as_written = folder.join(named);
    if cfg!(windows) || as_written.exists() {
        return as_written;
    }
    folder.join(named.to_string_lossy().replace('\\', "/"))
}
