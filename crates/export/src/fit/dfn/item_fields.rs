//! An item's fields, as tags.

use shardwright_content::{Era, Field, Format, Layer, Roll, Template, Value, same_key};
use shardwright_formats::print::uox3::BlockKind;

use super::Drafter;
use super::sheet::{COUNTS, POSITIVE, Sheet, raw};
use crate::flatten::Setting;

/// The C# servers' patterns of light, in the order of the client's numbers.
const LIGHTS: &str = "\
    ArchedWindowEast Circle225 Circle150 DoorSouth DoorEast NorthBig NorthEastBig EastBig WestBig \
    SouthWestBig SouthBig NorthSmall NorthEastSmall EastSmall WestSmall SouthSmall DecorationNorth \
    DecorationNorthEast EastTiny DecorationWest DecorationSouthWest SouthTiny RectWindowSouthNoRay \
    RectWindowEastNoRay RectWindowSouth RectWindowEast ArchedWindowSouthNoRay ArchedWindowEastNoRay \
    ArchedWindowSouth Circle300 NorthWestBig DarkSouthEast DarkSouth DarkNorthWest DarkSouthEast2 \
    DarkEast DarkCircle300 DoorOpenSouth DoorOpenEast SquareWindowEast SquareWindowEastNoRay \
    SquareWindowSouth SquareWindowSouthNoRay Empty SkinnyWindowSouthNoRay SkinnyWindowEast \
    SkinnyWindowEastNoRay HoleSouth HoleEast Moongate Strips SmallHoleSouth SmallHoleEast NorthBig2 \
    WestBig2 NorthWestBig2";

impl Drafter<'_> {
    /// C# classes have their numbers in properties, one set for the old rules and one for the new.
    pub(super) fn take_class_values(&self, sheet: &mut Sheet, template: &Template) {
        if self.content.format_of(template.span) != Some(Format::CSharp) {
            return;
        }
        let mut rules = ["Old", "Aos"];
        if self.content.template_era() >= Era::Aos {
            rules.reverse();
        }
        let by_rules = [
            (Field::MinDamage, "MinDamage"),
            (Field::MaxDamage, "MaxDamage"),
            (Field::Speed, "Speed"),
            (Field::Strength, "StrengthReq"),
            (Field::Strength, "StrReq"),
        ];
        for (field, property) in by_rules {
            for rules in rules {
                let property = raw(&format!("{rules}{property}"));
                sheet.fall_back(field.clone(), &property);
                sheet.values.remove(&property);
            }
        }
        sheet.fall_back(Field::Armor, &raw("ArmorBase"));
        for element in Field::ELEMENTS {
            let property = format!(
                "Base{}Resistance",
                shardwright_content::pascal_case(element)
            );
            sheet.fall_back(Field::Resistance(element.into()), &raw(&property));
        }
        let [least, most] = ["InitMinHits", "InitMaxHits"]
            .map(|property| sheet.take(&raw(property), Value::as_integer));
        if let Some((least, most @ 1..)) = least.zip(most) {
            let hits = Setting::new(Roll::range(least.min(most), most), template.span);
            sheet.values.entry(Field::Hits).or_insert(hits);
        }
        if sheet.take_flag(&raw("Visible")) == Some(false) {
            let hidden = Setting::new(Value::text("game_master"), template.span);
            sheet.values.insert(Field::Visibility, hidden);
        }
    }

    /// The lines for an item's fields.
    pub(super) fn item_lines(&mut self, mut sheet: Sheet) -> Vec<String> {
        let sheet_of = &mut sheet;
        // The reader keeps a code that it has no exact word for beside the field. A later line may
        // have replaced that field.
        for (field, tag) in [
            (Field::Movable, "movable"),
            (Field::Visibility, "visible"),
            (Field::Layer, "layer"),
        ] {
            match (sheet_of.values.get(&field), sheet_of.values.get(&raw(tag))) {
                (Some(own), Some(code)) if own.span == code.span => sheet_of.values.remove(&field),
                (Some(_), Some(_)) => sheet_of.values.remove(&raw(tag)),
                _ => None,
            };
        }
        let mut lines = Vec::from_iter(self.name_line(sheet_of, BlockKind::ItemNames, None));
        lines.extend(sheet_of.take(&Field::Hue, |hue| self.hue_line("color", hue)));
        let mut add = |tag: &str, number: Option<i64>| {
            lines.extend(number.map(|number| format!("{tag}={number}")))
        };
        add("weight", sheet_of.take(&Field::Weight, hundredths));
        add("weightmax", sheet_of.take(&Field::MaxWeight, hundredths));
        add(
            "layer",
            sheet_of.take(&Field::Layer, |layer| Some(Layer::of(layer)? as i64 + 1)),
        );
        add(
            "movable",
            sheet_of
                .take_flag(&Field::Movable)
                .map(|moves| if moves { 1 } else { 2 }),
        );
        add(
            "pileable",
            sheet_of.take_flag(&Field::Stackable).map(i64::from),
        );
        add(
            "dyeable",
            sheet_of.take_flag(&Field::Dyeable).map(i64::from),
        );
        add("decay", sheet_of.take_flag(&Field::Decays).map(i64::from));
        add(
            "dir",
            sheet_of.take(&Field::Light, light_number).map(i64::from),
        );
        let visibility = sheet_of.take_text(&Field::Visibility);
        add(
            "visible",
            visibility.map(|seen_by| if seen_by == "regular" { 0 } else { 3 }),
        );
        let is_kept_at_death =
            sheet_of.take(&Field::LootType, |word| match word.as_text()?.as_str() {
                "regular" => Some(false),
                "newbied" | "blessed" => Some(true),
                _ => None,
            });
        if is_kept_at_death == Some(true) {
            lines.push("newbie".to_owned());
        }
        let single = [
            ("amount", Field::Amount, 1..=0xFFFF),
            ("maxitems", Field::MaxItems, COUNTS),
            ("maxhp", Field::MaxHits, COUNTS),
            ("spd", Field::Speed, 0..=255),
            ("str", Field::Strength, COUNTS),
            ("int", Field::Intelligence, COUNTS),
        ];
        lines.extend(self.numbers(sheet_of, &single));
        lines.extend(self.ranges(
            sheet_of,
            &[
                ("dex", Field::Dexterity, POSITIVE),
                ("hp", Field::Hits, POSITIVE),
            ],
        ));
        lines.extend(self.combat(sheet_of));
        lines.extend(self.price_line(sheet_of));
        lines.extend(self.remaining_lines(sheet));
        lines
    }

    fn price_line(&mut self, sheet: &mut Sheet) -> Option<String> {
        const PRICES: std::ops::RangeInclusive<i64> = 0..=i32::MAX as i64;
        // A selling price of 0 stands for the buying price.
        if sheet.get(&Field::BuyPrice).and_then(Value::as_integer) == Some(0)
            && sheet
                .get(&Field::SellPrice)
                .is_none_or(|price| price.as_integer() == Some(0))
        {
            sheet.values.remove(&Field::BuyPrice);
            sheet.values.remove(&Field::SellPrice);
            return Some("value=0".to_owned());
        }
        let buy = self.number(sheet, &Field::BuyPrice, PRICES);
        let sell = self.number(sheet, &Field::SellPrice, 1..=*PRICES.end());
        let buy = buy.or(sell)?;
        Some(format!("value={buy} {}", sell.unwrap_or(buy / 2).max(1)))
    }
}

pub(super) fn light_number(light: &Value) -> Option<u8> {
    let number = match light {
        Value::Text(name) => shardwright_content::parse_integer(name).or_else(|| {
            let position = LIGHTS
                .split_whitespace()
                .position(|known| same_key(known, name));
            position.map(|position| position as i64)
        }),
        other => other.as_integer(),
    };
    number?.try_into().ok()
}

fn hundredths(stones: &Value) -> Option<i64> {
    let stones = match stones {
        Value::Decimal(stones) => *stones,
        other => other.as_integer()? as f64,
    };
    Some((stones * 100.0).round() as i64).filter(|&weight| i32::try_from(weight).is_ok())
}
