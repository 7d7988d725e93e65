//! `Regions.xml`, which RunUO and ServUO load as they start.

use shardwright_servers::{Failure, Lack, RegionElement, RegionValue, RegionsXml};

use crate::dialects::dotnet;
use crate::dialects::loading::{FacetName, Fault, Loading};
use crate::syntax::xml::Xml;

const ROOT: &str = "ServerRegions";
const FACET: &str = "Facet";
const REGION: &str = "region";
const SKIPS_REGIONS: &str = "skips the regions in it";

pub(super) fn load(loading: &mut Loading, syntax: &RegionsXml, root: Xml) {
    let name = root.with_its_name();
    if name.key != ROOT {
        let fault = Fault::misspelt(name.key, ROOT, name.key_span());
        return loading.fails(fault, Failure::DropsFile);
    }
    for child in root.children() {
        if child.key == FACET {
            load_facet(loading, syntax, child);
        } else if child.has_key(REGION) {
            let problem = "the region is in no `<Facet>`";
            let fault = Fault::new(child.key_span(), problem, "move it into one");
            loading.fails(fault, Failure::SkipsEntry);
        } else if child.children_named(REGION).next().is_some() {
            let fault = Fault::misspelt(child.key, FACET, child.key_span());
            loading.refuses(fault, SKIPS_REGIONS);
        }
    }
}

fn load_facet(loading: &mut Loading, syntax: &RegionsXml, facet: Xml) {
    let name = match facet.get("name") {
        Some(name) if name.key == "name" => name,
        Some(name) => {
            let fault = Fault::misspelt(name.key, "name", name.key_span());
            return loading.refuses(fault, SKIPS_REGIONS);
        }
        None => return loading.refuses(Fault::absent("name", facet.span()), SKIPS_REGIONS),
    };
    let found = loading.facet(name.content());
    if matches!(found, FacetName::Known(_)) {
        return load_regions_in(loading, syntax, facet);
    }
    let fault = loading.no_facet(name.content(), name.span());
    match found {
        FacetName::Internal => loading.refuses(fault, SKIPS_REGIONS),
        _ => loading.refuses(
            fault,
            "makes none of its regions, and may crash as it starts",
        ),
    }
}

fn load_regions_in(loading: &mut Loading, syntax: &RegionsXml, parent: Xml) {
    for child in parent.children() {
        if child.key == REGION {
            load_region(loading, syntax, child);
        } else if child.has_key(REGION) || child.children_named("rect").next().is_some() {
            let fault = Fault::misspelt(child.key, REGION, child.key_span());
            loading.refuses(fault, "skips the region, and those in it");
        }
    }
}

fn load_region(loading: &mut Loading, syntax: &RegionsXml, region: Xml) {
    for (_, fault) in unread_attributes(region, syntax.attributes) {
        loading.misreads(fault, "ignores it");
    }
    load_elements_in(loading, syntax.elements, region);
    load_regions_in(loading, syntax, region);
}

fn load_elements_in(loading: &mut Loading, elements: &[RegionElement], parent: Xml) {
    for child in parent.children() {
        match elements.iter().find(|known| child.has_key(known.name)) {
            Some(known) if child.key == known.name => {
                load_element(loading, known, child);
                load_elements_in(loading, known.elements, child);
            }
            Some(known) => {
                let fault = Fault::misspelt(child.key, known.name, child.key_span());
                loading.lacks(fault, known.if_skipped, "ignores it");
            }
            None => report_stranger(loading, elements, child),
        }
    }
}

/// A shard's own regions read elements of their own. So an unknown one is reported only if it has
/// all the attributes of one that cannot be done without.
fn report_stranger(loading: &mut Loading, elements: &[RegionElement], stranger: Xml) {
    let is_written = |name: &&str| stranger.get(name).is_some();
    let mut vital = elements
        .iter()
        .filter(|known| matches!(known.if_skipped, Lack::Fatal(_)));
    let meant = vital.find(|known| known.needs.iter().any(|set| set.iter().all(is_written)));
    if stranger.key == "inn" {
        let hint = "before you update the server, make it an inner region with a `logoutDelay`";
        let fault = Fault::new(stranger.key_span(), "only RunUO 1 reads `inn`", hint);
        loading.shrugs(fault, "ignores it in later versions");
    } else if let Some(meant) = meant {
        let fault = Fault::misspelt(stranger.key, meant.name, stranger.key_span())
            .unless_in_scripts(&format!("\"{}\"", stranger.key));
        loading.lacks(fault, meant.if_skipped, "ignores it");
    }
}

fn load_element(loading: &mut Loading, known: &RegionElement, element: Xml) {
    let is_written = |name: &str| element.get(name).is_some();
    if let Some(old) = element.get("location").filter(|_| !is_written("x")) {
        // The files do not say which version of the server is to load them.
        let hint = "before you update the server, write `x`, `y` and `z`";
        let fault = Fault::new(old.key_span(), "only RunUO 1 reads `location`", hint);
        return loading.shrugs(fault, "ignores it in later versions");
    }
    let mut sets = known.needs.iter();
    let chosen = sets.find(|set| is_written(set[0])).or(known.needs.last());
    let needed = chosen.copied().unwrap_or_default();
    for name in needed.iter().filter(|name| !is_written(name)) {
        let fault = Fault::absent(name, element.span());
        loading.lacks(fault, known.if_skipped, "ignores it");
    }
    for (name, fault) in unread_attributes(element, known.attributes) {
        if needed.contains(&name) {
            loading.lacks(fault, known.if_skipped, "ignores it");
        } else {
            loading.misreads(fault, "ignores it");
        }
    }
}

/// The `known` attributes that an element has and the server does not get, each with the reason.
fn unread_attributes(
    element: Xml,
    known: &[(&'static str, RegionValue)],
) -> Vec<(&'static str, Fault)> {
    let mut unread = Vec::new();
    for attribute in element.members() {
        if let Some(&(name, value)) = known.iter().find(|(name, _)| attribute.has_key(name))
            && let Some(fault) = attribute_fault(attribute, name, value)
        {
            unread.push((name, fault));
        }
    }
    unread
}

fn attribute_fault(attribute: Xml, name: &str, value: RegionValue) -> Option<Fault> {
    if attribute.key != name {
        return Some(Fault::misspelt(attribute.key, name, attribute.key_span()));
    }
    let text = attribute.content();
    let span = attribute.span();
    match value {
        RegionValue::Integer if dotnet::decimal_integer(text).is_none() => {
            Some(Fault::bad_value(name, "a whole number in decimal", span).in_decimal(text))
        }
        RegionValue::Amount if dotnet::decimal_integer(text).is_none_or(|amount| amount < 1) => {
            Some(Fault::bad_value(name, "a whole number from 1 up", span))
        }
        RegionValue::Duration if !is_duration(text) => {
            Some(Fault::bad_value(name, "a time span such as `PT30S`", span))
        }
        RegionValue::Flag if !matches!(text.trim(), "true" | "false" | "1" | "0") => Some(
            Fault::bad_value(name, "`true` or `false`, in lower case", span)
                .meaning(text.trim(), dotnet::flag(text)),
        ),
        RegionValue::Word(words) if !dotnet::is_word_of(text, words) => {
            Some(Fault::unknown_word(name, text, words, span))
        }
        _ => None,
    }
}

/// `P`, and then numbers that are each followed by their unit. The order is not looked at.
fn is_duration(text: &str) -> bool {
    let is_part = |own: char| own.is_ascii_digit() || ".YMDTHS".contains(own);
    text.trim().strip_prefix('P').is_some_and(|parts| {
        parts.chars().all(is_part) && parts.ends_with(['Y', 'M', 'D', 'H', 'S'])
    })
}
