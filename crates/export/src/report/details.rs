//! The whole report, as a file in the export's folder.

use std::cmp::Reverse;

use shardwright_content::Content;

use super::{ExportReport, Impact, Loss, counted_line};

/// The file in the export's folder that has the whole report.
pub const REPORT_FILE: &str = "export-report.txt";

/// The file names this many of a loss's places.
const SHOWN_PLACES: usize = 20;

const HEADINGS: [(Impact, &str); 4] = [
    (Impact::Missing, "What is missing:"),
    (Impact::Changed, "What looks or behaves differently:"),
    (Impact::Slight, "Details that are lost:"),
    (Impact::Unseen, "What no player should notice:"),
];

/// What the report says of a set that was not exported.
pub fn set_is_off(set: &str) -> String {
    format!("`{set}` is off, and is left out; `--set {set}` exports it")
}

impl ExportReport {
    /// The text of [`REPORT_FILE`].
    pub(crate) fn details(&self, server: &str, content: &Content) -> String {
        let mut lines = vec![format!(
            "The report of an export for {server}. No server reads it."
        )];
        let verified = self.verified.iter();
        let verified = verified.map(|(subject, count)| format!("{count:>8}  {subject}"));
        add_section(&mut lines, "Read back and verified:", verified.collect());
        let cautions = with_places(self.cautions.iter().collect(), content);
        add_section(&mut lines, "Before the server loads it:", cautions);
        let to_port = self.to_port.iter();
        let to_port = to_port.map(|class| format!("  {class} ({})", content.locate(class.span)));
        add_section(&mut lines, "Methods to port by hand:", to_port.collect());
        for (impact, heading) in HEADINGS {
            let losses = self.unread.iter().chain(&self.losses);
            let losses = losses.filter(|loss| loss.impact == impact);
            add_section(&mut lines, heading, with_places(losses.collect(), content));
        }
        let sets = self.sets_off.iter();
        let sets = sets.map(|set| counted_line(1, "sets", &set_is_off(set)));
        add_section(&mut lines, "What was not asked for:", sets.collect());

        // A name from the sources must not start a line of its own.
        let lines = lines
            .iter()
            .map(|line| line.replace(char::is_control, " ") + "\n");
        lines.collect()
    }
}

fn add_section(lines: &mut Vec<String>, heading: &str, body: Vec<String>) {
    if !body.is_empty() {
        lines.extend([String::new(), heading.to_owned()]);
        lines.extend(body);
    }
}

fn with_places(mut losses: Vec<&Loss>, content: &Content) -> Vec<String> {
    losses.sort_by_key(|loss| Reverse(loss.places.len()));
    let mut lines = Vec::new();
    for loss in losses {
        lines.push(counted_line(loss.places.len(), loss.subject, &loss.what));
        let mut places = loss.lines(content);
        for place in places.by_ref().take(SHOWN_PLACES) {
            lines.push(format!("{:12}{place}", ""));
        }
        if places.next().is_some() {
            lines.push(format!("{:12}and more; `--format json` names them all", ""));
        }
    }
    lines
}
