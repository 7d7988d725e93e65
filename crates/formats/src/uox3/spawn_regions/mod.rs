//! `REGIONSPAWN` blocks. Each is parsed alone, and becomes a spawner once its parents are known.

mod settings;
mod written;

use shardwright_content::{
    Cure, Diagnostic, FacetId, Facets, Floor, Place, Pool, Records, Rect, Severity, Span,
    SpawnArea, SpawnRule, Spawner, Subject, Text, codes,
};

use self::settings::{Regions, Settings};
pub(super) use self::written::{WrittenRegion, parse};
use super::dfn::Header;
use super::dfn_file::DfnFile;
use super::namespace::{Member, Namespace};
use crate::diagnostics::leave_out_unreadable;
use crate::reader::Linked;

/// The server keeps a region's minutes in a byte.
const LONGEST_WAIT: u32 = u8::MAX as u32;

/// How far above the ground the server spawns without a `prefz`.
const USUAL_REACH: i32 = 18;

pub(super) fn link(files: &[&DfnFile<WrittenRegion>], facets: &Facets) -> Vec<Linked> {
    // A region of another era does not take its number.
    let namespace = Namespace::without_rivals(files, |region| region.is_other_era);
    // Yet `get` finds a source's first block with a number, of whatever era.
    let mut regions = Regions::default();
    for files in namespace.by_source() {
        for (_, region) in files.iter().rev().flat_map(Member::blocks) {
            regions.insert(&region.key, region);
        }
    }
    let mut pieces = namespace.pieces(Some(Subject::Spawners));
    for files in namespace.by_source() {
        let spawners = make_spawners(files, &regions, facets);
        pieces.push(Linked::new(files[0].source(), spawners));
    }
    pieces
}

/// The spawners of one source.
fn make_spawners(files: &[Member<WrittenRegion>], regions: &Regions, facets: &Facets) -> Records {
    let mut records = Records::default();
    let mut long_waits = Vec::new();
    for (header, region) in files.iter().flat_map(Member::blocks) {
        let settings = Settings::of(region, regions, &mut records);
        let Some(facet) = facet_of(header, region, &settings, facets, &mut records) else {
            leave_out_unreadable(Subject::Spawners, header.extent, &mut records);
            continue;
        };
        if region.is_other_era {
            records.leave_out(Subject::Spawners, "other era", header.extent);
            continue;
        }
        if settings.min_minutes.max(settings.max_minutes) > Some(LONGEST_WAIT) {
            long_waits.push(header.span);
        }
        report_reversed(header, &settings, &mut records);
        let spawner = spawner(header, region, settings, facet);
        records.spawners.push(spawner);
    }
    report_long_waits(&long_waits, &mut records);
    records
}

/// The region's own facet, else its file's, else its parent's. There is none if the `world` line
/// that counts names no facet of the shard.
fn facet_of(
    header: &Header,
    region: &WrittenRegion,
    settings: &Settings,
    facets: &Facets,
    records: &mut Records,
) -> Option<FacetId> {
    // The server knows nothing of a file's facet.
    let on_server = settings.world.facet();
    let facet = match region.own_world() {
        Some(world) => world.facet()?,
        None => region.facet_in_path.or(on_server)?,
    };
    let meant = region.facet_in_path.unwrap_or(facet);
    if let Some(on_server) = on_server.filter(|&on_server| on_server != meant) {
        let message = format!(
            "`[{}]` belongs to {}, but UOX3 spawns it on {}; it is read as {}",
            header.text,
            facets.name(meant),
            facets.name(on_server),
            facets.name(facet),
        );
        let diagnostic = Diagnostic::new(codes::FACET_MISMATCH, header.span, message);
        let cause = format!("{} {} {}", meant.0, on_server.0, facet.0);
        let title = format!("Give it the line `world={}`", meant.0);
        let cure = match region.own_world() {
            Some(_) => Cure::SetKeys {
                title: title.into(),
                within: header.extent,
                values: vec![("world", meant.0.to_string().into())],
            },
            // After every `get`, so that it counts.
            None => Cure::replace(
                title,
                closing_brace(header),
                format!("WORLD={}\n}}", meant.0),
            ),
        };
        let is_possible = region.is_closed || region.own_world().is_some();
        let remedy = is_possible.then(|| cure.perhaps());
        records.report(diagnostic.with_cause(cause).with_remedy(remedy));
    }
    Some(facet)
}

fn closing_brace(header: &Header) -> Span {
    Span {
        start: header.extent.end - 1,
        ..header.extent
    }
}

fn report_reversed(header: &Header, settings: &Settings, records: &mut Records) {
    let Rect { x1, y1, x2, y2 } = settings.corners;
    let [shortest, longest] = settings.minutes();
    let corners = Cure::swap_corners(header.extent, settings.corners);
    let times = Cure::swap_keys(header.extent, ["mintime", "maxtime"]);
    for (what, is_reversed, swap) in [
        ("corners", x2 < x1 || y2 < y1, corners),
        ("times", longest < shortest, times),
    ] {
        if is_reversed {
            let message = format!(
                "the {what} of `[{}]` are reversed, and UOX3 too puts them in order",
                header.text
            );
            let diagnostic = Diagnostic::new(codes::REVERSED_RANGE, header.span, message);
            let note = diagnostic.with_severity(Severity::Note);
            records.report(note.with_remedy(swap.surely()));
        }
    }
}

/// A shard that has one such region has hundreds, so only the first is named.
fn report_long_waits(headers: &[Span], records: &mut Records) {
    let Some(&first) = headers.first() else {
        return;
    };
    let message = format!(
        "UOX3 counts minutes modulo 256, which shortens the wait of {} spawn region(s)",
        headers.len()
    );
    let hint = format!("keep `mintime` and `maxtime` at {LONGEST_WAIT} or less");
    records.report(Diagnostic::new(codes::SERVER_DIFFERS, first, message).with_hint(hint));
}

fn spawner(header: &Header, region: &WrittenRegion, settings: Settings, facet: FacetId) -> Spawner {
    let Rect { x1, y1, x2, y2 } = settings.corners;
    let [shortest, longest] = settings.minutes();
    let mut pools = Vec::new();
    for (entries, cap) in [
        (&region.npcs, settings.max_npcs),
        (&region.items, settings.max_items),
    ] {
        if !entries.is_empty() {
            let entries = entries.clone();
            pools.push(Pool { cap, entries });
        }
    }
    let mut properties = vec![(Text::new_static(super::NUMBER), region.number.clone())];
    for (name, value) in settings.raw {
        properties.push((name.clone(), value.clone()));
    }
    let reach = settings.reach.unwrap_or(USUAL_REACH);
    let rule = SpawnRule {
        name: match settings.name {
            Some(name) => name.clone(),
            None => format!("Region {}", region.number).into(),
        },
        area: SpawnArea::Within {
            bounds: vec![Rect::between(x1, y1, x2, y2).into()],
            exclude: settings.exclude,
            spots: settings.spots,
        },
        pools,
        min_delay: shortest.min(longest).saturating_mul(60),
        max_delay: shortest.max(longest).saturating_mul(60),
        per_refill: settings.per_refill.filter(|&count| count != 1),
        floor: match settings.height {
            Some(_) => Floor::Own,
            None => Floor::NearGround(reach.try_into().unwrap_or(0)),
        },
        only_outside: settings.only_outside,
        home_is_spawn_point: true,
        properties,
        ..SpawnRule::default()
    };
    let z = settings.height.unwrap_or(0);
    Spawner {
        guid: region.guid.clone(),
        place: Place::new(facet, x1.midpoint(x2), y1.midpoint(y2), z),
        rule,
        span: header.extent,
    }
}
