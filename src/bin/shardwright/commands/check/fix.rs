//! `check --fix`: making the sure fixes, or printing them as a patch.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use shardwright::content::codes;
use shardwright::formats::{Encoding, ReadOptions};
use shardwright::terrain::Terrain;
use shardwright::workspace::{FixOptions, FixPlan, Workspace};
use shardwright::{Error, Settings};
use shardwright_text::resolve_path;

use super::report::ReportFormat;
use super::selection::Selection;
use crate::diagnostics::counted;
use crate::failure::{Failure, unless_closed};
use crate::output::{printable, printable_lines};
use crate::progress;

pub struct Job<'a> {
    pub settings: &'a Settings,
    pub terrain: Option<&'a Terrain>,
    pub selection: &'a Selection<'a>,
    pub recode_from: Option<&'static Encoding>,
}

/// The encoding of the settings, if files can be taken from that to UTF-8 and the run is about that.
pub fn encoding_to_leave(
    settings: &Settings,
    selection: &Selection,
) -> Result<Option<&'static Encoding>, Failure> {
    let named = settings.read_options()?.encoding;
    let is_legacy = named != ReadOptions::default().encoding && named.is_ascii_compatible();
    Ok((is_legacy && selection.includes(codes::BAD_ENCODING)).then_some(named))
}

impl Job<'_> {
    fn plan(&self) -> Result<(Workspace, FixPlan), Error> {
        let _spinner = progress::spinner("Fixing");
        let mut workspace = self.settings.workspace()?;
        let plan = workspace.plan_fixes(FixOptions {
            terrain: self.terrain,
            recode_from: self.recode_from,
            selection: Some(&|content, diagnostics| _ = self.selection.apply(content, diagnostics)),
        })?;
        // No height is mended by client files that could not be read.
        if let Some(terrain) = self.terrain {
            terrain.check()?;
        }
        Ok((workspace, plan))
    }

    /// Saves the fixes, and says whether any file has changed.
    pub fn apply(&self, format: ReportFormat) -> Result<bool, Failure> {
        let (mut workspace, plan) = self.plan()?;
        let kept = workspace.save_fixes(&plan);
        let kept = kept.map_err(|error| Failure::Failed(error.to_string()))?;
        let mut lines = account(&plan, "Made");
        if !plan.files.is_empty() {
            lines.push(where_originals_are(&kept));
        }
        let text = printable_lines(&lines.join("\n")).into_owned();
        match format {
            ReportFormat::Table | ReportFormat::Github => {
                unless_closed(writeln!(anstream::stdout(), "{text}\n"))?;
            }
            ReportFormat::Json | ReportFormat::Tsv => anstream::eprintln!("{text}"),
        }
        Ok(!plan.files.is_empty())
    }

    /// Only the patch goes to standard output.
    pub fn print_patch(&self) -> Result<(), Failure> {
        let (_, plan) = self.plan()?;
        let here = resolve_path(Path::new("."));
        let patch = plan.patch(&here);
        let mut out = io::stdout().lock();
        let written = if out.is_terminal() {
            let text = String::from_utf8_lossy(&patch.bytes);
            text.lines()
                .try_for_each(|line| writeln!(out, "{}", printable(&line.replace('\t', "    "))))
        } else {
            out.write_all(&patch.bytes)
        };
        unless_closed(written.and_then(|()| out.flush()))?;

        let mut lines = account(&plan, "Would make");
        if patch.folder != here {
            lines.push(format!("Apply the patch in {}.", patch.folder.display()));
        }
        anstream::eprintln!("{}", printable_lines(&lines.join("\n")));
        Ok(())
    }
}

/// How many fixes there are of each code, and which are withheld.
fn account(plan: &FixPlan, verb: &str) -> Vec<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for fix in &plan.applied {
        *counts.entry(fix.code.name).or_default() += 1;
    }
    let counts = counts.iter().map(|(code, count)| format!("{count} {code}"));
    let fixes = match plan.applied.len() {
        1 => "1 fix".to_owned(),
        count => format!("{count} fixes"),
    };
    let mut lines = vec![if plan.files.is_empty() {
        "Nothing to fix.".to_owned()
    } else {
        let files = counted(plan.files.len(), "file");
        format!(
            "{verb} {fixes} in {files}: {}.",
            counts.collect::<Vec<_>>().join(", ")
        )
    }];
    for fix in &plan.withheld {
        lines.push(format!(
            "{}: left {} alone, as the file would not have read as it should after \"{}\".",
            fix.file, fix.code.name, fix.title
        ));
    }
    lines
}

fn where_originals_are(folders: &[PathBuf]) -> String {
    if folders.is_empty() {
        return "git has the originals; `git diff` shows the changes.".to_owned();
    }
    let here = resolve_path(Path::new("."));
    let shown = folders.iter().map(|folder| {
        let from_here = folder.strip_prefix(&here).unwrap_or(folder);
        from_here.display().to_string()
    });
    format!(
        "The originals that git does not have are in {}, with `.orig` after their names.",
        shown.collect::<Vec<_>>().join(" and ")
    )
}
