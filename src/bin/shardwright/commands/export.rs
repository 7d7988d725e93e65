//! `export`: the content in another server's files, verified, with what that server cannot hold.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use serde_json::Value;
use shardwright::content::{Content, Rect};
use shardwright::export::{
    self, ExportContext, ExportError, ExportOptions, ExportReport, HoldReason, Loss, Selection,
    Server, Subject, set_is_off,
};
use shardwright::{Additions, Settings, Shard};
use shardwright_text::resolve_path;

use crate::arguments::{SourceArgs, subjects};
use crate::diagnostics::{counted, print_brief};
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
    /// The root of the C# server that will load it, which is only read: its classes are used, and
    /// those that it lacks are written
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    server: Option<PathBuf>,
    /// Take the server's own creature wherever it has one of the name
    #[arg(long, requires = "server")]
    prefer_stock: bool,
    /// Also export what was added and locked at this world's console. Its sources are the default
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    world: Option<PathBuf>,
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
        server,
        prefer_stock,
        world,
        force,
        only,
        facet,
        area,
        region,
        output,
        sources,
    } = arguments;
    if server.is_some() && target.classes.is_none() {
        let name = target.name;
        let message =
            format!("`--server` is for the C# servers, and {name} has no classes to read");
        return Err(Failure::Usage(message));
    }
    let (settings, content, additions) = match world {
        Some(world) => read_with_world(sources, world)?,
        None => {
            let (settings, content) = sources.read()?;
            (settings, content, Additions::default())
        }
    };
    let server_scripts = server
        .map(|root| read_server(&root, target, &out))
        .transpose()?;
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

    let context = ExportContext {
        terrain: terrain.as_ref(),
        server_scripts: server_scripts.as_ref(),
        prefers_stock: prefer_stock,
        locks: &additions.locks,
        keys: &additions.keys,
    };

    let spinner = progress::spinner("Exporting");
    let report = export::export_on(&content, context, &options).map_err(failure)?;
    drop(spinner);
    match output.format {
        Format::Table => unless_closed(write_prose(&report, &options))?,
        format => unless_closed(write_records(&report, &content, format))?,
    }
    // The process ends here, so the content is not freed piece by piece.
    std::mem::forget(server_scripts);
    Ok(exit_code(
        std::mem::ManuallyDrop::new(content).has_unreadable_file(),
    ))
}

/// The sources of a world, with what was added to it as one more.
fn read_with_world(
    sources: SourceArgs,
    world: PathBuf,
) -> Result<(Settings, Content, Additions), Failure> {
    if !world.is_file() {
        let message = format!("there is no world at {}", world.display());
        return Err(Failure::Usage(message));
    }
    let spinner = progress::spinner("Reading");
    let shard = Shard::open(Settings {
        world: Some(world),
        ..sources.settings()?
    })?;
    let additions = Additions::of(&shard);
    let settings = shard.settings().clone();
    let content = additions.read_with(&settings)?;
    drop(spinner);
    print_brief(&content, &content.diagnostics, &settings);
    Ok((settings, content, additions))
}

/// The scripts of the server that will load the export.
fn read_server(root: &Path, target: &Server, out: &Path) -> Result<Content, Failure> {
    let _spinner = progress::spinner("Reading the server");
    let scripts = Settings::for_sources([root]).read_content()?;
    let root_name = root.display();
    if scripts.classes().is_empty() {
        return Err(Failure::Usage(format!(
            "`{root_name}` has no C# scripts; `--server` is the root of the server's source"
        )));
    }
    let recognised = scripts.settings().judges.sure().next();
    if let Some(engine) = recognised.filter(|own| !own.name().eq_ignore_ascii_case(target.name)) {
        let name = engine.name().to_lowercase();
        return Err(Failure::Usage(format!(
            "`{root_name}` is a {engine} server, so export with `--to {name}`"
        )));
    }
    if resolve_path(out) == resolve_path(root) {
        return Err(Failure::Usage(format!(
            "the server in `{root_name}` is only read; give `--out` a folder of its own"
        )));
    }
    Ok(scripts)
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
    for class in &report.to_port {
        let place = Value::from(vec![content.locate(class.span)]);
        records.push(
            record("port", "classes", class.methods.len())
                .with("what", class.to_string())
                .with_span(content, class.span)
                .with("places", place),
        );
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
