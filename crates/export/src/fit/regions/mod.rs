//! Regions.

mod settings;
mod toml;

use shardwright_content::{Region, Subject};
use shardwright_formats::print::runuo::PLAIN_REGION_TYPE;
use shardwright_formats::print::xml_can_hold;
use shardwright_servers::{Regions, Server};

use super::text::clean;
use super::{bounds, has_facet};
use crate::aspect::Aspect;
use crate::losses::{Fitting, Losses};

pub(crate) fn fit(regions: &mut Vec<Region>, server: &Server, losses: &mut Losses) {
    regions.retain(|region| {
        has_facet(
            server,
            region.facet,
            &mut losses.of(Subject::Regions, region.span),
        )
    });
    match &server.regions {
        Regions::OnlyItsOwn => {
            for region in regions.drain(..) {
                let what = "a region is left out; the server keeps its own towns and dungeons";
                losses.of(Subject::Regions, region.span).leave_out(what);
            }
        }
        Regions::Json { keys, .. } => {
            for region in regions {
                fit_for_json(region, keys, &mut losses.of(Subject::Regions, region.span));
            }
        }
        Regions::Xml { .. } => {
            for region in regions {
                fit_for_xml(region, &mut losses.of(Subject::Regions, region.span));
            }
        }
        Regions::Toml { words, .. } => toml::fit(regions, words, losses),
    }
}

fn fit_for_json(region: &mut Region, keys: &[&str], fitting: &mut Fitting) {
    fit_areas(region, fitting);
    rename_priority(region, "Priority");
    rename_shared_class(region, "type", "$type", fitting);
    fitting.keep(&mut region.properties, |name, value| match name {
        "$type" => value != PLAIN_REGION_TYPE,
        "Priority" => value.parse::<i32>().is_ok(),
        _ => keys.contains(&name),
    });
    // The type is printed first, and so is read back first.
    region.properties.sort_by_key(|(name, _)| name != "$type");
}

fn fit_for_xml(region: &mut Region, fitting: &mut Fitting) {
    fit_areas(region, fitting);
    rename_priority(region, "priority");
    rename_shared_class(region, "$type", "type", fitting);
    fitting.keep(&mut region.properties, |name, value| match name {
        // Moongate's types, such as `town`, are no classes.
        "type" => value.starts_with(char::is_uppercase) && value.chars().all(xml_can_hold),
        "priority" => value.parse::<i32>().is_ok(),
        _ => false,
    });
    if let Some(name) = &mut region.name
        && !name.chars().all(xml_can_hold)
    {
        clean(Aspect::Name, name, xml_can_hold, fitting);
    }
}

fn fit_areas(region: &mut Region, fitting: &mut Fitting) {
    for area in &mut region.areas {
        bounds::fit(area, fitting);
    }
}

/// Every server has a priority, of which the highest wins, but each spells it in its own case.
fn rename_priority(region: &mut Region, spelling: &'static str) {
    for (name, _) in &mut region.properties {
        if name.eq_ignore_ascii_case(spelling) {
            *name = spelling.into();
        }
    }
}

/// Keeps the class of a region that every C# server has, and with it the guards of a town.
fn rename_shared_class(region: &mut Region, old: &str, new: &'static str, fitting: &mut Fitting) {
    const SHARED: [&str; 4] = [
        "GuardedRegion",
        "TownRegion",
        "DungeonRegion",
        "NoHousingRegion",
    ];
    for (name, class) in &mut region.properties {
        if name == old && SHARED.contains(&class.as_str()) {
            *name = new.into();
            fitting.follows(Aspect::property(old));
            fitting.follows(Aspect::property(new));
        }
    }
}
