//! What an export may do to the files of earlier ones.
//!
//! A file stays as it is unless this export speaks for all that the file holds. It does not if it
//! is for another target or a smaller part, or if a diagnostic that is new since the file was
//! written may hide some of its content.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use shardwright_content::{Content, FileId, Rect};
use xxhash_rust::xxh3::xxh3_64;

use super::folder::{Earlier, Folder, Provenance, Scope};
use super::{ExportContext, ExportOptions, HoldReason, REPORT_FILE, Selection, fit, layout};

/// An export, as the manifest describes it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Run {
    target: String,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    only: BTreeSet<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    area: Option<Rect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<String>,
    /// The hash of each [`Doubt`] that the sources had.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    doubts: BTreeSet<u64>,
}

impl Run {
    /// Whether this selects all that the other did.
    fn covers(&self, other: &Run) -> bool {
        let has_subjects =
            self.only.is_empty() || (!other.only.is_empty() && self.only.is_superset(&other.only));
        has_subjects
            && (self.facet.is_none() || self.facet == other.facet)
            && (self.area.is_none() || self.area == other.area)
            && (self.region.is_none() || self.region == other.region)
    }

    fn to_line(&self) -> Arc<str> {
        serde_json::to_string(self).unwrap_or_default().into()
    }
}

/// A diagnostic that may hide content. Many shards live with some, and one that was there when a
/// file was written hides nothing that the file has.
struct Doubt {
    /// The same from run to run, even if lines move.
    hash: u64,
    /// The hash of its source file, if it has one.
    input: Option<u64>,
}

fn input_hash(content: &Content, file: FileId) -> Option<u64> {
    Some(xxh3_64(content.file(file)?.relative.as_bytes()))
}

fn doubts(content: &Content) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
    for diagnostic in content
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.casts_doubt())
    {
        let input = input_hash(content, diagnostic.span.file);
        let text = format!(
            "{:x} {} {}",
            input.unwrap_or(0),
            diagnostic.code.name,
            diagnostic.message
        );
        let count = repeats.entry(text.clone()).or_default();
        *count += 1;
        let hash = xxh3_64(format!("{text} {count}").as_bytes());
        doubts.push(Doubt { hash, input });
    }
    // A source that gives nothing may be a disk that is not mounted.
    let giving: FxHashSet<usize> = content.files().iter().map(|file| file.source).collect();
    for source in (0..content.settings().sources.len()).filter(|source| !giving.contains(source)) {
        let hash = xxh3_64(format!("empty source {source}").as_bytes());
        doubts.push(Doubt { hash, input: None });
    }
    doubts
}

/// A run of the manifest, seen from this one.
struct EarlierRun {
    run: Run,
    /// The source files that have come into doubt since.
    doubted_inputs: FxHashSet<u64>,
    /// Whether one of them is not known to hold only places. Any file may depend on a template or a
    /// region.
    doubts_everything: bool,
}

pub(super) struct ExportScope<'a> {
    content: &'a Content,
    context: ExportContext<'a>,
    options: &'a ExportOptions,
    files: &'a BTreeMap<String, Vec<u8>>,
    /// For each file that is made only from source files of places, their hashes.
    inputs: BTreeMap<&'a str, Vec<u64>>,
    run: Run,
    line: Arc<str>,
    /// The line of the same export without its selection.
    whole_line: Arc<str>,
    /// The files of that export, which are only made if a narrowed one meets a wider one's files.
    whole_files: OnceCell<BTreeMap<String, Vec<u8>>>,
    earlier_runs: FxHashMap<Arc<str>, EarlierRun>,
}

impl<'a> ExportScope<'a> {
    /// `made_from` has the source files of each of the export's files.
    pub fn new(
        content: &'a Content,
        context: ExportContext<'a>,
        options: &'a ExportOptions,
        files: &'a BTreeMap<String, Vec<u8>>,
        made_from: &'a BTreeMap<String, BTreeSet<FileId>>,
        folder: &Folder,
    ) -> ExportScope<'a> {
        let doubts = doubts(content);
        let whole = Run {
            target: options.target.name.to_owned(),
            doubts: doubts.iter().map(|doubt| doubt.hash).collect(),
            ..Run::default()
        };
        let Selection {
            facet,
            area,
            region,
            only,
        } = &options.selection;
        let run = Run {
            only: only
                .iter()
                .map(|subject| subject.name().to_owned())
                .collect(),
            facet: facet.map(|facet| facet.0.to_string()),
            area: *area,
            region: region.as_ref().map(|zone| zone.key().into()),
            ..whole.clone()
        };
        ExportScope {
            content,
            context,
            options,
            files,
            inputs: inputs(content, made_from),
            line: run.to_line(),
            run,
            whole_line: whole.to_line(),
            whole_files: OnceCell::new(),
            earlier_runs: earlier_runs(folder, &doubts),
        }
    }

    fn earlier_run(&self, earlier: &Earlier) -> &EarlierRun {
        &self.earlier_runs[&earlier.provenance.run]
    }

    fn is_in_doubt(&self, earlier: &Earlier) -> bool {
        let since = self.earlier_run(earlier);
        let inputs = &earlier.provenance.inputs;
        since.doubts_everything
            || (inputs.is_empty() && !since.doubted_inputs.is_empty())
            || inputs
                .iter()
                .any(|input| since.doubted_inputs.contains(input))
    }

    /// Whether the selection takes nothing from this file.
    fn is_whole(&self, path: &str) -> bool {
        let whole_files = self.whole_files.get_or_init(|| {
            let whole = Selection::default();
            let everything = whole.apply(self.content);
            let server = self.options.target;
            let mut fitted = fit::fit(&everything, server, self.content, self.context);
            fit::doorways::add(&mut fitted, &everything, &whole, server, self.context);
            layout::lay_out(&mut fitted, server, self.content).files
        });
        whole_files.get(path) == self.files.get(path)
    }
}

impl Scope for ExportScope<'_> {
    fn provenance(&self, path: &str) -> Provenance {
        Provenance {
            run: self.line.clone(),
            inputs: self.inputs.get(path).cloned().unwrap_or_default(),
        }
    }

    fn replace(&self, path: &str, earlier: &Earlier) -> Result<Provenance, HoldReason> {
        // It is always that of the last export.
        if path == REPORT_FILE {
            return Ok(self.provenance(path));
        }
        if self.is_in_doubt(earlier) && !has_every_line(&self.files[path], earlier.bytes) {
            return Err(HoldReason::Doubt);
        }
        let mut provenance = self.provenance(path);
        if !self.run.covers(&self.earlier_run(earlier).run) {
            if !self.is_whole(path) {
                return Err(HoldReason::Part);
            }
            provenance.run = self.whole_line.clone();
        }
        Ok(provenance)
    }

    fn remove(&self, path: &str, earlier: &Earlier) -> Result<(), HoldReason> {
        let run = &self.earlier_run(earlier).run;
        let is_same_target = if earlier.provenance.run.is_empty() {
            (self.options.target.is_in_first_layout)(path)
        } else {
            run.target == self.run.target
        };
        if !is_same_target || !self.run.covers(run) {
            Err(HoldReason::OutOfScope)
        } else if self.is_in_doubt(earlier) {
            Err(HoldReason::Doubt)
        } else {
            Ok(())
        }
    }
}

fn inputs<'a>(
    content: &Content,
    made_from: &'a BTreeMap<String, BTreeSet<FileId>>,
) -> BTreeMap<&'a str, Vec<u64>> {
    let depended_on: FxHashSet<FileId> = (content.definitions())
        .map(|definition| definition.span().file)
        .chain(content.regions.iter().map(|region| region.span.file))
        .chain(content.door_searches.iter().map(|search| search.span.file))
        .chain(content.assets.iter().map(|asset| asset.file))
        .collect();
    let mut inputs = BTreeMap::new();
    for (path, sources) in made_from {
        let hashes: Option<Vec<u64>> = sources
            .iter()
            .map(|file| input_hash(content, *file).filter(|_| !depended_on.contains(file)))
            .collect();
        if let Some(hashes) = hashes {
            inputs.insert(path.as_str(), hashes);
        }
    }
    inputs
}

fn earlier_runs(folder: &Folder, doubts: &[Doubt]) -> FxHashMap<Arc<str>, EarlierRun> {
    let files_of_places: FxHashSet<u64> = folder
        .provenances()
        .flat_map(|provenance| provenance.inputs.iter().copied())
        .collect();
    let mut runs = FxHashMap::default();
    for Provenance { run: line, .. } in folder.provenances() {
        if runs.contains_key(line) {
            continue;
        }
        // A run that is not described counts as a whole export of sound sources, which holds the
        // most.
        let mut earlier = EarlierRun {
            run: serde_json::from_str(line).unwrap_or_default(),
            doubted_inputs: FxHashSet::default(),
            doubts_everything: false,
        };
        for doubt in doubts {
            if earlier.run.doubts.contains(&doubt.hash) {
                continue;
            }
            match doubt.input.filter(|input| files_of_places.contains(input)) {
                Some(input) => _ = earlier.doubted_inputs.insert(input),
                None => earlier.doubts_everything = true,
            }
        }
        runs.insert(line.clone(), earlier);
    }
    runs
}

/// Whether the new text only adds to the old.
fn has_every_line(new: &[u8], old: &[u8]) -> bool {
    // In JSON, the line before an added entry gains a comma.
    fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        text.split(|&byte| byte == b'\n')
            .map(<[u8]>::trim_ascii_end)
            .map(|line| line.strip_suffix(b",").unwrap_or(line))
    }
    let mut new_lines = lines(new);
    lines(old).all(|old_line| new_lines.any(|new_line| new_line == old_line))
}
