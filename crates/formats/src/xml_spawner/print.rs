//! Spawners as XmlSpawner's `<Points>`.
#![allow(missing_docs)]

use shardwright_content::{Properties, Target};

pub const KEYS: &[(&str, &str)] = &super::entries::KEYS;
pub const CARRIED: &[(&str, &str)] = &super::fields::CARRIED;
pub const ON_THE_GROUND: i32 = super::points::ON_THE_GROUND;
pub const STOCK_TRIGGER_SOUND: &str = super::points::STOCK_TRIGGER_SOUND;
pub fn understand(spec: &str) -> (Target, Properties) {
    super::spec::understand(spec)
}
pub fn is_default(value: &str, default: &str) -> bool {
    super::fields::is_default(value, default)
}
