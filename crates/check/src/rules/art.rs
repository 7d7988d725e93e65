//! Graphics and hues that the client does not have.

use shardwright_content::{Action, Content, Diagnostic, Field, Hue, Place, Span, codes};
use shardwright_terrain::Terrain;

use super::placements;

/// Old clients have fewer hues than their own game's content uses, and draw the rest unhued.
const CURRENT_HUES: usize = 3000;
/// This bit says that a hue colours only the grey parts of a graphic.
const PARTIAL: i64 = 0x8000;
/// With this bit a hue is a see-through effect, and no row of the client's hues.
const SPECTRAL: i64 = 0x4000;

pub(super) fn check(content: &Content, terrain: &Terrain) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let mut look_at = |field: &Field, value: i64, span: Span| match field {
        Field::Graphic => faults.extend(unknown_graphic(terrain, value, span)),
        Field::Hue | Field::HairHue | Field::BeardHue => {
            faults.extend(unknown_hue(terrain, value, span))
        }
        _ => {}
    };
    for template in &content.templates {
        template.for_each_statement(&mut |statement| {
            if let Action::Set(field, value) = &statement.action
                && let Some((_, highest)) = value.bounds()
            {
                look_at(field, highest, statement.span);
            }
        });
    }
    // What lies where the client has no land is for another client.
    let is_seen = |place: Place| {
        terrain
            .facet(place.facet)
            .is_some_and(|it| it.rect().contains(place.x, place.y))
    };
    let objects = placements(content).map(|it| {
        (
            it.place,
            it.object.graphic,
            it.object.hue.unwrap_or(Hue(0)),
            it.object.span,
        )
    });
    let signs = content
        .signs
        .iter()
        .map(|sign| (sign.place, sign.graphic, sign.hue, sign.span));
    for (_, graphic, hue, span) in objects.chain(signs).filter(|it| is_seen(it.0)) {
        look_at(&Field::Graphic, graphic.into(), span);
        look_at(&Field::Hue, hue.into(), span);
    }

    for (path, graphic) in terrain.graphics_beyond_tile_data() {
        let name = path.file_name().unwrap_or_default().display();
        let message =
            format!("the client's {name} has graphic {graphic}, which its tile data lacks");
        let fault = Diagnostic::new(codes::UNKNOWN_GRAPHIC, Span::BUILT_IN, message);
        faults.push(fault.with_hint("take all the client's files from one version"));
    }
    faults
}

fn unknown_graphic(terrain: &Terrain, graphic: i64, span: Span) -> Option<Diagnostic> {
    let last = terrain.graphic_count() as i64 - 1;
    (graphic > last).then(|| {
        let message = format!("graphic {graphic} is beyond the client's last, {last}");
        Diagnostic::new(codes::UNKNOWN_GRAPHIC, span, message)
    })
}

fn unknown_hue(terrain: &Terrain, hue: i64, span: Span) -> Option<Diagnostic> {
    let last = terrain.hue_count()?.max(CURRENT_HUES) as i64;
    (hue & SPECTRAL == 0 && hue & !PARTIAL > last).then(|| {
        Diagnostic::new(
            codes::UNKNOWN_HUE,
            span,
            format!("hue {hue} is beyond the last hue, {last}"),
        )
    })
}
