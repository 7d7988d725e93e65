//! `eq` and `req`: equipment, contents, shop stock, the members of a camp, and overlays.

use shardwright_content::{
    Action, Cure, Field, Graphic, Kind, Offset, Part, Reference, Roll, Slot, Target, Text, Value,
    codes, nearest,
};

use super::arguments::Arguments;
use super::blocks::NUMBERS;
use super::draft::{Draft, choose};
use super::values::HuePlace;
use crate::diagnostics::Parsed;

/// The words that place an object.
pub(super) const PLACEMENTS: [(&str, Slot); 7] = [
    ("BUYABLE", Slot::Buys),
    ("SELLABLE", Slot::Sells),
    ("SELFCONTAINED", Slot::Inside),
    ("CONTAINED", Slot::Pack),
    ("NONE", Slot::Worn),
    ("WEAR", Slot::Worn),
    ("INVENT", Slot::Sells),
];

// What an object's number stands for, by how many hundred thousands it has.
const GRAPHICS: i64 = 0;
pub(super) const TEMPLATES: i64 = 1;
const MULTIS: i64 = 2;
pub(super) const OVERLAYS: i64 = 3;

enum Object {
    Made(Target),
    Overlay(Reference),
}

impl Object {
    fn is_overlay(&self) -> bool {
        matches!(self, Object::Overlay(_))
    }

    /// Whether it is a plain item. Only that takes the line's amount.
    fn is_graphic(&self) -> bool {
        matches!(self, Object::Made(Target::Graphic(_)))
    }

    fn is_template_or_multi(&self) -> bool {
        matches!(self, Object::Made(Target::Reference(_) | Target::Multi(_)))
    }

    fn into_target(self) -> Target {
        match self {
            Object::Made(target) => target,
            Object::Overlay(_) => Target::Nothing,
        }
    }

    /// The statement that makes it, with the hue, amount and placement of `details`.
    fn into_action(self, details: &Part) -> Action {
        let amount = details.amount.clone().filter(|_| self.is_graphic());
        match self {
            Object::Overlay(overlay) => Action::Overlay(overlay),
            Object::Made(target) => Action::Add(Box::new(Part {
                target,
                amount,
                ..details.clone()
            })),
        }
    }
}

/// `eq`.
pub(super) fn optional(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    equip(draft, arguments, Part::new(Slot::Worn, Target::Nothing))
}

/// `req`: without this object the template makes nothing.
pub(super) fn required(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let mut part = Part::new(Slot::Worn, Target::Nothing);
    part.required = true;
    equip(draft, arguments, part)
}

fn equip(draft: &mut Draft, arguments: &mut Arguments, mut part: Part) -> Parsed<()> {
    let objects = arguments.pick(&mut |arguments| object(draft, arguments))?;
    let has_overlay = objects.any(&Object::is_overlay);
    let has_graphic = objects.any(&Object::is_graphic);
    let has_template_or_multi = objects.any(&Object::is_template_or_multi);

    if has_overlay && !has_graphic && !has_template_or_multi {
        arguments.skip_rest();
    } else {
        read_magic(arguments, &mut part)?;
        read_hue_and_amount(arguments, &mut part)?;
        read_placement_and_scripts(arguments, &mut part)?;
    }
    let is_traded = matches!(part.slot, Slot::Sells | Slot::Buys);
    if is_traded && !draft.is_shopkeeper && !draft.is_overlay() {
        let message = "only a SHOPKEEPER sells and buys";
        return Err(arguments.diagnostic(codes::MISPLACED_ELEMENT, message));
    }
    if part.slot == Slot::Worn && draft.kind == Kind::Item {
        part.slot = Slot::Inside;
    }

    // One part can pick between targets, but an overlay is no target, and a part has one amount
    // for them all. Where that will not do, each object gets a statement of its own.
    let amounts_differ = has_graphic && has_template_or_multi && part.amount.is_some();
    if has_overlay || amounts_differ {
        let line = arguments.element.span;
        let mut action = |object: Object| object.into_action(&part);
        draft.push(objects.build(&mut action, &|options| choose(options, line)));
        return Ok(());
    }
    part.target = objects.build(&mut Object::into_target, &Target::OneOf);
    if has_template_or_multi {
        part.amount = None;
    }
    draft.push(Action::Add(Box::new(part)));
    Ok(())
}

fn object(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<Object> {
    if let Some(symbol) = arguments.take_undefined_symbol() {
        if arguments.symbols.has_file() && arguments.next_is("MAGIC") {
            let message = format!("the class of magic items `{symbol}` is not in the bank");
            arguments.note(codes::MAGIC_CLASS, message);
        } else {
            arguments.report_undefined(symbol);
        }
        return Ok(Object::Made(Target::Opaque(symbol.into())));
    }
    let object: i64 = arguments.integer("an object")?;
    let range = object.div_euclid(NUMBERS.into());
    let number = object.rem_euclid(NUMBERS.into()) as u32;
    let kind = draft.kinds.get(&number).copied();
    let reference = |usual| Reference::literal(kind.unwrap_or(usual), number.to_string());
    let target = match (range, number) {
        (GRAPHICS, 0) => Target::Nothing,
        (GRAPHICS, 1..=0xFFFF) => Target::Graphic(Graphic(number as u16)),
        (TEMPLATES, _) if kind == Some(Kind::Overlay) => {
            makes_nothing(object, "names an overlay", arguments)
        }
        (TEMPLATES, _) => Target::Reference(reference(Kind::Item)),
        (MULTIS, 0..0x4000) => Target::Multi(number as u16),
        (OVERLAYS, _) => {
            draft.overlays.push(number);
            return Ok(Object::Overlay(reference(Kind::Overlay)));
        }
        _ => {
            let problem = "is no graphic, template, multi or overlay";
            makes_nothing(object, problem, arguments)
        }
    };
    Ok(Object::Made(target))
}

fn makes_nothing(object: i64, problem: &str, arguments: &mut Arguments) -> Target {
    let message = format!("the object {object} {problem}, and makes nothing");
    arguments.warn(codes::BAD_VALUE, message);
    Target::Opaque(object.to_string().into())
}

/// `MAGIC percent min max`, if it comes next.
fn read_magic(arguments: &mut Arguments, part: &mut Part) -> Parsed<()> {
    if !arguments.take_word("MAGIC") {
        return Ok(());
    }
    let percent: u32 = arguments.integer("a percentage")?;
    let least: i32 = arguments.integer("the least power")?;
    let most: i32 = arguments.integer("the most power")?;
    part.chance = (percent < 100).then(|| f64::from(percent) / 100.0);
    let power = Value::List(vec![Value::number(least), Value::number(most)]);
    part.fields.push((Field::Raw("magic".into()), power));
    Ok(())
}

fn read_hue_and_amount(arguments: &mut Arguments, part: &mut Part) -> Parsed<()> {
    let hues = arguments.hues(HuePlace::BeforeAmount)?;
    let hue = hues.into_value(0, &Value::Unset);
    if hue != Value::Unset {
        part.fields.push((Field::Hue, hue));
    }
    if arguments.next_is_number() {
        part.amount = Some(arguments.amount()?).filter(|amount| *amount != Roll::Fixed(1));
    } else {
        let message = "the amount is missing after the hue, and is read as 1";
        // It may as well be a hue that is missing.
        let hue = arguments.last_written();
        let one = hue.map(|hue| Cure::replace("Add the amount 1", hue.after(), " 1").perhaps());
        arguments.warn_with(codes::REPAIRED, message, one);
    }
    Ok(())
}

/// The words that end the line. Any that the format does not know is the name of a script.
fn read_placement_and_scripts(arguments: &mut Arguments, part: &mut Part) -> Parsed<()> {
    let mut offset = None;
    let mut scripts = Vec::new();
    let mut is_first_word = true;
    while let Some(word) = arguments.take_token() {
        let is = |known: &str| known.eq_ignore_ascii_case(word);
        if let Some((_, slot)) = PLACEMENTS.iter().find(|(name, _)| is(name)) {
            part.slot = slot.clone();
        } else if is("AT") {
            offset = Some(read_offset(arguments)?);
        } else if is("IN") {
            part.slot = Slot::In(read_label(arguments)?);
        } else if is("label") {
            part.label = Some(read_label(arguments)?);
        } else if word.starts_with(char::is_alphabetic) {
            if is_first_word {
                warn_if_misspelt_placement(word, arguments);
            }
            scripts.push(Value::text(word));
        } else {
            let message = format!("`{word}` is no placement and no script");
            arguments.warn(codes::STRAY_TEXT, message);
        }
        is_first_word = false;
    }
    if let Some(offset) = offset {
        part.slot = Slot::Beside(offset);
    }
    if !scripts.is_empty() {
        let field = Field::Raw("eq_script".into());
        part.fields.push((field, Value::List(scripts)));
    }
    Ok(())
}

/// The placement is optional and a script can have any name, so only a likeness gives a slip away.
fn warn_if_misspelt_placement(word: &str, arguments: &mut Arguments) {
    if let Some(meant) = nearest(word, PLACEMENTS.map(|(name, _)| name)) {
        let message = format!("`{word}` is no placement, so the object is worn");
        let diagnostic = arguments
            .element
            .diagnostic(codes::BAD_VALUE, word, message);
        let diagnostic = diagnostic.as_warning().with_suggestion(word, Some(meant));
        arguments.records.report(diagnostic);
    }
}

fn read_offset(arguments: &mut Arguments) -> Parsed<Offset> {
    const EXPECTED: &str = "three offsets after AT";
    let x: i16 = arguments.integer(EXPECTED)?;
    let y: i16 = arguments.integer(EXPECTED)?;
    let z: i16 = arguments.integer(EXPECTED)?;
    Ok(Offset::new(x.into(), y.into(), z.into()))
}

fn read_label(arguments: &mut Arguments) -> Parsed<Text> {
    Ok(arguments.word("a label")?.to_ascii_lowercase().into())
}
