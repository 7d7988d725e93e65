//! The `shardwright` command.

mod arguments;
mod changes;
mod commands;
mod describe;
mod diagnostics;
mod entities;
mod failure;
mod lookup;
mod output;
mod progress;
mod summary;

use std::process::ExitCode;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  shardwright generate --sample       build the sample shard's world
  shardwright check path/to/shard     find what is wrong with a shard's content
  shardwright roll orc path/to/shard  roll one creature, with its gear

A shard.toml in the current folder can hold the sources and the other settings.";

/// Reads, checks, generates, maps and exports the content of an Ultima Online shard
#[derive(Parser)]
#[command(name = "shardwright", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    Cli::parse()
        .command
        .run()
        .unwrap_or_else(failure::Failure::report)
}
