//! .NET's time spans, `[d.]h:m[:s[.fraction]]` or a number of days, as whole seconds.

/// What a message says that a time span looks like.
pub(crate) const EXPECTED: &str = "a time span such as `00:05:00`, or `1.12:00:00` with days";

const MINUTE: u32 = 60;
const HOUR: u32 = 60 * MINUTE;
const DAY: u32 = 24 * HOUR;

/// A fraction of a second is counted in ticks of this many digits.
const FRACTION_DIGITS: usize = 7;
/// The most days that .NET's type holds.
const MOST_DAYS: u32 = 10_675_199;

/// Reads a time span, to the nearest second. As for the servers, `05:00` is five hours and `5` is
/// five days.
pub(crate) fn parse(text: &str) -> Option<u32> {
    Parts::of(text.trim())?.seconds()?.try_into().ok()
}

/// Whether the servers read a text as a time span. It may be negative, or too long for a world.
pub(crate) fn is_valid(text: &str) -> bool {
    let text = text.trim();
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    Parts::of(unsigned).and_then(Parts::seconds).is_some()
}

/// The days of a time span that does not look as if it had any: `5`, or `24:00:00`.
pub(crate) fn hidden_days(text: &str) -> Option<u32> {
    let parts = Parts::of(text.trim())?;
    let days = parts.days.parse().ok()?;
    (days > 0 && !text.contains('.') && text.matches(':').count() < 3).then_some(days)
}

/// The numbers of a time span, as written.
struct Parts<'t> {
    days: &'t str,
    hours: &'t str,
    minutes: &'t str,
    /// With their fraction.
    seconds: &'t str,
}

impl<'t> Parts<'t> {
    fn of(text: &'t str) -> Option<Parts<'t>> {
        let pieces: Vec<&str> = text.splitn(5, ':').collect();
        let dotted = pieces[0].split_once('.');
        let [days, hours, minutes, seconds] = match (dotted, &pieces[..]) {
            (None, &[days]) => [days, "0", "0", "0"],
            (None, &[hours, minutes]) => ["0", hours, minutes, "0"],
            // .NET takes a number that is too large for hours to be days.
            (None, &[days, hours, minutes])
                if number_below(24, days).is_none() && !minutes.contains('.') =>
            {
                [days, hours, minutes, "0"]
            }
            (None, &[hours, minutes, seconds]) => ["0", hours, minutes, seconds],
            (None, &[days, hours, minutes, seconds]) => [days, hours, minutes, seconds],
            (Some((days, hours)), &[_, minutes]) => [days, hours, minutes, "0"],
            (Some((days, hours)), &[_, minutes, seconds]) => [days, hours, minutes, seconds],
            _ => return None,
        };
        Some(Parts {
            days,
            hours,
            minutes,
            seconds,
        })
    }

    fn seconds(self) -> Option<u64> {
        let (whole, fraction) = self.seconds.split_once('.').unwrap_or((self.seconds, "0"));
        if !is_digits(fraction) || !(1..=FRACTION_DIGITS).contains(&fraction.len()) {
            return None;
        }
        // The seconds may be left out before a fraction.
        let whole = if whole.is_empty() && self.seconds.contains('.') {
            "0"
        } else {
            whole
        };
        let rounds_up = fraction.starts_with(['5', '6', '7', '8', '9']);
        let within_day = number_below(24, self.hours)? * HOUR
            + number_below(60, self.minutes)? * MINUTE
            + number_below(60, whole)?
            + u32::from(rounds_up);
        let days = number_below(MOST_DAYS + 1, self.days)?;
        Some(u64::from(days) * u64::from(DAY) + u64::from(within_day))
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn number_below(limit: u32, text: &str) -> Option<u32> {
    let number = text.parse().ok()?;
    (is_digits(text) && number < limit).then_some(number)
}

/// Writes a time span, with days only if it has any.
pub(crate) fn format(total_seconds: u32) -> String {
    let hours = total_seconds % DAY / HOUR;
    let minutes = total_seconds % HOUR / MINUTE;
    let seconds = total_seconds % MINUTE;
    match total_seconds / DAY {
        0 => format!("{hours:02}:{minutes:02}:{seconds:02}"),
        days => format!("{days}.{hours:02}:{minutes:02}:{seconds:02}"),
    }
}
