//! `eq` and `req`: equipment, contents, shop stock, the members of a camp, and overlays.

use shardwright_content::{
    Action, Field, Graphic, Kind, Offset, Part, Reference, Roll, Slot, Target, Text, Value, codes,
};

use super::arguments::Arguments;
use super::blocks::NUMBERS;
use super::elements::{Draft, choose};

/// The scripts that the format's description lists, which may stand where the placement would.
const STOCK_SCRIPTS: [&str; 5] = ["poi_cleanup", "pet", "starteq", "prisoner", "sumdeadtemp"];

/// The words that place an object.
const PLACEMENTS: [(&str, Slot); 7] = [
    ("BUYABLE", Slot::Buys),
    ("SELLABLE", Slot::Sells),
    ("SELFCONTAINED", Slot::Inside),
    ("CONTAINED", Slot::Pack),
    ("NONE", Slot::Worn),
    ("WEAR", Slot::Worn),
    ("INVENT", Slot::Sells),
];

enum Object {
    Made(Target),
    Overlay(Reference),
}

impl Draft<'_> {
    pub fn equip(&mut self, arguments: &mut Arguments, is_required: bool) -> Option<()> {
        let objects = arguments.pick(&mut |arguments| self.object(arguments))?;
        let has_overlay = objects.any(&|object| matches!(object, Object::Overlay(_)));
        let has_graphic = objects.any(&|object| matches!(object, Object::Made(Target::Graphic(_))));
        let has_whole = objects.any(&|object| {
            matches!(
                object,
                Object::Made(Target::Reference(_) | Target::Multi(_))
            )
        });

        let mut part = Part {
            required: is_required,
            ..Part::new(Slot::Worn, Target::Nothing)
        };
        if has_overlay && !has_graphic && !has_whole {
            arguments.skip_rest();
        } else {
            details(arguments, &mut part)?;
        }
        if matches!(part.slot, Slot::Sells | Slot::Buys)
            && !self.is_shopkeeper
            && !self.is_overlay()
        {
            return arguments.fail(codes::MISPLACED_ELEMENT, "only a SHOPKEEPER sells and buys");
        } else if part.slot == Slot::Worn && self.template.kind == Kind::Item {
            part.slot = Slot::Inside;
        }

        // Only a graphic has an amount, and an overlay is no part, so a list that mixes them is a choice of statements.
        if has_overlay || (has_graphic && has_whole && part.amount.is_some()) {
            let mut action = |object| match object {
                Object::Overlay(overlay) => Action::Overlay(overlay),
                Object::Made(target) => {
                    let amount = part
                        .amount
                        .clone()
                        .filter(|_| matches!(target, Target::Graphic(_)));
                    Action::Add(Box::new(Part {
                        target,
                        amount,
                        ..part.clone()
                    }))
                }
            };
            return self.push(objects.build(&mut action, &choose(arguments.element.span)));
        }
        let mut target = |object| {
            if let Object::Made(target) = object {
                target
            } else {
                Target::Nothing
            }
        };
        part.target = objects.build(&mut target, &Target::OneOf);
        part.amount.take_if(|_| has_whole);
        self.push(Action::Add(Box::new(part)))
    }

    fn object(&mut self, arguments: &mut Arguments) -> Option<Object> {
        if let Some(symbol) = arguments.undefined_symbol() {
            if arguments.defines.has_file()
                && arguments
                    .peek()
                    .is_some_and(|it| it.eq_ignore_ascii_case("MAGIC"))
            {
                arguments.warn(
                    codes::MAGIC_CLASS,
                    format!("the class of magic items `{symbol}` is not in the bank"),
                );
            } else {
                arguments.report_undefined(symbol);
            }
            return Some(Object::Made(Target::Opaque(symbol.into())));
        }
        let object: i64 = arguments.integer("an object")?;
        let number = object.rem_euclid(NUMBERS.into()) as u32;
        let kind = self.kinds.get(&number).copied();
        let reference = |usual| Reference::literal(kind.unwrap_or(usual), number.to_string());
        Some(Object::Made(
            match (object.div_euclid(NUMBERS.into()), number) {
                (0, 0) => Target::Nothing,
                (0, 1..=0xFFFF) => Target::Graphic(Graphic(number as u16)),
                (1, _) if kind != Some(Kind::Overlay) => Target::Reference(reference(Kind::Item)),
                (2, 0..0x4000) => Target::Multi(number as u16),
                (3, _) => {
                    self.overlays.push(number);
                    return Some(Object::Overlay(reference(Kind::Overlay)));
                }
                (range, _) => {
                    let what = if range == 1 {
                        "names an overlay"
                    } else {
                        "is no graphic, template, multi or overlay"
                    };
                    arguments.warn(
                        codes::BAD_VALUE,
                        format!("the object {object} {what}, and makes nothing"),
                    );
                    Target::Opaque(object.to_string().into())
                }
            },
        ))
    }
}

/// Reads all that follows the object.
fn details(arguments: &mut Arguments, part: &mut Part) -> Option<()> {
    if arguments.keyword("MAGIC") {
        let percent: u32 = arguments.integer("a percentage")?;
        let (min, max): (i32, i32) = (
            arguments.integer("the least power")?,
            arguments.integer("the most power")?,
        );
        part.chance = (percent < 100).then(|| f64::from(percent) / 100.0);
        part.fields.push((
            Field::Raw("magic".into()),
            Value::List(vec![Value::number(min), Value::number(max)]),
        ));
    }
    let hue = arguments.hue(false)?.into_value(0, &Value::Unset);
    part.fields
        .extend((hue != Value::Unset).then_some((Field::Hue, hue)));
    if arguments.has_number() {
        part.amount = Some(arguments.amount()?).filter(|amount| *amount != Roll::Fixed(1));
    } else {
        arguments.warn(
            codes::REPAIRED,
            "the amount is missing after the hue, and is read as 1",
        );
    }

    let (mut offset, mut scripts, mut is_first) = (None, Vec::new(), true);
    while let Some(word) = arguments.next() {
        let is = |known: &str| known.eq_ignore_ascii_case(word);
        if let Some((_, slot)) = PLACEMENTS.into_iter().find(|(name, _)| is(name)) {
            part.slot = slot;
        } else if is("AT") {
            let mut distance = || {
                arguments
                    .integer::<i16>("three offsets after AT")
                    .map(i32::from)
            };
            offset = Some(Offset::new(distance()?, distance()?, distance()?));
        } else if is("IN") {
            part.slot = Slot::In(label(arguments)?);
        } else if is("label") {
            part.label = Some(label(arguments)?);
        } else if !word.starts_with(char::is_alphabetic) {
            arguments.warn(
                codes::STRAY_TEXT,
                format!("`{word}` is no placement and no script"),
            );
        } else {
            if is_first && !STOCK_SCRIPTS.into_iter().any(is) {
                let message = format!("`{word}` is no placement, so the object is worn");
                let fault = arguments
                    .element
                    .fault(codes::BAD_VALUE, word, message)
                    .as_warning();
                let meant = shardwright_content::nearest(word, PLACEMENTS.map(|(name, _)| name));
                arguments.records.report(fault.with_suggestion(meant));
            }
            scripts.push(Value::text(word));
        }
        is_first = false;
    }
    if let Some(offset) = offset {
        part.slot = Slot::Beside(offset);
    }
    part.fields.extend(
        (!scripts.is_empty()).then(|| (Field::Raw("eq_script".into()), Value::List(scripts))),
    );
    Some(())
}

fn label(arguments: &mut Arguments) -> Option<Text> {
    Some(arguments.word("a label")?.to_ascii_lowercase().into())
}
