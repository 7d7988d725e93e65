//! `doors.txt`: the graphics of the doors that houses can be built with.

use shardwright_content::{DoorKind, Graphic, Records, parse_integer};

use super::words::Words;
use crate::diagnostics::{Parsed, Recover};
use crate::file::FoundFile;

/// The facing of each column of graphics. The file starts with WestCCW and EastCW, where a kind of
/// door starts with WestCW and EastCCW.
const FACING_OF_COLUMN: [usize; 8] = [2, 3, 0, 1, 4, 5, 6, 7];

pub(super) fn read(file: &FoundFile, text: &str, records: &mut Records) {
    for (span, line) in file.lines(text) {
        if is_row(line) {
            let kind = read_row(Words::new(line, span)).or_bad_line(records);
            records.door_kinds.extend(kind);
        }
    }
}

/// Whether a line is a kind of door rather than a heading, even if its first field is garbled.
fn is_row(line: &str) -> bool {
    let line = line.trim_start();
    if line.starts_with('#') || line.starts_with("//") {
        return false;
    }
    line.starts_with(|first: char| first.is_ascii_digit())
        || line.split_whitespace().filter_map(parse_integer).count() >= FACING_OF_COLUMN.len()
}

fn read_row(mut words: Words) -> Parsed<DoorKind> {
    words.number::<i64>("category")?;
    let mut closed = [Graphic::default(); 8];
    for facing in FACING_OF_COLUMN {
        closed[facing] = words.number("graphic")?;
    }
    words.number::<i64>("feature mask")?;
    let name = words.rest();
    Ok(DoorKind {
        name: name.into(),
        closed,
        slides: name.contains("Sliding"),
    })
}
