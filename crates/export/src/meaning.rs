//! One spelling for records that mean the same, so that a change of spelling is not taken for a loss.

use shardwright_content::{
    Object, Rect, Region, Role, SpawnArea, Spawner, Teleporter, loose_key, parse_integer,
};

use crate::runuo::regions::{limiting_heights, rename_priority};
use crate::runuo::{Server, decorations, spawn_rules};

pub(super) fn object(object: &Object) -> Object {
    let mut object = Object {
        stacks: false,
        ..object.clone()
    };
    decorations::spell_out(&mut object);
    if object.role == Role::Sign {
        object.role = Role::Item;
    }
    for (name, value) in &mut object.properties {
        *name = loose_key(name);
        if let Some(number) = parse_integer(value) {
            *value = number.to_string().into();
        } else if value.is_empty()
            || value.eq_ignore_ascii_case("true")
            || value.eq_ignore_ascii_case("false")
        {
            *value = (!value.eq_ignore_ascii_case("false")).to_string().into();
        }
    }
    object.properties.sort();
    object
}

pub(super) fn teleporter(pad: &Teleporter) -> Teleporter {
    Teleporter {
        is_return: false,
        yields: false,
        ..pad.clone()
    }
}

pub(super) fn region(region: &Region) -> Region {
    let mut region = region.clone();
    region
        .areas
        .iter_mut()
        .for_each(|bounds| bounds.heights = limiting_heights(*bounds));
    rename_priority(&mut region, Server::ModernUo);
    region.properties.sort();
    region
}

pub(super) fn spawner(spawner: &Spawner) -> Spawner {
    let mut spawner = spawner.clone();
    let rule = &mut spawner.rule;
    if let SpawnArea::Around(range) = rule.area {
        rule.walking_range.get_or_insert(range);
        rule.area = SpawnArea::within(Rect::around(spawner.place.x, spawner.place.y, range));
    }
    if let SpawnArea::Within { bounds, .. } = &mut rule.area {
        bounds
            .iter_mut()
            .for_each(|bounds| bounds.heights = limiting_heights(*bounds));
    }
    spawn_rules::rename_properties(&mut rule.properties, spawn_rules::Spelling::ModernUo);
    rule.properties.sort();
    for pool in &mut rule.pools {
        spawn_rules::simplify(pool);
        // XmlSpawner's spec says what the entry's name, parameters and properties do.
        pool.entries
            .iter_mut()
            .for_each(|entry| entry.properties.retain(|(name, _)| name != "spec"));
    }
    spawner
}
