//! NPCs, and lists of them.

use std::collections::BTreeMap;

use shardwright_content::{
    Definition, Field, Graphic, Kind, Layer, Part, Reference, Sex, Slot, Table, Target, Template,
    Text, Value, Weighted,
};
use shardwright_formats::print::uox3::{self, BlockKind};

use super::Drafter;
use super::items::id_line;
use super::sheet::{COUNTS, POSITIVE, SIGNED, Sheet, raw};
use super::spawners::spawned_mobiles;
use super::variants::{Belonging, Variant, any_part, variants};
use crate::aspect::Aspect;
use crate::flatten::{Setting, WholeWeights};

/// An NPC without a stat would be born dead, or unable to move.
const USUAL_STAT: i64 = 50;
const HUMAN_BODIES: [(Sex, u16); 2] = [(Sex::Male, 0x190), (Sex::Female, 0x191)];

impl<'c> Drafter<'c> {
    pub(super) fn write_npc(&mut self, template: &'c Template) {
        if self.pick_of(template).is_some() {
            return;
        }
        self.on_behalf_of(Definition::Template(template), |drafter| {
            let variants = variants(template, drafter.content);
            let count = variants.len();
            let mut outcomes = Vec::new();
            for variant in variants {
                let share = variant.share;
                outcomes.extend(
                    drafter
                        .npc_variant(template, variant)
                        .map(|lines| (share, lines)),
                );
            }
            let is_body = |line: &&String| line.starts_with("id=");
            let Some(body) = outcomes
                .iter()
                .flat_map(|(_, lines)| lines)
                .find(is_body)
                .cloned()
            else {
                return;
            };
            let mut lines = drafter.joined(BlockKind::Npc, outcomes, count);
            // A spawn region looks only at this block's own body, to choose between land and water.
            if !lines.iter().any(|line| is_body(&line)) {
                lines.insert(0, body);
            }
            let name = drafter.owner.name.clone();
            drafter.library.add(BlockKind::Npc, name.clone(), lines);
            drafter.dfn.names.insert(template.into(), name);
        });
    }

    fn npc_variant(&mut self, template: &Template, mut variant: Variant) -> Option<Vec<String>> {
        let sex = variant
            .sheet
            .get(&Field::Sex)
            .map_or(Some(Sex::Other), Sex::of);
        add_body_of_race(&mut variant.sheet, sex);
        let bodies = self.looks(&mut variant.sheet, &Field::Body)?;
        self.name_gaps(&variant);
        let Variant {
            mut sheet,
            mut belongings,
            ..
        } = variant;
        // The server tells the sex by the body.
        sheet.values.remove(&Field::Sex);
        belongings.splice(0..0, take_hair(&mut sheet));

        // What variants have in common comes first, so that it is written once.
        let mut lines = self.stats(&mut sheet);
        let trades = any_part(&belongings, |part| part.slot.is_traded());
        lines.extend(self.conduct(template, &bodies, trades, &mut sheet));
        if !lines.iter().any(|line| line == "shopkeeper") && trades {
            // The server has nowhere to put the wares of an NPC that is no `shopkeeper`.
            belongings.retain(
                |belonging| !matches!(belonging, Belonging::Part(part) if part.slot.is_traded()),
            );
        }
        let title = self.text(&mut sheet, &Field::Title);
        lines.extend(title.map(|title| format!("title={title}")));
        let skin = sheet.take(&Field::Hue, |hue| self.hue_line("skin", hue));
        let name = self.name_line(&mut sheet, BlockKind::NpcNames, sex);
        self.leave_out_what_goes_by_body(&mut sheet);
        lines.extend(self.remaining_lines(sheet));
        lines.extend(skin);
        lines.push(id_line(&bodies));
        lines.push(name.unwrap_or_else(|| {
            self.lose(
                Aspect::Field(Field::Name),
                "an NPC without a name is called by its id",
            );
            let words = uox3::nearest_text(&template.id.replace('_', " "));
            format!(
                "name={}",
                if uox3::is_plain_name(&words) {
                    &words
                } else {
                    "a creature"
                }
            )
        }));
        lines.extend(self.contents(BlockKind::Npc, &belongings));
        Some(lines)
    }

    fn stats(&mut self, sheet: &mut Sheet) -> Vec<String> {
        let is_native = self.is_native(self.owner.span);
        let pools = [
            (Field::Strength, Field::MaxHits, Field::Hits),
            (Field::Dexterity, Field::MaxStamina, Field::Stamina),
            (Field::Intelligence, Field::MaxMana, Field::Mana),
        ];
        for (stat, most, at_first) in pools.into_iter().filter(|_| !is_native) {
            if sheet.get(&stat).is_none() {
                self.lose(
                    Aspect::Field(stat.clone()),
                    format!("`{stat}` is {USUAL_STAT} where the source gives none"),
                );
                sheet.values.insert(
                    stat.clone(),
                    Setting::new(Value::number(USUAL_STAT), self.owner.span),
                );
            }
            for field in [&most, &at_first] {
                // Unless it is told otherwise, the server makes a pool as large as its stat.
                if sheet.copies.get(field) == Some(&stat) {
                    sheet.values.remove(field);
                }
            }
            if sheet.get(&most).is_some() && sheet.get(&most) == sheet.get(&at_first) {
                sheet.values.remove(&at_first);
            }
            sheet.fall_back(most, &at_first);
        }
        // A stat fills its pool, so the pools come after it.
        let tags = [
            ("str", Field::Strength, COUNTS),
            ("dex", Field::Dexterity, POSITIVE),
            ("int", Field::Intelligence, COUNTS),
            ("hpmax", Field::MaxHits, COUNTS),
            ("staminamax", Field::MaxStamina, COUNTS),
            ("manamax", Field::MaxMana, COUNTS),
            ("hp", Field::Hits, COUNTS),
            ("stamina", Field::Stamina, COUNTS),
            ("mana", Field::Mana, COUNTS),
        ];
        let mut lines = self.ranges(sheet, &tags);
        lines.extend(self.combat(sheet));
        lines.extend(self.spells(sheet));
        for (tag, skill) in uox3::skill_tags() {
            let tags = [(tag, skill, COUNTS)];
            lines.extend(match tag {
                "itemid" | "lockpicking" => self.numbers(sheet, &tags),
                _ => self.ranges(sheet, &tags),
            });
        }
        let tags = [
            ("fame", Field::Fame, SIGNED),
            ("karma", Field::Karma, SIGNED),
            ("totame", Field::TameSkill, SIGNED),
            ("controlslots", Field::ControlSlots, COUNTS),
        ];
        lines.extend(self.numbers(sheet, &tags));
        lines
    }

    fn leave_out_what_goes_by_body(&mut self, sheet: &mut Sheet) {
        let goes_by_body =
            |field: &Field| matches!(field, Field::Sound(_) | Field::BaseSound | Field::Movement);
        let fields = sheet.values.extract_if(.., |field, _| goes_by_body(field));
        let aspects = Vec::from_iter(fields.map(|(field, _)| Aspect::Field(field)));
        if !aspects.is_empty() {
            let what = "an NPC has the sounds and the movement that the server has for its body";
            self.fitting(self.owner.span).lose_all(&aspects, what);
        }
    }

    pub(super) fn write_npc_pick(&mut self, template: &'c Template) {
        let Some(pick) = self.pick_of(template) else {
            return;
        };
        self.on_behalf_of(Definition::Template(template), |drafter| {
            let lines = drafter.npc_list_lines(&pick);
            if !lines.is_empty() {
                let name = drafter.owner.name.clone();
                let list = drafter.library.helper(BlockKind::NpcList, &name, lines);
                drafter.library.add(
                    BlockKind::Npc,
                    name.clone(),
                    vec![format!("npclist={list}")],
                );
                drafter.dfn.names.insert(template.into(), name);
            }
        });
    }

    pub(super) fn write_npc_list(&mut self, table: &'c Table) {
        self.on_behalf_of(Definition::Table(table), |drafter| {
            let lines = drafter.npc_list_lines(&Target::Reference(Reference::literal(
                table.kind,
                table.key.clone(),
            )));
            if !lines.is_empty() {
                let name = drafter.owner.name.clone();
                drafter.library.add(BlockKind::NpcList, name.clone(), lines);
                drafter.dfn.names.insert(table.into(), name);
            }
        });
    }

    fn npc_list_lines(&mut self, target: &Target) -> Vec<String> {
        let mut shares = BTreeMap::new();
        self.add_npcs(target, 1.0, &mut shares);
        let weighted = npc_weights(shares).into_iter();
        weighted
            .map(|Weighted { weight, value }| format!("{weight}|{value}"))
            .collect()
    }

    /// Divides a share between the blocks of the NPCs that a target can give.
    pub(super) fn add_npcs(
        &mut self,
        target: &Target,
        share: f64,
        shares: &mut BTreeMap<Text, f64>,
    ) {
        let spawned = spawned_mobiles(target, self.content);
        let mut is_whole = spawned.is_whole;
        for (part, mobile) in spawned.mobiles {
            debug_assert_eq!(mobile.kind, Kind::Mobile);
            match self.dfn.names.get(&mobile.into()) {
                Some(name) => *shares.entry(name.clone()).or_default() += share * part,
                None => is_whole = false,
            }
        }
        if !is_whole {
            self.change("a pick gives one NPC; a blank, an amount, or a name that no source defines is left out");
        }
    }
}

/// Among equal weights the server favours the later entries, even in a list without any. So weights
/// that are equal are made large, and then to differ by 1.
pub(super) fn npc_weights(shares: BTreeMap<Text, f64>) -> Vec<Weighted<Text>> {
    let mut weights = WholeWeights::finely(&Vec::from_iter(shares.values().copied()));
    let mut order = Vec::from_iter(0..weights.len());
    order.sort_by_key(|&position| weights[position]);
    let heaviest = weights.iter().copied().max().unwrap_or(1);
    let has_equals = order
        .windows(2)
        .any(|pair| weights[pair[0]] == weights[pair[1]]);
    // The server keeps a weight in 16 bits.
    const LARGE: u32 = 50_000;
    if has_equals || heaviest > u16::MAX.into() {
        let scale = (f64::from(LARGE) / f64::from(heaviest)).min(10_000.0);
        let mut last = 0;
        for position in order {
            last = ((f64::from(weights[position]) * scale) as u32).max(last + 1);
            weights[position] = last.min(u16::MAX.into());
        }
    }
    let weighted = weights.into_iter().zip(shares.into_keys());
    weighted
        .map(|(weight, value)| Weighted { weight, value })
        .collect()
}

/// Moongate's people have a race in the place of a body.
fn add_body_of_race(sheet: &mut Sheet, sex: Option<Sex>) {
    let Some(race) = sheet
        .values
        .get(&raw("race"))
        .filter(|_| sheet.get(&Field::Body).is_none())
    else {
        return;
    };
    let offset = match race
        .value
        .as_text()
        .map(|race| race.to_ascii_lowercase())
        .as_deref()
    {
        Some("human") => 0,
        Some("elf") => 0x25D - 0x190,
        Some("gargoyle") => 0x29A - 0x190,
        _ => return,
    };
    let sex = sex.map(|sex| if sex == Sex::Other { Sex::Male } else { sex });
    let bodies = HUMAN_BODIES
        .into_iter()
        .filter(|(of, _)| sex.is_none_or(|sex| sex == *of));
    let body = Setting::new(
        Value::one_of(bodies.map(|(_, body)| Value::number(body + offset))),
        race.span,
    );
    sheet.values.remove(&raw("race"));
    sheet.values.insert(Field::Body, body);
}

/// The server has hair, a beard and gold as items.
fn take_hair(sheet: &mut Sheet) -> Vec<Belonging> {
    let mut parts = Vec::new();
    let kinds = [
        (Layer::Hair, Field::HairStyle, Field::HairHue),
        (Layer::FacialHair, Field::BeardStyle, Field::BeardHue),
    ];
    for (layer, style, hue) in kinds {
        let matches_hair = sheet.copies.get(&hue) == Some(&Field::HairHue) && !parts.is_empty();
        let hue = sheet.take(&hue, |hue| {
            Some(if matches_hair {
                Value::MatchHair
            } else {
                hue.clone()
            })
        });
        if let Some(styles) = sheet.take(&style, styles) {
            let mut part = Part::new(Slot::Worn, styles);
            part.fields.push((Field::Layer, layer.into()));
            part.fields.extend(hue.map(|hue| (Field::Hue, hue)));
            parts.push(part);
        }
    }
    if let Some(amount) = sheet.take(&Field::Gold, Value::as_roll) {
        let mut gold = Part::new(
            Slot::Pack,
            Target::Graphic(shardwright_content::Instance::GOLD),
        );
        gold.amount = Some(amount);
        parts.push(gold);
    }
    parts
        .into_iter()
        .map(|part| Belonging::Part(Box::new(part)))
        .collect()
}

fn styles(style: &Value) -> Option<Target> {
    const MOST: i64 = 64;
    let options: Vec<Weighted<Value>> = match style {
        Value::Unset => return Some(Target::Nothing),
        Value::Choice(options) => options.clone(),
        Value::Number(shardwright_content::Roll::Choice(options)) => options
            .iter()
            .map(|option| Weighted {
                weight: option.weight,
                value: option.value.clone().into(),
            })
            .collect(),
        other => {
            let (first, last) = other
                .bounds()
                .filter(|(first, last)| last.saturating_sub(*first) < MOST)?;
            let graphics = u16::try_from(first).ok()?..=u16::try_from(last).ok()?;
            return Some(Target::OneOf(
                graphics
                    .map(|graphic| Weighted::even(Target::Graphic(Graphic(graphic))))
                    .collect(),
            ));
        }
    };
    let options = options.iter().map(|option| {
        Some(Weighted {
            weight: option.weight,
            value: styles(&option.value)?,
        })
    });
    options.collect::<Option<_>>().map(Target::OneOf)
}
