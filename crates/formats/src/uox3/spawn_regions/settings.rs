//! A spawn region's settings, with those that its `get` lines take from other regions.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::ptr;

use rustc_hash::FxHashMap;
use shardwright_content::{Code, Diagnostic, Point, Records, Rect, Span, Text, codes, limits};

use super::written::{Setting, World, WrittenRegion};
use crate::uox3::verdicts;

/// The regions that `get` can name, by their keys.
pub(super) type Regions<'w> = FxHashMap<&'w str, &'w WrittenRegion>;

/// The last value of each setting.
#[derive(Default)]
pub(super) struct Settings<'w> {
    pub name: Option<&'w Text>,
    /// As written, so they may be reversed.
    pub corners: Rect,
    pub world: World,
    pub max_npcs: u32,
    pub max_items: u32,
    pub min_minutes: Option<u32>,
    pub max_minutes: Option<u32>,
    pub per_refill: Option<u32>,
    pub height: Option<i32>,
    pub reach: Option<i32>,
    pub only_outside: bool,
    pub exclude: Vec<Rect>,
    pub spots: Vec<Point>,
    pub raw: BTreeMap<&'w Text, &'w Text>,
}

impl<'w> Settings<'w> {
    pub fn of(region: &'w WrittenRegion, regions: &Regions<'w>, records: &mut Records) -> Self {
        let mut walk = Walk {
            regions,
            records,
            settings: Settings::default(),
            open: Vec::new(),
            lines_left: limits::COUNT,
        };
        walk.apply(region);
        walk.settings
    }

    /// The shortest and the longest wait, as written.
    pub fn minutes(&self) -> [u32; 2] {
        let shortest = self.min_minutes.unwrap_or(0);
        [shortest, self.max_minutes.unwrap_or(shortest)]
    }
}

/// A walk over one region's lines and those that it inherits.
struct Walk<'a, 'w> {
    regions: &'a Regions<'w>,
    records: &'a mut Records,
    settings: Settings<'w>,
    /// The regions being applied, outermost first.
    open: Vec<&'w WrittenRegion>,
    /// Parents that are each inherited twice double the work at every level, so depth is no bound.
    lines_left: u32,
}

impl<'w> Walk<'_, 'w> {
    fn apply(&mut self, region: &'w WrittenRegion) {
        self.open.push(region);
        for setting in &region.settings {
            self.lines_left = self.lines_left.saturating_sub(1);
            let settings = &mut self.settings;
            match setting {
                Setting::Get { key, span } => {
                    if self.inherit(key, *span).is_break() {
                        break;
                    }
                }
                Setting::Name(name) => settings.name = Some(name),
                Setting::X1(x) => settings.corners.x1 = *x,
                Setting::Y1(y) => settings.corners.y1 = *y,
                Setting::X2(x) => settings.corners.x2 = *x,
                Setting::Y2(y) => settings.corners.y2 = *y,
                Setting::World(world) => settings.world = *world,
                Setting::MaxNpcs(count) => settings.max_npcs = *count,
                Setting::MaxItems(count) => settings.max_items = *count,
                Setting::MinMinutes(minutes) => settings.min_minutes = Some(*minutes),
                Setting::MaxMinutes(minutes) => settings.max_minutes = Some(*minutes),
                Setting::PerRefill(count) => settings.per_refill = Some(*count),
                Setting::Height(z) => settings.height = Some(*z),
                Setting::Reach(above) => settings.reach = Some(*above),
                Setting::OnlyOutside(only) => settings.only_outside = *only,
                Setting::Exclude(rect) => settings.exclude.push(*rect),
                Setting::Spot(point) => settings.spots.push(*point),
                Setting::Raw { name, value } => {
                    settings.raw.insert(name, value);
                }
            }
        }
        self.open.pop();
    }

    /// Follows a `get` line, and breaks off if that is past the limits.
    ///
    /// Every region gets a walk of its own. So an unknown parent or a circle is reported only on
    /// the walk of the region that it concerns, and not again for each of that region's heirs.
    fn inherit(&mut self, key: &str, span: Span) -> ControlFlow<()> {
        let Some(&parent) = self.regions.get(key) else {
            if self.open.len() == 1 {
                self.warn(codes::UNKNOWN_BASE, key, span, "is not defined");
            }
            return ControlFlow::Continue(());
        };
        match self.open.iter().position(|&open| ptr::eq(open, parent)) {
            Some(0) if self.open.len() == 1 => {
                self.warn(codes::INHERITANCE_CYCLE, key, span, "inherits from itself");
            }
            Some(0) => {
                let message = format!(
                    "spawn region {key} inherits from itself through another, so UOX3 crashes at \
                     the start"
                );
                let diagnostic = Diagnostic::new(codes::INHERITANCE_CYCLE, span, message);
                verdicts::report_lost(diagnostic.as_warning(), self.records);
            }
            Some(_) => {}
            None if self.open.len() > limits::NESTING || self.lines_left == 0 => {
                let problem = format!(
                    "is past the limit of {} levels or {} inherited lines",
                    limits::NESTING,
                    limits::COUNT
                );
                self.warn(codes::LIMIT_EXCEEDED, key, span, &problem);
                return ControlFlow::Break(());
            }
            None => self.apply(parent),
        }
        ControlFlow::Continue(())
    }

    fn warn(&mut self, code: Code, key: &str, span: Span, problem: &str) {
        let diagnostic = Diagnostic::new(code, span, format!("spawn region {key} {problem}"));
        self.records.report(diagnostic.as_warning());
    }
}
