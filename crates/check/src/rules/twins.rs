//! The same spawner twice, in any two formats.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Content, Cure, Diagnostic, FacetId, Field, Format, Kind, Place, Severity, Span, SpawnRule,
    Target, Text, codes, loose_key,
};

use super::{Survey, all_spawners, in_file_order, shared_tiles};

/// Spawners that are less far apart in height are on one floor.
const FLOOR: u32 = 16;
/// How far apart two spawners of one person are taken to mean the same spot.
const NEAR: u32 = 8;
/// The most of one trade that a spawner keeps in a shop.
const MOST_KEEPERS: u64 = 2;
/// How many of the spawners on its tile each one is compared with.
const MOST_COMPARED: usize = 16;

#[derive(Clone, Copy)]
struct Placed<'a> {
    rule: &'a SpawnRule,
    place: Place,
    span: Span,
}

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let deleted = shared_tiles::deleted(content);
    let running =
        all_spawners(content).filter(|(rule, _, span)| !rule.stopped && !deleted.contains(span));
    let mut spawners: Vec<Placed> = running
        .map(|(rule, place, span)| Placed { rule, place, span })
        .collect();
    spawners.sort_unstable_by_key(|spawner| (spawner.tile(), spawner.span));

    let mut diagnostics = Vec::new();
    for on_tile in spawners.chunk_by(|one, next| one.tile() == next.tile()) {
        for (position, later) in on_tile.iter().enumerate().skip(1) {
            let mut earlier = on_tile[..position].iter().take(MOST_COMPARED);
            if let Some(earlier) = earlier.find(|earlier| are_twins(content, earlier, later)) {
                diagnostics.push(report(content, earlier, later, "on the same tile"));
            }
        }
    }
    diagnostics.extend(people_kept_twice(content, &spawners));
    // A line for two facets makes each of its spawners twice.
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics.dedup_by_key(|diagnostic| diagnostic.span);
    diagnostics
}

impl Placed<'_> {
    fn tile(&self) -> (FacetId, i32, i32) {
        (self.place.facet, self.place.x, self.place.y)
    }

    /// What it spawns, as a sorted set.
    fn names(&self) -> Vec<Text> {
        let mut names = Vec::new();
        for entry in self.rule.entries() {
            entry.target.for_each_leaf(&mut |leaf| match leaf {
                Target::Named(name) => names.push(loose_key(name)),
                Target::Reference(reference) => names.push(loose_key(&reference.name)),
                _ => {}
            });
        }
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The name of the one creature that it keeps.
    fn only_name(&self) -> Option<Text> {
        let mut names = (self.rule.fillable() == 1).then(|| self.names())?;
        names.pop().filter(|_| names.is_empty())
    }
}

/// Builders also stack spawners on purpose: a few creatures close by, and more of them far around.
/// So within one format the counts must agree too.
fn are_twins(content: &Content, one: &Placed, other: &Placed) -> bool {
    let formats = [one, other].map(|spawner| content.format_of(spawner.span));
    // Such a spawner is only an area, and its tile is no more than the middle of that.
    let is_area = |format| {
        matches!(
            format,
            Some(Format::Uox3 | Format::Origin | Format::MoongateToml)
        )
    };
    if one.place.z.abs_diff(other.place.z) >= FLOOR
        || one.rule.trigger != other.rule.trigger
        || (formats.into_iter().all(is_area) && one.rule.area != other.rule.area)
    {
        return false;
    }
    let names = one.names();
    let other_names = other.names();
    if names == other_names {
        let is_same_count = one.rule.fillable() == other.rule.fillable();
        return !names.is_empty() && (is_same_count || formats[0] != formats[1]);
    }
    // A shop's keeper, who is in the list of its whole staff too.
    let is_in_staff = |single: &Placed, staff: &Placed, staff_names: &[Text]| {
        let is_keeper = match single.names().as_slice() {
            [name] => single.rule.fillable() <= MOST_KEEPERS && staff_names.contains(name),
            _ => false,
        };
        is_keeper && staff.rule.fillable() == staff_names.len() as u64
    };
    is_in_staff(one, other, &other_names) || is_in_staff(other, one, &names)
}

/// A person whom just two spawners of a facet keep. That is what is left when a quest's giver is
/// moved, or goes from the decorations to the spawners.
fn people_kept_twice(content: &Content, spawners: &[Placed]) -> Vec<Diagnostic> {
    let mut by_name: FxHashMap<(FacetId, Text), Vec<Placed>> = FxHashMap::default();
    let mut pairs = Vec::new();
    for spawner in spawners {
        if let Some(name) = spawner.only_name() {
            let key = (spawner.place.facet, name);
            let namesakes = by_name.entry(key.clone()).or_default();
            namesakes.push(*spawner);
            if namesakes.len() == 2 {
                pairs.push(key);
            }
        }
    }
    let mut diagnostics = Vec::new();
    for key in pairs {
        let [one, other] = by_name[&key][..] else {
            continue;
        };
        let [earlier, later] = in_file_order(one, other, |spawner| spawner.span);
        let is_near =
            one.place.z.abs_diff(other.place.z) < FLOOR && one.place.is_within(NEAR, other.place);
        if one.tile() == other.tile() {
            continue;
        } else if is_near && content.format_of(one.span) != content.format_of(other.span) {
            diagnostics.push(report(content, &earlier, &later, "a few tiles away"));
        } else if let Some(name) = proper_name(content, &one, &other) {
            let facet = content.facets().name(one.place.facet);
            let message = format!("{facet} has {name} twice, as another spawner keeps one too");
            // Some people are in two places on purpose, for two steps of a quest.
            let severity = if is_near {
                Severity::Warning
            } else {
                Severity::Note
            };
            let diagnostic = Diagnostic::new(codes::SPAWNER_DUPLICATE, later.span, message);
            diagnostics.push(
                diagnostic
                    .with_severity(severity)
                    .with_related(earlier.span, "the other spawner"),
            );
        }
    }
    diagnostics
}

/// The name of the one creature that both keep, if it is somebody: not "an orc", and not drawn from
/// a list.
fn proper_name(content: &Content, one: &Placed, other: &Placed) -> Option<Text> {
    let entry = one.rule.entries().next()?;
    if entry.properties != other.rule.entries().next()?.properties {
        return None;
    }
    let template = match &entry.target {
        Target::Named(name) => content.spawnable(name).ok()?,
        Target::Reference(reference) => content.template(reference)?,
        _ => return None,
    };
    let name = content
        .resolve(template)
        .get(&Field::Name)?
        .as_text()?
        .clone();
    let has_article = ["A ", "An "]
        .iter()
        .any(|article| name.starts_with(article));
    let is_proper = name.starts_with(char::is_uppercase) && !has_article;
    (template.kind == Kind::Mobile && is_proper).then_some(name)
}

fn report(content: &Content, earlier: &Placed, later: &Placed, nearness: &str) -> Diagnostic {
    let path_of = |spawner: &Placed| {
        content
            .file(spawner.span.file)
            .map_or("", |file| &file.relative)
    };
    let other = if earlier.span.file == later.span.file {
        format!("another spawner of {}", path_of(later))
    } else {
        format!("a spawner of {}", path_of(earlier))
    };
    let message = format!("what this spawns appears twice, as {other} spawns it too, {nearness}");
    let removal = Cure::RemoveCopy {
        copy: later.span,
        original: earlier.span,
    };
    Diagnostic::new(codes::SPAWNER_DUPLICATE, later.span, message)
        .with_remedy(removal.surely())
        .with_related(earlier.span, "the other spawner")
        .with_cause(format!(
            "{} {} {nearness}",
            path_of(earlier),
            path_of(later)
        ))
}
