//! What a spawn region's own lines say.

use shardwright_content::{
    Cure, Diagnostic, Era, FacetId, Facets, Kind, Point, Records, Rect, Span, SpawnEntry, Spawner,
    Text, codes, same_key,
};

use crate::diagnostics::{Parsed, Recover};
use crate::file::FoundFile;
use crate::reader::Context;
use crate::uox3::dfn::Block;
use crate::uox3::dfn_file::DfnFile;
use crate::uox3::line::{Tag, lower_case};
use crate::uox3::template::named;
use crate::uox3::{era, lists, tags, verdicts};

/// A spawn region before its `get` lines are applied.
pub(crate) struct WrittenRegion {
    /// As its header has it.
    pub(super) number: Text,
    /// Its number in lower case, by which `get` finds it.
    pub(super) key: Text,
    pub(super) guid: Text,
    /// The facet that its file or folder is named after.
    pub(super) facet_in_path: Option<FacetId>,
    /// The lines that other regions can inherit, in order. They inherit none of what follows.
    pub(super) settings: Vec<Setting>,
    pub(super) npcs: Vec<SpawnEntry>,
    pub(super) items: Vec<SpawnEntry>,
    pub(super) is_other_era: bool,
    /// Whether its block ends with a brace.
    pub(super) is_closed: bool,
}

/// One line of a spawn region.
pub(super) enum Setting {
    Get { key: Text, span: Span },
    Name(Text),
    X1(i32),
    Y1(i32),
    X2(i32),
    Y2(i32),
    World(World),
    MaxNpcs(u32),
    MaxItems(u32),
    MinMinutes(u32),
    MaxMinutes(u32),
    PerRefill(u32),
    Height(i32),
    Reach(i32),
    OnlyOutside(bool),
    Exclude(Rect),
    Spot(Point),
    Raw { name: Text, value: Text },
}

/// What a `world` line names.
#[derive(Clone, Copy)]
pub(super) enum World {
    Facet(FacetId),
    Unknown,
}

impl Default for World {
    fn default() -> World {
        World::Facet(FacetId::FELUCCA)
    }
}

impl World {
    pub fn facet(self) -> Option<FacetId> {
        match self {
            World::Facet(facet) => Some(facet),
            World::Unknown => None,
        }
    }
}

pub(crate) fn parse(file: &FoundFile, context: &Context) -> DfnFile<WrittenRegion> {
    let facet_in_path = facet_in_path(file, context.facets);
    DfnFile::parse(file, |block, records| {
        let number = block.header.name_after("REGIONSPAWN")?;
        let key = lower_case(number);
        let mut region = WrittenRegion {
            number: number.into(),
            guid: Spawner::guid_of(&format!("uox3:regionspawn {key}")),
            key,
            facet_in_path,
            settings: Vec::new(),
            npcs: Vec::new(),
            items: Vec::new(),
            is_other_era: false,
            is_closed: block.is_closed(),
        };
        region.read_lines(block, context, records);
        Some(region)
    })
}

impl WrittenRegion {
    /// What its own last `world` line names.
    pub(super) fn own_world(&self) -> Option<World> {
        let mut last_first = self.settings.iter().rev();
        last_first.find_map(|setting| match setting {
            Setting::World(world) => Some(*world),
            _ => None,
        })
    }

    fn read_lines(&mut self, block: &Block, context: &Context, records: &mut Records) {
        block.report_repeated(&["x1", "y1", "x2", "y2"], records);
        for tag in block.tags() {
            if !tags::SPAWN_REGION.admits(&tag, records) {
                continue;
            }
            if tag.name == "get" && !(self.npcs.is_empty() && self.items.is_empty()) {
                let message = "at `get`, UOX3 forgets the NPCs and items listed above it";
                let span = tag.name_span();
                let diagnostic = Diagnostic::new(codes::SERVER_DIFFERS, span, message);
                verdicts::report_lost(diagnostic.with_hint("move `get` above them"), records);
            }
            match &*tag.name {
                "npc" => self
                    .npcs
                    .extend(weighted_npc(&tag, records).or_report(records)),
                "npclist" => self.npcs.push(entry(Kind::MobileList, &tag)),
                "item" => self.items.push(entry(Kind::Item, &tag)),
                "itemlist" => self.items.push(entry(Kind::ItemList, &tag)),
                "eras" => self.is_other_era |= !eras(&tag, records).contains(&era(context)),
                _ => {
                    let setting = setting(&tag, context.facets, records).or_report(records);
                    self.settings.extend(setting);
                }
            }
        }
    }
}

fn entry(kind: Kind, tag: &Tag) -> SpawnEntry {
    SpawnEntry {
        target: named(kind, tag.value),
        // A list has no weight, because its entries are spliced in with their own.
        weight: (!kind.is_table()).then_some(1),
        cap: None,
        properties: Vec::new(),
        span: tag.value_span(),
    }
}

/// Only an `npc` line can have a weight.
fn weighted_npc(tag: &Tag, records: &mut Records) -> Parsed<SpawnEntry> {
    let (weight, value) = lists::split_weight(&tag.line, tag.value, records)?;
    let without_weight = Tag {
        value,
        ..tag.clone()
    };
    Ok(SpawnEntry {
        weight: weight.or(Some(1)),
        ..entry(Kind::Mobile, &without_weight)
    })
}

fn setting(tag: &Tag, facets: &Facets, records: &mut Records) -> Parsed<Setting> {
    Ok(match &*tag.name {
        "get" => Setting::Get {
            key: lower_case(tag.value),
            span: tag.value_span(),
        },
        "name" => Setting::Name(tag.text(records)),
        "x1" => Setting::X1(tag.number(records)?),
        "y1" => Setting::Y1(tag.number(records)?),
        "x2" => Setting::X2(tag.number(records)?),
        "y2" => Setting::Y2(tag.number(records)?),
        "world" => {
            // Skipping the line would put the region on another facet.
            let facet = tag
                .line
                .facet(tag.value, facets, records)
                .or_report(records);
            Setting::World(facet.map_or(World::Unknown, World::Facet))
        }
        "maxnpcs" => Setting::MaxNpcs(tag.number(records)?),
        "maxitems" => Setting::MaxItems(tag.number(records)?),
        "mintime" => Setting::MinMinutes(tag.number(records)?),
        "maxtime" => Setting::MaxMinutes(tag.number(records)?),
        "call" => Setting::PerRefill(tag.number(records)?),
        "defz" => Setting::Height(tag.line.height(tag.value, records)?),
        "prefz" => Setting::Reach(tag.number(records)?),
        "onlyoutside" => Setting::OnlyOutside(tag.number::<i64>(records)? == 1),
        "excludearea" => {
            let [x1, y1, x2, y2] = tag.numbers(records)?;
            Setting::Exclude(Rect::between(x1, y1, x2, y2))
        }
        "validlandpos" | "validwaterpos" => {
            let [x, y, z] = tag.numbers(records)?;
            Setting::Spot(Point::new(x, y, z))
        }
        _ => {
            let (name, value) = tag.property(records);
            Setting::Raw { name, value }
        }
    })
}

/// The eras that a line lists. A word that is none is reported.
fn eras(tag: &Tag, records: &mut Records) -> Vec<Era> {
    let mut between_commas = tag.value.split(',');
    if between_commas.any(|era| era.trim().contains(char::is_whitespace)) {
        let message = "UOX3 knows no era in a list without commas, and never spawns the region";
        let diagnostic = tag.diagnostic(codes::SERVER_REFUSES, message);
        let words: Vec<&str> = tag.words().collect();
        let commas = Cure::write(tag.value_span(), words.join(","));
        let diagnostic = diagnostic.with_remedy(commas.surely());
        verdicts::refuse(diagnostic.with_hint("put commas between the eras"), records);
    }
    let mut eras = Vec::new();
    for word in tag.words() {
        match word.parse::<Era>() {
            Ok(era) => eras.push(era),
            Err(message) => {
                let diagnostic = tag.line.diagnostic(codes::BAD_VALUE, word, message);
                records.report(diagnostic.as_warning());
            }
        }
    }
    eras
}

/// The facet that a file is named after, or else the nearest folder.
fn facet_in_path(file: &FoundFile, facets: &Facets) -> Option<FacetId> {
    let words: Vec<&str> = file
        .stem
        .split(|character: char| !character.is_alphanumeric())
        .collect();
    // A facet's name may be written as two words, as in `spawn_ter_mur`.
    let pairs: Vec<String> = words.windows(2).map(|pair| pair.concat()).collect();
    let folders = file
        .folders_below("spawn")
        .unwrap_or(file.folders_in_source());
    words
        .into_iter()
        .chain(pairs.iter().map(String::as_str))
        .chain(folders.iter().rev().map(Text::as_str))
        .find_map(|name| facets.iter().find(|facet| same_key(&facet.name, name)))
        .map(|facet| facet.id)
}
