//! A spawner's line, split into its fields.

use shardwright_content::{Diagnostic, Records, Span, codes};

use crate::diagnostics::Parsed;

/// The lists of names that a line has.
pub(super) const LISTS: usize = 6;
/// The fields of a line, its mark included.
const FIELDS: usize = 22;

/// The fields as written, in the order of the line. Those that the older form lacks are empty.
#[derive(Default)]
pub(super) struct Fields<'t> {
    pub mark: &'t str,
    pub lists: [&'t str; LISTS],
    pub x: &'t str,
    pub y: &'t str,
    pub z: &'t str,
    pub map: &'t str,
    pub min_delay: &'t str,
    pub max_delay: &'t str,
    pub walking_range: &'t str,
    pub home_range: &'t str,
    pub batch: &'t str,
    pub caps: [&'t str; LISTS],
}

impl<'t> Fields<'t> {
    pub fn split(line: &'t str, span: Span, records: &mut Records) -> Parsed<Self> {
        if line.contains('|') {
            Self::split_at_bars(line, span, records)
        } else {
            Self::split_at_spaces(line, span)
        }
    }

    fn split_at_bars(line: &'t str, span: Span, records: &mut Records) -> Parsed<Self> {
        let mut written = line.split('|').map(str::trim);
        let count = line.bytes().filter(|&byte| byte == b'|').count() + 1;
        if count < FIELDS {
            let message = format!("the line has {count} fields, and a spawner has {FIELDS}");
            return Err(Diagnostic::new(codes::BAD_LINE, span, message));
        }
        let fields = Fields::take(&mut written, LISTS, true);
        if let Some(extra) = written.find(|field| !field.is_empty()) {
            let message =
                format!("the line has more than {FIELDS} fields, so its values may be shifted");
            let stray = Diagnostic::new(codes::STRAY_TEXT, span.narrow(line, extra), message);
            records.report(stray.with_hint("remove the field too many"));
        }
        Ok(fields)
    }

    /// The older form has one list, and may lack the batch.
    fn split_at_spaces(line: &'t str, span: Span) -> Parsed<Self> {
        let has_batch = match line.split_whitespace().count() {
            11 => false,
            12 => true,
            count => {
                let message =
                    format!("the line has {count} fields, and a spawner with spaces has 11 or 12");
                return Err(Diagnostic::new(codes::BAD_LINE, span, message));
            }
        };
        Ok(Fields::take(&mut line.split_whitespace(), 1, has_batch))
    }

    fn take(written: &mut impl Iterator<Item = &'t str>, lists: usize, has_batch: bool) -> Self {
        let mut next = || written.next().unwrap_or_default();
        let mut fields = Fields {
            mark: next(),
            ..Fields::default()
        };
        fields.lists[..lists].fill_with(&mut next);
        fields.x = next();
        fields.y = next();
        fields.z = next();
        fields.map = next();
        fields.min_delay = next();
        fields.max_delay = next();
        fields.walking_range = next();
        fields.home_range = next();
        if has_batch {
            fields.batch = next();
        }
        fields.caps[..lists].fill_with(next);
        fields
    }
}

pub(super) fn parse_decimal(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    number.is_finite().then_some(number)
}

pub(super) const MINUTE: f64 = 60.0;

/// A wait, such as `5` or `30s`.
#[derive(Clone, Copy)]
pub(super) struct Delay {
    pub number: f64,
    /// In seconds.
    pub unit: Option<f64>,
}

impl Delay {
    pub fn parse(text: &str) -> Option<Delay> {
        let (number, unit) = split_unit(text);
        let number = parse_decimal(number)?;
        Some(Delay { number, unit })
    }
}

/// A delay without its unit, and the seconds of that unit.
pub(super) fn split_unit(delay: &str) -> (&str, Option<f64>) {
    for (letters, seconds) in [
        (['s', 'S'], 1.0),
        (['m', 'M'], MINUTE),
        (['h', 'H'], 3600.0),
    ] {
        if let Some(number) = delay.strip_suffix(letters) {
            return (number, Some(seconds));
        }
    }
    (delay, None)
}
