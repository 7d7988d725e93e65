//! Graphics and hues that the client does not have.

use shardwright_content::{Action, Content, Diagnostic, Field, Hue, Place, Span, codes};
use shardwright_terrain::Terrain;

use super::ground::Ground;
use super::placements;

/// Old clients have fewer hues than their own game's content uses, and draw the rest unhued.
const CURRENT_HUES: usize = 3000;
/// This bit says that a hue colours only the grey parts of a graphic.
const PARTIAL: i64 = 0x8000;
/// With this bit a hue is a see-through effect, and no row of the client's hues.
const SPECTRAL: i64 = 0x4000;

pub(super) fn check(content: &Content, ground: &Ground) -> Vec<Diagnostic> {
    let terrain = ground.terrain;
    let mut diagnostics = Vec::new();
    for template in &content.templates {
        template.for_each_statement(&mut |statement| {
            let Action::Set(field, value) = &statement.action else {
                return;
            };
            let check = match field {
                Field::Graphic => unknown_graphic,
                Field::Hue | Field::HairHue | Field::BeardHue => unknown_hue,
                _ => return,
            };
            if let Some((_, highest)) = value.bounds() {
                diagnostics.extend(check(terrain, highest, statement.span));
            }
        });
    }
    for placement in placements(content).filter(|placement| has_land_at(terrain, placement.place)) {
        let object = &placement.object;
        diagnostics.extend(unknown_graphic(terrain, object.graphic.into(), object.span));
        diagnostics.extend(unknown_hue(
            terrain,
            object.hue.unwrap_or(Hue::NONE).into(),
            object.span,
        ));
    }
    for sign in content
        .signs
        .iter()
        .filter(|sign| has_land_at(terrain, sign.place))
    {
        diagnostics.extend(unknown_graphic(terrain, sign.graphic.into(), sign.span));
        diagnostics.extend(unknown_hue(terrain, sign.hue.into(), sign.span));
    }

    for (path, graphic) in terrain.graphics_beyond_tile_data() {
        let name = path.file_name().unwrap_or_default().display();
        let message =
            format!("the client's {name} has graphic {graphic}, which its tile data lacks");
        let diagnostic = Diagnostic::new(codes::UNKNOWN_GRAPHIC, Span::BUILT_IN, message);
        diagnostics.push(diagnostic.with_hint("take all the client's files from one version"));
    }
    diagnostics
}

/// What lies where the client has no land is meant for another client.
fn has_land_at(terrain: &Terrain, place: Place) -> bool {
    terrain
        .facet(place.facet)
        .is_some_and(|facet| facet.rect().contains(place.x, place.y))
}

fn unknown_graphic(terrain: &Terrain, graphic: i64, span: Span) -> Option<Diagnostic> {
    let last = terrain.graphic_count() as i64 - 1;
    (graphic > last).then(|| {
        let message = format!("the graphic is beyond the client's last, 0x{last:04X}");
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
