//! Which of the server's own scripts drives a mobile. Without one it would stand still.

use shardwright_content::{Field, Format, Text, Value};
use shardwright_servers::Brains;

use super::{Catalog, FlatTemplate, Setting, Values};
use crate::aspect::Aspect;

/// Origin's creatures have no kind of behaviour, but a side.
const SIDE: Field = Field::Raw(Text::new_static("alignment"));

impl Catalog<'_> {
    pub(super) fn choose_brain(&mut self, flat: &mut FlatTemplate) {
        let vendor = flat.values.remove(&Field::Vendor);
        let is_vendor =
            flat.shop.is_some() || vendor.is_some_and(|vendor| *vendor.value == Value::Flag(true));
        if flat.values.contains_key(&Field::Brain) {
            return;
        }
        let brains = &self.limits.brains;
        let span = flat.source.span;
        // Moongate's own mobiles have the script that their author wants.
        let is_foreign = self.content.format_of(span) != Some(Format::MoongateToml);
        let nearest = nearest_brain(&flat.values, is_vendor, brains).filter(|_| is_foreign);
        let Some(brain) = nearest.or(is_vendor.then_some(brains.vendor)) else {
            return;
        };
        let brain = Setting::new(Value::text(brain), span);
        flat.values.insert(Field::Brain, brain);
        let replaced = [Field::Ai, Field::FightMode, SIDE].into_iter();
        let replaced: Vec<Aspect> = replaced
            .filter(|field| flat.values.remove(field).is_some())
            .map(Aspect::Field)
            .collect();
        if !replaced.is_empty() {
            let what = "a mobile's behaviour becomes the nearest of the server's own scripts";
            self.fitting(flat.source, span).lose_all(&replaced, what);
        }
    }
}

/// None for a plain vendor, and for a mobile that stands still or whose source does not say.
fn nearest_brain(values: &Values, is_vendor: bool, brains: &Brains) -> Option<&'static str> {
    let ai = word(values, &Field::Ai);
    let fight_mode = word(values, &Field::FightMode);
    let side = word(values, &SIDE);
    let is_hostile = matches!(&*ai, "evil" | "evil_caster" | "chaotic")
        || matches!(&*side, "evil" | "chaotic")
        || matches!(&*fight_mode, "closest" | "strongest" | "weakest" | "good");
    if is_hostile && !is_vendor && ai != "vendor" {
        return Some(brains.hostile);
    }
    // Only UOX3 has a kind of behaviour for each service. Elsewhere the title tells.
    let title = word(values, &Field::Title);
    let service = [&*ai, title.trim_start_matches("the ")]
        .into_iter()
        .find_map(|job| match job {
            "banker" | "minter" => Some(brains.banker),
            "healer" | "wandering healer" => Some(brains.healer),
            "stablemaster" | "animal trainer" => Some(brains.stablemaster),
            "guard" => Some(brains.guard),
            _ => None,
        });
    match &*ai {
        _ if service.is_some() || is_vendor => service,
        "vendor" | "dummy" | "none" => None,
        "" if side.is_empty() => None,
        "timid" => Some(brains.timid),
        _ => Some(brains.peaceful),
    }
}

/// The first word that a field can be, in lower case. It is empty if there is none.
fn word(values: &Values, field: &Field) -> String {
    let options = values
        .get(field)
        .map(|setting| setting.value.alternatives());
    let first = options.iter().flatten().find_map(Value::as_text);
    first.map(|word| word.to_lowercase()).unwrap_or_default()
}
