//! How the report opens: what arrived, what will play differently, and what to do next.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{ExportReport, Impact, Loss, REPORT_FILE, counted_line, set_is_off};
use crate::verify::ERRORS;

/// With one line above it that says where the files are, the report opens with 25.
const MOST_LINES: usize = 24;
const MOST_STEPS: usize = 6;
const KINDS_IN_A_LINE: usize = 8;
/// How many of the names in a list are shown.
const SHOWN_NAMES: usize = 3;

/// A line that competes for room.
struct Item {
    impact: Impact,
    count: usize,
    line: String,
}

impl Item {
    fn new(impact: Impact, count: usize, subject: &str, what: &str) -> Item {
        let line = counted_line(count, subject, what);
        Item {
            impact,
            count,
            line,
        }
    }

    fn of(loss: &Loss) -> Item {
        Item::new(loss.impact, loss.places.len(), loss.subject, &loss.what)
    }

    /// One missing thing weighs as much as ten changed ones, and more than any number of details.
    fn weight(&self) -> (bool, usize) {
        match self.impact {
            Impact::Missing => (true, self.count * 10),
            Impact::Changed => (true, self.count),
            Impact::Slight | Impact::Unseen => (false, self.count),
        }
    }
}

impl ExportReport {
    /// At most 24 lines for the shard's owner, the weightiest first in each part.
    pub fn summary(&self) -> Vec<String> {
        let mut lines = self.arrivals();
        let steps = self.next_steps();
        lines.push(String::new());
        if self.nothing_is_lost() {
            lines.push("Loss report: nothing is lost.".to_owned());
        } else {
            let differences = self.differences();
            if differences.is_empty() {
                lines.push("Nothing should play differently.".to_owned());
            } else {
                lines.push("What will play differently:".to_owned());
                let room = MOST_LINES - lines.len() - steps.len();
                lines.extend(cut_to(differences, room));
            }
        }
        lines.extend(steps);
        lines
    }

    fn arrivals(&self) -> Vec<String> {
        let mut lines = vec![
            String::new(),
            "What arrived, read back and verified:".to_owned(),
        ];
        for kinds in self.verified.chunks(KINDS_IN_A_LINE) {
            let kinds = kinds.iter().map(|(kind, count)| format!("{count} {kind}"));
            lines.push(format!("  {}", Vec::from_iter(kinds).join(", ")));
        }
        if self.verified.is_empty() {
            lines.push("  nothing".to_owned());
        }
        lines
    }

    fn differences(&self) -> Vec<String> {
        let mut items = Vec::new();
        let mut by_cause: BTreeMap<(&str, &str), Vec<&Loss>> = BTreeMap::new();
        let mut settings: BTreeMap<&str, Vec<&Loss>> = BTreeMap::new();
        for loss in self
            .unread
            .iter()
            .filter(|loss| loss.impact > Impact::Unseen)
        {
            let (what, _code) = loss.what.split_once(" (").unwrap_or((&loss.what, ""));
            by_cause.entry((loss.subject, what)).or_default().push(loss);
        }
        for ((subject, what), losses) in by_cause {
            let count = losses.iter().map(|loss| loss.places.len()).sum();
            let what = format!("{what}; `shardwright check --all` on the sources says why");
            items.push(Item::new(losses[0].impact, count, subject, &what));
        }
        for loss in self
            .losses
            .iter()
            .filter(|loss| loss.impact > Impact::Unseen)
        {
            match setting_of(loss) {
                Some(_) => settings.entry(loss.subject).or_default().push(loss),
                None => items.push(Item::of(loss)),
            }
        }
        items.extend(settings.into_values().map(lost_settings));

        let outdated = self.held.iter().filter(|held| held.reason.is_outdated());
        if let count @ 1.. = outdated.count() {
            let what = "not brought up to date, as named below";
            items.push(Item::new(Impact::Missing, count, "files", what));
        }
        items.sort_by_key(|item| Reverse(item.weight()));
        items.into_iter().map(|item| item.line).collect()
    }

    fn next_steps(&self) -> Vec<String> {
        let mut cautions = Vec::from_iter(&self.cautions);
        cautions.sort_by_key(|caution| (caution.subject != ERRORS, Reverse(caution.places.len())));
        let mut steps = Vec::from_iter(cautions.into_iter().map(|caution| Item::of(caution).line));
        if !self.to_port.is_empty() {
            let what = format!("port by hand the methods that {REPORT_FILE} names for each");
            steps.push(counted_line(self.to_port.len(), "classes", &what));
        }
        match &self.sets_off[..] {
            [] => {}
            [set] => steps.push(counted_line(1, "sets", &set_is_off(set))),
            sets => {
                let names = first_names(sets.iter().map(|set| format!("`{set}`")).collect());
                let what = format!("off, and left out: {names}; `--set NAME` exports one");
                steps.push(counted_line(sets.len(), "sets", &what));
            }
        }
        let mut lines = vec![String::new(), "What to do next:".to_owned()];
        lines.extend(cut_to(steps, MOST_STEPS));
        lines.push(format!(
            "  Read {REPORT_FILE} in the folder, which has the whole report."
        ));
        lines.push(format!("  {}", self.installing));
        lines
    }
}

/// The name, in backticks, of the property that a loss leaves out.
fn setting_of(loss: &Loss) -> Option<&str> {
    let name = loss.what.strip_suffix(" is left out")?;
    (name.starts_with('`') && name.ends_with('`')).then_some(name)
}

/// One line for all the properties that the records of a kind lose.
fn lost_settings(mut losses: Vec<&Loss>) -> Item {
    if let [only] = losses[..] {
        return Item::of(only);
    }
    losses.sort_by_key(|loss| Reverse(loss.places.len()));
    let mut records = Vec::from_iter(losses.iter().flat_map(|loss| &loss.places));
    records.sort();
    records.dedup();
    let names = losses.iter().filter_map(|loss| setting_of(loss));
    let names = first_names(names.map(str::to_owned).collect());
    let what = format!("settings that the server has no place for are left out: {names}");
    // One line of a source can give several records.
    let count = records.len().max(losses[0].places.len());
    Item::new(Impact::Slight, count, losses[0].subject, &what)
}

fn first_names(names: Vec<String>) -> String {
    match names.split_at_checked(SHOWN_NAMES) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// At most so many lines, of which the last counts those that found no room.
fn cut_to(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        let rest = lines.len() - (most - 1);
        lines.truncate(most - 1);
        lines.push(format!("{:10}and {rest} more, of less weight", ""));
    }
    lines
}
