//! Reads an export back, before any of it is on the disk, and compares it twice.
//!
//! The first comparison catches a wrong printer: the files must give exactly the fitted records.
//! The second catches a wrong pass: each fitted record must mean what its source does, in every
//! field that no loss of that record names.
//!
//! The files are then checked, by their server's rules.

mod dfn;
mod errors;
mod exact;
mod outcomes;
mod placed;
mod scripts;
mod spawners;
mod templates;
#[cfg(test)]
mod tests;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use shardwright_content::{Content, Damage, FileId, Records, Span};
use shardwright_formats::{ReadOptions, Source};
use shardwright_servers::Server;

pub(crate) use self::errors::ERRORS;
use self::errors::Side;
use self::exact::Digests;
use crate::ExportError;
use crate::aspect::{Aspect, RecordId};
use crate::fit::Fitted;
use crate::layout::Files;
use crate::losses::Tally;

/// How many records there are of each kind that has any.
type Counts = Vec<(&'static str, usize)>;

/// What reading an export back showed.
pub(crate) struct Verified {
    /// The records that it has.
    pub counts: Counts,
    /// The records of the sources that were compared with what they became.
    pub compared: Counts,
    /// For each of its files, the source files of the records in it.
    pub made_from: BTreeMap<String, BTreeSet<FileId>>,
    /// The errors that its server will meet, and that the sources did not have.
    pub errors: Tally,
}

pub(crate) fn verify(
    files: &Files,
    selected: &Records,
    fitted: &Fitted,
    server: &Server,
    content: &Content,
) -> Result<Verified, ExportError> {
    let data = files.iter().filter(|(path, _)| !scripts::is_script(path));
    let source = Source::embedded("export", data.map(|(path, bytes)| (path.as_str(), bytes)));
    let options = ReadOptions {
        era: content.settings().era,
        engine: server.name.parse().ok(),
        ..ReadOptions::default()
    };
    let (read, (scripts, wanted)) = rayon::join(
        || shardwright_formats::read(&[source], &options),
        || (scripts::read(files), Digests::of(&fitted.as_read(server))),
    );
    let scripts = scripts?;
    let read = read.map_err(|error| ExportError::Unverified(error.to_string()))?;

    let comparison = Comparison {
        content,
        selected,
        fitted,
        read: &read,
        scripts: scripts.as_ref(),
        server,
    };
    let ((found, compared), errors) = rayon::join(
        || rayon::join(|| Digests::of(&read), || comparison.run()),
        || errors::errors_of(&read),
    );
    let mut counts = found.counts();
    // Blocks are not made by way of records, so only the second comparison looks at them.
    let found = found.without_definitions_if(!fitted.dfn.blocks.is_empty());
    if let Some(message) = wanted.first_difference(&found, content, &read) {
        return Err(ExportError::Unverified(message + &likely_cause(&read)));
    }
    if scripts.is_some() {
        counts.insert(0, ("classes", fitted.scripts.classes.len()));
    }
    let source = Side {
        content,
        records: &wanted,
    };
    let export = Side {
        content: &read,
        records: &found,
    };
    let verified = Verified {
        compared: compared.map_err(|change| ExportError::Unverified(change.describe(content)))?,
        counts,
        made_from: wanted.trace(&found, &read),
        errors: errors::new_errors(&errors, source, export),
    };
    crate::drop_in_background((read, scripts));
    Ok(verified)
}

/// The first diagnostic that cost the export a record, in brackets.
fn likely_cause(read: &Content) -> String {
    let mut diagnostics = read.diagnostics.iter();
    match diagnostics.find(|diagnostic| diagnostic.code.damage != Damage::None) {
        Some(diagnostic) => format!(
            " ({}: {})",
            locate_in_export(diagnostic.span, read),
            diagnostic.message
        ),
        None => String::new(),
    }
}

fn locate_in_export(span: Span, read: &Content) -> String {
    let path = read.file(span.file).map_or("", |file| &file.relative);
    format!("{path}:{}", read.line_of(span))
}

/// The second comparison. The first shows that the fitted records are what the files give, and they
/// still have their sources' spans, so it is they that are compared.
struct Comparison<'a> {
    content: &'a Content,
    selected: &'a Records,
    fitted: &'a Fitted,
    /// The export, in which inheritance and tables can be followed.
    read: &'a Content,
    /// The templates of its C#, if it has any.
    scripts: Option<&'a Content>,
    server: &'a Server,
}

/// A change that the loss report does not name.
struct SilentChange {
    span: Span,
    aspect: Aspect,
}

impl SilentChange {
    fn describe(&self, content: &Content) -> String {
        let place = content.locate(self.span);
        match &self.aspect {
            Aspect::Record => {
                format!("{place} is left out or repeated, and the loss report does not say so")
            }
            aspect => {
                format!("`{aspect}` of {place} is changed, and the loss report does not say so")
            }
        }
    }
}

/// How many records were compared, or the first silent change.
type Compared = Result<usize, SilentChange>;

impl Comparison<'_> {
    fn run(&self) -> Result<Counts, SilentChange> {
        let mut counts = vec![
            ("templates", self.templates()?),
            ("tables", self.tables()?),
            ("decorations", self.decorations()?),
            ("signs", self.signs()?),
            ("teleporters", self.teleporters()?),
            ("spawners", self.spawners()?),
            ("locations", self.locations()?),
            ("regions", self.regions()?),
        ];
        counts.retain(|(_, count)| *count > 0);
        Ok(counts)
    }

    fn is_named(&self, record: &RecordId, aspect: &Aspect) -> bool {
        self.fitted.losses.names(record, aspect)
    }

    /// Fails at the first of a record's differences that no loss names.
    fn require_named(
        &self,
        record: &RecordId,
        span: Span,
        differences: Differences,
    ) -> Result<(), SilentChange> {
        let mut aspects = differences.0.into_iter();
        match aspects.find(|aspect| !self.is_named(record, aspect)) {
            Some(aspect) => Err(SilentChange { span, aspect }),
            None => Ok(()),
        }
    }
}

/// The fields in which a record differs from its source.
#[derive(Clone, Default)]
struct Differences(Vec<Aspect>);

impl Differences {
    fn add(&mut self, aspect: Aspect) {
        self.0.push(aspect);
    }

    fn compare<T: PartialEq>(&mut self, aspect: Aspect, before: T, after: T) {
        if before != after {
            self.add(aspect);
        }
    }
}
