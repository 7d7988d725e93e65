//! The keys that an element can have, and how each is read.

use shardwright_content::{Field, Kind, Text};

use super::arguments::Arguments;
use super::draft::Draft;
use super::{elements, equipment, habitat, naming};
use crate::diagnostics::Parsed;

pub(super) struct Key {
    pub name: &'static str,
    /// The only kind of template that can have it. An overlay can have any key.
    pub only_for: Option<Kind>,
    pub form: Form,
}

/// How an element's arguments are read.
pub(super) enum Form {
    /// Dice, for a field.
    Number(Field),
    /// The rest of the line, for a field.
    Text(Field),
    /// A word that joins the earlier ones of its key.
    Word,
    /// Dice, kept under the element's own key.
    Property,
    /// Hits, mana or stamina.
    Pool(Pool),
    /// A grammar of its own.
    Own(fn(&mut Draft, &mut Arguments) -> Parsed<()>),
}

pub(super) struct Pool {
    pub maximum: Field,
    pub current: Field,
    /// The only stat that the engine lets it follow.
    pub stat: Field,
}

const fn any(name: &'static str, form: Form) -> Key {
    Key {
        name,
        only_for: None,
        form,
    }
}

const fn mobile(name: &'static str, form: Form) -> Key {
    Key {
        name,
        only_for: Some(Kind::Mobile),
        form,
    }
}

const fn item(name: &'static str, form: Form) -> Key {
    Key {
        name,
        only_for: Some(Kind::Item),
        form,
    }
}

const fn sound(name: &'static str) -> Form {
    Form::Number(Field::Sound(Text::new_static(name)))
}

const fn pool(maximum: Field, current: Field, stat: Field) -> Form {
    Form::Pool(Pool {
        maximum,
        current,
        stat,
    })
}

/// Every key. They are searched in order, so those that a template repeats come first.
#[rustfmt::skip]
pub(super) static KEYS: [Key; 48] = [
    any("eq", Form::Own(equipment::optional)),
    any("resource", Form::Own(elements::resource)),
    mobile("sk", Form::Own(elements::skill)),
    mobile("convfrag", Form::Word),
    any("objvar", Form::Own(elements::variable)),
    any("type", Form::Own(elements::type_and_look)),
    any("script", Form::Own(elements::script)),
    any("frequency", Form::Own(habitat::frequency)),
    any("region", Form::Own(habitat::region)),
    any("regionlimit", Form::Own(habitat::region_limit)),
    mobile("sex", Form::Own(elements::sex)),
    mobile("strength", Form::Number(Field::Strength)),
    mobile("dexterity", Form::Number(Field::Dexterity)),
    mobile("intelligence", Form::Number(Field::Intelligence)),
    mobile("hp", pool(Field::MaxHits, Field::Hits, Field::Strength)),
    mobile("mana", pool(Field::MaxMana, Field::Mana, Field::Intelligence)),
    mobile("stamina", pool(Field::MaxStamina, Field::Stamina, Field::Dexterity)),
    any("name", Form::Own(naming::name)),
    mobile("alignment", Form::Own(elements::alignment)),
    mobile("sfxwashit", sound("hurt")),
    mobile("sfxdie", sound("death")),
    mobile("notoriety", Form::Own(elements::notoriety)),
    mobile("job", Form::Text(Field::Title)),
    any("partialhue", Form::Own(elements::partial_hue)),
    mobile("attitude", Form::Property),
    any("immunities", Form::Own(elements::immunity)),
    any("resistances", Form::Word),
    mobile("corpsename", Form::Own(elements::corpse_name)),
    mobile("naturalwc", Form::Number(Field::Damage)),
    mobile("naturalac", Form::Number(Field::Armor)),
    mobile("sfxhit", sound("attack")),
    mobile("sfxnotice", sound("start_attack")),
    mobile("sfxidle", sound("idle")),
    any("hue", Form::Own(elements::hue)),
    mobile("friends", Form::Own(elements::friends)),
    mobile("movetype", Form::Own(elements::movement)),
    item("createsnpcs", Form::Property),
    mobile("fleeval", Form::Property),
    item("quantity", Form::Own(elements::quantity)),
    any("req", Form::Own(equipment::required)),
    mobile("skill", Form::Own(elements::skill)),
    any("realname", Form::Text(Field::Name)),
    mobile("fame", Form::Number(Field::Fame)),
    mobile("karma", Form::Own(elements::karma)),
    any("multi", Form::Property),
    any("quality", Form::Property),
    any("height", Form::Property),
    any("weight", Form::Property),
];
