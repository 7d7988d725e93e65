//! The two contents that are compared.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use shardwright::content::{Content, Damage, Diagnostic};
use shardwright::{Settings, revisions};

use crate::arguments::with_shard_file;
use crate::diagnostics::{counted, print_brief};
use crate::failure::Failure;
use crate::output::printable;
use crate::progress;

pub struct Sides {
    pub old: Content,
    pub new: Arc<Content>,
    /// Those of the new side.
    pub settings: Settings,
    warnings: Vec<String>,
}

impl Sides {
    pub fn read(flags: Settings, revision: Option<&str>) -> Result<Sides, Failure> {
        let _spinner = progress::spinner("Reading");
        let Some(revision) = revision else {
            return Sides::of_two_trees(flags);
        };
        let mut settings = with_shard_file(flags)?;
        if settings.sources.is_empty() {
            settings.sources.push(".".into());
        }
        let read = revisions::read(&settings, revision)?;
        Ok(Sides {
            old: read.old,
            new: Arc::new(read.new),
            settings,
            warnings: read.warnings,
        })
    }

    fn of_two_trees(flags: Settings) -> Result<Sides, Failure> {
        let (old, settings) = match (flags.sample, &flags.sources[..]) {
            (false, [old, new]) => (settings_of(old, &flags)?, settings_of(new, &flags)?),
            (true, [new]) => {
                let sample = Settings {
                    sources: Vec::new(),
                    ..flags.clone()
                };
                (sample, settings_of(new, &flags)?)
            }
            _ => {
                let usage =
                    "name two trees, as in `diff OLD NEW`, or a revision, as in `diff --git HEAD`";
                return Err(Failure::Usage(usage.to_owned()));
            }
        };
        let (old, new) = rayon::join(|| old.read_content(), || settings.read_content());
        Ok(Sides {
            old: old?,
            new: Arc::new(new?),
            settings,
            warnings: Vec::new(),
        })
    }

    /// Looks a name up in the new content, and then in the old.
    pub fn find<T>(&self, look: impl Fn(&Content) -> Result<T, String>) -> Result<T, Failure> {
        let in_old = |message| look(&self.old).map_err(|_| Failure::Usage(message));
        look(&self.new).or_else(in_old)
    }

    /// Says on standard error what makes the comparison doubtful, and gives the gist for the report.
    /// A fault that both sides have hides the same from both, and is left to `check`.
    pub fn report_faults(&self) -> Vec<String> {
        let idle_names = self.settings.idle_names(&self.new);
        for warning in self.warnings.iter().chain(&idle_names) {
            anstream::eprintln!("warning: {}", printable(warning));
        }
        let mut cautions = Vec::new();
        let faults = [
            (&*self.new, &self.old, "new", "removed"),
            (&self.old, &*self.new, "old", "added"),
        ];
        for (content, other, side, look) in faults {
            let faults = faults_only_in(content, other);
            if faults.is_empty() {
                continue;
            }
            print_brief(content, faults.iter().copied(), &self.settings);
            let count = counted(faults.len(), "fault");
            cautions.push(format!(
                "Only the {side} files have {count} that kept something from being read, so that it may look {look}."
            ));
        }
        let both_broken = self
            .new
            .diagnostics
            .iter()
            .filter(|fault| fault.code.damage == Damage::Whole);
        if cautions.is_empty() && self.new.has_unreadable_file() {
            print_brief(&self.new, both_broken, &self.settings);
            cautions
                .push("A file cannot be read on either side, so it is not compared.".to_owned());
        }
        if let (Some(old), Some(new)) = (self.old.settings().era, self.new.settings().era)
            && old != new
        {
            let [old, new] = [old, new].map(|era| era.name());
            cautions.push(format!(
                "The era was {old} and is {new}; `--era` reads both in one."
            ));
        }
        cautions
    }
}

/// A tree that has a `shard.toml` is read as that says.
fn settings_of(tree: &Path, flags: &Settings) -> Result<Settings, Failure> {
    let file = tree.join("shard.toml");
    let flags = Settings {
        sources: Vec::new(),
        sample: false,
        ..flags.clone()
    };
    if !file.is_file() {
        return with_shard_file(Settings {
            sources: vec![tree.to_owned()],
            ..flags
        });
    }
    let mut settings = flags.or(Settings::from_file(&file)?);
    if settings.all_sources().is_empty() {
        settings.sources.push(tree.to_owned());
    }
    Ok(settings)
}

/// The diagnostics that hide content, beyond those that the other side has too.
fn faults_only_in<'c>(content: &'c Content, other: &Content) -> Vec<&'c Diagnostic> {
    let mut counts: HashMap<(&str, &str), usize> = HashMap::new();
    for fault in &other.diagnostics {
        *counts.entry((fault.code.name, &fault.message)).or_default() += 1;
    }
    let mut faults = Vec::new();
    for fault in &content.diagnostics {
        if fault.code.damage == Damage::None {
            continue;
        }
        match counts.get_mut(&(fault.code.name, &*fault.message)) {
            Some(count @ 1..) => *count -= 1,
            _ => faults.push(fault),
        }
    }
    faults
}
