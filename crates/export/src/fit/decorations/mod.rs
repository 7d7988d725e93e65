//! Decorations and doors.

pub(crate) mod cfg;
pub(crate) mod gates;
pub(crate) mod item_types;
mod toml;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Content, Field, Format, Graphic, Object, Placement, Role, Span, SpawnArea, SpawnRule, Spawner,
    Subject, loose_key,
};
use shardwright_formats::print::moongate_toml::DecorationBlock;
use shardwright_formats::print::runuo::is_stock_door;
use shardwright_servers::{Decorations, HeaderSpawners, Server};

use super::classes::Naming;
use super::has_facet;
use super::spawners::is_written_out;
use crate::aspect::Aspect;
use crate::canonical::{class_for_role, property};
use crate::losses::{Fitting, Losses};
use crate::objects::positions_by_object;

/// Fits placements. For a server that has them in TOML, it gives each object's block by its span.
pub(super) fn fit(
    placements: &mut Vec<Placement>,
    server: &Server,
    content: &Content,
    classes: Option<Naming>,
    losses: &mut Losses,
) -> FxHashMap<Span, DecorationBlock> {
    placements.retain(|placement| {
        let fitting = &mut losses.of(Subject::Decorations, placement.span);
        if misread_rule(&placement.object, server).is_some() {
            fitting.adapt(&[Aspect::Record], match server.decorations {
                Decorations::Cfg(_) => {
                    "a spawner goes to the file of spawners, since the server would misread its header"
                }
                Decorations::Toml(_) | Decorations::WorldTemplate => "a spawner becomes a spawn region",
            });
            return false;
        }
        if is_hidden(&placement.object, content) {
            fitting.leave_out("a hidden object is left out, since the server would show it");
            return false;
        }
        has_facet(server, placement.place.facet, fitting)
    });
    gates::keep_pictures(placements, server, content, losses);
    let mut blocks = FxHashMap::default();
    match &server.decorations {
        Decorations::Cfg(files) => cfg::fit(placements, files, classes, content, losses),
        Decorations::Toml(files) => blocks = toml::fit(placements, files, content, losses),
        // `fit::dfn` makes these, together with the signs and the pads.
        Decorations::WorldTemplate => {}
    }
    leave_out_stacked(placements, losses);
    blocks
}

/// The rule of a spawner that the server would not place rightly from among its decorations.
fn misread_rule<'o>(object: &'o Object, server: &Server) -> Option<&'o SpawnRule> {
    let Role::Spawner(rule) = &object.role else {
        return None;
    };
    let is_read = match &server.decorations {
        // A header takes only names of classes, and a list or a template is none.
        Decorations::Cfg(_) if server.classes.is_some() && !rule.entries().all(is_written_out) => {
            false
        }
        Decorations::Cfg(files) => match files.spawners {
            HeaderSpawners::All => true,
            HeaderSpawners::None => false,
            HeaderSpawners::OfOneCreature => {
                rule.capacity() == 1
                    && matches!(rule.area, SpawnArea::Around(0 | 4))
                    && rule.walking_range.is_none()
            }
        },
        Decorations::Toml(_) | Decorations::WorldTemplate => false,
    };
    (!is_read).then_some(rule)
}

/// The spawners among the decorations that the server needs among its spawners instead.
pub(crate) fn as_spawners(placements: &[Placement], server: &Server) -> Vec<Spawner> {
    let mut spawners = Vec::new();
    let mut counts = FxHashMap::default();
    for &Placement {
        ref object,
        place,
        span,
        ..
    } in placements
    {
        let Some(rule) = misread_rule(object, server) else {
            continue;
        };
        let earlier = counts.entry(place).or_insert(0);
        let guid = match server.decorations {
            // It must differ from that of a spawner of the sources at the same place.
            Decorations::Cfg(_) => {
                Spawner::guid_of(&format!("decoration {}", Spawner::guid_at(place, *earlier)))
            }
            // A spawn region gets an id that no other has, of which this is only the start.
            Decorations::Toml(_) | Decorations::WorldTemplate => Spawner::guid_at(place, 0),
        };
        *earlier += 1;
        spawners.push(Spawner {
            guid,
            place,
            rule: rule.clone(),
            span,
        });
    }
    spawners
}

/// Whether UOX3 hides an object from players. Teleporters and spawners are hidden on every server.
fn is_hidden(object: &Object, content: &Content) -> bool {
    is_marked_hidden(object)
        && is_from_uox3(object, content)
        && !matches!(object.role, Role::Teleporter(_) | Role::Spawner(_))
}

fn is_marked_hidden(object: &Object) -> bool {
    let visible = property(&object.properties, "visible");
    visible.is_some_and(|code| matches!(code.as_str(), "1" | "2" | "3"))
}

pub(super) fn is_from_uox3(object: &Object, content: &Content) -> bool {
    match content.format_of(object.span) {
        Some(Format::Uox3) => true,
        // Only UOX3's objects stack, so this one was exported from there before.
        Some(Format::MoongateJson) => object.stacks,
        _ => false,
    }
}

/// Leaves out what the servers take for a duplicate.
fn leave_out_stacked(placements: &mut Vec<Placement>, losses: &mut Losses) {
    let mut taken = FxHashSet::with_capacity_and_hasher(placements.len(), Default::default());
    placements.retain(|placement| {
        let object = &placement.object;
        let class = (object.graphic == Graphic(0)).then(|| loose_key(&object.type_name));
        let is_first = taken.insert((placement.place, object.graphic, class));
        if !is_first {
            let what =
                "an object on another of the same graphic is left out, since the server skips it";
            losses
                .of(Subject::Decorations, placement.span)
                .leave_out(what);
        }
        is_first
    });
}

/// Fits each object once, for all the placements that share it.
///
/// `fit_object` is also given the span of the first of them. If it returns false, all are left out.
fn fit_objects(
    placements: &mut Vec<Placement>,
    losses: &mut Losses,
    mut fit_object: impl FnMut(&mut Object, Span, &mut Fitting) -> bool,
) {
    let mut is_kept = vec![true; placements.len()];
    for positions in positions_by_object(placements) {
        let spans: Vec<Span> = positions
            .iter()
            .map(|&position| placements[position].span)
            .collect();
        let mut object = Object::clone(&placements[positions[0]].object);
        let keeps = fit_object(&mut object, spans[0], &mut losses.of_placements(&spans));
        let object = Arc::new(object);
        for position in positions {
            placements[position].object = object.clone();
            is_kept[position] = keeps;
        }
    }
    let mut is_kept = is_kept.into_iter();
    placements.retain(|_| is_kept.next() == Some(true));
}

/// Whether an object's type is a stock door, or the class that its role implies.
pub(crate) fn has_stock_class(object: &Object) -> bool {
    is_stock_door(&object.type_name)
        || class_for_role(object) == Some(&object.type_name)
        || item_types::is_container_class(&object.type_name)
}

/// The graphic of the template that an object's type names, or 0.
fn graphic_of_type(object: &Object, content: &Content) -> Graphic {
    let least = content.decoration_template(object).and_then(|template| {
        let (least, _) = content.resolve(template).get(&Field::Graphic)?.bounds()?;
        u16::try_from(least).ok()
    });
    Graphic(least.unwrap_or(0))
}
