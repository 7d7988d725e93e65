//! Writing `signs.cfg`. The servers stop at a comment or a blank line, so it has none.

use shardwright_content::{FacetId, Hue, Sign};

use super::{CLEANED, cleaned, is_within_line};
use crate::{Losses, Output};
use shardwright_formats::print::runuo::BRITANNIA;
use shardwright_formats::print::runuo::hue_at;

/// False for a sign that is left out.
pub(crate) fn fit(sign: &mut Sign, losses: &mut Losses) -> bool {
    let mut fitting = losses.of("signs", sign.span);
    if sign.place.facet > FacetId::TOKUNO {
        fitting.lose(
            "a sign on a facet after Tokuno is left out: the server has no code for the facet",
        );
        return false;
    }
    fitting.set(
        &mut sign.hue,
        Hue(hue_at(sign.place)),
        "the hue is left to the server, which goes by the town",
    );
    let text = cleaned(&sign.text, is_within_line);
    fitting.set(&mut sign.text, text, CLEANED);
    true
}

pub(crate) fn write(signs: &[Sign], path: &str, output: &mut Output) {
    let is_twin = |one: &Sign, next: &Sign| {
        [one.place.facet, next.place.facet] == BRITANNIA
            && (one.place.point(), one.graphic, &one.text)
                == (next.place.point(), next.graphic, &next.text)
    };
    let line = |twins: &[Sign]| {
        let Sign {
            place,
            graphic,
            text,
            ..
        } = &twins[0];
        let code = if twins.len() > 1 {
            0
        } else {
            place.facet.0 + 1
        };
        format!(
            "{code} {} {} {} {} {text}\n",
            graphic.0, place.x, place.y, place.z
        )
    };
    if !signs.is_empty() {
        output.file(path, signs.chunk_by(is_twin).map(line).collect::<String>());
    }
}
