//! ServUO's `[TelGen`: nine fields with commas between, and nothing of CSV besides.

use shardwright_content::{Cure, Span, parse_integer};
use shardwright_servers::Failure;

use crate::dialects::dotnet;
use crate::dialects::loading::{FacetName, Fault, Loading};

const SKIPS: &str = "skips the line";
const FORM: &str = "write x,y,z,facet,x,y,z,facet,True or False, without quotes or further \
                    columns, and start a note with `#`";

pub(super) fn load(loading: &mut Loading, text: &str) {
    // The end of the last line starts no further one.
    let lines = loading.file.lines(text).take(text.lines().count());
    for (span, line) in lines {
        if line.trim_start().starts_with('#') {
            continue;
        }
        // A heading may have a digit, as in `x1`, but never a number.
        let mut words = line.split(|character: char| !character.is_alphanumeric());
        if words.any(|word| word.starts_with(|first: char| first.is_ascii_digit())) {
            load_row(loading, line, span);
        } else {
            let hint = "remove it, or start it with `#`";
            let cure = if line.trim().is_empty() {
                Cure::remove_lines("Remove the line", span)
            } else {
                Cure::replace("Make it a comment", span.before(), "# ")
            };
            let fault = Fault::new(span, "the line has no teleporter", hint);
            let fault = fault.with_remedy(cure.surely());
            loading.shrugs(fault, "complains of it, and goes on");
        }
    }
}

fn load_row(loading: &mut Loading, line: &str, span: Span) {
    let fields: Vec<&str> = line.trim().split(',').collect();
    let [x, y, z, facet, to_x, to_y, to_z, to_facet, back] = fields[..] else {
        let problem = "the line is not nine fields with commas between";
        return loading.refuses(Fault::new(span, problem, FORM), SKIPS);
    };
    let mut numbers = [x, y, z, to_x, to_y, to_z].into_iter();
    if let Some(bad) = numbers.find(|number| dotnet::decimal_integer(number).is_none()) {
        let fault = Fault::new(span, "a coordinate is no plain decimal number", FORM);
        let meant = parse_integer(bad.trim()).and_then(|number| i32::try_from(number).ok());
        let cure = meant.map(|number| Cure::write(span.narrow(line, bad), number.to_string()));
        let fault = fault.with_remedy(cure.map(Cure::surely));
        return match dotnet::overflows(bad) {
            true => loading.fails(fault, Failure::StopsHere),
            false => loading.refuses(fault, SKIPS),
        };
    }
    let Some(leads_back) = dotnet::flag(back) else {
        let problem = "the last field is not a plain True or False";
        return loading.refuses(Fault::new(span, problem, FORM), SKIPS);
    };

    let from = loading.facet(facet);
    let to = loading.facet(to_facet);
    let no_facet = |written: &str| loading.no_facet(written, span);
    match (from, to) {
        (FacetName::Known(_), FacetName::Known(_)) => {}
        (FacetName::Unknown, _) => loading.fails(no_facet(facet), Failure::StopsHere),
        (FacetName::Internal, _) => loading.refuses(no_facet(facet), "puts the pad nowhere"),
        (_, FacetName::Unknown) if leads_back => {
            loading.fails(no_facet(to_facet), Failure::StopsHere);
        }
        _ => loading.misreads(
            no_facet(to_facet),
            "makes a pad that stays on its own facet",
        ),
    }
}
