//! The elements that have a grammar of their own, apart from equipment, names and habitat.

use shardwright_content::{
    Action, Cure, Diagnostic, Field, Kind, Roll, Severity, Sex, Target, Text, Value, Weighted,
    codes,
};

use super::arguments::Arguments;
use super::draft::{Draft, choose};
use super::keys::Pool;
use super::table::TYPES;
use super::values::HuePlace;
use crate::diagnostics::Parsed;

/// The bit of a hue that tints only the grey parts of a picture, such as skin.
const PARTIAL: u16 = 0x8000;

/// `type`: what kind of thing it is, and its body or graphic.
pub(super) fn type_and_look(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let word = arguments.one_of(&TYPES)?;
    if word == "NONE" || draft.is_overlay() {
        arguments.skip_rest();
        return Ok(());
    }
    if matches!(word, "SHOPKEEPER" | "GUARD") {
        draft.set_identity(draft.property(), Value::text(word.to_ascii_lowercase()));
    }
    if word == "SHOPKEEPER" {
        draft.set_identity(Field::Vendor, Value::Flag(true));
    }
    let field = match draft.kind {
        Kind::Item => Field::Graphic,
        _ => Field::Body,
    };
    let looks = arguments.pick(&mut |arguments| arguments.integer::<u16>("a body or graphic"))?;
    arguments.warn_if_weightless(&looks);
    if !looks.any(&|&look| look == 0) {
        let roll = looks.build(&mut |look| Roll::Fixed(look.into()), &Roll::choice);
        draft.take_looks(&roll);
        draft.set_identity(field, roll.into());
        return Ok(());
    }
    // The look 0 makes nothing at all, which no value of a field can say.
    let mut action = |look: u16| match look {
        0 => Action::Become(Target::Nothing),
        _ => Action::Set(field.clone(), Value::number(look)),
    };
    let line = arguments.element.span;
    draft.push_identity(looks.build(&mut action, &|options| choose(options, line)));
    Ok(())
}

pub(super) fn sex(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let word = arguments.one_of(&["male", "female", "other", "random"])?;
    let sex = Sex::named(word).map_or_else(Sex::random, Value::from);
    draft.set(Field::Sex, sex);
    Ok(())
}

pub(super) fn alignment(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let word = arguments.one_of(&["good", "neutral", "evil", "chaotic"])?;
    draft.set_property(Value::text(word));
    draft.take_alignment(word);
    Ok(())
}

/// This is a reputation, and not the model's notoriety.
pub(super) fn notoriety(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let roll = arguments.roll()?;
    let reputation = arguments.keep_within(roll, -127..=127);
    draft.set_property(reputation.clone().into());
    draft.take_reputation(reputation);
    Ok(())
}

pub(super) fn karma(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    draft.take_karma(arguments.roll()?);
    Ok(())
}

pub(super) fn immunity(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let damage = arguments.word("a word")?;
    draft.append_property(Value::text(damage));
    draft.take_immunity(damage);
    Ok(())
}

pub(super) fn quantity(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    draft.set(Field::Amount, arguments.amount()?.into());
    Ok(())
}

pub(super) fn hue(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    set_hue(draft, arguments, 0)
}

pub(super) fn partial_hue(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let flag = if draft.kind == Kind::Item { 0 } else { PARTIAL };
    set_hue(draft, arguments, flag)
}

fn set_hue(draft: &mut Draft, arguments: &mut Arguments, flag: u16) -> Parsed<()> {
    let hues = arguments.hues(HuePlace::EndOfLine)?;
    draft.set(Field::Hue, hues.into_value(flag, &Value::number(0)));
    Ok(())
}

/// `hp`, `mana` or `stamina`: the current value, or the maximum and then the current value.
pub(super) fn pool(draft: &mut Draft, arguments: &mut Arguments, pool: &Pool) -> Parsed<()> {
    let first = pool_value(arguments, pool)?;
    if arguments.is_at_end() {
        draft.set(pool.current.clone(), first);
    } else {
        let second = pool_value(arguments, pool)?;
        draft.set(pool.maximum.clone(), first);
        draft.set(pool.current.clone(), second);
    }
    Ok(())
}

/// Dice, or the name of a stat.
fn pool_value(arguments: &mut Arguments, pool: &Pool) -> Parsed<Value> {
    for (name, stat) in [
        ("STR", Field::Strength),
        ("DEX", Field::Dexterity),
        ("INT", Field::Intelligence),
    ] {
        if arguments.take_word(name) {
            if stat != pool.stat {
                let message = format!("the engine reads `{} {name}` as 0", arguments.element.key);
                arguments.warn(codes::CROSSED_STAT, message);
            }
            return Ok(Value::Same(Box::new(stat)));
        }
    }
    Ok(arguments.roll()?.into())
}

pub(super) fn skill(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let number: usize = arguments.integer("a skill's number")?;
    let Some(name) = Field::SKILLS.get(number) else {
        return Err(arguments.expected("a skill", Some(&number.to_string())));
    };
    let value = arguments.roll()?;
    let line = arguments.element.span;
    if let Some(earlier) = draft.skill_lines.insert(number, line) {
        let message = format!("the skill {name} is set twice, and this line counts");
        let diagnostic = Diagnostic::new(codes::DUPLICATE_DEFINITION, line, message)
            .with_severity(Severity::Note)
            .with_related(earlier, "the earlier line")
            .with_hint("remove one of the two");
        arguments.records.report(diagnostic);
    }
    draft.set(Field::Skill(Text::new_static(name)), value.into());
    Ok(())
}

/// `objvar`: a named number or text.
pub(super) fn variable(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let value_type = arguments.one_of(&["int", "string"])?;
    let name = arguments.word("the variable's name")?;
    let value = match value_type {
        "int" => arguments.roll()?.into(),
        _ => Value::Text(arguments.rest_as_text()),
    };
    draft.set(Field::Param(name.into()), value);
    Ok(())
}

/// A script's name, and the percentage of instances that have it. 0 or none is all of them.
pub(super) fn script(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let script = Value::text(arguments.word("a script's name")?);
    let percent: u32 = if arguments.is_at_end() {
        0
    } else {
        arguments.integer("a percentage")?
    };
    if !(1..100).contains(&percent) {
        draft.append_property(script);
        return Ok(());
    }
    let with = Weighted {
        weight: percent,
        value: script,
    };
    let without = Weighted {
        weight: 100 - percent,
        value: Value::Unset,
    };
    draft.append_property(Value::Choice(vec![with, without]));
    Ok(())
}

pub(super) fn resource(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let kind = arguments.one_of(&["food", "shelter", "production", "desire"])?;
    let amount: i32 = arguments.integer("an amount")?;
    let rate: i32 = arguments.integer("a rate")?;
    if arguments.is_at_end() {
        return Err(arguments.expected("the resource's name", None));
    }
    let name = arguments.rest_as_text();
    draft.append_property(Value::text(format!("{kind} {amount} {rate} {name}")));
    if kind == "production" {
        draft.take_product(&name, amount);
    }
    Ok(())
}

pub(super) fn corpse_name(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let name = arguments.rest_as_text();
    if name.contains(char::is_whitespace) && !arguments.element.arguments.starts_with('"') {
        let message = format!("the engine keeps only the first word of `{name}`");
        let written = arguments.element.span_of(arguments.element.arguments);
        let quotes = Cure::enclose("Put the name in quotes", written, ["\"", "\""]);
        let is_plain = !arguments.element.arguments.contains('"');
        arguments.warn_with(
            codes::FIRST_WORD_ONLY,
            message,
            Some(quotes.sure_if(is_plain)),
        );
    }
    draft.set(Field::CorpseName, Value::Text(name));
    Ok(())
}

/// The numbers of templates, bare or in a list whose weights mean nothing.
pub(super) fn friends(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    arguments.replace_symbol()?;
    let mut friends = Vec::new();
    if arguments.take_word("{") {
        while arguments.list_goes_on()? {
            friends.push(friend(draft, arguments)?);
            arguments.integer::<u32>("a weight")?;
        }
    } else {
        friends.push(friend(draft, arguments)?);
        while !arguments.is_at_end() {
            friends.push(friend(draft, arguments)?);
            if friends.len() == 2 {
                let message = "the engine keeps only the first of friends without braces";
                let written = arguments.element.arguments;
                let numbers: Vec<&str> = written.split_whitespace().collect();
                let list = format!("{{ {} 1 }}", numbers.join(" 1 "));
                let span = arguments.element.span_of(written);
                let braces = Cure::replace("Put the friends in a list", span, list);
                // To the engine a list is a pick of one.
                arguments.warn_with(codes::FIRST_WORD_ONLY, message, Some(braces.perhaps()));
            }
        }
    }
    for number in friends {
        draft.append_property(Value::number(number));
    }
    Ok(())
}

fn friend(draft: &Draft, arguments: &mut Arguments) -> Parsed<u32> {
    let number = arguments.integer("a template's number")?;
    if !draft.kinds.contains_key(&number) {
        let message = format!("there is no template {number} to be a friend of");
        arguments.note(codes::UNKNOWN_NAME, message);
    }
    Ok(number)
}

/// `movetype`. The model knows only whether a creature swims, so the kind is kept too.
pub(super) fn movement(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let kind = match arguments.integer::<u8>("a kind of movement")? {
        0 => Value::text("still"),
        2 => Value::text("flying"),
        5 => {
            draft.set(Field::Movement, Value::text("both"));
            Value::text("amphibious")
        }
        6 => Value::text("ghost"),
        number => Value::number(number),
    };
    draft.set_property(kind);
    Ok(())
}
