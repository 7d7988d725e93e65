//! Writes a shard's content for another server.
//!
//! An export has four steps, and none of them asks which server it is for: each reads the server's
//! [table](Server).
//!
//! 1. `fit` changes the records to what the server can hold, and names each change as a loss of one
//!    field of one record. `flatten` is the part of it that simplifies templates, loot and lists,
//!    and `fit::scripts` the part that makes C# classes of them.
//! 2. `layout` prints the fitted records, and sorts them into files.
//! 3. `verify` reads those files back. They must give exactly the fitted records, and each of those
//!    must equal its source in every field that no loss names. Then it checks them.
//! 4. [`folder`] puts the files on the disk, and leaves the user's own alone.

mod aspect;
mod canonical;
mod cautions;
mod context;
mod error;
mod fit;
mod flatten;
pub mod folder;
mod layout;
mod losses;
mod objects;
mod report;
mod scope;
mod selection;
mod unread;
mod verify;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use shardwright_content::{Content, FileId};
pub use shardwright_servers::Server;

pub use self::context::{ExportContext, Keyed};
pub use self::error::ExportError;
use self::folder::{Folder, Sources};
use self::layout::Output;
pub use self::layout::loot_file_name;
pub use self::report::{
    ExportReport, HeldFile, HoldReason, Impact, Loss, Porting, REPORT_FILE, set_is_off,
};
use self::scope::ExportScope;
pub use self::selection::{Selection, Subject};

/// The file in the folder that lists what exports wrote there.
const MANIFEST: &str = ".shardwright-export";

/// What to export, and where.
#[derive(Debug, Clone)]
pub struct ExportOptions {
    /// The server to write for.
    pub target: &'static Server,
    /// The folder, which stands for the server's root. It is made if it is missing.
    pub out: PathBuf,
    /// The part of the content to export.
    pub selection: Selection,
    /// Whether to replace files that no export wrote, or that were edited since, keeping each
    /// beside; and to follow links that lead out of the folder.
    pub force: bool,
}

/// Writes content for a server, once reading the files back has given all but what the report
/// names.
pub fn export(content: &Content, options: &ExportOptions) -> Result<ExportReport, ExportError> {
    export_on(content, ExportContext::default(), options)
}

/// As [`export`], knowing the terrain, the server's own scripts or the world's locks.
pub fn export_on(
    content: &Content,
    context: ExportContext,
    options: &ExportOptions,
) -> Result<ExportReport, ExportError> {
    let sources = Sources::of(content);
    let folder = Folder::open(&options.out, MANIFEST, &sources)?;
    let Prepared {
        mut files,
        mut report,
        made_from,
    } = prepare_on(content, context, options.target, &options.selection)?;

    let details = report.details(options.target.name, content);
    files.insert(REPORT_FILE.to_owned(), details.into_bytes());

    let scope = ExportScope::new(content, context, options, &files, &made_from, &folder);
    let outcome = folder.write(&files, &scope, options.force)?;
    let held: BTreeSet<&String> = outcome.held.iter().map(|held| &held.path).collect();
    report.files.retain(|path| !held.contains(path));
    report.removed = outcome.removed;
    report.held = outcome.held;
    report.kept = outcome.kept;
    Ok(report)
}

/// An export that is verified, and not on the disk.
#[derive(Debug)]
pub struct Prepared {
    /// By path within the server's root, with `/` between folders.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The report, as for an empty folder.
    pub report: ExportReport,
    /// For each file, the source files of the records in it.
    made_from: BTreeMap<String, BTreeSet<FileId>>,
}

/// Does all of an [`export`] but for writing it.
pub fn prepare(
    content: &Content,
    server: &Server,
    selection: &Selection,
) -> Result<Prepared, ExportError> {
    prepare_on(content, ExportContext::default(), server, selection)
}

/// Does all of an [`export_on`] but for writing it.
pub fn prepare_on(
    content: &Content,
    context: ExportContext,
    server: &Server,
    selection: &Selection,
) -> Result<Prepared, ExportError> {
    let selected = selection.apply(content);
    let mut fitted = fit::fit(&selected, server, content, context);
    fit::doorways::add(&mut fitted, &selected, selection, server, context);
    if let Some(terrain) = context.terrain {
        terrain.check()?;
    }
    let Output {
        files,
        mut cautions,
    } = layout::lay_out(&mut fitted, server, content);
    let verified = verify::verify(&files, &selected, &fitted, server, content)?;
    cautions::add(&fitted, server, content, context, &mut cautions);
    cautions.append(std::mem::take(&mut fitted.losses.guesses));
    cautions.append(verified.errors);

    let mut sets_off = content.sets_off.clone();
    sets_off.sort();
    sets_off.dedup();
    let report = ExportReport {
        verified: verified.counts,
        compared: verified.compared,
        files: files.keys().cloned().collect(),
        removed: Vec::new(),
        held: Vec::new(),
        kept: Vec::new(),
        unread: unread::unread(content),
        sets_off,
        losses: fitted.losses.take_report(),
        cautions: cautions.into_report(),
        to_port: std::mem::take(&mut fitted.scripts.to_port),
        installing: server.installing,
    };
    drop_in_background((selected, fitted));
    Ok(Prepared {
        files,
        report,
        made_from: verified.made_from,
    })
}

/// Frees a copy of the content on another thread. It is many small pieces, and nothing need wait.
fn drop_in_background(copy: impl Send + 'static) {
    rayon::spawn(move || drop(copy));
}
