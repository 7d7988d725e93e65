//! Differences arranged for people: in sections, with like changes told together.

use std::collections::HashMap;
use std::hash::Hash;

use shardwright::content::{Kind, Text};
use shardwright::diff::{ChangeKind, Diff, Difference, FieldChange, RecordKind};

use super::records::written_at;
use super::sides::Sides;
use crate::diagnostics::counted;

pub struct Outline {
    /// As in `3 changed, 1 added`; empty if nothing differs.
    pub totals: String,
    pub sections: Vec<Section>,
    /// Whole sentences.
    pub cautions: Vec<String>,
    /// The files that differ and show in no section, with a sentence about them.
    pub silent: Option<Line>,
    /// Whether a list was cut short.
    pub is_cut: bool,
    /// Whether none may be.
    pub shows_all: bool,
}

pub struct Section {
    pub title: String,
    pub lines: Vec<Line>,
}

#[derive(Default)]
pub struct Line {
    /// What it is about.
    pub subject: String,
    /// What happened to that; empty if the subject says it.
    pub text: String,
    /// The file and line.
    pub source: String,
    pub details: Vec<Line>,
}

impl Line {
    fn new(subject: impl Into<String>, text: impl Into<String>) -> Line {
        Line {
            subject: subject.into(),
            text: text.into(),
            ..Line::default()
        }
    }
}

/// How many of each a report has, unless it is to have all.
const LINES_OF_A_SECTION: usize = 40;
const DETAILS_OF_A_LINE: usize = 8;
const NAMES: usize = 6;
const FIELDS: usize = 12;
const DROPS: usize = 3;
const LETTERS_OF_A_VALUE: usize = 120;

struct Arranger<'s> {
    sides: &'s Sides,
    shows_all: bool,
    is_cut: bool,
}

impl Outline {
    pub fn of(diff: &Diff, sides: &Sides, cautions: Vec<String>, shows_all: bool) -> Outline {
        let mut arranger = Arranger {
            sides,
            shows_all,
            is_cut: false,
        };
        let mut sections = Vec::new();
        let mut kinds: Vec<_> = diff
            .differences
            .chunk_by(|one, next| one.kind == next.kind)
            .collect();
        kinds.sort_by_key(|of_kind| of_kind[0].kind != RecordKind::Defined(Kind::Mobile));
        for of_kind in kinds {
            let mut lines = match of_kind[0].place() {
                Some(_) => arranger.placed(of_kind),
                None => arranger.named(of_kind),
            };
            arranger.cut_lines(&mut lines, LINES_OF_A_SECTION);
            for line in &mut lines {
                arranger.cut_lines(&mut line.details, DETAILS_OF_A_LINE);
            }
            let mut title = plural(of_kind[0].kind);
            title[..1].make_ascii_uppercase();
            sections.push(Section { title, lines });
        }
        let silent = (!diff.silent_files.is_empty()).then(|| {
            let files = counted(diff.silent_files.len(), "file");
            let subject = format!("Edits to {files} change nothing that is read");
            Line::new(subject, arranger.names(diff.silent_files.iter()))
        });
        Outline {
            totals: totals(&diff.differences),
            sections,
            cautions,
            silent,
            is_cut: arranger.is_cut,
            shows_all,
        }
    }
}

fn totals(differences: &[Difference]) -> String {
    let mut totals = Vec::new();
    for change in [ChangeKind::Change, ChangeKind::Add, ChangeKind::Remove] {
        let count = differences
            .iter()
            .filter(|one| one.change() == change)
            .count();
        if count > 0 {
            totals.push(format!("{count} {}", participle(change)));
        }
    }
    totals.join(", ")
}

fn participle(change: ChangeKind) -> &'static str {
    match change {
        ChangeKind::Add => "added",
        ChangeKind::Change => "changed",
        ChangeKind::Remove => "removed",
    }
}

fn noun(kind: RecordKind) -> String {
    match kind {
        RecordKind::Defined(kind) => kind.noun().to_owned(),
        other => other.name().replace('_', " "),
    }
}

fn plural(kind: RecordKind) -> String {
    let ending = if kind == RecordKind::DoorSearch {
        "es"
    } else {
        "s"
    };
    noun(kind) + ending
}

/// Things with the same key together, in the order in which each key first comes.
fn grouped<K: Hash + Eq + Clone, T>(keyed: impl IntoIterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    let mut positions = HashMap::new();
    for (key, thing) in keyed {
        let position = *positions.entry(key.clone()).or_insert(groups.len());
        match groups.get_mut(position) {
            Some((_, things)) => things.push(thing),
            None => groups.push((key, vec![thing])),
        }
    }
    groups
}

impl Arranger<'_> {
    /// Cuts a list short, and says how many went. One more than `most` takes no more room than that.
    fn cut<T>(&mut self, things: &mut Vec<T>, most: usize) -> Option<usize> {
        let more = things
            .len()
            .checked_sub(most)
            .filter(|&more| more > 1 && !self.shows_all)?;
        things.truncate(most);
        self.is_cut = true;
        Some(more)
    }

    fn cut_lines(&mut self, lines: &mut Vec<Line>, most: usize) {
        if let Some(more) = self.cut(lines, most) {
            lines.push(Line::new(format!("and {more} more"), ""));
        }
    }

    fn names<'n>(&mut self, names: impl Iterator<Item = &'n Text>) -> String {
        let mut names: Vec<&str> = names.map(Text::as_str).collect();
        match self.cut(&mut names, NAMES) {
            Some(more) => format!("{} and {more} more", names.join(", ")),
            None => names.join(", "),
        }
    }

    fn sentence<'f>(&mut self, changes: impl IntoIterator<Item = &'f FieldChange>) -> String {
        let (mut drops, mut fields): (Vec<_>, Vec<_>) = changes
            .into_iter()
            .partition(|change| change.field.starts_with(FieldChange::DROPS));
        let more_fields = self
            .cut(&mut fields, FIELDS)
            .map(|more| format!("{more} more fields"));
        let more_drops = self
            .cut(&mut drops, DROPS)
            .map(|more| format!("{more} more drops"));
        let mut phrases = Vec::new();
        for (changes, more) in [(fields, more_fields), (drops, more_drops)] {
            phrases.extend(changes.into_iter().map(|change| self.phrase(change)));
            phrases.extend(more);
        }
        phrases.join("; ")
    }

    fn phrase(&mut self, change: &FieldChange) -> String {
        let mut change = change.clone();
        for reading in change.old.iter_mut().chain(&mut change.new) {
            let end = reading.words.char_indices().nth(LETTERS_OF_A_VALUE);
            if let Some((end, _)) = end.filter(|_| !self.shows_all) {
                reading.words.replace_range(end.., "…");
                self.is_cut = true;
            }
        }
        change.to_string()
    }

    fn source(&self, difference: &Difference, change: Option<&FieldChange>) -> String {
        let (content, span) = written_at(difference, change, self.sides);
        content
            .file(span.file)
            .map(|_| content.locate(span))
            .unwrap_or_default()
    }

    /// A line for each record's own changes, with those that follow from them under it.
    fn named(&mut self, differences: &[Difference]) -> Vec<Line> {
        let kind = differences[0].kind;
        let mut lines = Vec::new();
        let mut positions = HashMap::new();
        let mut followers = Vec::new();
        for difference in differences {
            let by_cause = difference.fields.iter().map(|change| (&change.via, change));
            for (via, changes) in grouped(by_cause) {
                let mut text = self.sentence(changes.iter().copied());
                if let Some(via) = via {
                    followers.push((via, (text, &difference.name)));
                    continue;
                }
                if !difference.used_by.is_empty() {
                    text += &format!(". Used by {}", self.names(difference.used_by.iter()));
                }
                positions.insert(&difference.name, lines.len());
                let written = changes.iter().find(|change| change.new.is_some());
                lines.push(Line {
                    source: self.source(difference, written.copied()),
                    ..Line::new(difference.name.as_str(), text)
                });
            }
        }
        for (via, followers) in grouped(followers) {
            let subject = format!("{} through {via}", counted(followers.len(), &noun(kind)));
            let position = *positions.entry(via).or_insert_with(|| {
                lines.push(Line::new(subject, ""));
                lines.len() - 1
            });
            let mut alike = grouped(followers);
            alike.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
            let lead = if lines[position].text.is_empty() {
                ""
            } else {
                "and so "
            };
            for (text, names) in alike {
                let subject = format!("{lead}{}", self.names(names.into_iter()));
                lines[position].details.push(Line::new(subject, text));
            }
        }
        // These are one line each, and must not be cut off behind many changes.
        let whole = [ChangeKind::Add, ChangeKind::Remove].map(|change| {
            let all: Vec<_> = differences
                .iter()
                .filter(|one| one.change() == change)
                .collect();
            let subject = format!("{} {}", counted(all.len(), &noun(kind)), participle(change));
            let mut line = Line::new(subject, self.names(all.iter().map(|one| &one.name)));
            if let [only] = all[..] {
                line.source = self.source(only, None);
            }
            (!all.is_empty()).then_some(line)
        });
        whole.into_iter().flatten().chain(lines).collect()
    }

    /// A line for each thing that happened in each region, the commonest first.
    fn placed(&mut self, differences: &[Difference]) -> Vec<Line> {
        let kind = differences[0].kind;
        let happenings = differences.iter().map(|difference| {
            let verb = if difference.is_move() {
                "moved"
            } else {
                participle(difference.change())
            };
            ((verb, &difference.region), difference)
        });
        let mut happenings = grouped(happenings);
        happenings.sort_by_key(|(_, alike)| std::cmp::Reverse(alike.len()));
        let mut lines = Vec::new();
        for ((verb, region), alike) in happenings {
            let facets = self.facets(&alike);
            let whereabouts = match region {
                Some(region) => format!("in {region} ({facets})"),
                None => format!("on {facets}"),
            };
            let subject = format!("{} {verb} {whereabouts}", counted(alike.len(), &noun(kind)));
            let has_several_facets = facets.contains(", ");
            // One line of a file can place the same on two facets.
            let twins = alike
                .into_iter()
                .map(|difference| (self.object(difference), difference));
            let details = grouped(twins.collect::<Vec<_>>()).into_iter().map(
                |((mut subject, text), twins)| {
                    if has_several_facets {
                        subject += &format!(" ({})", self.facets(&twins));
                    }
                    Line {
                        source: self.source(twins[0], twins[0].fields.first()),
                        ..Line::new(subject, text)
                    }
                },
            );
            lines.push(Line {
                details: details.collect(),
                ..Line::new(subject, "")
            });
        }
        lines
    }

    fn facets(&self, differences: &[&Difference]) -> String {
        let mut names = Vec::new();
        for difference in differences {
            let facets = written_at(difference, None, self.sides).0.facets();
            let name = difference.place().map(|place| facets.name(place.facet));
            names.extend(name.filter(|name| !names.contains(name)));
        }
        names.join(", ")
    }

    /// What a placed record is called, and what happened to it, without its facet.
    fn object(&mut self, difference: &Difference) -> (String, String) {
        let name = &difference.name;
        let places = [&difference.old, &difference.new].map(|site| site.as_ref()?.place);
        let fields = &difference.fields;
        match places {
            _ if difference.kind == RecordKind::Region => (name.to_string(), self.sentence(fields)),
            [Some(from), Some(to)] if from != to && from.facet == to.facet => {
                let mut text = format!("{} → {}", from.point(), to.point());
                if fields.len() > 1 {
                    text += &format!("; {}", self.sentence(&fields[1..]));
                }
                (name.to_string(), text)
            }
            [from, to] => {
                let point = to.or(from).unwrap_or_default().point();
                // A teleporter is called by where it leads.
                let subject = match difference.kind {
                    RecordKind::Teleporter => format!("{point} {name}"),
                    _ => format!("{name} at {point}"),
                };
                (subject, self.sentence(fields))
            }
        }
    }
}
