//! `history`: lists the runs that can be taken back.

use std::io::Write;

use clap::Args;
use serde_json::Value;
use shardwright::Shard;
use shardwright::world::{RunRecord, RunSummary, StepCounts};

use crate::arguments::StoredWorldArgs;
use crate::failure::{Outcome, exit_code};
use crate::output::{Format, FormatArgs, Record, RecordWriter};
use crate::{changes, summary};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    world: StoredWorldArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    let format = arguments.format.format;
    let runs = Shard::new(arguments.world.settings()?).history()?;
    let columns = &["run", "time", "added", "changed", "removed", "what"];
    RecordWriter::write_all(format, columns, runs.iter().map(|run| record(run, format)))?;
    if runs.is_empty() {
        writeln!(summary::prose(format), "there is no run to take back")?;
    }
    Ok(exit_code(false))
}

fn record(run: &RunRecord, format: Format) -> Record {
    let RunSummary {
        steps,
        removals,
        settings,
    } = &run.summary;
    let total = |count: fn(&StepCounts) -> usize| steps.iter().map(count).sum::<usize>();
    let record = Record::new()
        .with("run", run.number)
        .with("time", run.time.as_str())
        .with("added", total(|step| step.added))
        .with("changed", total(|step| step.changed))
        .with("removed", total(|step| step.removed))
        .with("what", describe(&run.summary));
    if format != Format::Json {
        return record;
    }
    let files = removals
        .files
        .iter()
        .map(|(file, &count)| (file.as_str(), count));
    record
        .with("steps", serde_json::to_value(steps).unwrap_or_default())
        .with("removed_from", files.collect::<Value>())
        .with("settings", settings.clone())
}

/// What sets a run apart: its removals and new settings, or else its steps.
fn describe(summary: &RunSummary) -> String {
    let mut phrases = Vec::new();
    if !summary.removals.is_empty() {
        phrases.push(format!(
            "removed {}",
            changes::describe_removals(&summary.removals)
        ));
    }
    phrases.extend(summary.settings.iter().cloned());
    if phrases.is_empty() {
        let steps: Vec<&str> = summary
            .steps
            .iter()
            .map(|counts| counts.step.as_str())
            .collect();
        phrases.push(steps.join(", "));
    }
    phrases.join("; ")
}
