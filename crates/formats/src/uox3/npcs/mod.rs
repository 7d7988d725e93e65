//! The blocks of the `npc` folder.
//!
//! `tags` reads an NPC's lines. Linking then adds what they take from other files (`lookups`), and
//! what depends on the NPC's bases (`inherited`).

mod inherited;
mod lookups;
mod tags;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shardwright_content::{Diagnostic, Kind, Records, Span};

use self::inherited::Bases;
use self::lookups::Lookups;
use super::creatures::Creatures;
use super::dfn::Block;
use super::dictionary::Dictionary;
use super::link::Inheritance;
use super::lists::{self, ValueLists};
use super::namespace::{Member, Namespace};
use super::template::Draft;
use super::verdicts;
use crate::reader::Linked;

/// What a block leaves for linking, beside its records.
pub(crate) enum NpcBlock {
    /// A list of names, with the line of each. A name may be a number in the dictionary.
    Names(Vec<Span>),
    Other,
}

pub(super) fn read_block(block: &Block, records: &mut Records) -> Option<NpcBlock> {
    if let Some(name) = block.header.name_after("RANDOMNAME") {
        ValueLists::NpcNames.read(name, block, records);
        let lines = block.lines().map(|line| line.span);
        return Some(NpcBlock::Names(lines.collect()));
    }
    if let Some(name) = block.header.name_after("NPCLIST") {
        lists::read_table(Kind::MobileList, name, block, records);
    } else {
        let npc = Draft::read(Kind::Mobile, block, records, tags::read_tag);
        records.templates.push(npc);
    }
    Some(NpcBlock::Other)
}

pub(super) fn link(
    namespace: &Namespace<NpcBlock>,
    dictionary: &Dictionary,
    creatures: &Creatures,
    inheritance: &Inheritance,
) -> Vec<Linked> {
    let Some(last_file) = namespace.files.last() else {
        return Vec::new();
    };
    let lookups = Lookups {
        dictionary,
        creatures,
    };
    let mut files: Vec<Linked> = namespace.files.iter().map(Member::piece).collect();
    let npcs = files.iter().flat_map(|piece| &piece.records.templates);
    let bases = Bases::new(npcs, inheritance);
    let findings: Vec<Findings> = (&namespace.files, &mut files)
        .into_par_iter()
        .map(|(file, piece)| link_file(file, Arc::make_mut(&mut piece.records), &lookups, &bases))
        .collect();

    let mut found = Records::default();
    let mut lines_before_backpack = FxHashSet::default();
    for of_file in findings {
        found.append(of_file.texts);
        // Such a line is reported for the first NPC that has it, and not for each heir.
        for diagnostic in of_file.missing_backpacks {
            if lines_before_backpack.insert(diagnostic.span) {
                verdicts::report_lost(diagnostic, &mut found);
            }
        }
    }
    dictionary.report_absence_once(&mut found.diagnostics);

    let mut pieces = namespace.reports(None);
    pieces.extend(files);
    pieces.push(Linked::new(last_file.source(), found));
    pieces
}

/// What linking finds wrong in one file.
#[derive(Default)]
struct Findings {
    /// The diagnostics about texts of the dictionary.
    texts: Records,
    missing_backpacks: Vec<Diagnostic>,
}

fn link_file(
    file: &Member<NpcBlock>,
    records: &mut Records,
    lookups: &Lookups,
    bases: &Bases,
) -> Findings {
    let mut findings = Findings::default();
    let lines_of_lists = file.blocks().filter_map(|(_, block)| match block {
        NpcBlock::Names(lines) => Some(lines),
        NpcBlock::Other => None,
    });
    for (list, lines) in records.value_lists.iter_mut().zip(lines_of_lists) {
        for (name, &line) in list.values.iter_mut().zip(lines) {
            name.value = lookups.text(&name.value, line, &mut findings.texts);
        }
    }
    for npc in &mut records.templates {
        let mut statements = lookups.complete(&npc.statements, &mut findings.texts);
        if let Some(whole) = bases.applied_to(npc) {
            statements.extend(whole.name_after_body(lookups, &mut findings.texts));
            let spare = whole.spare_backpacks();
            statements.retain(|statement| !spare.contains(&statement.span));
            findings.missing_backpacks.extend(whole.missing_backpack());
        }
        npc.statements = statements.into();
    }
    findings
}
