//! What each symbol looks like. They differ in shape as well as in colour.

use shardwright_terrain::Rgb;

use super::Canvas;
use crate::layer::Symbol;

pub(super) const SPAWNER: Rgb = [0xFF, 0x6B, 0x8B];
pub(super) const TELEPORTER: Rgb = [0xC7, 0x9B, 0xFF];
pub(super) const INK: Rgb = [0x10, 0x14, 0x1F];
const WHITE: Rgb = [0xFF; 3];
const RED: Rgb = [0xFF, 0x4D, 0x4D];

/// Smaller symbols are plain dots.
pub(super) const OUTLINED: f32 = 2.5;

#[derive(Clone, Copy)]
enum Form {
    Disc,
    Square,
    Board,
    Diamond,
    Triangle,
}

impl Form {
    /// How far a point is outside the form.
    fn outside(self, x: f32, y: f32, radius: f32) -> f32 {
        match self {
            Form::Disc => (x * x + y * y).sqrt() - radius,
            Form::Square => x.abs().max(y.abs()) - radius,
            Form::Board => (x.abs() - radius).max(y.abs() - 0.6 * radius),
            Form::Diamond => (x.abs() + y.abs() - radius) * std::f32::consts::FRAC_1_SQRT_2,
            // The two upper sides slant by 60 degrees, whose sine this is.
            Form::Triangle => (0.866 * x.abs() - 0.5 * y).max(y) - 0.55 * radius,
        }
    }
}

/// What a symbol looks like.
struct Style {
    form: Form,
    colour: Rgb,
    /// Its size against a middling symbol's.
    scale: f32,
    has_hole: bool,
}

impl Style {
    fn of(symbol: Symbol) -> Style {
        match symbol {
            Symbol::Decoration => Style::solid(Form::Square, [0xF1, 0xE4, 0xC8], 0.5),
            Symbol::Location => Style::with_hole(Form::Disc, WHITE, 0.8),
            Symbol::Mobile => Style::solid(Form::Disc, [0x5E, 0xE6, 0xE0], 0.72),
            Symbol::Player => Style::solid(Form::Disc, [0xB6, 0xFF, 0x5C], 1.15),
            Symbol::Sign => Style::solid(Form::Board, [0x8F, 0xC2, 0xFF], 0.95),
            Symbol::Door => Style::solid(Form::Square, [0xFF, 0xB5, 0x3D], 0.7),
            Symbol::LockedDoor => Style::with_hole(Form::Square, RED, 0.8),
            Symbol::Spawner => Style::with_hole(Form::Disc, SPAWNER, 1.1),
            Symbol::Teleporter => Style::solid(Form::Diamond, TELEPORTER, 1.4),
            Symbol::Gate => Style::with_hole(Form::Diamond, TELEPORTER, 1.6),
            Symbol::Warning => Style::with_hole(Form::Triangle, [0xFF, 0xE1, 0x4D], 1.4),
            Symbol::Error => Style::with_hole(Form::Triangle, RED, 1.4),
        }
    }

    fn solid(form: Form, colour: Rgb, scale: f32) -> Style {
        Style {
            form,
            colour,
            scale,
            has_hole: false,
        }
    }

    fn with_hole(form: Form, colour: Rgb, scale: f32) -> Style {
        Style {
            form,
            colour,
            scale,
            has_hole: true,
        }
    }
}

/// Draws a symbol. `size` is a middling symbol's radius on the page, which has `density` pixels
/// here for each of its own.
pub(super) fn draw(canvas: &mut Canvas, symbol: Symbol, at: [f32; 2], size: f32, density: f32) {
    let Style {
        form,
        colour,
        scale,
        has_hole,
    } = Style::of(symbol);
    let radius = size * scale * density;
    if size < OUTLINED {
        // Far out there are thousands of mobiles. Faint, they show the land; bright, they would
        // hide the rest.
        let opacity = if symbol == Symbol::Mobile {
            0.25 * size
        } else {
            0.95
        };
        canvas.shape(at, radius + 1.0, colour, opacity, |x, y| {
            form.outside(x, y, radius)
        });
        return;
    }
    let rim_on_page = if symbol == Symbol::Decoration {
        0.75
    } else {
        1.25
    };
    let rim = rim_on_page * density;
    // A triangle's corners lie further out than its radius.
    let reach = 1.15 * radius + 2.0 * rim + 1.0;
    canvas.shape(at, reach, INK, 0.8, |x, y| form.outside(x, y, radius) - rim);
    canvas.shape(at, reach, colour, 1.0, |x, y| form.outside(x, y, radius));
    if has_hole {
        canvas.disc(at, 0.36 * size * density, INK, 0.9);
    }
}

pub(crate) fn legend_icon(symbol: Symbol) -> Canvas {
    let mut canvas = Canvas::new(40, 40);
    draw(&mut canvas, symbol, [20.0, 20.0], 5.4, 2.0);
    canvas
}
