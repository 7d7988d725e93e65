//! Which servers the sources belong to.

use std::cmp::Reverse;

use shardwright_content::{Engine, Ground, Judge, Judges};
use shardwright_servers::{Loaders, Mark};

use super::inventory::Inventory;
use crate::file::FoundFile;

/// What speaks for one server.
struct Case<'i> {
    engine: Engine,
    /// A file for each mark of its program that is met.
    program: Vec<&'i FoundFile>,
    /// The same for its data.
    data: Vec<&'i FoundFile>,
}

/// The server that the user `named`, and then each that the sources have a mark of.
pub(super) fn recognise(inventory: &Inventory, named: Option<Engine>) -> Judges {
    let mut cases = Engine::ALL.map(|engine| Case::of(engine, inventory));
    // Marks are counted, not files: one imported folder of spawners must not outvote a whole tree.
    cases.sort_by_key(|case| Reverse((case.program.len(), case.scripts(), case.data.len())));

    let named = named.map(|engine| Judge {
        engine,
        ground: Ground::Named,
        is_sure: true,
    });
    let recognised = cases.iter().filter_map(Case::judge);
    Judges(named.into_iter().chain(recognised).collect())
}

impl<'i> Case<'i> {
    fn of(engine: Engine, inventory: &'i Inventory) -> Case<'i> {
        let marks = Loaders::of(engine).marks;
        Case {
            engine,
            program: files_with(marks.program, inventory),
            data: files_with(marks.data, inventory),
        }
    }

    /// How many of its marks are scripts, which are not copied between servers as data is.
    fn scripts(&self) -> usize {
        let is_script = |file: &&&FoundFile| file.extension == "cs";
        self.data.iter().filter(is_script).count()
    }

    fn judge(&self) -> Option<Judge> {
        let file = self.program.first().or(self.data.first())?;
        Some(Judge {
            engine: self.engine,
            ground: Ground::File(file.shown.clone()),
            is_sure: !self.program.is_empty(),
        })
    }
}

/// The first file that has each of some marks.
fn files_with<'i>(marks: &[Mark], inventory: &'i Inventory) -> Vec<&'i FoundFile> {
    let files = inventory.files.iter().map(|file| &*file.found);
    marks
        .iter()
        .filter_map(|&mark| files.clone().find(|file| has_mark(file, mark)))
        .collect()
}

fn has_mark(file: &FoundFile, mark: Mark) -> bool {
    match mark {
        Mark::File(name) => is_called(file, name),
        Mark::FileIn(folder, name) => file.folder() == folder && is_called(file, name),
        Mark::Below([], extension) => file.extension == extension,
        Mark::Below(folders, extension) => {
            let mut runs = file.folders.windows(folders.len());
            file.extension == extension && runs.any(|run| run == folders)
        }
    }
}

fn is_called(file: &FoundFile, name: &str) -> bool {
    name.len() == file.stem.len() + 1 + file.extension.len()
        && name
            .rsplit_once('.')
            .is_some_and(|(stem, extension)| file.is_named(stem, extension))
}
