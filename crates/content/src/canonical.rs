//! One spelling for what formats write in several ways, so that records can be compared.

use std::sync::LazyLock;

use crate::{Activation, Bounds, DoorKind, Object, Point, Pool, Role, Text, parse_integer};

/// The kinds of door that every shard has.
pub static STOCK_DOORS: LazyLock<Vec<DoorKind>> = LazyLock::new(|| DoorKind::stock().collect());

/// The class of an object that does nothing.
pub const STATIC: &str = "Static";

/// The stock class that does what an object does. A door has one only if its graphic is a stock
/// door's.
pub fn class_for_role(object: &Object) -> Option<&'static str> {
    Some(match &object.role {
        Role::Item | Role::Sign => STATIC,
        Role::Door { .. } => {
            let mut kinds = STOCK_DOORS.iter();
            &kinds
                .find(|kind| kind.facing_of(object.graphic).is_some())?
                .name
        }
        Role::Spawner(_) => "Spawner",
        Role::Teleporter(link) => match link.activation {
            Activation::Enter => "Teleporter",
            Activation::Use => "InteractionTeleporter",
            Activation::Speech { .. } => "KeywordTeleporter",
            Activation::Skill { .. } => "SkillTeleporter",
        },
    })
}

/// The heights of some bounds, unless they allow every height.
pub fn limiting_heights(bounds: &Bounds) -> Option<(i32, i32)> {
    bounds
        .heights
        .filter(|(low, high)| low > Point::HEIGHTS.start() || high < Point::HEIGHTS.end())
}

/// Gives a pool's entries the smallest weights and caps that behave as theirs do.
pub fn simplify_pool(pool: &mut Pool) {
    let mut divisor = 0;
    for entry in &mut pool.entries {
        let mut weight = entry.weight.unwrap_or(1);
        let mut cap = entry.cap.unwrap_or(u32::MAX).min(pool.cap);
        if weight == 0 || cap == 0 {
            weight = 0;
            cap = 0;
        }
        entry.weight = Some(weight);
        entry.cap = Some(cap);
        divisor = common_divisor(divisor, weight);
    }
    for entry in &mut pool.entries {
        entry.weight = entry.weight.map(|weight| weight / divisor.max(1));
    }
}

fn common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 {
        one
    } else {
        common_divisor(other, one % other)
    }
}

/// A property's value, with one spelling for each number and flag.
pub fn plain_value(value: &Text) -> Text {
    match parse_integer(value) {
        Some(number) => number.to_string().into(),
        None if value.is_empty() || value.eq_ignore_ascii_case("true") => "true".into(),
        None if value.eq_ignore_ascii_case("false") => "false".into(),
        None => value.clone(),
    }
}
