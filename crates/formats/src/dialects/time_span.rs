//! .NET's time spans, `[d.]h:m[:s[.fraction]]`, as whole seconds.

/// What a message says that a time span looks like.
pub(crate) const EXPECTED: &str = "a time span such as `00:05:00`, or `1.12:00:00` with days";

const MINUTE: u32 = 60;
const HOUR: u32 = 60 * MINUTE;
const DAY: u32 = 24 * HOUR;

/// Reads a time span, to the nearest second. As for the servers, `05:00` is five hours.
pub(crate) fn parse(text: &str) -> Option<u32> {
    let (first, rest) = text.trim().split_once(':')?;
    let (days, hours) = first.split_once('.').unwrap_or(("0", first));
    let (minutes, rest) = rest.split_once(':').unwrap_or((rest, "0"));
    let (seconds, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
    if !is_digits(fraction) {
        return None;
    }
    let rounds_up = fraction.starts_with(['5', '6', '7', '8', '9']);
    let within_day = number_below(24, hours)? * HOUR
        + number_below(60, minutes)? * MINUTE
        + number_below(60, seconds)?
        + u32::from(rounds_up);
    number_below(u32::MAX, days)?
        .checked_mul(DAY)?
        .checked_add(within_day)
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
