//! The commands, one a module.

mod check;
mod completions;
mod console;
mod diff;
mod export;
mod generate;
mod history;
mod list;
mod lsp;
mod map;
mod query;
mod roll;
mod show;
mod undo;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// Build a world from the sources, or bring it up to date
    Generate(generate::Arguments),
    /// Take back the last run of `generate`, and keep what people have done since
    Undo(undo::Arguments),
    /// List the runs of `generate` that can be taken back, newest first
    History(history::Arguments),
    /// List the entities of a world
    Query(query::Arguments),
    /// Run commands on a world, at a prompt or one a line from standard input
    Console(console::Arguments),
    /// Find what is wrong with the sources
    Check(check::Arguments),
    /// Say what changed between two trees, or since a revision in git
    Diff(diff::Arguments),
    /// List the templates, tables, spawners or places of the sources
    List(list::Arguments),
    /// Show one template or table, with where each value comes from and what uses it
    Show(show::Arguments),
    /// Roll instances of a template, or the drops of a loot table
    Roll(roll::Arguments),
    /// Show the world on a map in the browser, or write a picture of it
    Map(map::Arguments),
    /// Write the content in the files of another server, and say what that one cannot hold
    Export(export::Arguments),
    /// Serve an editor as its language server, on standard input and output
    Lsp(lsp::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Command::Generate(arguments) => generate::run(arguments),
            Command::Undo(arguments) => undo::run(arguments),
            Command::History(arguments) => history::run(arguments),
            Command::Query(arguments) => query::run(arguments),
            Command::Console(arguments) => console::run(arguments),
            Command::Check(arguments) => check::run(arguments),
            Command::Diff(arguments) => diff::run(arguments),
            Command::List(arguments) => list::run(arguments),
            Command::Show(arguments) => show::run(arguments),
            Command::Roll(arguments) => roll::run(arguments),
            Command::Map(arguments) => map::run(arguments),
            Command::Export(arguments) => export::run(arguments),
            Command::Lsp(arguments) => lsp::run(arguments),
            Command::Completions(arguments) => completions::run(arguments),
        }
    }
}
