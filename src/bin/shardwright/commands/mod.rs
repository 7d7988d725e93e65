//! The commands, one a module.

mod check;
mod completions;
mod export;
mod list;
mod roll;
mod show;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Find what is wrong with the sources
    Check(check::Arguments),
    /// List the templates, tables, spawners or places of the sources
    List(list::Arguments),
    /// Show one template or table, with where each value comes from and what uses it
    Show(show::Arguments),
    /// Roll instances of a template, or the drops of a loot table
    Roll(roll::Arguments),
    /// Write the content in the files of another server, and say what that one cannot hold
    Export(export::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Check(arguments) => check::run(arguments),
            Command::List(arguments) => list::run(arguments),
            Command::Show(arguments) => show::run(arguments),
            Command::Roll(arguments) => roll::run(arguments),
            Command::Export(arguments) => export::run(arguments),
            Command::Completions(arguments) => completions::run(arguments),
        }
    }
}
