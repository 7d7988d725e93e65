//! Moving values to the fields under which Moongate has them. None of this changes what they mean.

use shardwright_content::{Field, Kind, Layer, Notoriety, Roll, Sex, Span, Text, Value};
use shardwright_formats::print::moongate_toml::{SOUNDS, is_female_body};
use shardwright_servers::FlatDefinitions;

use crate::flatten::{Setting, Values};

/// Gives back the values that a renamed field takes the place of, if they differ from it.
pub(crate) fn respell<'c>(
    kind: Kind,
    values: &mut Values<'c>,
    limits: &FlatDefinitions,
) -> Values<'c> {
    let mut displaced = Values::new();
    for (old_name, new_name) in limits.renamed_fields {
        if let Some(setting) = values.remove(old_name)
            && let Some(other) = values.insert(new_name.clone(), setting)
            && other.value != values[new_name].value
        {
            displaced.insert(new_name.clone(), other);
        }
    }
    if kind == Kind::Item {
        for (name, field) in limits.default_fields {
            if let Some(setting) = values.remove(&Field::Raw(Text::new_static(name))) {
                values.entry(field.clone()).or_insert(setting);
            }
        }
        mark_two_handed_weapon(values);
    } else {
        spell_out_invulnerability(values);
        join_damage(values);
        spell_out_sounds(values);
        spell_out_sex(values);
    }
    displaced
}

/// A field's value and its line, if the value is one integer.
fn fixed(values: &Values, field: &Field) -> Option<(i64, Span)> {
    let setting = values.get(field)?;
    Some((setting.value.as_integer()?, setting.span))
}

/// Shields and torches have the two-handed layer too, so a weapon has to say that it is one.
fn mark_two_handed_weapon(values: &mut Values) {
    let layer = values
        .get(&Field::Layer)
        .and_then(|layer| Layer::of(&layer.value));
    if layer == Some(Layer::TwoHanded)
        && let Some(damage) = values.get(&Field::MaxDamage)
        && let Some((_, 1..)) = damage.value.bounds()
    {
        let flag = Setting::new(Value::Flag(true), damage.span);
        values
            .entry(Field::Raw(Text::new_static("two_handed_weapon")))
            .or_insert(flag);
    }
}

/// In Moongate it is a colour of the name.
fn spell_out_invulnerability(values: &mut Values) {
    let flag = values.remove(&Field::Raw(Text::new_static("IsInvulnerable")));
    if let Some(flag) = flag.filter(|flag| *flag.value == Value::Flag(true)) {
        let notoriety = Setting::new(Notoriety::Invulnerable, flag.span);
        values.insert(Field::Notoriety, notoriety);
    }
}

fn join_damage(values: &mut Values) {
    if let Some((least, span)) = fixed(values, &Field::MinDamage)
        && let Some((most, _)) = fixed(values, &Field::MaxDamage)
        && !values.contains_key(&Field::Damage)
    {
        values.remove(&Field::MinDamage);
        values.remove(&Field::MaxDamage);
        values.insert(Field::Damage, Setting::new(Roll::range(least, most), span));
    }
}

fn spell_out_sounds(values: &mut Values) {
    let Some((first, span)) = fixed(values, &Field::BaseSound) else {
        return;
    };
    values.remove(&Field::BaseSound);
    if first > 0 {
        for (offset, name) in (0..).zip(SOUNDS) {
            let sound = Setting::new(Value::number(first.saturating_add(offset)), span);
            values
                .entry(Field::Sound(Text::new_static(name)))
                .or_insert(sound);
        }
    }
}

/// Moongate takes a mobile for male unless it is told otherwise, and has no word for a third sex.
fn spell_out_sex(values: &mut Values) {
    if let Some((body, span)) = fixed(values, &Field::Body)
        && is_female_body(body)
    {
        values
            .entry(Field::Sex)
            .or_insert(Setting::new(Sex::Female, span));
    }
    if values.get(&Field::Sex).and_then(|sex| Sex::of(&sex.value)) == Some(Sex::Other) {
        values.remove(&Field::Sex);
    }
}
