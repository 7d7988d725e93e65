//! `REGIONSPAWN` blocks.

use shardwright_content::Subject;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Diagnostic, Era, FacetId, Facets, FileId, Floor, Kind, Place, Point, Pool, Records, Rect, Span,
    SpawnArea, SpawnEntry, SpawnRule, Spawner, Text, codes, limits, same_key,
};

use super::dfn::{Block, Tag};
use super::namespace::Namespace;
use super::template::named;
use super::{Loaded, tags};
use crate::file::FoundFile;
use crate::reader::Context;

const STEP: Subject = Subject::Spawners;

/// The server keeps a region's minutes in a byte.
const LONGEST_WAIT: u32 = u8::MAX as u32;

/// What a block's lines say, before `get` is applied.
#[derive(Default)]
struct Written {
    settings: Vec<Setting>,
    /// The NPCs, then the items. Neither is inherited.
    entries: [Vec<SpawnEntry>; 2],
    is_other_era: bool,
}

enum Setting {
    Get(Text, Span),
    Name(Text),
    Corner(usize, i32),
    /// Unset where the line names no facet of the shard.
    World(Option<FacetId>),
    Cap(usize, u32),
    Minutes(usize, u32),
    PerRefill(u32),
    Height(i32),
    Reach(i32),
    OnlyOutside(bool),
    Exclude(Rect),
    Spot(Point),
    Raw(Text, Text),
}

/// A region with its parents' settings applied.
#[derive(Default)]
struct Settled<'w> {
    name: Option<&'w Text>,
    corners: [i32; 4],
    world: Option<Option<FacetId>>,
    caps: [u32; 2],
    minutes: [Option<u32>; 2],
    per_refill: Option<u32>,
    height: Option<i32>,
    reach: Option<i32>,
    only_outside: bool,
    exclude: Vec<Rect>,
    spots: Vec<Point>,
    raw: BTreeMap<&'w Text, &'w Text>,
}

type Regions = FxHashMap<String, Written>;

pub(super) fn read(namespace: &Namespace, files: &[&Loaded], context: &Context) -> Records {
    let mut records = namespace.read(|block, _| block.named("REGIONSPAWN").is_some());
    namespace.leave_out_duplicates(STEP, &mut records);
    let regions: Regions = namespace
        .headed("REGIONSPAWN")
        .map(|(number, block)| {
            (
                number.to_ascii_lowercase(),
                written(block, context, &mut records),
            )
        })
        .collect();
    let named_facets: FxHashMap<FileId, FacetId> = files
        .iter()
        .filter_map(|it| Some((it.file.id, facet_in_path(it.file, context.facets)?)))
        .collect();

    let mut long_waits = Vec::new();
    for (number, block) in namespace.headed("REGIONSPAWN") {
        let region = &regions[&number.to_ascii_lowercase()];
        let mut settled = Settled::default();
        settled.apply(
            region,
            &regions,
            &mut vec![region],
            &mut { limits::COUNT },
            &mut records,
        );
        let in_path = named_facets.get(&block.span.file).copied();
        let Some(facet) = facet(
            block,
            region,
            &settled,
            in_path,
            context.facets,
            &mut records,
        ) else {
            records.leave_out(STEP, "unreadable", block.span);
            continue;
        };
        if region.is_other_era {
            records.leave_out(STEP, "other era", block.span);
            continue;
        }
        long_waits.extend(
            (settled
                .minutes
                .iter()
                .flatten()
                .any(|&wait| wait > LONGEST_WAIT))
            .then_some(block.span),
        );
        let spawner = settled.into_spawner(number, block, region, facet, &mut records);
        records.spawners.push(spawner);
    }
    if let Some(&first) = long_waits.first() {
        let count = long_waits.len();
        let message = format!(
            "UOX3 counts minutes modulo 256, which shortens the wait of {count} spawn region(s)"
        );
        let hint = format!("keep `mintime` and `maxtime` at {LONGEST_WAIT} or less");
        records.report(Diagnostic::new(codes::SERVER_DIFFERS, first, message).with_hint(hint));
    }
    records
}

fn written(block: &Block, context: &Context, records: &mut Records) -> Written {
    block.report_repeated(&["x1", "y1", "x2", "y2"], records);
    let mut region = Written::default();
    for tag in block.tags() {
        if !tags::SPAWN_REGION.admits(&tag, records) {
            continue;
        }
        let (pool, kind) = match &*tag.name {
            "npc" => (0, Kind::Mobile),
            "npclist" => (0, Kind::MobileList),
            "item" => (1, Kind::Item),
            "itemlist" => (1, Kind::ItemList),
            "eras" => {
                region.is_other_era |= !lists_era(&tag, super::era(context), records);
                continue;
            }
            name => {
                if name == "get" && region.entries.iter().any(|entries| !entries.is_empty()) {
                    let message = "at `get`, UOX3 forgets the NPCs and items listed above it";
                    records.report(tag.line.fault(codes::SERVER_DIFFERS, tag.written, message));
                }
                region
                    .settings
                    .extend(setting(&tag, context.facets, records));
                continue;
            }
        };
        let (target, weight) = (named(kind, tag.value), (!kind.is_table()).then_some(1));
        region.entries[pool].push(SpawnEntry {
            target,
            weight,
            cap: None,
            properties: Vec::new(),
            span: tag.span(),
        });
    }
    region
}

fn setting(tag: &Tag, facets: &Facets, records: &mut Records) -> Option<Setting> {
    Some(match &*tag.name {
        "get" => Setting::Get(tag.value.to_ascii_lowercase().into(), tag.span()),
        "name" => Setting::Name(tag.text(records)),
        "x1" => Setting::Corner(0, tag.number(records)?),
        "y1" => Setting::Corner(1, tag.number(records)?),
        "x2" => Setting::Corner(2, tag.number(records)?),
        "y2" => Setting::Corner(3, tag.number(records)?),
        "world" => Setting::World(tag.line.facet(tag.value, facets, records)),
        "maxnpcs" => Setting::Cap(0, tag.number(records)?),
        "maxitems" => Setting::Cap(1, tag.number(records)?),
        "mintime" => Setting::Minutes(0, tag.number(records)?),
        "maxtime" => Setting::Minutes(1, tag.number(records)?),
        "call" => Setting::PerRefill(tag.number(records)?),
        "defz" => Setting::Height(tag.line.height(tag.value, records)?),
        "prefz" => Setting::Reach(tag.number(records)?),
        "onlyoutside" => Setting::OnlyOutside(tag.number::<i64>(records)? == 1),
        "excludearea" => tag
            .numbers(records)
            .map(|[x1, y1, x2, y2]| Setting::Exclude(Rect::between(x1, y1, x2, y2)))?,
        "validlandpos" | "validwaterpos" => tag
            .numbers(records)
            .map(|[x, y, z]| Setting::Spot(Point::new(x, y, z)))?,
        _ => {
            let (name, value) = tag.property(records);
            Setting::Raw(name, value)
        }
    })
}

fn lists_era(tag: &Tag, era: Era, records: &mut Records) -> bool {
    let listed = |word: &str| {
        word.parse::<Era>()
            .map_err(|cause| records.report(tag.line.fault(codes::BAD_VALUE, word, cause)))
            .ok()
    };
    tag.words()
        .filter_map(listed)
        .filter(|&listed| listed == era)
        .count()
        > 0
}

/// The facet that a file is named after, or else the nearest folder.
fn facet_in_path(file: &FoundFile, facets: &Facets) -> Option<FacetId> {
    let words: Vec<&str> = file.stem.split(|c: char| !c.is_alphanumeric()).collect();
    let joined = words.windows(2).map(|pair| pair.concat());
    let folders = file
        .folders_below("spawn")
        .unwrap_or(file.folders_in_source())
        .iter()
        .rev()
        .map(Text::to_string);
    let mut names = words
        .iter()
        .map(|word| word.to_string())
        .chain(joined)
        .chain(folders);
    names
        .find_map(|name| facets.iter().find(|facet| same_key(&facet.name, &name)))
        .map(|facet| facet.id)
}

/// The region's own facet, else its file's, else its parent's. The server knows nothing of the file's.
fn facet(
    block: &Block,
    region: &Written,
    settled: &Settled,
    in_path: Option<FacetId>,
    facets: &Facets,
    records: &mut Records,
) -> Option<FacetId> {
    let own = region
        .settings
        .iter()
        .rev()
        .find_map(|setting| match setting {
            Setting::World(facet) => Some(*facet),
            _ => None,
        });
    let on_server = settled.world.unwrap_or(Some(FacetId::FELUCCA));
    let facet = own.unwrap_or(in_path.or(on_server))?;
    let meant = in_path.unwrap_or(facet);
    if let Some(on_server) = on_server.filter(|&on_server| on_server != meant) {
        let [meant, on_server, facet] = [meant, on_server, facet].map(|id| facets.name(id));
        let header = &block.header;
        let message = format!(
            "`[{header}]` belongs to {meant}, but UOX3 spawns it on {on_server}; it is read as {facet}"
        );
        records.report(Diagnostic::new(codes::FACET_MISMATCH, block.span, message));
    }
    Some(facet)
}

impl<'w> Settled<'w> {
    /// Applies a region's settings. `open` holds the regions being applied, and only the first one's faults count.
    fn apply(
        &mut self,
        region: &'w Written,
        regions: &'w Regions,
        open: &mut Vec<&'w Written>,
        settings_left: &mut u32,
        records: &mut Records,
    ) {
        for setting in &region.settings {
            *settings_left = settings_left.saturating_sub(1);
            match *setting {
                Setting::Get(ref number, span) => {
                    let mut fault = |code, problem: &str| {
                        let fault =
                            Diagnostic::new(code, span, format!("spawn region {number} {problem}"));
                        records.report(fault.as_warning());
                    };
                    match regions.get(number.as_str()) {
                        None if open.len() == 1 => fault(codes::UNKNOWN_BASE, "is not defined"),
                        Some(parent) if std::ptr::eq(parent, open[0]) => {
                            fault(codes::INHERITANCE_CYCLE, "inherits from itself");
                        }
                        Some(parent) if !open.iter().any(|&it| std::ptr::eq(it, parent)) => {
                            if open.len() > limits::NESTING || *settings_left == 0 {
                                let (depth, lines) = (limits::NESTING, limits::COUNT);
                                let problem = format!(
                                    "is past the limit of {depth} levels or {lines} inherited lines"
                                );
                                return fault(codes::LIMIT_EXCEEDED, &problem);
                            }
                            open.push(parent);
                            self.apply(parent, regions, open, settings_left, records);
                            open.pop();
                        }
                        _ => {}
                    }
                }
                Setting::Name(ref name) => self.name = Some(name),
                Setting::Corner(index, value) => self.corners[index] = value,
                Setting::World(facet) => self.world = Some(facet),
                Setting::Cap(pool, cap) => self.caps[pool] = cap,
                Setting::Minutes(end, minutes) => self.minutes[end] = Some(minutes),
                Setting::PerRefill(count) => self.per_refill = Some(count),
                Setting::Height(z) => self.height = Some(z),
                Setting::Reach(above) => self.reach = Some(above),
                Setting::OnlyOutside(only) => self.only_outside = only,
                Setting::Exclude(rect) => self.exclude.push(rect),
                Setting::Spot(point) => self.spots.push(point),
                Setting::Raw(ref name, ref value) => _ = self.raw.insert(name, value),
            }
        }
    }

    fn into_spawner(
        self,
        number: &str,
        block: &Block,
        region: &Written,
        facet: FacetId,
        records: &mut Records,
    ) -> Spawner {
        let mut reversed = |what: &str| {
            let message = format!(
                "the {what} of `[{}]` are reversed, and are put in order",
                block.header
            );
            records.report(Diagnostic::new(codes::REVERSED_RANGE, block.span, message));
        };
        let [x1, y1, x2, y2] = self.corners;
        if x2 < x1 || y2 < y1 {
            reversed("corners");
        }
        let shortest = self.minutes[0].unwrap_or(0);
        let longest = self.minutes[1].unwrap_or(shortest);
        if longest < shortest {
            reversed("times");
        }
        let pools = region
            .entries
            .iter()
            .zip(self.caps)
            .filter(|(entries, _)| !entries.is_empty());
        let (bounds, exclude, spots) = (
            vec![Rect::between(x1, y1, x2, y2).into()],
            self.exclude,
            self.spots,
        );
        let raw = self
            .raw
            .into_iter()
            .map(|(name, value)| (name.clone(), value.clone()));
        let rule = SpawnRule {
            name: self
                .name
                .map_or_else(|| format!("Region {number}").into(), Text::clone),
            area: SpawnArea::Within {
                bounds,
                exclude,
                spots,
            },
            pools: pools
                .map(|(entries, cap)| Pool {
                    cap,
                    entries: entries.clone(),
                })
                .collect(),
            min_delay: shortest.min(longest).saturating_mul(60),
            max_delay: shortest.max(longest).saturating_mul(60),
            per_refill: self.per_refill.filter(|&count| count != 1),
            floor: match self.height {
                Some(_) => Floor::Own,
                None => Floor::NearGround(self.reach.unwrap_or(18).try_into().unwrap_or(0)),
            },
            only_outside: self.only_outside,
            home_is_spawn_point: true,
            properties: [(Text::new_static(super::NUMBER), number.into())]
                .into_iter()
                .chain(raw)
                .collect(),
            ..SpawnRule::default()
        };
        Spawner {
            guid: Spawner::guid_of(&format!("uox3:{}", block.header.to_ascii_lowercase())),
            place: Place::new(
                facet,
                x1.midpoint(x2),
                y1.midpoint(y2),
                self.height.unwrap_or(0),
            ),
            rule,
            span: block.span,
        }
    }
}
