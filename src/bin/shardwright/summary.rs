//! Running the pipeline, and telling the user what it did.

use std::io::{self, Write};

use serde_json::Value;
use shardwright::world::{RunSummary, SpawnNames, StepReport};
use shardwright::{Generate, Report, Shard};

use crate::changes::Headers;
use crate::failure::{Failure, unless_closed};
use crate::output::{Format, Record, RecordWriter, printable};
use crate::{changes, diagnostics, progress};

/// Runs the pipeline behind a spinner, and prints its diagnostics and its report.
pub fn generate(shard: &mut Shard, request: &Generate, format: Format) -> Result<Report, Failure> {
    let spinner = progress::spinner("");
    let report = shard
        .generate_with_progress(request, &mut |stage| spinner.set_message(stage.to_owned()))?;
    drop(spinner);
    diagnostics::print_brief(
        shard.content(),
        &shard.content().diagnostics,
        shard.settings(),
    );
    print_warnings(shard);
    unless_closed(print_report(shard, &report, request, format))?;
    Ok(report)
}

/// Where sentences go: after a table, but never among records.
pub fn prose(format: Format) -> Box<dyn Write> {
    if format == Format::Table {
        Box::new(io::stdout())
    } else {
        Box::new(io::stderr())
    }
}

fn print_report(
    shard: &Shard,
    report: &Report,
    request: &Generate,
    format: Format,
) -> io::Result<()> {
    if let Some(world_after) = &report.world_after {
        let headers = Headers {
            old: &shard.world().header,
            new: &world_after.header,
        };
        print_changes(&report.steps, headers, format)?;
    }
    let columns = &["step", "added", "changed", "removed", "kept", "left_out"];
    let is_listed = |step: &&StepReport| step.skipped.is_none() || format == Format::Json;
    // One TSV has one heading, so a dry run's is that of its changes.
    if !(request.dry_run && format == Format::Tsv) {
        RecordWriter::write_all(
            format,
            columns,
            report.steps.iter().filter(is_listed).map(step_record),
        )?;
    }
    let mut out = prose(format);
    for step in &report.steps {
        for remark in remarks(step) {
            writeln!(out, "{}: {}", step.step, printable(&remark))?;
        }
    }
    print_summary(&report.summary, request.dry_run, &mut out)
}

/// Prints what is amiss with the settings and the client files.
pub fn print_warnings(shard: &Shard) {
    for warning in shard.warnings() {
        anstream::eprintln!("warning: {}", printable(&warning));
    }
    if let Err(cause) = shard.terrain() {
        anstream::eprintln!("error: {}", printable(&cause.to_string()));
    }
}

fn print_changes(steps: &[StepReport], headers: Headers, format: Format) -> io::Result<()> {
    let changes = steps.iter().flat_map(|step| {
        let name = Some(step.step.as_str());
        step.changes.iter().map(move |change| (name, change))
    });
    changes::print(changes, headers, format)
}

fn step_record(step: &StepReport) -> Record {
    let reasons = step
        .left_out
        .iter()
        .map(|(&reason, &count)| (reason, count));
    let record = Record::new()
        .with("step", step.step.as_str())
        .with("added", step.added)
        .with("changed", step.changed)
        .with("removed", step.removed)
        .with("kept", step.kept)
        .with("left_out", step.left_out.values().sum::<usize>())
        .with("held", step.held)
        .with("reasons", reasons.collect::<Value>())
        .with("skipped", step.skipped.as_deref())
        .with("notes", step.notes.clone());
    let Some(names) = &step.spawn_names else {
        return record;
    };
    let unresolved = names
        .unresolved
        .iter()
        .map(|(name, count)| (name.as_str(), *count));
    record
        .with("entries", names.entries)
        .with("resolved", names.resolved)
        .with("generic_npc", names.stand_ins)
        .with("unresolved", unresolved.collect::<Value>())
}

/// What there is to say about a step, beside its counts.
fn remarks(step: &StepReport) -> Vec<String> {
    let mut remarks = Vec::new();
    if let Some(reason) = &step.skipped {
        remarks.push(format!("skipped: {reason}"));
    }
    if !step.left_out.is_empty() {
        let reasons = step.left_out.iter();
        let reasons: Vec<String> = reasons
            .map(|(reason, count)| format!("{count} {reason}"))
            .collect();
        remarks.push(format!("left out {}", reasons.join(", ")));
    }
    remarks.extend(step.notes.iter().cloned());
    remarks.extend(step.spawn_names.iter().flat_map(describe_names));
    remarks
}

/// Says what a run changed of the remembered settings, and what it removed.
fn print_summary(summary: &RunSummary, dry_run: bool, out: &mut dyn Write) -> io::Result<()> {
    // That the world now has what the command line named is no news.
    let is_news = |phrase: &&String| {
        !["added ", "set ", "turned "]
            .iter()
            .any(|verb| phrase.starts_with(verb))
    };
    for phrase in summary.settings.iter().filter(is_news) {
        writeln!(out, "{}", printable(phrase))?;
    }
    if summary.removals.is_empty() {
        return Ok(());
    }
    let removals = changes::describe_removals(&summary.removals);
    let removals = printable(&removals);
    if dry_run {
        writeln!(out, "this would remove {removals}")
    } else {
        writeln!(
            out,
            "removed {removals}; `shardwright undo` takes this run back"
        )
    }
}

fn describe_names(names: &SpawnNames) -> Vec<String> {
    const COMMONEST: usize = 8;
    // Rounded down, so that 100% means all.
    let share = (names.resolved * 10_000 / names.entries) as f64 / 100.0;
    let mut lines = vec![format!(
        "{} of {} spawn entries resolved ({share:.2}%)",
        names.resolved, names.entries
    )];
    if !names.unresolved.is_empty() {
        let commonest = names
            .unresolved
            .iter()
            .take(COMMONEST)
            .map(|(name, count)| format!("{name} ({count})"));
        let count = diagnostics::counted(names.unresolved.len(), "name");
        let stand_ins = names.stand_ins;
        let commonest = commonest.collect::<Vec<_>>().join(", ");
        lines.push(match stand_ins {
0 => format!("no template for {count}; commonest: {commonest}"),
_ => format!("{stand_ins} generic_npc stand in for {count} without a template; commonest: {commonest}"),
});
    }
    lines
}
