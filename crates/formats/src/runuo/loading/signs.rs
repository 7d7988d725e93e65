//! `[SignGen`: every line is five numbers and a text, with one space after each number.

use shardwright_content::{Cure, Span};
use shardwright_servers::Failure;

use super::decoration::is_oddly_spaced;
use crate::dialects::dotnet;
use crate::dialects::loading::{Fault, Loading};
use crate::runuo::signs::FORM;
use crate::runuo::words::Words;

const NUMBERS: usize = 5;

pub(super) fn load(loading: &mut Loading, text: &str) {
    loading.check_line_ends(Failure::DropsFile);
    // The end of the last line starts no further one.
    let lines = loading.file.lines(text).take(text.lines().count());
    for (span, line) in lines {
        load_line(loading, line, span);
    }
}

fn load_line(loading: &mut Loading, line: &str, span: Span) {
    const NO_SIGNS: &str = "throws, and places no sign at all";
    let fields: Vec<&str> = line.splitn(NUMBERS + 1, ' ').collect();
    let has_all_fields = fields.len() > NUMBERS;
    let remove = "remove the line; this file can have no comments and no blank lines";
    let is_blank = line.trim().is_empty();
    if is_blank || line.trim_start().starts_with(['#', '/', ';']) {
        let problem = match is_blank {
            true => "the line is blank",
            false => "the line is a comment",
        };
        // A file of another name may have a loader of the shard's own, which takes comments.
        let is_sure = is_blank || loading.file.is_named("signs", "cfg");
        let removal = Cure::remove_lines("Remove the line", span).sure_if(is_sure);
        let fault = Fault::new(span, problem, remove).with_remedy(removal);
        return match has_all_fields {
            true => loading.misreads(fault, "takes it for a sign, on Felucca and Trammel"),
            false => loading.refuses(fault, NO_SIGNS),
        };
    }
    let mut words = Words::new(line, span);
    let meant = meant_numbers(&mut words);
    let has_text = !words.rest().is_empty();
    let remedy = meant.filter(|_| has_text);
    let remedy = remedy.map(|numbers| words.plainly(&numbers));
    if !has_all_fields {
        let problem = "the line is not five numbers and a text, with a space after each number";
        let fault = Fault::new(span, problem, FORM).with_remedy(remedy);
        return loading.refuses(fault, NO_SIGNS);
    }

    let read: [i32; NUMBERS] =
        std::array::from_fn(|index| dotnet::integer(fields[index]).unwrap_or(0));
    let [code, ..] = read;
    let last_code = loading.syntax.signs.last_facet_code;
    if !(0..=last_code).contains(&code) {
        let problem = format!("the facet code is {code}");
        let hint =
            format!("codes run from 0 to {last_code}; elsewhere, make the sign a decoration");
        let fault =
            Fault::new(span, problem, hint).unless_in_scripts(&format!("case {code}: maps"));
        return loading.refuses(fault, "skips the sign");
    }
    if meant != Some(read) {
        let numbers = line.strip_suffix(fields[NUMBERS]).unwrap_or(line);
        if numbers.starts_with(' ') || is_oddly_spaced(numbers) {
            let problem = "the numbers are not set off by single spaces";
            let fault = Fault::new(span, problem, FORM).with_remedy(remedy);
            return loading.misreads(fault, "reads other numbers");
        }
        let fault = Fault::new(
            span,
            "the line does not start with five plain numbers",
            FORM,
        );
        return loading.misreads(
            fault.with_remedy(remedy),
            "reads 0 in place of a number, and makes the sign with that",
        );
    }
    let text = fields[NUMBERS];
    if text
        .strip_prefix('#')
        .is_some_and(|number| dotnet::integer(number).is_none())
    {
        let problem = "the text starts with `#`, and is no number";
        let hint = "remove the `#`, or write only the number of a client's text after it";
        let fault = Fault::new(span.narrow(line, text), problem, hint);
        loading.misreads(fault, "makes a sign that says nothing");
    }
}

/// The numbers as the reader takes them.
fn meant_numbers(words: &mut Words) -> Option<[i32; NUMBERS]> {
    let code = words.number("facet code").ok()?;
    let graphic = words.number("graphic").ok()?;
    let point = words.meant_point()?;
    Some([code, graphic, point.x, point.y, point.z])
}
