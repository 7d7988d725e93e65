//! Areas as the C# servers' files have them: never empty, and with one way to say "any height".

use shardwright_content::{Bounds, Point, Rect};
use shardwright_formats::print::runuo::ANY_HEIGHT;

use crate::aspect::Aspect;
use crate::canonical::limiting_heights;
use crate::losses::Fitting;

pub(super) fn fit(bounds: &mut Bounds, fitting: &mut Fitting) {
    const WHAT: &str = "an area that is empty or reaches past the world is cut to fit";
    bounds.heights = limiting_heights(bounds);
    let (x1, x2) = fit_side(bounds.rect.x1, bounds.rect.x2);
    let (y1, y2) = fit_side(bounds.rect.y1, bounds.rect.y2);
    // The files end one past the last height, and read the top of the world as no limit.
    let (bottom, _) = ANY_HEIGHT;
    let top = *Point::HEIGHTS.end() - 1;
    let heights = bounds.heights.map(|(low, high)| fit_side(low, high));
    let heights = heights.filter(|&(low, high)| low > bottom || high < top);
    fitting.set(
        Aspect::Area,
        &mut bounds.rect,
        Rect { x1, y1, x2, y2 },
        WHAT,
    );
    fitting.set(Aspect::Heights, &mut bounds.heights, heights, WHAT);
}

/// The ends of a side, in order and far from any overflow.
fn fit_side(low: i32, high: i32) -> (i32, i32) {
    const FAR: i32 = 1 << 20;
    let low = low.clamp(-FAR, FAR);
    (low, high.clamp(low, FAR))
}
