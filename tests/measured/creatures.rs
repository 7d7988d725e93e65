//! The columns of a measured creature.

use std::collections::{BTreeMap, BTreeSet};

use shardwright::content::{
    Content, Definition, Field, Resolved, Rng, Rolled, Slot, Target, Template,
};

use super::{Row, compare_ends, compare_text, ends};

/// How often a creature is rolled here, and how often it was killed in the server.
const ROLLS: u32 = 300;
const DEATHS: f64 = 30.0;

/// A column, its field, and what the server has where that is not set.
const NUMBERS: [(&str, &str, i64); 16] = [
    ("body", "body", 0),
    ("hue", "hue", 0),
    ("str", "str", 0),
    ("dex", "dex", 0),
    ("int", "int", 0),
    ("hits", "hits", -1),
    ("min_damage", "min_damage", -1),
    ("max_damage", "max_damage", -1),
    ("fame", "fame", 0),
    ("karma", "karma", 0),
    ("armor", "armor", 0),
    ("res_physical", "resistances.physical", 0),
    ("res_fire", "resistances.fire", 0),
    ("res_cold", "resistances.cold", 0),
    ("res_poison", "resistances.poison", 0),
    ("res_energy", "resistances.energy", 0),
];

/// The server starts to regenerate a creature while it is made, and that is practice: Meditation
/// and Focus gain up to this many tenths, and a stat can gain a point.
const MOST_GAINED: i64 = 30;

pub fn compare(content: &Content, template: &Template, row: &Row) -> Vec<String> {
    let creature = content.resolve(template);
    let mut faults = Vec::new();
    for (column, name, unset) in NUMBERS {
        let field = Field::named(name).unwrap();
        let gain = i64::from(["str", "dex", "int"].contains(&column));
        // A mobile that is no creature has no such property, and is measured as 0.
        let seen = row.ends(column);
        let unset = if seen == (0, 0) { 0 } else { unset };
        faults.extend(compare_gained(&creature, &field, seen, unset, gain));
    }
    faults.extend(compare_text(&creature, &Field::Name, row.text("name")));
    faults.extend(compare_text(&creature, &Field::Title, row.text("title")));
    faults.extend(compare_skills(&creature, row));
    faults.extend(compare_belongings(content, template, row));
    faults
}

/// As [`compare_ends`], where each end may have gained something.
fn compare_gained(
    creature: &Resolved,
    field: &Field,
    (least, most): (i64, i64),
    unset: i64,
    gain: i64,
) -> Option<String> {
    let fault = compare_ends(creature, field, (least, most), unset)?;
    for from_least in 0..=gain {
        for from_most in 0..=gain {
            let before = (least - from_least, most - from_most);
            compare_ends(creature, field, before, unset)?;
        }
    }
    Some(fault)
}

fn compare_skills(creature: &Resolved, row: &Row) -> Vec<String> {
    let mut faults = Vec::new();
    let mut measured = Vec::new();
    for (name, range) in pairs(row.text("skills")) {
        let skill = Field::skill(name).unwrap();
        let is_practised = ["Meditation", "Focus"].contains(&name);
        let gain = if is_practised { MOST_GAINED } else { 0 };
        faults.extend(compare_gained(creature, &skill, ends(range), 0, gain));
        measured.push(skill);
    }
    for own in &creature.fields {
        if own.field.name().0 == "skills" && !measured.contains(own.field) {
            faults.extend(compare_ends(creature, own.field, (0, 0), 0));
        }
    }
    faults
}

/// The pairs of `Apple:20 Pear:100`.
fn pairs(cell: &str) -> impl Iterator<Item = (&str, &str)> {
    cell.split(' ').filter_map(|pair| pair.split_once(':'))
}

fn rolls<'a>(content: &'a Content, template: &'a Template) -> impl Iterator<Item = Rolled<'a>> {
    let mut rng = Rng::new(17);
    (0..ROLLS).flat_map(move |_| {
        let definition = Definition::Template(template);
        content.roll_with_loot(definition, None, &mut rng).unwrap()
    })
}

fn class_of<'a>(rolled: &Rolled<'a>) -> &'a str {
    let template = rolled.instance.template;
    template.map_or("Item", |item| item.key.as_str())
}

/// The items that a creature wears, and those at the top of its pack.
fn belongings<'r, 'a>(creature: &'r Rolled<'a>) -> Vec<&'r Rolled<'a>> {
    let mut items = Vec::new();
    for (slot, item) in &creature.parts {
        match slot {
            Slot::Loot => {}
            Slot::Worn if is_pack(class_of(item)) => {
                items.extend(item.parts.iter().map(|(_, inner)| inner));
            }
            _ => items.push(item),
        }
    }
    items
}

fn drops<'r, 'a>(creature: &'r Rolled<'a>) -> Vec<&'r Rolled<'a>> {
    let drops = creature
        .parts
        .iter()
        .filter(|(slot, _)| *slot == Slot::Loot);
    drops.map(|(_, item)| item).collect()
}

fn gold_among(items: &[&Rolled]) -> f64 {
    let gold = items.iter().filter(|item| class_of(item) == "Gold");
    gold.map(|item| item.instance.integer(&Field::Amount).unwrap_or(1) as f64)
        .sum()
}

fn is_pack(class: &str) -> bool {
    class.ends_with("Backpack")
}

/// What is worn and carried is taken together, since the client decides what cannot be worn.
fn compare_belongings(content: &Content, template: &Template, row: &Row) -> Vec<String> {
    let mut shares: BTreeMap<&str, (f64, f64)> = BTreeMap::new();
    for (class, percent) in pairs(row.text("worn")).chain(pairs(row.text("pack"))) {
        let (seen, _) = shares.entry(class).or_default();
        *seen = f64::min(1.0, *seen + percent.parse::<f64>().unwrap() / 100.0);
    }
    let mut dropped = BTreeSet::new();
    for rolled in rolls(content, template) {
        let classes: BTreeSet<&str> = belongings(&rolled).into_iter().map(class_of).collect();
        dropped.extend(drops(&rolled).into_iter().map(class_of));
        for class in classes {
            shares.entry(class).or_default().1 += 1.0 / f64::from(ROLLS);
        }
    }
    // The tables leave out the pack itself.
    shares.retain(|class, _| !is_pack(class));
    // The other servers give a part of the loot in the constructor already.
    if row.pack_has_loot() {
        shares.retain(|class, _| !dropped.contains(class));
    }
    let count = row.decimal("n");
    let mut faults = Vec::new();
    for (class, (seen, rolled)) in shares {
        let deviation = (rolled * (1.0 - rolled).max(0.0) / count).sqrt();
        if (seen - rolled).abs() > 4.0 * deviation + 3.0 / count {
            faults.push(format!("has {class} in {rolled:.2}, not {seen:.2}"));
        }
    }
    faults
}

pub fn compare_gold(content: &Content, template: &Template, row: &Row) -> Vec<String> {
    let gold_of = |rolled: Rolled| -> f64 {
        let carried = match row.pack_has_loot() {
            true => gold_among(&belongings(&rolled)),
            false => 0.0,
        };
        carried + gold_among(&drops(&rolled))
    };
    let amounts: Vec<f64> = rolls(content, template).map(gold_of).collect();
    let mean = amounts.iter().sum::<f64>() / f64::from(ROLLS);
    let squares: f64 = amounts.iter().map(|amount| (amount - mean).powi(2)).sum();
    let error = (squares / f64::from(ROLLS) / DEATHS).sqrt();
    let seen = row.decimal("loot_gold_mean");
    if (mean - seen).abs() <= 3.0 * error + 1.0 {
        return Vec::new();
    }
    vec![format!("drops {mean:.0} ± {error:.0} gold, not {seen}")]
}

pub fn compare_wares(content: &Content, template: &Template, row: &Row) -> Vec<String> {
    let mut faults = BTreeSet::new();
    let mut counts = BTreeSet::new();
    for rolled in rolls(content, template) {
        // A line that is there by chance counts towards the most only.
        let (mut least, mut most) = (0, 0);
        for list in rolled
            .unmade_parts()
            .filter(|part| part.slot == Slot::Sells)
        {
            let Target::Reference(name) = &list.target else {
                faults.insert(format!("{} is not read", list.target));
                continue;
            };
            let entries = content
                .table(name)
                .into_iter()
                .flat_map(|shop| &shop.entries);
            for ware in entries.filter(|entry| entry.trade == Some(Slot::Sells)) {
                least += i64::from(ware.chance.is_none() && list.chance.is_none());
                most += 1;
                if !ware.properties.iter().any(|(name, _)| name == "price") {
                    faults.insert(format!("{} has no price", ware.target));
                }
            }
        }
        counts.insert((least, most));
    }
    let can_occur = |seen| counts.iter().any(|&(min, max)| (min..=max).contains(&seen));
    let (least, most) = ends(row.text("wares"));
    if !can_occur(least) || !can_occur(most) {
        faults.insert(format!("has {counts:?} wares, not {}", row.text("wares")));
    }
    faults.into_iter().collect()
}
