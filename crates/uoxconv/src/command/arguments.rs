//! The command line. Scripts match the original converter's messages, so no library words them.

use std::ffi::OsString;
use std::path::{self, PathBuf};

use crate::Conversion;
use shardwright_formats::Encoding;

const HELP: &str = "\
Usage: [options...] [-h|--help] [--version]

Converts UOX3 .dfn item definitions and loot lists into Moongate's item and loot TOML.

Options:
  --source <path>              A .dfn file, or a folder to search for them (Required)
  --destination <path>         The folder for the items: one .toml for each .dfn (Required)
  --loot-destination <path>    The folder for the loot tables: one .toml each. Without it they are skipped
  --literal                    Follow Moongate's published mapping to the letter, which keeps fewer items
  --encoding <label>           The encoding of the .dfn files, such as windows-1252 (Default: utf-8)";

/// What the command line asks for.
pub enum Request {
    Convert(Conversion),
    /// Print this and succeed.
    Print(&'static str),
}

/// The error is the message for a wrong command line.
pub fn parse(arguments: &[OsString]) -> Result<Request, String> {
    if arguments.is_empty() || has_flag(arguments, "-h") || has_flag(arguments, "--help") {
        return Ok(Request::Print(HELP));
    } else if has_flag(arguments, "--version") {
        return Ok(Request::Print(env!("CARGO_PKG_VERSION")));
    }
    let mut source = None;
    let mut destination = None;
    let mut loot_destination = None;
    let mut label = None;
    let mut literal = false;
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        let flag = argument.to_string_lossy();
        let (name, slot) = match flag.to_ascii_lowercase().as_str() {
            "--source" => ("source", &mut source),
            "--destination" => ("destination", &mut destination),
            "--loot-destination" => ("loot-destination", &mut loot_destination),
            "--encoding" => ("encoding", &mut label),
            "--literal" => {
                literal = true;
                continue;
            }
            _ => return Err(format!("Argument '{flag}' is not recognized.")),
        };
        *slot = Some(arguments.next().ok_or_else(|| unusable(name, argument))?);
    }
    let label = label.cloned().unwrap_or_else(|| "utf-8".into());
    let encoding = Encoding::for_label_no_replacement(label.as_encoded_bytes());
    Ok(Request::Convert(Conversion {
        source: absolute("source", source)?,
        destination: absolute("destination", destination)?,
        loot_destination: loot_destination
            .map(|path| absolute("loot-destination", Some(path)))
            .transpose()?,
        literal,
        encoding: encoding.ok_or_else(|| unusable("encoding", &label))?,
    }))
}

fn has_flag(arguments: &[OsString], flag: &str) -> bool {
    arguments.iter().any(|argument| argument == flag)
}

fn absolute(name: &str, value: Option<&OsString>) -> Result<PathBuf, String> {
    let value = value.ok_or_else(|| format!("Required argument '{name}' was not specified."))?;
    path::absolute(value).map_err(|_| unusable(name, value))
}

fn unusable(name: &str, value: &OsString) -> String {
    format!(
        "Argument '{name}' failed to parse, provided value: {}",
        value.display()
    )
}
