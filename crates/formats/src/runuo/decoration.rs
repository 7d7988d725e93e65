//! Decoration `.cfg` files: blocks of a header and the points to place it at.

use std::sync::Arc;

use shardwright_content::{
    Cure, Diagnostic, FacetId, Facets, Object, Placement, Records, Span, Subject, codes,
    parse_integer,
};

use super::words::{Words, read_as, split_first_word};
use crate::diagnostics::{Parsed, Recover, bad_value, leave_out_unreadable};
use crate::dialects::object::{self, Parameter, can_start_type_name, is_type_name};
use crate::dialects::{decoration_folders, dotnet};
use crate::file::FoundFile;
use crate::reader::Context;

/// The block that a line is in.
enum Block {
    /// No header has come since the last blank line.
    None,
    Open(Arc<Object>),
    /// Its header cannot be read.
    Broken,
}

pub(super) fn read(file: &FoundFile, text: &str, context: &Context, records: &mut Records) {
    let facets = context.facets;
    let placed_on = decoration_folders::facets_with_scripts(file, facets, context.decorated);
    let Some(placed_on) = placed_on.or_report(records) else {
        return;
    };
    let mut block = Block::None;
    for (span, line) in file.lines(text) {
        match line.trim_start().chars().next() {
            None => block = Block::None,
            Some('#') => {}
            Some(first) if can_start_type_name(first) && matches!(block, Block::None) => {
                block = open_block(line, span, facets, records);
            }
            Some(first) if can_start_type_name(first) && Header::split(line).is_unmistakable() => {
                records.report(no_blank_line(span));
                block = open_block(line, span, facets, records);
            }
            Some(_) => read_point_line(&block, line, span, &placed_on, records),
        }
    }
}

/// Whether a file's head, which has no blank lines or comments, starts with a header and a point.
pub(super) fn starts_file(head: &str) -> bool {
    let mut lines = head.lines();
    let (Some(header), Some(point)) = (lines.next(), lines.next()) else {
        return false;
    };
    is_type_name(Header::split(header).type_name)
        && Words::new(point, Span::BUILT_IN).meant_point().is_some()
}

fn no_blank_line(header: Span) -> Diagnostic {
    let message =
        "a header follows a block without a blank line; it is read as the start of a new block";
    let blank_line = Cure::replace("Put a blank line before it", header.before(), "\n");
    Diagnostic::new(codes::REPAIRED, header, message)
        .with_hint("put a blank line before it")
        .with_remedy(blank_line.surely())
}

fn open_block(line: &str, span: Span, facets: &Facets, records: &mut Records) -> Block {
    match read_header(line, span, facets, records).or_bad_line(records) {
        Some(object) => Block::Open(Arc::new(object)),
        None => Block::Broken,
    }
}

fn read_point_line(
    block: &Block,
    line: &str,
    span: Span,
    placed_on: &[FacetId],
    records: &mut Records,
) {
    let placed = match block {
        Block::Open(object) => place(object, line, span, placed_on, records),
        Block::None => {
            let message = "this line is in no block, and is no header";
            Err(Diagnostic::new(codes::BAD_LINE, span, message)
                .with_hint("a blank line ends a block: remove the one above, or add a header"))
        }
        // The header's diagnostic stands for the whole block.
        Block::Broken => return leave_out_unreadable(Subject::Decorations, span, records),
    };
    placed.or_leave_out(Subject::Decorations, span, records);
}

fn place(
    object: &Arc<Object>,
    line: &str,
    span: Span,
    placed_on: &[FacetId],
    records: &mut Records,
) -> Parsed<()> {
    let mut words = Words::new(line, span);
    let point = words.point_at_any_z(records)?;
    let rest = Some(words.rest()).filter(|rest| !rest.is_empty());
    for &facet in placed_on {
        records.decorations.push(Placement {
            object: object.clone(),
            place: point.on(facet),
            rest: rest.map(Box::from),
            span,
        });
    }
    Ok(())
}

/// The parts of `Type graphic (parameters)` as written. Each may be empty.
pub(super) struct Header<'t> {
    pub type_name: &'t str,
    pub graphic: &'t str,
    pub parameters: &'t str,
}

impl<'t> Header<'t> {
    pub fn split(line: &'t str) -> Self {
        let line = line.trim();
        let (front, parameters) = line.split_once('(').unwrap_or((line, ""));
        let (type_name, graphic) = split_first_word(front);
        Header {
            type_name,
            graphic: graphic.trim(),
            parameters: parameters.strip_suffix(')').unwrap_or(parameters),
        }
    }

    /// Its graphic, which is 0 if it has none.
    pub fn graphic_number(&self) -> Option<u16> {
        match self.graphic {
            "" => Some(0),
            written => dotnet::any_integer(written)?.try_into().ok(),
        }
    }

    /// Whether it cannot be a point with a slip of the pen, such as `l400 1620 30`.
    pub fn is_unmistakable(&self) -> bool {
        let has_more_than_a_type = match self.graphic {
            "" => !self.parameters.is_empty(),
            graphic => dotnet::any_integer(graphic).is_some(),
        };
        self.type_name.len() > 1 && is_type_name(self.type_name) && has_more_than_a_type
    }
}

fn read_header(line: &str, span: Span, facets: &Facets, records: &mut Records) -> Parsed<Object> {
    let header = Header::split(line);
    if !is_type_name(header.type_name) {
        let span = span.narrow(line, header.type_name);
        return Err(bad_value(
            "the type",
            header.type_name,
            "the name of a class",
            span,
        ));
    }
    let graphic = read_graphic(&header, span.narrow(line, header.graphic), records)?;
    let parameters = header.parameters.split(';').map(str::trim);
    let parameters = parameters
        .filter(|written| !written.is_empty())
        .map(|written| split_parameter(written, span.narrow(line, written)))
        .collect();
    object::read(header.type_name, graphic, parameters, span, facets, records)
}

fn read_graphic(header: &Header, span: Span, records: &mut Records) -> Parsed<u16> {
    let written = header.graphic;
    let Some(graphic) = header.graphic_number() else {
        let hint = "mend the header; until then its whole block is left out";
        return Err(
            bad_value("the graphic", written, "a number up to 0xFFFF", span).with_hint(hint),
        );
    };
    if !written.is_empty() && parse_integer(written).is_none() {
        let read = format!("0x{graphic:04X}");
        records.report(read_as("the graphic", written, &read, span));
    }
    Ok(graphic)
}

fn split_parameter(written: &str, span: Span) -> Parameter<'_> {
    let (name, value) = written.split_once('=').unwrap_or((written, ""));
    Parameter {
        name: name.trim(),
        value: value.trim(),
        span,
    }
}
