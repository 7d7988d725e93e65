//! Spawners whose numbers do not add up.

use shardwright_content::{
    Content, Diagnostic, Place, Pool, Rect, Severity, Span, SpawnArea, SpawnRule, Trigger, codes,
};
use shardwright_servers::Loaders;

use super::{Survey, all_spawners, spawner_called};

/// Creatures walk away from where they appear, so a small group on one tile is usual.
const SMALL_GROUP: u64 = 50;
const MOST_FOR_A_TILE: u64 = 10;
/// Builders keep a spawner out of sight, but no farther from its area than this.
const FARTHEST_AREA: u32 = 64;

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let mut diagnostics = Vec::new();
    for (rule, place, span) in all_spawners(content) {
        let spawner = Checked {
            content,
            rule,
            place,
            span,
        };
        if rule.fillable() == 0 {
            diagnostics.push(spawner.never_spawns());
            continue;
        }
        for pool in &rule.pools {
            spawner.check_pool(pool, &mut diagnostics);
        }
        diagnostics.extend(spawner.crowded());
        diagnostics.extend(spawner.timer());
        diagnostics.extend(spawner.area_elsewhere());
    }
    diagnostics
}

/// The spawner that is being checked.
struct Checked<'a> {
    content: &'a Content,
    rule: &'a SpawnRule,
    place: Place,
    span: Span,
}

impl Checked<'_> {
    fn called(&self) -> String {
        spawner_called(self.content, self.rule, self.place)
    }

    fn never_spawns(&self) -> Diagnostic {
        let pool = self.rule.pools.iter().find(|pool| !pool.entries.is_empty());
        let message = format!(
            "{} never spawns: {}",
            self.called(),
            pool.map_or("it has no entries", why_idle)
        );
        // A shard whose own spawner takes its count from elsewhere has hundreds alike.
        let entries = self.rule.entries();
        let targets: Vec<String> = entries.map(|entry| entry.target.to_string()).collect();
        let cause = format!("{:?} {}", self.span.file, targets.join(" "));
        Diagnostic::new(codes::SPAWNER_NEVER_SPAWNS, self.span, message).with_cause(cause)
    }

    fn check_pool(&self, pool: &Pool, diagnostics: &mut Vec<Diagnostic>) {
        let cap = pool.cap;
        let fillable = pool.fillable();
        if fillable == 0
            && let Some(first) = pool.entries.first()
        {
            let message = format!(
                "the pool with `{}` of {} never spawns: {}",
                first.target,
                self.called(),
                why_idle(pool)
            );
            let diagnostic = Diagnostic::new(codes::SPAWNER_NEVER_SPAWNS, self.span, message);
            let cause = format!("{} {}", first.target, why_idle(pool));
            diagnostics.push(diagnostic.as_warning().with_cause(cause));
            return;
        }
        if fillable < cap {
            let called = self.called();
            let message = match fillable {
                0 => format!("{called} has a pool with a count of {cap} and no entries"),
                _ => {
                    format!("{called} has a count of {cap}, but its entries allow only {fillable}")
                }
            };
            diagnostics.push(Diagnostic::new(
                codes::SPAWNER_CANNOT_FILL,
                self.span,
                message,
            ));
        }
        for entry in &pool.entries {
            // A cap of 0 is how builders switch an entry off on purpose.
            if entry.weight == Some(0) && entry.cap != Some(0) {
                let message = format!(
                    "`{}` has a weight of 0 in {}, so it never spawns",
                    entry.target,
                    self.called()
                );
                diagnostics.push(Diagnostic::new(codes::ZERO_WEIGHT, entry.span, message));
            }
        }
    }

    fn timer(&self) -> Option<Diagnostic> {
        if self.rule.stopped {
            let message = "the spawner is switched off";
            return Some(Diagnostic::new(codes::SPAWNER_STOPPED, self.span, message));
        }
        // A spawner that waits for a player, or for its turn, needs no delay.
        let engine = self.content.engine_of(self.span)?;
        let is_timed =
            self.rule.trigger == Trigger::Timer && Loaders::of(engine).places.times_each_spawner;
        (is_timed && self.rule.max_delay == 0).then(|| {
            let message =
                "the spawner has no delay, so what it makes is back as soon as it is gone";
            Diagnostic::new(codes::SPAWNER_NO_DELAY, self.span, message)
        })
    }

    fn area_elsewhere(&self) -> Option<Diagnostic> {
        let SpawnArea::Within { bounds, .. } = &self.rule.area else {
            return None;
        };
        let Place { x, y, .. } = self.place;
        let area = bounds.iter().map(|area| area.rect).reduce(Rect::union)?;
        let distance = area.distance(Rect::around(x, y, 0));
        if distance <= FARTHEST_AREA {
            return None;
        }
        let message = format!(
            "{} spawns {distance} tiles away, at {}, {}",
            self.called(),
            area.x1,
            area.y1
        );
        // An area that is off in both directions may be worked from a staff room.
        let is_slip = area.contains(x, area.y1) || area.contains(area.x1, y);
        let severity = if is_slip {
            Severity::Warning
        } else {
            Severity::Note
        };
        let diagnostic = Diagnostic::new(codes::SPAWNER_AREA_ELSEWHERE, self.span, message);
        Some(diagnostic.with_severity(severity))
    }

    fn crowded(&self) -> Option<Diagnostic> {
        let Checked {
            content,
            rule,
            place,
            span,
        } = *self;
        let count = rule.fillable();
        if count <= SMALL_GROUP {
            return None;
        }
        if let SpawnArea::Region(name) = &rule.area {
            // An unknown region is reported as that.
            content.region(place.facet, name)?;
        }
        let tiles = content.spawn_tiles(place, &rule.area);
        if count <= tiles.saturating_mul(MOST_FOR_A_TILE) {
            return None;
        }

        let plural = if tiles == 1 { "" } else { "s" };
        let message = format!(
            "{} has a count of {count} for an area of {tiles} tile{plural}",
            self.called()
        );
        let diagnostic = Diagnostic::new(codes::SPAWNER_CROWDED, span, message);
        for (axis, coordinate) in [("x", place.x), ("y", place.y)] {
            if u64::try_from(coordinate) == Ok(count) {
                let hint =
                    format!("the {axis} coordinate has slipped into the count; write the count");
                return Some(diagnostic.with_hint(hint));
            }
        }
        Some(diagnostic)
    }
}

fn why_idle(pool: &Pool) -> &'static str {
    if pool.cap == 0 {
        "its count is 0"
    } else {
        "each entry has a cap or a weight of 0"
    }
}
