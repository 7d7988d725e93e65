//! ModernUO's `regions.json` and RunUO's `Regions.xml`.

use shardwright_content::classes::ClassName;
use shardwright_content::{
    Diagnostic, FacetId, Facets, Properties, Records, Region, Severity, Text, codes,
};

use super::areas;
use crate::diagnostics::{Parsed, Recover, facet_named};
use crate::syntax::json::Json;
use crate::syntax::xml::Xml;

/// The class of a region that names none.
pub(super) const PLAIN_TYPE: &str = "BaseRegion";

/// The keys that the servers give a meaning. A shard's own classes may have more.
#[rustfmt::skip]
pub(super) const JSON_KEYS: [&str; 19] = [
    "Map", "Name", "Area", "$type", "Entrance", "GoLocation", "GuardsDisabled", "LogoutDelay",
    "MaxExpansion", "MinExpansion", "Music", "NoLogoutDelay", "Parent", "Priority", "RuneName",
    OLD_AREA, "type", "go", "rune",
];
/// What ModernUO called `Area` until November 2022, and the other keys that it renamed then.
pub(super) const OLD_AREA: &str = "rects";
pub(super) const RENAMED_KEYS: [(&str, &str); 3] = [
    ("type", "$type"),
    ("go", "GoLocation"),
    ("rune", "RuneName"),
];
/// The same for the elements within a `<region>`.
#[rustfmt::skip]
pub(super) const XML_ELEMENTS: [&str; 12] = [
    "region", "rect", "zrange", "entrance", "go", "guards", "logoutDelay", "music", "quest", "rune",
    "smartNoHousing", "spawning",
];

pub(super) fn read_json(root: Json, facets: &Facets, records: &mut Records) {
    for entry in root.elements() {
        let region = json_region(entry, facets, records).or_bad_line(records);
        records.regions.extend(region);
    }
}

fn json_region(entry: Json, facets: &Facets, records: &mut Records) -> Parsed<Region> {
    entry.report_slips(&JSON_KEYS, records);
    let facet = entry.require("Map")?.facet(facets)?;
    let name = entry.optional("Name", |name| name.text(records))?;
    let mut areas = Vec::new();
    let old_area = entry.get(OLD_AREA).filter(|_| entry.get("Area").is_none());
    let area_key = old_area.map_or("Area", |_| OLD_AREA);
    for area in entry.list(area_key) {
        areas.push(areas::read_json(area, records)?);
    }
    let mut properties = entry.other_members(&["Map", "Name", area_key]);
    if let Some(old_area) = old_area {
        records.judge(old_spelling(old_area));
        respell(&mut properties, facets.name(facet));
    }
    properties.retain(|(key, value)| key != "$type" || value != PLAIN_TYPE);
    Ok(Region {
        name,
        facet,
        areas,
        properties,
        span: entry.span(),
    })
}

/// The files do not say which version of the server is to load them.
fn old_spelling(old_area: Json) -> Diagnostic {
    let message = "ModernUO has not read `rects` since November 2022";
    Diagnostic::new(codes::SERVER_REFUSES, old_area.key_span(), message)
        .with_severity(Severity::Note)
        .with_hint("before you update the server, export the regions with `--to modernuo`")
}

/// Gives an old region's properties the keys that they have today.
fn respell(properties: &mut Properties, facet: &str) {
    for (key, value) in properties {
        let renamed = RENAMED_KEYS.iter().find(|(old, _)| key == old);
        let in_other_case = JSON_KEYS
            .iter()
            .find(|known| known.eq_ignore_ascii_case(key));
        if let Some(known) = renamed.map(|(_, new)| new).or(in_other_case) {
            *key = Text::new_static(known);
        }
        if key == "Parent" && !value.starts_with('{') {
            let parent = serde_json::json!({ "Name": value, "Map": facet });
            *value = parent.to_string().into();
        }
    }
}

pub(super) fn read_xml(root: Xml, facets: &Facets, records: &mut Records) {
    root.report_misspelt_children(&["Facet"], records);
    for element in root.children_named("Facet") {
        let facet = element
            .require("name")
            .and_then(|name| facet_named(facets, name.content(), name.span()));
        if let Some(facet) = facet.or_bad_line(records) {
            read_xml_regions_in(element, facet, records);
        }
    }
}

/// Reads the regions within a `<Facet>` or a `<region>`, at any depth.
fn read_xml_regions_in(parent: Xml, facet: FacetId, records: &mut Records) {
    parent.report_misspelt_children(&XML_ELEMENTS, records);
    for entry in parent.children_named("region") {
        entry.report_slips(&["name", "type", "priority"], records);
        let z_range = entry.children_named("zrange").next();
        if let Some(z_range) = z_range {
            z_range.report_slips(&["min", "max"], records);
        }
        let mut areas = Vec::new();
        for rect in entry.children_named("rect") {
            areas.extend(areas::read_xml(rect, z_range, records).or_bad_line(records));
        }
        records.regions.push(Region {
            name: xml_name(entry),
            facet,
            areas,
            properties: xml_properties(entry, parent),
            span: entry.span(),
        });
        records.region_spawns.extend(spawned_classes(entry));
        judge_spawn_times(entry, records);
        read_xml_regions_in(entry, facet, records);
    }
}

fn judge_spawn_times(region: Xml, records: &mut Records) {
    for longest in spawned_objects(region).filter_map(|object| object.get("maxSpawnTime")) {
        // However a duration such as `PT0M0S` is spelt, it is none if all its digits are 0.
        let text = longest.content();
        if text.contains('0') && !text.contains(|digit| matches!(digit, '1'..='9')) {
            let message = "the region's spawn has no delay, so it is back as soon as it is gone";
            let span = longest.span();
            records.judge(Diagnostic::new(codes::SPAWNER_NO_DELAY, span, message));
        }
    }
}

fn spawned_objects(region: Xml) -> impl Iterator<Item = Xml> {
    let lists = region.children_named("spawning");
    lists.flat_map(|spawning| spawning.children_named("object"))
}

fn spawned_classes(region: Xml) -> impl Iterator<Item = ClassName> {
    spawned_objects(region)
        .filter_map(|object| object.get("type"))
        .map(|class| ClassName {
            name: class.as_written(),
            span: class.span(),
        })
}

fn xml_name(region: Xml) -> Option<Text> {
    region.get("name").map(Xml::as_written)
}

/// A region's other attributes, its other elements as written, and the region that it is nested in.
fn xml_properties(region: Xml, parent: Xml) -> Properties {
    let mut properties = region.other_members(&["name"]);
    for child in region.children() {
        if !["rect", "zrange", "region"]
            .iter()
            .any(|name| child.has_key(name))
        {
            let words: Vec<&str> = child.markup_at(child.span()).split_whitespace().collect();
            properties.push((format!("<{}>", child.key).into(), words.join(" ").into()));
        }
    }
    if parent.has_key("region") {
        properties.push(("nested in".into(), xml_name(parent).unwrap_or_default()));
    }
    properties
}
