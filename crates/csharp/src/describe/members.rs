//! The signatures of constructors and properties, and the values of enums.

use shardwright_content::Text;
use shardwright_content::classes::{Constructor, Parameter, Property, Setter};

use super::attributes::Attributes;
use super::code::{Code, Tokens};
use crate::Script;
use crate::script::outline::Member;

/// A member's attributes and modifiers.
fn before<'s>(script: &'s Script, member: &Member) -> Code<'s> {
    Code::new(script, &(member.start..member.at.start))
}

pub fn constructor(script: &Script, member: &Member) -> Constructor {
    let before = before(script, member);
    let attributes = Attributes::of(&before);
    let mark = attributes.find(&["Constructable", "Constructible"]);
    let code = Code::new(script, &member.at);
    Constructor {
        mark: mark.map(|mark| mark.access()),
        parameters: parameters(&code, code.inside(1)),
    }
}

fn parameters(code: &Code, list: Tokens) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    let mut start = list.start;
    let mut default = None;
    // The comma of `Dictionary<int, Item>` parts no parameters.
    let mut open_angles = 0;
    for at in code.outermost(list.clone()).chain([list.end]) {
        match code.text(at) {
            "<" if default.is_none() => open_angles += 1,
            ">" if default.is_none() => open_angles -= 1,
            "=" => default = default.or(Some(at)),
            text if (text == "," && open_angles == 0) || at == list.end => {
                let heading = start..default.unwrap_or(at);
                parameters.extend(parameter(code, heading, default.is_some()));
                start = at + 1;
                default = None;
            }
            _ => {}
        }
    }
    parameters
}

fn parameter(code: &Code, heading: Tokens, is_optional: bool) -> Option<Parameter> {
    let name = heading.clone().next_back()?;
    let is_modifier = |at| matches!(code.text(at), "[" | "params" | "in" | "ref" | "out");
    let type_start = code.outermost(heading).find(|&at| !is_modifier(at))?;
    Some(Parameter {
        name: code.text(name).into(),
        type_name: code.type_name(type_start..name),
        is_optional,
    })
}

/// The public property that a member is, or that ModernUO generates from it.
pub fn property(script: &Script, member: &Member) -> Option<Property> {
    let has_attributes = script.has_attributes(member);
    if member.name.is_empty() || !(member.modifiers.is_public || has_attributes) {
        return None;
    }
    let before = before(script, member);
    let attributes = Attributes::of(&before);
    let code = Code::new(script, &member.at);
    let body = code.find(code.all(), &["{", "=>", "=", ";"])?;
    let type_name = code.type_name(0..body.checked_sub(1)?);
    let setter = match code.text(body) {
        "=" | ";" => return generated(member, type_name, &before, &attributes),
        _ if !member.modifiers.is_public => return None,
        "{" => setter(&code, code.inside(body)),
        _ => Setter::None,
    };
    let command = attributes.find(&["CommandProperty"]);
    Some(Property {
        name: member.name.clone(),
        type_name,
        setter,
        set_by: command.and_then(|command| command.setting_access()),
    })
}

fn setter(code: &Code, accessors: Tokens) -> Setter {
    match code.find(accessors, &["set", "init"]) {
        None => Setter::None,
        Some(at) if code.text(at - 1) == "private" => Setter::Private,
        Some(_) => Setter::Inherited,
    }
}

/// `[SerializableField(0)] int _soundID;` gives the property `SoundID`.
fn generated(
    field: &Member,
    type_name: Text,
    before: &Code,
    attributes: &Attributes,
) -> Option<Property> {
    let serialized = attributes.find(&["SerializableField"])?;
    let getter = serialized.argument("getter", 1).unwrap_or("public");
    let setter = serialized.argument("setter", 2).unwrap_or("public");
    if getter != "public" && setter != "public" {
        return None;
    }
    let is_read_only = before.find(before.all(), &["readonly"]).is_some();
    let command = attributes.find(&["SerializedCommandProperty"]);
    Some(Property {
        name: generated_name(&field.name),
        type_name,
        setter: match setter {
            _ if is_read_only => Setter::None,
            "null" | "" => Setter::None,
            "private" => Setter::Private,
            _ => Setter::Inherited,
        },
        set_by: command.and_then(|command| command.setting_access()),
    })
}

fn generated_name(field: &str) -> Text {
    let words = field.strip_prefix("m_").unwrap_or(field).split('_');
    words
        .flat_map(|word| {
            let mut characters = word.chars();
            let first = characters.next().map(|first| first.to_ascii_uppercase());
            first.into_iter().chain(characters)
        })
        .collect()
}

pub fn enum_values(script: &Script, member: &Member) -> Vec<Text> {
    let code = Code::new(script, &member.at);
    let values = code.split(code.inside(0), ",").into_iter();
    values
        .filter_map(|value| code.outermost(value).find(|&at| code.is_word(at)))
        .map(|name| code.text(name).into())
        .collect()
}
