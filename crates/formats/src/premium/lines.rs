//! The lines of one `.map` file.

use shardwright_content::{
    Cure, Diagnostic, FacetId, Point, Pool, Records, Span, SpawnArea, SpawnEntry, SpawnRule,
    Spawner, Subject, Text, codes, parse_integer,
};

use super::entry;
use super::fields::{Delay, Fields, MINUTE, split_unit};
use super::overrides::Overrides;
use crate::diagnostics::{Parsed, Recover};

/// What a line marked `r` has as its first list.
const REAGENTS: &str = "BatWing:BlackPearl:Bloodmoss:DaemonBlood:Garlic:Ginseng:GraveDust:\
                        MandrakeRoot:Nightshade:NoxCrystal:PigIron:SpidersSilk:SulfurousAsh";

fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

pub(super) fn is_spawner(line: &str) -> bool {
    line.strip_prefix(['*', 'r', 'R'])
        .is_some_and(|rest| rest.starts_with(['|', ' ', '\t']))
}

pub(super) fn read<'t>(lines: impl Iterator<Item = (Span, &'t str)>, records: &mut Records) {
    let mut overrides = Overrides::default();
    for (span, text) in lines {
        if is_spawner(text.trim()) {
            let mut line = SpawnerLine {
                text,
                span,
                overrides: &overrides,
                records,
            };
            line.read().or_leave_out(Subject::Spawners, span, records);
        } else if !is_comment(text.trim()) {
            overrides.read_line(text, span, records).or_report(records);
        }
    }
}

struct SpawnerLine<'a> {
    text: &'a str,
    span: Span,
    overrides: &'a Overrides,
    records: &'a mut Records,
}

impl SpawnerLine<'_> {
    fn read(&mut self) -> Parsed<()> {
        let mut fields = Fields::split(self.text, self.span, self.records)?;
        if fields.mark != "*" {
            fields.lists[0] = REAGENTS;
        }
        let point = Point::new(
            self.integer("x", fields.x)?,
            self.integer("y", fields.y)?,
            self.integer("z", fields.z)?,
        );
        let map = match self.overrides.map {
            Some(map) => map as i32,
            None => self.integer("map", fields.map)?,
        };
        if !(0..=6).contains(&map) {
            let message = format!("there is no map {map}; the maps are 0 to 6");
            return Err(Diagnostic::new(codes::UNKNOWN_FACET, self.span, message));
        }
        let mut rule = self.rule(&fields);
        self.order_delays(&mut rule, &fields);
        if map == 0 {
            self.add(point, FacetId::FELUCCA, rule.clone());
            self.add(point, FacetId::TRAMMEL, rule);
        } else {
            self.add(point, FacetId(map as u8 - 1), rule);
        }
        Ok(())
    }

    /// A line has no keys by which a fix could find its delays.
    fn order_delays(&mut self, rule: &mut SpawnRule, fields: &Fields) {
        let Some(mut reversed) = rule.order_delays(self.span) else {
            return;
        };
        reversed.remedies.clear();
        let ends = [fields.min_delay, fields.max_delay].map(|delay| self.span_of(delay));
        let are_its_own = self.overrides.min_delay.is_none();
        let swap = are_its_own.then(|| Cure::swap_ends(ends).surely());
        self.records.report(reversed.with_remedy(swap));
    }

    fn add(&mut self, point: Point, facet: FacetId, rule: SpawnRule) {
        self.records.spawners.push(Spawner {
            guid: Text::default(),
            place: point.on(facet),
            rule,
            span: self.span,
        });
    }

    fn rule(&mut self, fields: &Fields) -> SpawnRule {
        let min_delay = self.seconds(fields.min_delay, self.overrides.min_delay);
        let mut max_delay = self.seconds(fields.max_delay, self.overrides.max_delay);
        // An overridden maximum is raised to the minimum, so that the range is not reversed.
        if self.overrides.max_delay.is_some() {
            max_delay = max_delay.max(min_delay);
        }
        let name = match (&self.overrides.batch, fields.batch) {
            (Some(batch), _) => format!("Spawner ({batch})").into(),
            (None, "") => Text::new_static("Spawner"),
            (None, batch) => format!("Spawner ({batch})").into(),
        };
        SpawnRule {
            name,
            pools: self.pools(fields),
            area: SpawnArea::Around(self.count(fields.home_range)),
            walking_range: (fields.walking_range != "-1").then(|| self.count(fields.walking_range)),
            min_delay,
            max_delay,
            ..SpawnRule::default()
        }
    }

    /// A pool for each list that has names or a cap.
    fn pools(&mut self, fields: &Fields) -> Vec<Pool> {
        let mut pools = Vec::new();
        for (list, cap) in fields.lists.into_iter().zip(fields.caps) {
            let cap = self.count(cap);
            let entries = self.entries(list);
            if cap > 0 || !entries.is_empty() {
                pools.push(Pool { cap, entries });
            }
        }
        pools
    }

    fn entries(&mut self, list: &str) -> Vec<SpawnEntry> {
        let mut entries = Vec::new();
        for written in list.split(':').map(str::trim) {
            if !written.is_empty() {
                entries.push(entry::read(written, self.span_of(written), self.records));
            }
        }
        entries
    }

    fn span_of(&self, field: &str) -> Span {
        self.span.narrow(self.text, field)
    }

    /// A field that the spawner cannot do without.
    fn integer(&self, name: &str, field: &str) -> Parsed<i32> {
        let number = parse_integer(field).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| {
            let message = format!("the {name} is `{field}`, which is not an integer");
            Diagnostic::new(codes::BAD_LINE, self.span_of(field), message)
        })
    }

    fn count(&mut self, field: &str) -> u32 {
        let count = parse_integer(field).and_then(|count| count.try_into().ok());
        self.or_zero(field, count)
    }

    /// A delay, which is in minutes unless it has a unit. An override without a unit of its own
    /// replaces the number and keeps the field's unit.
    fn seconds(&mut self, field: &str, replacement: Option<Delay>) -> u32 {
        let (_, own_unit) = split_unit(field);
        let delay = replacement.or_else(|| Delay::parse(field));
        let seconds = delay.filter(|delay| delay.number >= 0.0).map(|delay| {
            let unit = delay.unit.or(own_unit).unwrap_or(MINUTE);
            (delay.number * unit).round() as u32
        });
        self.or_zero(field, seconds)
    }

    /// The server reads a field as 0 when it is empty or no number.
    fn or_zero(&mut self, field: &str, value: Option<u32>) -> u32 {
        if value.is_none() && !field.is_empty() {
            let message = format!("`{field}` is not a number from 0 up, and is read as 0");
            let span = self.span_of(field);
            self.records
                .report(Diagnostic::new(codes::BAD_VALUE, span, message));
        }
        value.unwrap_or(0)
    }
}
