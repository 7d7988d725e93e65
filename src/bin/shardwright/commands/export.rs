//! `export`: the content in another server's files, verified, with what that server cannot hold.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use serde_json::Value;
use shardwright::content::{Content, Rect};
use shardwright::export::{
    self, ExportError, ExportOptions, ExportReport, HoldReason, Loss, Selection, Server, Subject,
    set_is_off,
};

use crate::arguments::{SourceArgs, subjects};
use crate::diagnostics::counted;
use crate::failure::{Failure, Outcome, exit_code, unless_closed};
use crate::output::{Format, FormatArgs, Record, RecordWriter, printable};
use crate::progress;

#[derive(Args)]
pub struct Arguments {
    /// The server to write for
    #[arg(long, value_name = "TARGET", value_parser = targets(), ignore_case = true)]
    to: &'static Server,
    /// The folder to write into, which stands for that server's root
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// Replace files that no export wrote, or that were edited since, and keep each as NAME.kept
    #[arg(long)]
    force: bool,
    /// Export only these kinds of content
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = subjects(), ignore_case = true)]
    only: Vec<Subject>,
    /// Of what has a place, export only what is on this facet
    #[arg(long, value_name = "NAME")]
    facet: Option<String>,
    /// Of what has a place, export only what is in this rectangle, corners included
    #[arg(long, value_name = "X1,Y1,X2,Y2", allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Of what has a place, export only what is in the regions of this name
    #[arg(long, value_name = "NAME")]
    region: Option<String>,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

fn targets() -> impl TypedValueParser<Value = &'static Server> {
    let names = Server::ALL
        .iter()
        .map(|target| PossibleValue::new(target.name).help(target.about));
    PossibleValuesParser::new(names).try_map(|name| Server::named(&name).ok_or("no such target"))
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments {
        to: target,
        out,
        force,
        only,
        facet,
        area,
        region,
        output,
        sources,
    } = arguments;
    let (settings, content) = sources.read()?;
    let terrain = settings.open_terrain(&content)?;
    let facet = facet
        .map(|name| content.facets().require(&name).map(|facet| facet.id))
        .transpose();
    let facet = facet.map_err(Failure::Usage)?;
    let region = region.map(|name| content.zone(&name, facet)).transpose();
    let selection = Selection {
        facet,
        area,
        region: region.map_err(Failure::Usage)?,
        only,
    };
    let options = ExportOptions {
        target,
        out,
        selection,
        force,
    };

    let spinner = progress::spinner("Exporting");
    let report = export::export_on(&content, terrain.as_ref(), &options).map_err(failure)?;
    drop(spinner);
    match output.format {
        Format::Table => unless_closed(write_prose(&report, &options))?,
        format => unless_closed(write_records(&report, &content, format))?,
    }
    // The process ends here, so the content is not freed piece by piece.
    Ok(exit_code(
        std::mem::ManuallyDrop::new(content).has_unreadable_file(),
    ))
}

fn failure(error: ExportError) -> Failure {
    if error.is_usage() {
        Failure::Usage(error.to_string())
    } else {
        Failure::Failed(error.to_string())
    }
}

fn write_prose(report: &ExportReport, options: &ExportOptions) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let files = counted(report.files.len(), "file");
    let folder = options.out.display().to_string();
    writeln!(
        out,
        "Wrote {files} for {} to {}.",
        options.target.name,
        printable(&folder)
    )?;
    for line in report.summary() {
        writeln!(out, "{}", printable(&line))?;
    }
    if !(report.removed.is_empty() && report.held.is_empty() && report.kept.is_empty()) {
        writeln!(out)?;
    }
    write_folder_changes(&mut out, report)
}

/// Names every file that was removed, held or kept. Those of other exports are only counted.
fn write_folder_changes(out: &mut impl Write, report: &ExportReport) -> io::Result<()> {
    if !report.removed.is_empty() {
        let files = counted(report.removed.len(), "file");
        writeln!(out, "Removed {files} of the export before:")?;
        for path in &report.removed {
            writeln!(out, "  {}", printable(path))?;
        }
    }
    let mut held: BTreeMap<HoldReason, Vec<&str>> = BTreeMap::new();
    for file in &report.held {
        held.entry(file.reason).or_default().push(&file.path);
    }
    for (reason, paths) in held {
        let files = counted(paths.len(), "file");
        if reason == HoldReason::OutOfScope {
            writeln!(out, "Left {files} alone, {reason}.")?;
            continue;
        }
        writeln!(out, "Held {files}, {reason}:")?;
        for path in paths {
            writeln!(out, "  {}", printable(path))?;
        }
    }
    for file in &report.kept {
        let line = format!(
            "Kept your {} as {}.",
            file.path.display(),
            file.kept_as.display()
        );
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
}

fn record(kind: &str, subject: &str, count: usize) -> Record {
    Record::new()
        .with("kind", kind)
        .with("subject", subject)
        .with("count", count)
}

fn loss_record(kind: &str, loss: &Loss, content: &Content) -> Record {
    record(kind, loss.subject, loss.places.len())
        .with("what", loss.what.as_str())
        .with_span(content, loss.places[0])
        .with("places", Value::from_iter(loss.lines(content)))
}

fn file_record(kind: &str, path: &str, what: &str) -> Record {
    record(kind, "files", 1)
        .with("what", what)
        .with("places", Value::from(vec![path]))
}

fn write_records(report: &ExportReport, content: &Content, format: Format) -> io::Result<()> {
    let mut records = Vec::new();
    for (subject, count) in &report.verified {
        records.push(record("verified", subject, *count));
    }
    for (subject, count) in &report.compared {
        records.push(record("compared", subject, *count));
    }
    for caution in &report.cautions {
        records.push(loss_record("caution", caution, content));
    }
    for loss in &report.losses {
        let fields = Value::from(loss.fields.clone());
        records.push(loss_record("loss", loss, content).with("fields", fields));
    }
    for loss in &report.unread {
        records.push(loss_record("unread", loss, content));
    }
    for set in &report.sets_off {
        records.push(
            record("unread", "sets", 1)
                .with("what", set_is_off(set))
                .with("places", Value::Array(Vec::new())),
        );
    }
    for path in &report.removed {
        records.push(file_record("removed", path, "no longer exported"));
    }
    for file in &report.held {
        records.push(file_record("held", &file.path, &file.reason.to_string()));
    }
    for file in &report.kept {
        let what = format!("kept as {}", file.kept_as.display());
        records.push(file_record("kept", &file.path.to_string_lossy(), &what));
    }
    let columns = &["kind", "subject", "count", "what", "places"];
    RecordWriter::write_all(format, columns, records)
}
