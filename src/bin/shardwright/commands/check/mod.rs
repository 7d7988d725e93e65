//! `check`: what is wrong with the sources.

mod explain;
mod report;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use shardwright::content::{Code, Severity};
use shardwright::formats::{ReadOptions, decode};
use shardwright_check::Baseline;

use self::report::{Report, ReportFormat};
use crate::arguments::{SourceArgs, read_content};
use crate::diagnostics::{Excerpt, code_named, counted, is_allowed};
use crate::failure::{Failure, Outcome, exit_code, unless_closed};
use crate::output::printable;
use crate::progress;

#[derive(Args)]
pub struct Arguments {
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Do not report this kind of fault
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code_named)]
    allow: Vec<Code>,
    /// Report only this kind of fault, and all of it
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code_named)]
    only: Vec<Code>,
    /// Show every fault in full, however many of a kind there are
    #[arg(long)]
    all: bool,
    /// Report only the faults that this baseline does not know
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record today's faults as a baseline, instead of reporting them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baseline", "only"])]
    write_baseline: Option<PathBuf>,
    /// Describe a code, or list them all, instead of checking
    #[arg(long, value_name = "CODE", value_parser = code_named)]
    explain: Option<Option<Code>>,
    /// The form of the results
    #[arg(long, value_enum, default_value_t = ReportFormat::Table)]
    format: ReportFormat,
    #[command(flatten)]
    sources: SourceArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    if let Some(code) = arguments.explain {
        explain::write(code, arguments.format.for_records())?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut settings = arguments.sources.settings()?;
    settings
        .allow
        .extend(arguments.allow.iter().map(|code| code.name.to_owned()));
    let baseline = arguments
        .baseline
        .as_deref()
        .map(read_baseline)
        .transpose()?;
    let content = read_content(&settings)?;
    let terrain = settings.open_terrain(content.facets())?;
    let spinner = progress::spinner("Checking");
    let mut faults = shardwright_check::check(&content, terrain.as_ref());
    drop(spinner);
    if let Some(terrain) = &terrain {
        terrain.check().map_err(shardwright::Error::from)?;
    }

    let mut text_at = |span| {
        let excerpt = Excerpt::at(&content, span);
        excerpt.map_or(String::new(), |excerpt| excerpt.text.to_owned())
    };
    let found = faults.len();
    let mended = baseline.map_or(0, |baseline| {
        baseline.remove_known(&content, &mut faults, &mut text_at)
    });
    let known = found - faults.len();
    faults.retain(|fault| match arguments.only.as_slice() {
        [] => !is_allowed(fault, &settings),
        only => only.contains(&fault.code),
    });
    if let Some(path) = &arguments.write_baseline {
        if path.exists() && read_baseline(path).is_err() {
            return Err(Failure::Usage(format!(
                "{} is not a baseline, so it is not overwritten",
                path.display()
            )));
        }
        fs::write(path, Baseline::new(&content, &faults, text_at).to_string())
            .map_err(|cause| Failure::Usage(format!("cannot write {}: {cause}", path.display())))?;
        anstream::println!(
            "Recorded {} in {}",
            counted(faults.len(), "fault"),
            printable(&path.to_string_lossy())
        );
        return Ok(ExitCode::SUCCESS);
    }

    let shows_all = arguments.all || !arguments.only.is_empty();
    let report = Report {
        content: &content,
        faults: &faults,
        known,
        mended,
        shows_all,
        has_terrain: terrain.is_some(),
    };
    unless_closed(report.write(arguments.format))?;
    Ok(exit_code(faults.iter().any(|fault| {
        arguments.strict || fault.severity == Severity::Error
    })))
}

fn read_baseline(path: &Path) -> Result<Baseline, Failure> {
    let failure = |cause: &dyn std::error::Error| {
        Failure::Usage(format!(
            "cannot read the baseline {}: {cause}; `--write-baseline` makes one",
            path.display()
        ))
    };
    let bytes = fs::read(path).map_err(|cause| failure(&cause))?;
    decode(&bytes, ReadOptions::default().encoding)
        .parse::<Baseline>()
        .map_err(|cause| failure(&cause))
}
