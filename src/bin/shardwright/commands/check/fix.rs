//! `check --fix`: making the sure fixes, or printing them as a patch.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use shardwright::content::{Content, codes};
use shardwright::formats::{Encoding, ReadOptions};
use shardwright::terrain::Terrain;
use shardwright::workspace::{FixOptions, FixPlan, Workspace};
use shardwright::{Error, Settings};
use shardwright_text::resolve_path;

use super::report::ReportFormat;
use super::selection::Selection;
use crate::arguments::warn_of_idle_names;
use crate::diagnostics::counted;
use crate::failure::{Failure, unless_closed};
use crate::output::{printable, printable_lines};
use crate::progress;

pub struct Job<'a> {
    workspace: Workspace,
    terrain: Option<Terrain>,
    selection: &'a Selection<'a>,
    recode_from: Option<&'static Encoding>,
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

impl<'a> Job<'a> {
    /// Reads the sources.
    pub fn start(
        settings: &Settings,
        selection: &'a Selection<'a>,
        recode_from: Option<&'static Encoding>,
    ) -> Result<Job<'a>, Error> {
        let spinner = progress::spinner("Reading");
        let mut workspace = settings.read_workspace()?;
        drop(spinner);
        let content = workspace.content()?;
        warn_of_idle_names(settings, &content);
        Ok(Job {
            terrain: settings.open_terrain(&content)?,
            workspace,
            selection,
            recode_from,
        })
    }

    /// The content as it is now, with the terrain, to be checked.
    pub fn finish(self) -> Result<(Content, Option<Terrain>), Error> {
        Ok((self.workspace.into_content()?, self.terrain))
    }

    fn plan(&mut self) -> Result<FixPlan, Error> {
        let _spinner = progress::spinner("Fixing");
        let selection = self.selection;
        let plan = self.workspace.plan_fixes(FixOptions {
            terrain: self.terrain.as_ref(),
            recode_from: self.recode_from,
            selection: Some(&|content, diagnostics| _ = selection.apply(content, diagnostics)),
        })?;
        // No height is mended by client files that could not be read.
        if let Some(terrain) = &self.terrain {
            terrain.check()?;
        }
        Ok(plan)
    }

    /// Saves the fixes, and says what they were.
    pub fn apply(&mut self, format: ReportFormat) -> Result<(), Failure> {
        let plan = self.plan()?;
        let kept = self.workspace.save_fixes(&plan);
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
        Ok(())
    }

    /// Only the patch goes to standard output.
    pub fn print_patch(&mut self) -> Result<(), Failure> {
        let plan = self.plan()?;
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
