//! Records as the entries of RunUO's, ServUO's and ModernUO's files.
#![allow(missing_docs)]

use shardwright_content::{FacetId, Place};

use crate::dialects::{decoration_folders, object, time_span};
use crate::syntax::{pretty_json, xml};

pub const BRITANNIA: [FacetId; 2] = decoration_folders::BRITANNIA;
pub const ANY_HEIGHT: (i32, i32) = super::areas::ANY_HEIGHT;
pub const PLAIN_TYPE: &str = super::regions::PLAIN_TYPE;
pub const DECLARATION: &str = xml::DECLARATION;
pub fn is_stock_door(name: &str) -> bool {
    object::is_stock_door(name)
}
pub fn is_type_name(name: &str) -> bool {
    object::is_type_name(name)
}
pub fn hue_at(place: Place) -> u16 {
    super::signs::hue_at(place)
}
pub fn time_span(seconds: u32) -> String {
    time_span::format(seconds)
}
pub fn can_hold(character: char) -> bool {
    xml::can_hold(character)
}
pub fn escape(text: &str) -> String {
    xml::escape(text)
}
pub fn pretty(value: &serde_json::Value) -> Vec<u8> {
    pretty_json::pretty(value)
}
