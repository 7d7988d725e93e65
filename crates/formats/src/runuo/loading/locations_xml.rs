//! The `[Go` menu of RunUO and ServUO. It takes the file's third node for the top category, and any
//! end tag or text for the end of the category that it is in.

use shardwright_content::{Cure, Span, parse_integer};

use crate::dialects::dotnet;
use crate::dialects::loading::{Fault, Loading};
use crate::syntax::xml::Xml;
use crate::syntax::xml_pieces::Piece;

const LOCATION: &str = "child";
const PASSED_OVER: usize = 2;

pub(super) fn load(loading: &mut Loading, text: &str, root: Xml) {
    let declarations = usize::from(text.starts_with("<?xml"));
    let pieces = root.pieces_of_document();
    let (passed_over, rest) = pieces.split_at((PASSED_OVER - declarations).min(pieces.len()));
    let mut lost = passed_over
        .iter()
        .filter(|piece| is_location(piece))
        .count();
    let mut open_categories = 1;
    let mut stumbles = Vec::new();
    for (position, piece) in rest.iter().enumerate() {
        let is_top = position == 0;
        if open_categories == 0 || is_top {
            lost += usize::from(is_location(piece));
            if matches!(piece, Piece::Start { is_empty: true, .. }) {
                open_categories = 0;
            }
            continue;
        }
        match *piece {
            Piece::Start { element, is_empty } if element.key == LOCATION => {
                load_location(loading, element);
                stumbles.extend((!is_empty).then(|| end_tag(element, text)));
            }
            Piece::Start { element, is_empty } => {
                check_category(loading, element);
                open_categories += usize::from(!is_empty);
            }
            Piece::End => open_categories -= 1,
            Piece::Text(span) => {
                open_categories -= 1;
                stumbles.push(Fault::new(
                    span,
                    "text stands among the places",
                    "remove it",
                ));
            }
            Piece::Comment => {}
        }
    }

    if lost > 0 && stumbles.is_empty() {
        stumbles.push(wrong_top(root, declarations > 0));
    }
    for fault in stumbles {
        if lost > 0 {
            loading.refuses(fault, "leaves some of the file's places out of its menu");
        } else {
            loading.shrugs(fault, "ends a category there");
        }
    }
}

fn is_location(piece: &Piece) -> bool {
    matches!(piece, Piece::Start { element, .. } if element.key == LOCATION)
}

fn end_tag(location: Xml, text: &str) -> Fault {
    let problem = "a `<child>` has an end tag";
    let fault = Fault::new(location.key_span(), problem, "end it with `/>`");
    let markup = &text[location.span().range()];
    let before_end_tag = markup.rsplit_once("</").map(|(front, _)| front.trim_end());
    let start_tag = before_end_tag.and_then(|front| front.strip_suffix('>'));
    // Anything between the two tags would be lost.
    let tail = start_tag
        .filter(|tag| tag.matches('<').count() == 1 && location.content().trim().is_empty());
    let tail = tail.map(|tag| {
        location
            .span()
            .narrow(markup, &markup[tag.trim_end().len()..])
    });
    fault.with_remedy(tail.map(|tail| Cure::replace("End it with `/>`", tail, " />").surely()))
}

fn wrong_top(root: Xml, has_declaration: bool) -> Fault {
    const DECLARATION: &str = "<?xml version=\"1.0\"?>\n";
    let root = root.with_its_name().key_span();
    if has_declaration {
        let problem = "the places are not all within one `<parent>`";
        Fault::new(root, problem, "put one `<parent>` around them")
    } else {
        let problem = "the file has no XML declaration";
        let start = Span::new(root.file, 0..0);
        Fault::new(root, problem, "start it with `<?xml version=\"1.0\"?>`")
            .with_remedy(Cure::replace("Add an XML declaration", start, DECLARATION).surely())
    }
}

/// An element of any other name is a category, which is a loss if it was meant for a place.
fn check_category(loading: &mut Loading, element: Xml) {
    if element.get("x").is_some() {
        let fault = Fault::misspelt(element.key, LOCATION, element.key_span());
        loading.refuses(fault, "makes an empty category of the place");
    }
}

fn load_location(loading: &mut Loading, location: Xml) {
    for name in ["name", "x", "y", "z"] {
        let consequence = match name {
            "name" => "calls the place `empty`",
            _ => "takes it to be 0",
        };
        let fault = match location.get(name) {
            None if name == "z" => continue,
            None => Fault::absent(name, location.span()),
            Some(attribute) if attribute.key != name => {
                Fault::misspelt(attribute.key, name, attribute.key_span())
            }
            Some(attribute) if name == "name" || is_read_as_meant(attribute.content()) => continue,
            Some(attribute) => Fault::bad_value(name, "a plain number", attribute.span())
                .in_decimal(attribute.content()),
        };
        loading.misreads(fault, consequence);
    }
}

fn is_read_as_meant(number: &str) -> bool {
    dotnet::integer(number).is_some() || parse_integer(number) == Some(0) || number.is_empty()
}
