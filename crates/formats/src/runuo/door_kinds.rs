//! `doors.txt`: the graphics of the doors that houses can be built with.

use shardwright_content::{DoorKind, Records, Span, parse_integer};

use super::decoration::take_number;
use crate::diagnostics::{Parsed, Recover};
use crate::file::FoundFile;

pub(super) fn read(file: &FoundFile, text: &str, records: &mut Records) {
    for (span, line) in file.lines(text) {
        if is_row(line) {
            let kind = read_row(line, span).or_bad_line(records);
            records.door_kinds.extend(kind);
        }
    }
}

/// Whether a line is a kind of door rather than a heading, even if its first field is garbled.
fn is_row(line: &str) -> bool {
    let line = line.trim_start();
    let is_comment = line.starts_with('#') || line.starts_with("//");
    line.starts_with(|first: char| first.is_ascii_digit())
        || (!is_comment && line.split_whitespace().filter_map(parse_integer).count() >= 8)
}

fn read_row(line: &str, span: Span) -> Parsed<DoorKind> {
    let mut rest = line;
    take_number::<i64>("category", &mut rest, line, span)?;
    let mut closed = [0; 8];
    // The file starts with WestCCW and EastCW, where the graphics start with WestCW and EastCCW.
    for facing in [2, 3, 0, 1, 4, 5, 6, 7] {
        closed[facing] = take_number("graphic", &mut rest, line, span)?;
    }
    take_number::<i64>("feature mask", &mut rest, line, span)?;
    Ok(DoorKind {
        name: rest.trim().into(),
        closed: closed.map(shardwright_content::Graphic),
        slides: rest.contains("Sliding"),
    })
}
