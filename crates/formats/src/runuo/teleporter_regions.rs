//! `TeleporterRegions.xml`, in which later ServUO shards keep their teleporters as regions.

use std::sync::Arc;

use shardwright_content::{
    Diagnostic, FacetId, Facets, Graphic, Hue, Object, Place, Placement, Point, Records, Remedy,
    Subject, Teleporter, codes,
};

use crate::diagnostics::{Parsed, Recover};
use crate::editing::Anatomy;
use crate::reader::Context;
use crate::syntax::xml::Xml;

pub(super) const REGION: &str = "Teleporter";
/// A region that only a shard with Siege Perilous rules has.
pub(super) const SIEGE_REGION: &str = "SiegeTeleporter";
const SIEGE_SET: &str = "siege";
pub(super) const TILE: &str = "tiles";
pub(super) const ATTRIBUTES: [&str; 6] = ["from", "frommap", "to", "tomap", "ItemID", "Hue"];

pub(super) fn read(root: Xml, context: &Context, records: &mut Records) {
    root.report_unknown_children(&[REGION, SIEGE_REGION], records);
    for region in root.children() {
        let is_wanted = region.has_key(REGION)
            || (region.has_key(SIEGE_REGION) && context.wants_set(SIEGE_SET, false, records));
        if is_wanted {
            read_region(region, context.facets, records);
        }
    }
}

fn read_region(region: Xml, facets: &Facets, records: &mut Records) {
    report_other_case(region, &[REGION, SIEGE_REGION], records);
    region.report_unknown_children(&[TILE], records);
    let mut own_facet = None;
    for tile in region.children_named(TILE) {
        report_other_case(tile, &[TILE], records);
        tile.report_unknown_keys(&ATTRIBUTES, records);
        for attribute in tile.members() {
            report_other_case(attribute, &ATTRIBUTES, records);
        }
        let pad = read_pad(tile, facets);
        let Some(pad) = pad.or_leave_out(Subject::Teleporters, tile.span(), records) else {
            continue;
        };
        let own_facet = *own_facet.get_or_insert(pad.place.facet);
        if pad.place.facet != own_facet {
            records.judge(on_another_facet(tile, own_facet, facets));
        }
        let marker = read_marker(tile, pad.place).or_report(records);
        records.decorations.extend(marker.flatten());
        records.teleporters.push(pad);
    }
}

fn read_pad(tile: Xml, facets: &Facets) -> Parsed<Teleporter> {
    let from = point(tile.require("from")?)?.on(tile.require("frommap")?.facet(facets)?);
    let to = point(tile.require("to")?)?.on(tile.require("tomap")?.facet(facets)?);
    Ok(Teleporter {
        is_region: true,
        ..Teleporter::new(from, to, tile.span())
    })
}

/// The three parts of `(x, y, z)`. The server ignores what stands outside the brackets.
fn axes(text: &str) -> Option<[&str; 3]> {
    let (_, rest) = text.split_once('(')?;
    let (inside, _) = rest.split_once(')')?;
    let mut parts = inside.split(',').map(str::trim);
    let axes = [parts.next()?, parts.next()?, parts.next()?];
    parts.next().is_none().then_some(axes)
}

fn point(attribute: Xml) -> Parsed<Point> {
    match axes(attribute.content()).map(|axes| axes.map(str::parse)) {
        Some([Ok(x), Ok(y), Ok(z)]) => Ok(Point::new(x, y, z)),
        _ => Err(attribute.expected("a point, as (x, y, z)")),
    }
}

/// What the server puts on a tile that has an `ItemID`, so that players can see it.
fn read_marker(tile: Xml, place: Place) -> Parsed<Option<Placement>> {
    let Some(graphic) = unless_negative(tile, "ItemID")? else {
        return Ok(None);
    };
    let object = Object {
        type_name: "Static".into(),
        graphic: Graphic(graphic),
        hue: unless_negative(tile, "Hue")?.map(Hue),
        span: tile.span(),
        ..Object::default()
    };
    Ok(Some(Placement {
        object: Arc::new(object),
        place,
        rest: None,
        span: tile.span(),
    }))
}

fn unless_negative(tile: Xml, name: &str) -> Parsed<Option<u16>> {
    match tile.optional_integer(name)? {
        Some(0..) => tile.optional(name, Xml::integer),
        _ => Ok(None),
    }
}

fn on_another_facet(tile: Xml, own_facet: FacetId, facets: &Facets) -> Diagnostic {
    let message = format!(
        "the server makes one region of these tiles, on {} where the first of them is, so this \
         one never teleports",
        facets.name(own_facet)
    );
    Diagnostic::new(codes::SERVER_REFUSES, tile.span(), message)
        .with_hint("move the tile to a `<Teleporter>` of its own")
}

fn report_other_case(node: Xml, names: &[&str], records: &mut Records) {
    if let Some(name) = names.iter().find(|name| node.has_key(name))
        && *name != node.key
    {
        let message = format!("the server does not take `{}` for `{name}`", node.key);
        let diagnostic = Diagnostic::new(codes::SERVER_REFUSES, node.key_span(), message);
        let diagnostic = diagnostic.with_remedy(Remedy::respelling(None, node.key, name));
        records.judge(diagnostic.with_hint(format!("write `{name}`")));
    }
}

/// Notes where a tile's own point is written.
pub(super) fn describe(tile: Xml, anatomy: &mut Anatomy) {
    let Some(from) = tile.get("from") else {
        return;
    };
    let markup = tile.markup_at(from.span());
    let axes = axes(markup).into_iter().flatten();
    anatomy.add_point(axes.map(|axis| from.span().narrow(markup, axis)));
}
