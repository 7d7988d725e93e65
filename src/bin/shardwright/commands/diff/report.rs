//! An outline as text for a terminal, and as Markdown for a pull request.

use std::io::{self, BufWriter, Write};

use super::outline::{Line, Outline};
use crate::output::printable;

const NOTHING: &str = "Nothing changed.";
const CUT: &str = "Some lists are cut short; `--all` has everything.";

/// GitHub refuses a comment of more than 65,536 characters.
const LONGEST_COMMENT: usize = 60_000;

pub fn print_text(outline: &Outline) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for section in &outline.sections {
        writeln!(out, "{}", section.title)?;
        for line in &section.lines {
            writeln!(out, "  {}", as_text(line))?;
            for detail in &line.details {
                writeln!(out, "    {}", as_text(detail))?;
            }
        }
        writeln!(out)?;
    }
    if let Some(silent) = &outline.silent {
        writeln!(out, "{}", as_text(silent))?;
    }
    for caution in &outline.cautions {
        writeln!(out, "{caution}")?;
    }
    match (&*outline.totals, outline.is_cut) {
        ("", _) => writeln!(out, "{NOTHING}")?,
        (totals, false) => writeln!(out, "{totals}.")?,
        (totals, true) => writeln!(out, "{totals}. {CUT}")?,
    }
    out.flush()
}

fn as_text(line: &Line) -> String {
    let mut text = line.subject.clone();
    if !line.text.is_empty() {
        text += &format!(": {}", line.text);
    }
    if !line.source.is_empty() {
        text += &format!("  [{}]", line.source);
    }
    printable(&text).into_owned()
}

pub fn print_markdown(outline: &Outline) -> io::Result<()> {
    let mut page = match &*outline.totals {
        "" => format!("**{NOTHING}**\n"),
        totals => format!("**{totals}**\n"),
    };
    for caution in &outline.cautions {
        page += &format!("\n> {caution}\n");
    }
    let mut is_cut = outline.is_cut;
    for (position, section) in outline.sections.iter().enumerate() {
        page += &format!("\n### {}\n\n", section.title);
        // Each section has an equal share of the room that is left.
        let share =
            LONGEST_COMMENT.saturating_sub(page.len()) / (outline.sections.len() - position);
        let end = page.len() + share;
        for (shown, line) in section.lines.iter().enumerate() {
            let mut item = format!("- {}\n", as_markdown(line));
            for detail in &line.details {
                item += &format!("  - {}\n", as_markdown(detail));
            }
            if page.len() + item.len() > end && !outline.shows_all {
                page += &format!("- and {} more\n", section.lines.len() - shown);
                is_cut = true;
                break;
            }
            page += &item;
        }
    }
    if let Some(silent) = &outline.silent {
        page += &format!("\n{}\n", as_markdown(silent));
    }
    if is_cut {
        page += &format!("\n{CUT}\n");
    }
    io::stdout().lock().write_all(page.as_bytes())
}

/// Names and values are other people's text. Only in a code span is `@name` no mention, `#12` no
/// reference and an address no link, so all that can have such text is put in one.
fn as_markdown(line: &Line) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || " ,'()".contains(letter);
    let is_harmless = line.subject.chars().all(is_plain) && !starts_a_list(&line.subject);
    let mut text = if is_harmless {
        line.subject.trim().to_owned()
    } else {
        code_span(&line.subject)
    };
    if !line.text.is_empty() {
        text += &format!(": {}", code_span(&line.text));
    }
    if !line.source.is_empty() {
        text += &format!(" <sub>{}</sub>", code_span(&line.source));
    }
    text
}

/// As `1) ` does.
fn starts_a_list(text: &str) -> bool {
    text.trim_start()
        .trim_start_matches(|first: char| first.is_ascii_digit())
        .starts_with(')')
}

fn code_span(text: &str) -> String {
    let text = printable(text);
    let longest_run = text
        .split(|letter| letter != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}
