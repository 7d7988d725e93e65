//! `undo`: takes back the last run of `generate`.

use std::io::{self, Write};

use clap::Args;
use shardwright::world::ChangeKind;
use shardwright::{Shard, Undone};

use crate::arguments::StoredWorldArgs;
use crate::changes::Headers;
use crate::failure::{Outcome, exit_code, unless_closed};
use crate::output::{Format, FormatArgs, printable};
use crate::{changes, summary};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    world: StoredWorldArgs,
    /// List each change, and make none
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut shard = Shard::new(arguments.world.settings()?);
    let undone = if arguments.dry_run {
        shard.preview_undo()?
    } else {
        shard.undo()?
    };
    shard.close()?;
    unless_closed(print(&undone, arguments.dry_run, arguments.format.format))?;
    Ok(exit_code(false))
}

fn print(undone: &Undone, dry_run: bool, format: Format) -> io::Result<()> {
    // Taking back a first run changes everything, which nobody wants to scroll through.
    if dry_run || format != Format::Table {
        let changes = undone.changes.iter();
        let changes = changes.map(|change| (change.entity.step.as_deref(), change));
        let headers = Headers {
            old: &undone.header_before,
            new: &undone.header,
        };
        changes::print(changes, headers, format)?;
    }

    let mut out = summary::prose(format);
    let [restored, changed, removed] = [ChangeKind::Add, ChangeKind::Change, ChangeKind::Remove]
        .map(|kind| {
            undone
                .changes
                .iter()
                .filter(|change| change.kind == kind)
                .count()
        });
    let run = &undone.run;
    writeln!(
        out,
        "{} run {} of {}: {restored} restored, {changed} changed back, {removed} removed",
        if dry_run {
            "dry run: would take back"
        } else {
            "took back"
        },
        run.number,
        run.time
    )?;
    for phrase in &run.summary.settings {
        writeln!(out, "that run also {}", printable(phrase))?;
    }
    for lock in &undone.locks_kept {
        let doorway = printable(&undone.header.facets.describe(lock.doorway)).to_string();
        writeln!(
            out,
            "the lock at {doorway} is kept, and a door that comes back there is locked again"
        )?;
    }
    // A setting is taken back too, so only an edit of the sources would have its effect again.
    if !dry_run && run.summary.settings.is_empty() {
        writeln!(
            out,
            "the sources are as they were; unless they are mended, `generate` makes the same changes again"
        )?;
    }
    Ok(())
}
