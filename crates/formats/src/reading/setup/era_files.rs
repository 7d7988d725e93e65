//! The settings files that name a server's era.

use shardwright_content::{Diagnostic, Era, Records, Severity, Span};

use super::{Authority, FileSetup};
use crate::diagnostics::{Parsed, Recover, bad_value};
use crate::file::FoundFile;
use crate::syntax::json::{self, Json};

/// The values of the C# servers' enum `Expansion`, which are in the order of [`Era::ALL`].
const EXPANSIONS: [&str; Era::ALL.len()] = [
    "None", "T2A", "UOR", "UOTD", "LBR", "AOS", "SE", "ML", "SA", "HS", "TOL", "EJ",
];

/// What a settings file says; none for any other file.
pub(super) fn read(file: &FoundFile) -> Option<FileSetup> {
    let authority = authority_of(file)?;
    let mut records = Records::default();
    let era = file.text(&mut records).and_then(|text| match authority {
        Authority::UoxIni => in_uox_ini(file, text)?.or_report(&mut records),
        Authority::ExpansionCfg => in_expansion_cfg(file, text)?.or_report(&mut records),
        _ => in_json(file, text, authority, &mut records),
    });
    Some(FileSetup {
        era: era.map(|era| (era, authority)),
        diagnostics: records.diagnostics,
        ..FileSetup::default()
    })
}

fn authority_of(file: &FoundFile) -> Option<Authority> {
    match file.folder() {
        _ if file.is_named("uox", "ini") => Some(Authority::UoxIni),
        "config" if file.is_named("Expansion", "cfg") => Some(Authority::ExpansionCfg),
        "configuration" if file.is_named("expansion", "json") => Some(Authority::ExpansionJson),
        "configuration" if file.is_named("modernuo", "json") => Some(Authority::ModernUoJson),
        _ => None,
    }
}

/// The era that a value of the enum `Expansion` stands for.
pub(super) fn expansion_named(name: &str) -> Option<Era> {
    let mut names = EXPANSIONS.iter();
    let index = names.position(|known| known.eq_ignore_ascii_case(name))?;
    Some(Era::ALL[index])
}

fn in_uox_ini(file: &FoundFile, text: &str) -> Option<Parsed<Era>> {
    const KEY: &str = "CORESHARDERA";
    let (value, span) = last_value(file, text, KEY, Some("//"))?;
    let eras = Era::ALL.into_iter().filter(|&era| era <= Era::Tol);
    let era = eras
        .clone()
        .find(|era| era.name().eq_ignore_ascii_case(value));
    let names: Vec<&str> = eras.map(Era::name).collect();
    Some(era.ok_or_else(|| no_era(KEY, value, &names, span)))
}

/// A key with `@` before it asks for the default, and so counts as absent.
fn in_expansion_cfg(file: &FoundFile, text: &str) -> Option<Parsed<Era>> {
    const KEY: &str = "CurrentExpansion";
    let (value, span) = last_value(file, text, KEY, None)?;
    Some(expansion_named(value).ok_or_else(|| no_era(KEY, value, &EXPANSIONS, span)))
}

/// The value of the last line `key=value`, unless that is empty.
fn last_value<'t>(
    file: &FoundFile,
    text: &'t str,
    key: &str,
    comment_mark: Option<&str>,
) -> Option<(&'t str, Span)> {
    let values = file.lines(text).filter_map(|(span, line)| {
        let comment = comment_mark.and_then(|mark| line.find(mark));
        let (written, value) = line[..comment.unwrap_or(line.len())].split_once('=')?;
        let value = value.trim();
        let is_wanted = written.trim().eq_ignore_ascii_case(key);
        is_wanted.then(|| (value, span.narrow(line, value)))
    });
    values.last().filter(|(value, _)| !value.is_empty())
}

fn in_json(
    file: &FoundFile,
    text: &str,
    authority: Authority,
    records: &mut Records,
) -> Option<Era> {
    let mut era = None;
    json::parse(file.id, text, records, |root, records| {
        let setting = match authority {
            Authority::ExpansionJson => root.get("id"),
            // Older versions of ModernUO keep it among their other settings.
            _ => root
                .get("expansion")
                .or_else(|| root.get("settings")?.get("currentExpansion")),
        };
        era = setting.and_then(|setting| read_expansion(setting).or_report(records));
    });
    era
}

/// .NET writes an enum as its name or as its number.
fn read_expansion(setting: Json) -> Parsed<Era> {
    let by_number = setting.integer::<usize>().ok();
    by_number
        .and_then(|number| Era::ALL.get(number).copied())
        .or_else(|| expansion_named(setting.as_str()?))
        .ok_or_else(|| setting.expected("an expansion's name, or its number from 0 to 11"))
}

fn no_era(key: &str, value: &str, names: &[&str], span: Span) -> Diagnostic {
    bad_value(key, value, &format!("one of {}", names.join(", ")), span)
        .with_severity(Severity::Warning)
        .with_hint("write one of these; until then the server takes its default era")
}
