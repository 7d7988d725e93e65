//! Origin's template bank: `templatestable.dat` with its `defines`, `namestable.dat` and `regions.txt`.

mod arguments;
mod blocks;
mod defines;
mod ecology;
mod elements;
mod equipment;
mod naming;
mod regions;
mod values;

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashSet;
use shardwright_content::{Damage, Diagnostic, Kind, Records, Span, codes};

use self::defines::Defines;
use self::elements::Draft;
use crate::file::FoundFile;
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader, by_source};
use shardwright_content::Format;

#[derive(Default)]
pub(crate) struct Origin;

impl Reader for Origin {
    const FORMAT: Format = Format::Origin;
    const LOOKS_FOR: &str = "Origin's template bank (templatestable.dat)";

    type Kind = ();
    type Parsed = ();

    fn classify(file: &FoundFile) -> Option<Claim<()>> {
        claims(file).then(|| Claim::new((), Evidence::Path))
    }

    fn needs_neighbour(name: &str, neighbour: &str) -> bool {
        name.eq_ignore_ascii_case(TABLE)
            && [DEFINES, NAMES]
                .iter()
                .any(|needed| needed.eq_ignore_ascii_case(neighbour))
    }

    fn parse(_: &ClaimedFile<()>, _: &Context) {}

    fn link(&mut self, files: &[ParsedFile<(), ()>], context: &Context) -> Vec<Linked> {
        by_source(files)
            .map(|files| {
                let files: Vec<&FoundFile> = files.iter().map(|parsed| &*parsed.file).collect();
                Linked::new(files[0].source, read(&files, context))
            })
            .collect()
    }
}

const TABLE: &str = "templatestable.dat";
const DEFINES: &str = "defines";
const NAMES: &str = "namestable.dat";
const REGIONS: &str = "regions.txt";

fn is(file: &FoundFile, name: &str) -> bool {
    file.path
        .file_name()
        .is_some_and(|own| own.eq_ignore_ascii_case(name))
}

fn claims(file: &FoundFile) -> bool {
    [TABLE, DEFINES, NAMES].iter().any(|name| is(file, name))
        || (is(file, REGIONS) && file.has_line(regions::is_row))
}

/// The kind of each template of a bank, by its number.
type Kinds = rustc_hash::FxHashMap<u32, Kind>;

fn read(files: &[&FoundFile], _: &Context) -> Records {
    let mut folders: BTreeMap<&Path, Vec<&FoundFile>> = BTreeMap::new();
    for file in files {
        folders
            .entry(file.path.parent().unwrap_or(&file.path))
            .or_default()
            .push(file);
    }
    let find = |folder: &Path, name| {
        folders
            .get(folder)?
            .iter()
            .copied()
            .find(|file| is(file, name))
    };
    let mut records = Records::default();
    let mut used = FxHashSet::default();
    for &folder in folders.keys() {
        let Some(table) = find(folder, TABLE) else {
            continue;
        };
        let regions = find(folder, REGIONS).or_else(|| find(folder.parent()?, REGIONS));
        let bank = Bank {
            table,
            defines: find(folder, DEFINES),
            names: find(folder, NAMES),
            regions,
        };
        used.extend(
            [Some(table), bank.defines, bank.names, regions]
                .into_iter()
                .flatten()
                .map(|file| file.id),
        );
        records.append(bank.read());
    }
    for file in files.iter().filter(|file| !used.contains(&file.id)) {
        let message =
            format!("this file is part of a template bank, and the source has no `{TABLE}` for it");
        let fault = Diagnostic::new(codes::UNREAD_FILE, Span::file(file.id), message);
        records.report(fault.with_hint("name the folder that holds the whole bank"));
    }
    records
}

struct Bank<'f> {
    table: &'f FoundFile,
    defines: Option<&'f FoundFile>,
    names: Option<&'f FoundFile>,
    regions: Option<&'f FoundFile>,
}

impl Bank<'_> {
    fn read(&self) -> Records {
        let mut records = Records::default();
        let table = self.table.text(&mut records).unwrap_or_default();
        let defines = self.defines.and_then(|file| file.text(&mut records));
        let names = self.names.and_then(|file| file.text(&mut records));

        let lines = self
            .defines
            .zip(defines)
            .map(|(file, text)| file.lines(text));
        let mut beside = Records::default();
        let (blocks, (defines, lists)) = rayon::join(
            || blocks::read(self.table.lines(table), "template", &mut records),
            || {
                let read_lists = |(file, text): (&FoundFile, &str)| {
                    naming::read_lists(file.lines(text), &mut beside)
                };
                let lists = self.names.zip(names).map(read_lists);
                (Defines::read(lines, table.len(), &mut beside), lists)
            },
        );
        records.append(beside);
        let kinds: Kinds = blocks
            .iter()
            .map(|block| (block.number, elements::kind_of(block)))
            .collect();
        // Each half keeps its own count of undefined symbols, so a bank that lacks them all stays in one piece.
        let (first, second) = blocks.split_at(if defines.has_file() {
            blocks.len() / 2
        } else {
            blocks.len()
        });
        let (copy, mut beside) = (defines.clone(), Records::default());
        let (mut drafts, later) = rayon::join(
            || read_drafts(first, &kinds, defines, &mut records),
            || read_drafts(second, &kinds, copy, &mut beside),
        );
        drafts.extend(later);
        records.append(beside);
        report_overlays_that_differ(&drafts, &mut records);

        naming::name_templates(&mut drafts, lists.as_ref(), &mut records);
        records
            .value_lists
            .extend(lists.into_iter().flat_map(BTreeMap::into_values));

        if let Some(file) = self.regions {
            // Spawners belong to the regions file, and must not be removed for a fault in the files that define them.
            if may_lack_spawners(&blocks, &records.diagnostics) {
                let message = "some of the bank cannot be read, so these regions may lack spawners";
                let fault = Diagnostic::new(codes::BAD_LINE, Span::file(file.id), message);
                records.report(fault.as_warning().with_hint("mend the errors in the bank"));
            }
            let text = file.text(&mut records).unwrap_or_default();
            let rectangles = regions::read(file.lines(text), &mut records);
            ecology::populate(&rectangles, &drafts, &mut records);
        }
        records.templates = drafts.into_iter().map(|draft| draft.template).collect();
        records
    }
}

/// Whether a fault in the bank may bear on its spawners. Most are about a template's looks and belongings, and do not.
fn may_lack_spawners(blocks: &[blocks::Block], faults: &[Diagnostic]) -> bool {
    const SPAWNING: [&str; 4] = ["type", "region", "regionlimit", "frequency"];
    let spawning_lines: Vec<Span> = blocks
        .iter()
        .flat_map(|block| &block.elements)
        .filter(|element| SPAWNING.iter().any(|key| element.is(key)))
        .map(|element| element.span)
        .collect();
    faults
        .iter()
        .filter(|fault| fault.casts_doubt())
        .any(|fault| {
            fault.code.damage != Damage::None || fault.code == codes::UNKNOWN_FIELD || {
                let after = spawning_lines.partition_point(|line| *line <= fault.span);
                spawning_lines[..after]
                    .last()
                    .is_some_and(|line| line.contains(fault.span))
            }
        })
}

fn read_drafts<'a>(
    blocks: &'a [blocks::Block<'a>],
    kinds: &'a Kinds,
    defines: Defines,
    records: &mut Records,
) -> Vec<Draft<'a>> {
    blocks
        .iter()
        .map(|block| Draft::read(block, kinds, &defines, records))
        .collect()
}

fn report_overlays_that_differ(drafts: &[Draft], records: &mut Records) {
    const DROPPED: [&str; 6] = [
        "alignment",
        "corpsename",
        "friends",
        "movetype",
        "resource",
        "script",
    ];
    let used: FxHashSet<u32> = drafts
        .iter()
        .flat_map(|draft| &draft.overlays)
        .copied()
        .collect();
    for Draft { block, .. } in drafts
        .iter()
        .filter(|draft| used.contains(&draft.block.number))
    {
        let dropped: Vec<&str> = DROPPED
            .into_iter()
            .filter(|key| block.elements.iter().any(|it| it.is(key)))
            .collect();
        if !dropped.is_empty() {
            let message = format!(
                "the engine ignores `{}` in overlay {}",
                dropped.join("`, `"),
                block.number
            );
            records.report(Diagnostic::new(codes::OVERLAY_DIFFERS, block.span, message));
        }
    }
}
