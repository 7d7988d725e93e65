//! The stock classes that one of ModernUO and ServUO has and the other lacks.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use shardwright_content::{Graphic, Object, Placement, Records, Role, SpawnRule, Target, Text};

use super::Server;
use super::decorations::{fit_objects, is_stock, spell_out};
use crate::{Fitting, Losses};

/// ServUO's name and ModernUO's for much the same thing. Of several for one name, the first is taken.
const COUNTERPARTS: [(&str, &str); 8] = [
    ("TreasureLevel1", "TreasureChestLevel1"),
    ("TreasureLevel2", "TreasureChestLevel2"),
    ("TreasureLevel3", "TreasureChestLevel3"),
    ("TreasureLevel4", "TreasureChestLevel4"),
    ("DressformFront", "Dressform"),
    ("DressformSide", "Dressform"),
    ("ShortMusicStandLeft", "ShortMusicStand"),
    ("TallMusicStandLeft", "TallMusicStand"),
];

/// The other types of each server's own decoration files, and the stock doors, that the other server has no class for.
#[rustfmt::skip]
const NOT_IN_MODERNUO: &[&str] = &[
    "BedlamTele", "BlightedGroveTele", "BlightedGroveTreeInTele", "BlightedGroveTreeOutTele", "Bluekeyfragment",
    "BookOfCircles", "ClothSlidingDoor", "CrystalTeleporter", "DuganMissingQuestCorpse", "DungeonWallAndVineAddon",
    "ExodusNexus", "FlintLostBarrelHint", "FlintLostLogbookHint", "GaramonsBook", "GaramonsBook1", "InstanceExitGate",
    "KeypunchReader", "KhaldunCampAddon", "KhaldunEntranceAddon", "KhaldunWorkshop", "LabyrinthIslandTele",
    "LabyrinthTele", "Lever", "MemorialStone", "MoonglowDonationBox", "PaintedCavesTele", "PaperSlidingDoor",
    "ParoxysmusTele", "ParoxysmusTeleFel", "PrismOfLightTele", "PrismOfLightTeleFel", "Redkeyfragment",
    "RoyalSoulForge", "SanctuaryTele", "SecretDungeonWallNS", "SecretShadowWallNS", "SecretSwitch", "SecretWall",
    "ShrineMantra", "SoulForge", "StoneWallAndVineAddon", "TeleportRope", "TwistedWealdTele", "UnderworldSwitchWE",
    "UnderworldTele", "VesperDonationBox", "WoodenSlidingDoor", "WrongBarredMetalDoor", "WrongMazeWall",
];
const NOT_IN_SERVUO: &[&str] = &["BountyBoard", "SwarmOfFlies"];

fn lacks(server: Server, class: &str) -> bool {
    let lacking = if server == Server::ServUo {
        NOT_IN_SERVUO
    } else {
        NOT_IN_MODERNUO
    };
    lacking.iter().any(|name| name.eq_ignore_ascii_case(class))
}

fn rename(class: &mut Text, server: Server, fitting: &mut Fitting) {
    let oriented = |(servuo, modernuo)| {
        if server == Server::ServUo {
            (modernuo, servuo)
        } else {
            (servuo, modernuo)
        }
    };
    let mut pairs = COUNTERPARTS.into_iter().map(oriented);
    if let Some((foreign, own)) = pairs.find(|(foreign, _)| class.eq_ignore_ascii_case(foreign)) {
        *class = Text::new_static(own);
        fitting.lose(format!("`{foreign}` becomes the server's `{own}`"));
    }
}

pub(super) fn fit_spawn_names(rule: &mut SpawnRule, server: Server, fitting: &mut Fitting) {
    for entry in rule.pools.iter_mut().flat_map(|pool| &mut pool.entries) {
        if let Target::Named(class) = &mut entry.target {
            rename(class, server, fitting);
        }
    }
}

/// Takes decorations that are otherwise fitted, so that each has a type.
pub(super) fn fit_decorations(
    placements: &mut Vec<Placement>,
    server: Server,
    losses: &mut Losses,
) {
    placements.retain(|Placement { object, span, .. }| {
        let is_lost = object.graphic == Graphic(0) && lacks(server, &object.type_name);
        if is_lost {
            losses.add(
                "decorations",
                "a class that the server lacks is left out, as it has no graphic",
                *span,
            );
        }
        !is_lost
    });
    fit_objects(placements, losses, |object, fitting| {
        fit_object(object, server, fitting)
    });
}

fn fit_object(object: &mut Object, server: Server, fitting: &mut Fitting) {
    if let Role::Spawner(rule) = &mut object.role {
        fit_spawn_names(rule, server, fitting);
    }
    rename(&mut object.type_name, server, fitting);
    if lacks(server, &object.type_name) {
        let foreign = std::mem::take(&mut object.type_name);
        spell_out(object);
        if object.type_name.is_empty() || lacks(server, &object.type_name) {
            (object.type_name, object.role) = (Text::new_static("Static"), Role::Item);
        }
        fitting.lose(format!(
            "`{foreign}`, which the server lacks, becomes `{}`",
            object.type_name
        ));
    }
}

/// Counts each class that the files name once. Only the new server's scripts can say whether it has them.
pub(super) fn caution(held: &Records, cautions: &mut Losses) {
    const WHAT: &str = "the server needs each class that is named: `[Decorate` stops at one that it lacks, and a \
                        spawner makes nothing of it. `shardwright check OUT path/to/Scripts` finds those";
    let blocks = held
        .decorations
        .chunk_by(|one, next| Arc::ptr_eq(&one.object, &next.object));
    let objects = blocks.map(|block| &*block[0].object);
    let placed = objects.clone().filter_map(|it| {
        if let Role::Spawner(rule) = &it.role {
            Some(&**rule)
        } else {
            None
        }
    });
    let entries = placed
        .chain(held.spawners.iter().map(|it| &it.rule))
        .flat_map(|rule| rule.entries());
    let spawned = entries.filter_map(|it| {
        if let Target::Named(name) = &it.target {
            Some((name, it.span))
        } else {
            None
        }
    });
    let types = objects
        .filter(|it| !is_stock(it))
        .map(|it| (&it.type_name, it.span));
    let mut seen = FxHashSet::default();
    for (_, span) in types
        .chain(spawned)
        .filter(|(name, _)| seen.insert(name.to_ascii_lowercase()))
    {
        cautions.add("classes", WHAT, span);
    }
}
