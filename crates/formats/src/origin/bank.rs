//! Finds the files that belong together, and makes their templates and spawners.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Damage, Diagnostic, Kind, Records, Span, Text, Value, codes};

use super::defines::Defines;
use super::draft::{BankTemplate, Draft};
use super::name_lists::NameLists;
use super::symbols::Symbols;
use super::table::Table;
use super::{BankFile, FileKind, TABLE, ToLink, ids, naming, spawners};
use crate::reader::{Linked, ParsedFile, by_source};

type File = ParsedFile<FileKind, BankFile>;

/// The kind of each template, by its number.
pub(super) type Kinds = FxHashMap<u32, Kind>;

/// What a table can refer to: the definitions of its own bank, over those of earlier sources.
#[derive(Clone, Default)]
pub(super) struct Known<'f> {
    /// In load order.
    pub defines: Vec<&'f Defines>,
    /// None if there is no file of names at all.
    pub name_lists: Option<NameLists>,
    pub kinds: Kinds,
    /// The sex that each template sets itself, by its number.
    pub sexes: FxHashMap<u32, Value>,
    /// The words that start a rating at the end of a creature's label.
    pub rating_words: FxHashSet<Text>,
}

pub(super) fn link(files: &[File]) -> Vec<Linked> {
    let mut pieces = Vec::new();
    let mut known = Known::default();
    for files in by_source(files) {
        let source = files[0].file.source;
        // Two banks in one source are two editions, and neither builds on the other.
        let of_earlier_sources = known.clone();
        let mut used = FxHashSet::default();
        for bank in banks(files) {
            known = of_earlier_sources.clone();
            for ParsedFile { file, parsed } in bank.files() {
                used.insert(file.id);
                pieces.push(Linked::shared(source, parsed.records.clone()));
            }
            pieces.push(Linked::new(source, bank.link(&mut known)));
        }

        let mut records = Records::default();
        for stray in files.iter().filter(|stray| !used.contains(&stray.file.id)) {
            let message = format!(
                "this file is part of a template bank, and the source has no `{TABLE}` for it"
            );
            let diagnostic =
                Diagnostic::new(codes::UNREAD_FILE, Span::file(stray.file.id), message);
            let hint = if used.is_empty() {
                "name the folder that holds the whole bank".to_owned()
            } else {
                format!("put it beside the `{TABLE}` that it belongs to")
            };
            records.report(diagnostic.with_hint(hint));
        }
        pieces.push(Linked::new(source, records));
    }
    pieces
}

/// A table with the files that go with it.
struct Bank<'f> {
    table: &'f File,
    defines: Option<&'f File>,
    names: Option<&'f File>,
    regions: Option<&'f File>,
}

/// The banks among the files of one source.
fn banks(files: &[File]) -> Vec<Bank<'_>> {
    let mut by_place: BTreeMap<(&Path, FileKind), &File> = BTreeMap::new();
    for parsed in files {
        let path = &parsed.file.path;
        let folder = path.parent().unwrap_or(path);
        by_place.entry((folder, parsed.file.kind)).or_insert(parsed);
    }
    let find = |folder, kind| by_place.get(&(folder, kind)).copied();
    let mut banks = Vec::new();
    for (&(folder, kind), &table) in &by_place {
        if kind == FileKind::Table {
            banks.push(Bank {
                table,
                defines: find(folder, FileKind::Defines),
                names: find(folder, FileKind::Names),
                regions: find(folder, FileKind::Regions)
                    .or_else(|| find(folder.parent()?, FileKind::Regions)),
            });
        }
    }
    // Regions that lie elsewhere are the bank's too, if there is no doubt which are meant.
    let mut regions = files
        .iter()
        .filter(|parsed| parsed.file.kind == FileKind::Regions);
    if let (Some(only), None) = (regions.next(), regions.next())
        && banks.iter().all(|bank| bank.regions.is_none())
        && let Some(last) = banks.last_mut()
    {
        last.regions = Some(only);
    }
    banks
}

impl<'f> Bank<'f> {
    /// The files that define templates.
    fn template_files(&self) -> impl Iterator<Item = &'f File> {
        [Some(self.table), self.defines, self.names]
            .into_iter()
            .flatten()
    }

    fn files(&self) -> impl Iterator<Item = &'f File> {
        self.template_files().chain(self.regions)
    }

    /// Makes the templates and spawners, and adds the bank's definitions to those that are known.
    fn link(&self, known: &mut Known<'f>) -> Records {
        let mut table = None;
        let mut rectangles = [].as_slice();
        for file in self.files() {
            match &file.parsed.to_link {
                ToLink::Table(parsed) => table = Some(parsed),
                ToLink::Defines(defines) => known.defines.push(defines),
                ToLink::Names(lists) => {
                    let known_lists = known.name_lists.get_or_insert_default();
                    known_lists.extend(lists.clone());
                }
                ToLink::Regions(parsed) => rectangles = parsed,
                ToLink::Nothing => {}
            }
        }

        let mut records = Records::default();
        let templates = match table {
            Some(table) => read_templates(table, known, &mut records),
            None => Vec::new(),
        };
        // Spawners belong to the regions file. They must not be removed from a world because of a
        // mistake in the files that define them, so that file gets a diagnostic too.
        if let Some(regions) = self.regions
            && self.may_lack_spawners(table, &records)
        {
            let message = "some of the bank cannot be read, so these regions may lack spawners";
            let diagnostic = Diagnostic::new(codes::BAD_LINE, Span::file(regions.file.id), message)
                .as_warning()
                .with_hint("mend the errors in the bank");
            records.report(diagnostic);
        }
        spawners::populate(rectangles, &templates, &mut records);
        records.templates = templates.into_iter().map(|read| read.template).collect();
        records
    }

    /// Whether any diagnostic may bear on the spawners. Most are about looks and belongings.
    fn may_lack_spawners(&self, table: Option<&Table>, linked: &Records) -> bool {
        let spawning_lines = table.map(Table::spawning_lines).unwrap_or_default();
        let is_on_spawning_line = |span: Span| {
            let after = spawning_lines.partition_point(|line| *line <= span);
            let nearest = spawning_lines[..after].last();
            nearest.is_some_and(|line| line.contains(span))
        };
        self.template_files()
            .flat_map(|file| &file.parsed.records.diagnostics)
            .chain(&linked.diagnostics)
            .filter(|diagnostic| diagnostic.casts_doubt())
            .any(|diagnostic| {
                diagnostic.code.damage != Damage::None
                    || diagnostic.code == codes::UNKNOWN_FIELD
                    || is_on_spawning_line(diagnostic.span)
            })
    }
}

fn read_templates<'t>(
    table: &'t Table,
    known: &mut Known,
    records: &mut Records,
) -> Vec<BankTemplate<'t>> {
    for written in &table.templates {
        known.kinds.insert(written.number, written.kind());
    }
    let mut symbols = Symbols::new(&known.defines, table.length());
    let mut templates: Vec<BankTemplate> = table
        .templates
        .iter()
        .map(|written| Draft::read(table, written, &known.kinds, &mut symbols, records))
        .collect();
    symbols.drop_repeats_without_file(&mut records.diagnostics);
    report_overlays_that_differ(&templates, records);
    ids::give_ids(&mut templates, &mut known.rating_words);
    naming::name_templates(&mut templates, known, records);
    templates
}

fn report_overlays_that_differ(templates: &[BankTemplate], records: &mut Records) {
    #[rustfmt::skip]
    const IGNORED_BY_ENGINE: [&str; 6] =
        ["alignment", "corpsename", "friends", "movetype", "resource", "script"];
    let used: FxHashSet<u32> = templates
        .iter()
        .flat_map(|host| &host.overlays)
        .copied()
        .collect();
    for BankTemplate { written, .. } in templates {
        if !used.contains(&written.number) {
            continue;
        }
        let ignored: Vec<&str> = IGNORED_BY_ENGINE
            .into_iter()
            .filter(|key| written.has_element(key))
            .collect();
        if !ignored.is_empty() {
            let message = format!(
                "the engine ignores `{}` in overlay {}",
                ignored.join("`, `"),
                written.number
            );
            let diagnostic = Diagnostic::new(codes::OVERLAY_DIFFERS, written.span, message);
            records.report(diagnostic);
        }
    }
}
