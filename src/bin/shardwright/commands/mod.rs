//! The commands, one a module.

mod completions;
mod list;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// List the templates, tables, spawners or places of the sources
    List(list::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::List(arguments) => list::run(arguments),
            Command::Completions(arguments) => completions::run(arguments),
        }
    }
}
