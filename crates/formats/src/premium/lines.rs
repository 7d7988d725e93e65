//! The lines of one `.map` file.

use shardwright_content::Subject;
use shardwright_content::{
    Diagnostic, FacetId, Point, Pool, Records, Span, SpawnArea, SpawnEntry, SpawnRule, Spawner,
    Target, Text, codes, nearest, parse_integer,
};

use crate::file::check_decoded;

/// The fields of a line, its mark included.
const FIELDS: usize = 22;

/// What a line marked `r` has as its first list.
const REAGENTS: &str = "BatWing:BlackPearl:Bloodmoss:DaemonBlood:Garlic:Ginseng:GraveDust:MandrakeRoot:Nightshade:\
                        NoxCrystal:PigIron:SpidersSilk:SulfurousAsh";

const OVERRIDES: [&str; 4] = [
    "overridemap",
    "overrideid",
    "overridemintime",
    "overridemaxtime",
];

/// The values that replace a field in the rest of the file, in the order of [`OVERRIDES`].
type Overrides = [Option<f64>; 4];

pub(super) fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

pub(super) fn is_spawner(line: &str) -> bool {
    line.strip_prefix(['*', 'r', 'R'])
        .is_some_and(|rest| rest.starts_with(['|', ' ', '\t']))
}

pub(super) fn read<'t>(lines: impl Iterator<Item = (Span, &'t str)>, records: &mut Records) {
    let mut overrides = Overrides::default();
    for (span, text) in lines.filter(|(_, text)| !is_comment(text.trim())) {
        let mut line = Line {
            span,
            text,
            records,
        };
        if !is_spawner(text.trim()) {
            line.read_override(&mut overrides);
        } else if let Err(fault) = line.read_spawner(overrides) {
            records.leave_out(Subject::Spawners, "unreadable", span);
            records.report(*fault);
        }
    }
}

struct Line<'t, 'r> {
    span: Span,
    text: &'t str,
    records: &'r mut Records,
}

impl<'t> Line<'t, '_> {
    fn fault(&self, code: codes::Code, token: &str, message: String) -> Diagnostic {
        Diagnostic::new(code, self.span.narrow(self.text, token), message)
    }

    fn read_override(&mut self, overrides: &mut Overrides) {
        let words: Vec<&str> = self.text.split_whitespace().collect();
        let known = OVERRIDES
            .iter()
            .position(|name| name.eq_ignore_ascii_case(words[0]));
        let fault = match (known, &words[..]) {
            (Some(index), &[name, value]) if let Some(number) = decimal(value) => {
                overrides[index] = (number != -1.0).then_some(number);
                if self.text.split(' ').eq([name, value]) {
                    return;
                }
                let message = format!(
                    "read as `{name} {value}`; the server wants exactly one space in the line"
                );
                Diagnostic::new(codes::REPAIRED, self.span, message)
            }
            (Some(_), _) => Diagnostic::new(
                codes::BAD_LINE,
                self.span,
                format!("`{}` takes one number", words[0]),
            ),
            (None, _) if let Some(meant) = nearest(words[0], OVERRIDES) => {
                let message = format!("there is no override `{}`", words[0]);
                self.fault(codes::UNKNOWN_FIELD, words[0], message)
                    .with_suggestion(Some(meant))
            }
            (None, _) if self.text.contains('|') => Diagnostic::new(
                codes::BAD_LINE,
                self.span,
                "a spawner's line starts with `*|`",
            ),
            (None, _) => Diagnostic::new(
                codes::STRAY_TEXT,
                self.span,
                "this line is no spawner, override or comment",
            ),
        };
        self.records.report(fault);
    }

    /// The line's fields, with those of the older form, which has spaces and one list, at the same positions.
    fn fields(&mut self) -> Result<[&'t str; FIELDS], Box<Diagnostic>> {
        let mut fields = [""; FIELDS];
        if !self.text.contains('|') {
            let words: Vec<&str> = self.text.split_whitespace().collect();
            if !(11..=12).contains(&words.len()) {
                let message = format!(
                    "the line has {} fields, and a spawner with spaces has 11 or 12",
                    words.len()
                );
                return Err(Diagnostic::new(codes::BAD_LINE, self.span, message).into());
            }
            fields[..2].copy_from_slice(&words[..2]);
            fields[7..15].copy_from_slice(&words[2..10]);
            fields[27 - words.len()..=16].copy_from_slice(&words[10..]);
            return Ok(fields);
        }
        let mut written = self.text.split('|').map(str::trim);
        let count = fields
            .iter_mut()
            .zip(&mut written)
            .map(|(field, text)| *field = text)
            .count();
        if count < FIELDS {
            let message = format!("the line has {count} fields, and a spawner has {FIELDS}");
            return Err(Diagnostic::new(codes::BAD_LINE, self.span, message).into());
        }
        if let Some(extra) = written.find(|field| !field.is_empty()) {
            let message =
                format!("the line has more than {FIELDS} fields, so its values may be shifted");
            self.records.report(
                self.fault(codes::STRAY_TEXT, extra, message)
                    .with_hint("remove the field too many"),
            );
        }
        Ok(fields)
    }

    fn read_spawner(
        &mut self,
        [map, batch, min_time, max_time]: Overrides,
    ) -> Result<(), Box<Diagnostic>> {
        let mut fields = self.fields()?;
        if fields[0] != "*" {
            fields[1] = REAGENTS;
        }
        let needed = |index: usize, name: &str| {
            let number = parse_integer(fields[index]).and_then(|number| i32::try_from(number).ok());
            let message = || format!("the {name} is `{}`, which is not an integer", fields[index]);
            number.ok_or_else(|| self.fault(codes::BAD_LINE, fields[index], message()))
        };
        let point = Point::new(needed(7, "x")?, needed(8, "y")?, needed(9, "z")?);
        let facets = match map.map_or_else(|| needed(10, "map"), |map| Ok(map as i32))? {
            0 => 0..=1,
            map @ 1..=6 => map as u8 - 1..=map as u8 - 1,
            map => {
                let message = format!("there is no map {map}; the maps are 0 to 6");
                return Err(Diagnostic::new(codes::UNKNOWN_FACET, self.span, message).into());
            }
        };
        let min_delay = self.delay(fields[11], min_time);
        let max_delay = self.delay(fields[12], max_time);
        let batch = batch.map_or_else(|| Text::new(fields[15]), |batch| batch.to_string().into());
        let pools = (0..6).map(|list| Pool {
            cap: self.count(fields[16 + list]),
            entries: self.names(fields[1 + list]),
        });
        let rule = SpawnRule {
            pools: pools
                .filter(|pool| pool.cap > 0 || !pool.entries.is_empty())
                .collect(),
            name: if batch.is_empty() {
                "Spawner".into()
            } else {
                format!("Spawner ({batch})").into()
            },
            area: SpawnArea::Around(self.count(fields[14])),
            walking_range: (fields[13] != "-1").then(|| self.count(fields[13])),
            min_delay,
            max_delay: if max_time.is_some() {
                max_delay.max(min_delay)
            } else {
                max_delay
            },
            ..SpawnRule::default()
        };
        for (facet, rule) in facets.clone().zip(std::iter::repeat_n(rule, facets.len())) {
            let place = point.on(FacetId(facet));
            self.records.spawners.push(Spawner {
                guid: Text::default(),
                place,
                rule,
                span: self.span,
            });
        }
        Ok(())
    }

    fn names(&mut self, list: &str) -> Vec<SpawnEntry> {
        let entry = |written: &str| {
            let span = self.span.narrow(self.text, written);
            let name = Some(written.trim()).filter(|name| !name.is_empty())?;
            check_decoded(name, span, self.records);
            Some(SpawnEntry {
                target: Target::Named(name.into()),
                weight: None,
                cap: None,
                properties: vec![],
                span,
            })
        };
        list.split(':').filter_map(entry).collect()
    }

    /// A field that the server reads as 0 when it is empty or no number.
    fn or_zero(&mut self, field: &str, value: Option<u32>) -> u32 {
        if value.is_none() && !field.is_empty() {
            let message = format!("`{field}` is not a number from 0 up, and is read as 0");
            self.records
                .report(self.fault(codes::BAD_VALUE, field, message));
        }
        value.unwrap_or(0)
    }

    fn count(&mut self, field: &str) -> u32 {
        self.or_zero(
            field,
            parse_integer(field).and_then(|count| count.try_into().ok()),
        )
    }

    /// Seconds. An override replaces the number and keeps the field's unit.
    fn delay(&mut self, field: &str, replacement: Option<f64>) -> u32 {
        let units = [(['s', 'S'], 1.0), (['m', 'M'], 60.0), (['h', 'H'], 3600.0)];
        let suffixed = units
            .into_iter()
            .find_map(|(suffix, seconds)| Some((field.strip_suffix(suffix)?, seconds)));
        let (number, unit) = suffixed.unwrap_or((field, 60.0));
        let number = replacement
            .or_else(|| decimal(number))
            .filter(|&number| number >= 0.0);
        self.or_zero(field, number.map(|number| (number * unit).round() as u32))
    }
}

fn decimal(text: &str) -> Option<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
