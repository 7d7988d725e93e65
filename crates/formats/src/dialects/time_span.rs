//! .NET's time spans, `[d.]h:m[:s[.fraction]]`, as whole seconds.

/// What a message says that a time span looks like.
pub(crate) const EXPECTED: &str = "a time span such as `00:05:00`, or `1.12:00:00` with days";

/// Reads a time span, to the nearest second. As for the servers, `05:00` is five hours.
pub(crate) fn parse(text: &str) -> Option<u32> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let below = |text: &str, limit: u32| {
        text.parse()
            .ok()
            .filter(|&number: &u32| is_digits(text) && number < limit)
    };
    let (first, rest) = text.trim().split_once(':')?;
    let (days, hours) = first.split_once('.').unwrap_or(("0", first));
    let (minutes, rest) = rest.split_once(':').unwrap_or((rest, "0"));
    let (seconds, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
    let within_day = below(hours, 24)? * 3600 + below(minutes, 60)? * 60 + below(seconds, 60)?;
    let rounding = is_digits(fraction).then(|| u32::from(fraction >= "5"))?;
    below(days, u32::MAX)?
        .checked_mul(86_400)?
        .checked_add(within_day + rounding)
}

pub(crate) fn format(seconds: u32) -> String {
    let within_day = format!(
        "{:02}:{:02}:{:02}",
        seconds / 3600 % 24,
        seconds / 60 % 60,
        seconds % 60
    );
    match seconds / 86_400 {
        0 => within_day,
        days => format!("{days}.{within_day}"),
    }
}
