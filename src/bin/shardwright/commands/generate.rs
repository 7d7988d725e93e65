//! `generate`: builds a world, or brings it up to date.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use shardwright::content::Rect;
use shardwright::{Generate, Report, Settings, Shard};

use crate::arguments::{SourceArgs, WorldArgs};
use crate::failure::{Outcome, exit_code, unless_closed};
use crate::output::{FormatArgs, printable};
use crate::summary;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: SourceArgs,
    #[command(flatten)]
    world: WorldArgs,
    /// Run only these steps: decorations, doors, signs, teleporters, spawners, spawn
    #[arg(long, value_name = "STEP,…", value_delimiter = ',')]
    only: Vec<String>,
    /// Change only this facet
    #[arg(long, value_name = "NAME")]
    facet: Option<String>,
    /// Change only this rectangle, both corners included
    #[arg(long, value_name = "X1,Y1,X2,Y2", allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Change only the regions of this name; `list regions` names them
    #[arg(long, value_name = "NAME")]
    region: Option<String>,
    /// List each change, and make none
    #[arg(long)]
    dry_run: bool,
    /// The seed of the world's randomness [default: the world's own, at first 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Drop a source that the world remembers, with all that it placed
    #[arg(long, value_name = "SOURCE", conflicts_with_all = ["only", "facet", "area", "region"])]
    forget: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments {
        sources,
        world,
        only,
        facet,
        area,
        region,
        dry_run,
        seed,
        forget,
        format: FormatArgs { format },
    } = arguments;
    let settings = world.applied_to(sources.settings()?);
    let file = settings.world_file().display().to_string();
    let mut shard = Shard::new(Settings {
        seed: seed.or(settings.seed),
        forget,
        ..settings
    });
    let only = only.iter().map(|step| step.trim().to_lowercase()).collect();
    let report = summary::generate(
        &mut shard,
        &Generate {
            only,
            facet,
            area,
            region,
            dry_run,
        },
        format,
    )?;
    shard.close()?;
    unless_closed(conclude(
        &shard,
        &report,
        &file,
        &mut summary::prose(format),
    ))?;
    // The process ends here, and freeing a large world piece by piece would take a tenth of the
    // run.
    std::mem::forget(shard);
    Ok(exit_code(!report.is_complete))
}

fn conclude(shard: &Shard, report: &Report, file: &str, out: &mut dyn Write) -> io::Result<()> {
    let dry_run = report.world_after.is_some();
    let sets_off = &shard.content().sets_off;
    if !sets_off.is_empty() {
        writeln!(
            out,
            "sets that are off: {}; `--set NAME` turns one on",
            printable(&sets_off.join(", "))
        )?;
    }
    let file = printable(file);
    let entities = shard.world().len();
    match report.differences() {
        changes if dry_run => writeln!(
            out,
            "dry run: {changes} change(s) listed, and none made to {file}"
        )?,
        0 => writeln!(out, "{file} is up to date, with {entities} entities")?,
        _ => writeln!(out, "{file} has {entities} entities")?,
    }
    Ok(())
}
