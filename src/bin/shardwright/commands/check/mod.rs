//! `check`: what is wrong with the sources.

mod annotations;
mod explain;
mod fix;
mod records;
mod report;
mod screen;
mod selection;
mod summary;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use shardwright::check::{Baseline, findings};
use shardwright::content::{Code, Engine, Severity, codes};
use shardwright::formats::{ReadOptions, decode};
use shardwright_text::{Batch, read_if_present};

use self::report::{Report, ReportFormat};
use self::selection::Selection;
use crate::arguments::{SourceArgs, read_content};
use crate::diagnostics::{code_named, counted};
use crate::failure::{Failure, Outcome, exit_code, unless_closed};
use crate::output::printable;
use crate::progress;

#[derive(Args)]
pub struct Arguments {
    /// The server whose rules apply: servuo, modernuo, runuo, uox3 or moongate [default: the one
    /// that the sources are recognised as]
    #[arg(long = "for", value_name = "SERVER")]
    engine: Option<Engine>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Do not report this kind of diagnostic
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code_named)]
    allow: Vec<Code>,
    /// Report only this kind of diagnostic, and all of it
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code_named)]
    only: Vec<Code>,
    /// Show every finding in full, notes included
    #[arg(long)]
    all: bool,
    /// Report only the diagnostics that this baseline does not know
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record today's diagnostics as a baseline, instead of reporting them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baseline", "only"])]
    write_baseline: Option<PathBuf>,
    /// Mend each diagnostic that has one right answer, and report what is left. With `--encoding`,
    /// also save the files with garbled texts as UTF-8
    #[arg(long, conflicts_with_all = ["write_baseline", "explain", "sample"])]
    fix: bool,
    /// Print what `--fix` would change as a patch, and change nothing
    #[arg(long, requires = "fix", conflicts_with = "format")]
    dry_run: bool,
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
    // An encoding in shard.toml says how the shard keeps its files, and is no wish to change that.
    let recodes = arguments.fix && arguments.sources.names_encoding();
    let mut settings = arguments.sources.settings()?;
    settings.engine = arguments.engine.or(settings.engine);
    settings
        .allow
        .extend(arguments.allow.iter().map(|code| code.name.to_owned()));
    let baseline = arguments.baseline.as_deref().map(read_baseline);
    let selection = Selection {
        baseline: baseline.transpose()?,
        only: &arguments.only,
        allowed: settings
            .allow
            .iter()
            .filter_map(|name| codes::find(name))
            .collect(),
    };
    let recode_from = fix::encoding_to_leave(&settings, &selection)?.filter(|_| recodes);
    if recode_from.is_some() {
        settings.encoding = None;
    }
    let (content, terrain) = if arguments.fix {
        let mut job = fix::Job::start(&settings, &selection, recode_from)?;
        if arguments.dry_run {
            job.print_patch()?;
        } else {
            job.apply(arguments.format)?;
        }
        job.finish()?
    } else {
        let content = read_content(&settings)?;
        let terrain = settings.open_terrain(&content)?;
        (content, terrain)
    };

    let spinner = progress::spinner("Checking");
    let mut diagnostics = shardwright::check::check(&content, terrain.as_ref());
    drop(spinner);
    if let Some(terrain) = &terrain {
        terrain.check().map_err(shardwright::Error::from)?;
    }
    let hidden = selection.apply(&content, &mut diagnostics);
    if let Some(path) = &arguments.write_baseline {
        write_baseline(&Baseline::new(&content, &diagnostics), path)?;
        let count = counted(diagnostics.len(), "diagnostic");
        anstream::println!("Recorded {count} in {}", printable(&path.to_string_lossy()));
        return Ok(ExitCode::SUCCESS);
    }

    let shows_all = arguments.all || !arguments.only.is_empty();
    let report = Report {
        content: &content,
        findings: findings(&diagnostics),
        hidden,
        shows_all,
        has_terrain: terrain.is_some(),
    };
    if !arguments.dry_run {
        unless_closed(report.write(arguments.format))?;
    }
    let least_that_fails = if arguments.strict {
        Severity::Warning
    } else {
        Severity::Error
    };
    let worst = diagnostics.iter().map(|found| found.severity).max();
    Ok(exit_code(worst >= Some(least_that_fails)))
}

fn write_baseline(baseline: &Baseline, path: &Path) -> Result<(), Failure> {
    let shown = path.display();
    let cannot_write = |cause| Failure::Usage(format!("cannot write {shown}: {cause}"));
    let text = baseline.to_string();
    // A pipe or a device has nothing to lose, and cannot be replaced.
    if path.exists() && !path.is_file() {
        return fs::write(path, text).map_err(cannot_write);
    }
    if path.exists() && read_baseline(path).is_err() {
        return Err(Failure::Usage(format!(
            "{shown} is not a baseline, so it is not overwritten"
        )));
    }
    let mut batch = Batch::default();
    batch.replace(
        path,
        read_if_present(path).map_err(cannot_write)?,
        text.as_bytes(),
    );
    batch
        .commit()
        .map_err(|error| Failure::Usage(error.to_string()))?;
    Ok(())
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
