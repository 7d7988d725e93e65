//! The parameters of a decoration's header, as `[Decorate` reads them.

use shardwright_content::{Cure, Facing, Span, parse_integer};
use shardwright_servers::{DOOR_FACINGS, Failure, HeaderParameter, HeaderValue, Lack, SpawnCap};

use crate::dialects::header_keys::{COUNT, SPAWN};
use crate::dialects::loading::{FacetName, Fault, Loading};
use crate::dialects::object::parse_point;
use crate::dialects::{dotnet, time_span};
use crate::runuo::decoration::Header;

/// A parameter as the server splits it, which does not trim the value.
#[derive(Clone, Copy)]
struct Written<'t> {
    name: &'t str,
    value: Option<&'t str>,
    span: Span,
}

pub(super) fn load(loading: &mut Loading, line: &str, span: Span) {
    let header = Header::split(line);
    if header.parameters.is_empty() {
        return;
    }
    let type_name = header.type_name.to_ascii_lowercase();
    let mut all = Vec::new();
    for text in header.parameters.split(';').map(str::trim) {
        let name_and_value = text.split_once('=');
        let written = Written {
            name: name_and_value.map_or(text, |(name, _)| name.trim_end()),
            value: name_and_value.map(|(_, value)| value),
            span: span.narrow(line, text),
        };
        load_parameter(loading, &type_name, written);
        all.push(written);
    }
    if type_name == "spawner" {
        check_spawn_caps(loading, &all);
    }
}

fn load_parameter(loading: &mut Loading, type_name: &str, written: Written) {
    let Written { name, value, span } = written;
    let parameters = loading.syntax.decorations.parameters.iter();
    let is_of_type = |known: &&HeaderParameter| {
        let mut parts = known.of_types.iter();
        parts.any(|part| type_name.contains(part))
    };
    let same_name = |known: &&HeaderParameter| known.name.eq_ignore_ascii_case(name);
    let Some(known) = parameters.clone().filter(same_name).find(is_of_type) else {
        let mut starts = parameters.filter(|known| name.starts_with(known.name));
        if let Some(value) = value
            && let Some(known) = starts.find(is_of_type)
            && known.value != HeaderValue::Switch
        {
            let problem = format!("`{name}` starts with `{}`", known.name);
            let fault = Fault::new(span, problem, "remove it, or write the name exactly");
            loading.misreads(fault, &format!("takes it for `{}`", known.name));
            if known.value.can_throw() {
                load_value(loading, known, value, span);
            }
        }
        return;
    };
    // A spawner that is not told whether it runs, or how many to keep, does as most do.
    let if_ignored = match known.value {
        HeaderValue::Text => known.if_unread,
        _ => Lack::Harmless,
    };
    let is_switch = known.value == HeaderValue::Switch;
    let fault = match value {
        _ if name != known.name => Fault::misspelt(name, known.name, span),
        Some(_) if is_switch => {
            let hint = format!("write `{name}` alone, or leave it out");
            let is_on = value.and_then(dotnet::flag) == Some(true);
            Fault::new(span, format!("`{name}` takes no value"), hint)
                .with_remedy(is_on.then(|| Cure::write(span, name).surely()))
        }
        None if is_switch => return,
        None => {
            let hint = format!("write `{name}=` and a value");
            Fault::new(span, format!("`{name}` has no value"), hint)
        }
        Some(value) => return load_value(loading, known, value, span),
    };
    loading.lacks(fault, if_ignored, "ignores it");
}

fn load_value(loading: &mut Loading, known: &HeaderParameter, value: &str, span: Span) {
    let bad = |wanted| Fault::bad_value(known.name, wanted, span);
    let meaning = |meant: String| Cure::write(span, format!("{}={meant}", known.name)).surely();
    let failure = match known.is_argument {
        true => loading.syntax.decorations.on_bad_argument,
        false => Failure::StopsHere,
    };
    match known.value {
        HeaderValue::Integer
            if dotnet::integer(value).is_none() && parse_integer(value) != Some(0) =>
        {
            let fault = bad("a number in decimal, or after `0x` with no space before it");
            let meant = plain_integer(value.trim()).map(meaning);
            loading.lacks(fault.with_remedy(meant), known.if_unread, "reads it as 0");
        }
        HeaderValue::Integer if known.name == COUNT => loading.check_count(value, span),
        HeaderValue::Decimal if !dotnet::is_decimal(value) => {
            loading.lacks(bad("a number"), known.if_unread, "reads it as 0");
        }
        HeaderValue::Flag if dotnet::flag(value).is_none() => {
            let mut other_words = loading.syntax.values.other_words_for_true.iter();
            if !other_words.any(|word| word.eq_ignore_ascii_case(value)) {
                loading.lacks(
                    bad("`true` or `false`"),
                    known.if_unread,
                    "reads it as false",
                );
            }
        }
        HeaderValue::TimeSpan if time_span::is_valid(value) => {
            loading.check_days(known.name, value, span);
        }
        HeaderValue::TimeSpan => loading.fails(bad(time_span::EXPECTED), failure),
        HeaderValue::Point if !loading.is_point(value) => {
            let point = parse_point(value.trim());
            let meant = point.map(|point| meaning(format!("({point})")));
            let fault = bad("a point in decimal, as in `(10, 20, 0)`");
            loading.fails(fault.with_remedy(meant), failure);
        }
        HeaderValue::Corner if !loading.is_corner(value) => {
            loading.fails(bad("a point in decimal, as in `(10, 20)`"), failure);
        }
        HeaderValue::Facing if !is_facing(value) => {
            let fault = bad("a facing such as `WestCW`").unless_added(value, DOOR_FACINGS);
            let meant = Facing::named(value).map(|facing| meaning(facing.name().into()));
            loading.fails(fault.with_remedy(meant), failure);
        }
        HeaderValue::Facet if loading.facet(value) == FacetName::Unknown => {
            let fault = loading.no_facet(value, span);
            if loading.syntax.values.throws_on_unknown_facet {
                loading.fails(fault, failure);
            } else {
                loading.misreads(fault, "makes the object with no facet to lead to");
            }
        }
        _ => {}
    }
}

/// A number as the servers read it, in hexadecimal if it is written so.
fn plain_integer(written: &str) -> Option<String> {
    let number = i32::try_from(parse_integer(written)?).ok()?;
    Some(if number >= 0 && written.contains(['x', 'X']) {
        format!("0x{number:X}")
    } else {
        number.to_string()
    })
}

/// A door looks its facing up in a table, so a number must be that of one.
fn is_facing(value: &str) -> bool {
    match dotnet::decimal_integer(value) {
        Some(number) => usize::try_from(number).is_ok_and(|number| number < DOOR_FACINGS.len()),
        None => dotnet::is_word_of(value, DOOR_FACINGS),
    }
}

/// Warns of a `Count` that the spawner's entries cannot reach on this server.
fn check_spawn_caps(loading: &mut Loading, parameters: &[Written]) {
    let is_spawn = |parameter: &&Written| parameter.name == SPAWN;
    let Some(position) = parameters.iter().rposition(|written| written.name == COUNT) else {
        return;
    };
    let count = parameters[position].value.and_then(dotnet::integer);
    let count = count.and_then(|count| usize::try_from(count).ok());
    let spawns = parameters.iter().filter(is_spawn).count();
    let hint = match loading.syntax.decorations.spawn_cap {
        SpawnCap::Count => return,
        SpawnCap::LaterCount
            if parameters[..position]
                .iter()
                .any(|written| is_spawn(&written)) =>
        {
            return;
        }
        SpawnCap::LaterCount => "put `Count` after the last `Spawn`",
        SpawnCap::One => "repeat `Spawn` for each creature, or use an XmlSpawner",
    };
    if spawns > 0 && count.is_some_and(|count| count > spawns) {
        let problem = "`Count` is more than the number of `Spawn`s";
        let fault = Fault::new(parameters[position].span, problem, hint);
        loading.misreads(fault, "keeps only one creature for each");
    }
}
