//! Running the pipeline, and telling the user what it did.

use std::io::{self, Write};

use serde_json::{Map, Value};
use shardwright::world::{SpawnNames, StepReport};
use shardwright::{Generate, Report, Shard};

use crate::failure::{Failure, unless_closed};
use crate::output::{Format, Record, RecordWriter, printable};
use crate::{diagnostics, entities, progress};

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
    if request.dry_run {
        print_changes(shard, report, format)?;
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
    report
        .steps
        .iter()
        .flat_map(remarks)
        .try_for_each(|remark| writeln!(out, "{}", printable(&remark)))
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

fn print_changes(shard: &Shard, report: &Report, format: Format) -> io::Result<()> {
    let mut writer = RecordWriter::new(
        format,
        &[
            "change", "step", "serial", "kind", "facet", "x", "y", "z", "graphic", "what", "from",
        ],
    )?;
    let header = &report.world_after.as_ref().unwrap_or(shard.world()).header;
    for step in &report.steps {
        for change in &step.changes {
            let what = Record::new()
                .with("change", change.kind.name())
                .with("step", step.step.as_str());
            writer.write(&what.and(entities::record(&change.entity, header, Format::Table)))?;
        }
    }
    writer.finish()
}

fn step_record(step: &StepReport) -> Record {
    let counts = |pairs: &mut dyn Iterator<Item = (&str, usize)>| -> Value {
        pairs
            .map(|(name, count)| (name.to_owned(), count.into()))
            .collect::<Map<_, _>>()
            .into()
    };
    let names = step.spawn_names.as_ref();
    Record::new()
        .with("step", step.step.as_str())
        .with("added", step.added)
        .with("changed", step.changed)
        .with("removed", step.removed)
        .with("kept", step.kept)
        .with("left_out", step.left_out.values().sum::<usize>())
        .with("held", step.held)
        .with(
            "reasons",
            counts(
                &mut step
                    .left_out
                    .iter()
                    .map(|(reason, count)| (*reason, *count)),
            ),
        )
        .with("skipped", step.skipped.as_deref())
        .with("notes", step.notes.clone())
        .with("entries", names.map(|names| names.entries))
        .with("resolved", names.map(|names| names.resolved))
        .with("generic_npc", names.map(|names| names.stand_ins))
        .with(
            "unresolved",
            names.map(|it| {
                counts(
                    &mut it
                        .unresolved
                        .iter()
                        .map(|(name, count)| (name.as_str(), *count)),
                )
            }),
        )
}

fn remarks(step: &StepReport) -> impl Iterator<Item = String> {
    let reasons: Vec<String> = step
        .left_out
        .iter()
        .map(|(reason, count)| format!("{count} {reason}"))
        .collect();
    let left_out = (!reasons.is_empty()).then(|| format!("left out {}", reasons.join(", ")));
    let skipped = step.skipped.as_ref().map(|why| format!("skipped: {why}"));
    let names = step.spawn_names.iter().flat_map(describe_names);
    skipped
        .into_iter()
        .chain(left_out)
        .chain(step.notes.clone())
        .chain(names)
        .map(|it| format!("{}: {it}", step.step))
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
        let (count, stand_ins) = (
            diagnostics::counted(names.unresolved.len(), "name"),
            names.stand_ins,
        );
        let commonest = commonest.collect::<Vec<_>>().join(", ");
        lines.push(format!("{stand_ins} generic_npc stand in for {count} without a template; commonest: {commonest}"));
    }
    lines
}
