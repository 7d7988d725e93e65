//! What the header and the lines of a decoration `.cfg` can say.

use shardwright_content::{
    Activation, Content, Format, Graphic, Object, Placement, Pool, Role, SpawnArea, SpawnEntry,
    SpawnRule, Subject, Target, Text, loose_key, same_key,
};
use shardwright_formats::print::runuo::{is_role_parameter, is_stock_door, is_type_name};
use shardwright_servers::CfgDecorations;

use super::{fit_objects, graphic_of_type, has_stock_class, is_from_uox3, item_types};
use crate::aspect::Aspect;
use crate::canonical::{class_for_role, spell_out};
use crate::fit::classes::Naming;
use crate::fit::text::{CLEANED, clean, cleaned, line_can_hold};
use crate::losses::{Fitting, Losses};

/// The parameters that the servers read for any type.
const COMMON_PARAMETERS: [&str; 3] = ["Light", "Amount", "LabelNumber"];

/// The classes that decide what an object does, by their loose keys.
const CLASSES_WITH_A_ROLE: [&str; 5] = [
    "static",
    "spawner",
    "interactionteleporter",
    "keywordteleporter",
    "skillteleporter",
];

/// Without `classes` the server looks a type up among its templates, and no placement is left out.
pub(crate) fn fit(
    placements: &mut Vec<Placement>,
    files: &CfgDecorations,
    classes: Option<Naming>,
    content: &Content,
    losses: &mut Losses,
) {
    fit_objects(placements, losses, |object, _, fitting| {
        // What was read from a header is the servers' own spelling already.
        let is_from_header = content.format_of(object.span) == Some(Format::RunUo);
        let has_type = !object.type_name.is_empty();
        let mut has_class = false;
        if let Some(classes) = classes {
            if !has_type && is_from_uox3(object, content) {
                item_types::translate(object, fitting);
            }
            has_class = classes.give_written_class(object, fitting);
        }
        spell_out(object);
        object.stacks = false;
        fit_role(&mut object.role, files, fitting);
        let lacks_class =
            has_type && !has_class && classes.is_some() && is_only_a_template(object, content);
        // A header names the server's own class, unless the export has one for that name.
        let lacks_class = lacks_class && !is_from_header;
        if lacks_class || !type_implies_role(object) {
            use_stock_class(object, has_type, content, fitting);
        }
        if let Some(name) = &mut object.name {
            clean(Aspect::Name, name, parameter_can_hold, fitting);
        }
        fit_properties(object, is_from_header, fitting);
        has_class || classes.is_none_or(|classes| classes.fit_object(object, fitting))
    });
    for Placement { rest, span, .. } in placements {
        if let Some(text) = rest {
            let one_line = cleaned(text, line_can_hold);
            let one_line = (!one_line.is_empty()).then(|| one_line.as_str().into());
            losses
                .of(Subject::Decorations, *span)
                .set(Aspect::Rest, rest, one_line, CLEANED);
        }
    }
}

fn parameter_can_hold(character: char) -> bool {
    line_can_hold(character) && character != ';'
}

/// Whether an object's type is a template of the sources that no C# class stands behind.
fn is_only_a_template(object: &Object, content: &Content) -> bool {
    let template = content.decoration_template(object);
    !has_stock_class(object)
        && template.is_some_and(|template| content.format_of(template.span) != Some(Format::CSharp))
}

/// Whether a header with an object's type is read as having the object's role.
fn type_implies_role(object: &Object) -> bool {
    if !is_type_name(&object.type_name) {
        return false;
    }
    let key = loose_key(&object.type_name);
    let decides_role = CLASSES_WITH_A_ROLE.contains(&key.as_str());
    match &object.role {
        Role::Item | Role::Sign => key != "spawner" && !is_stock_door(&key),
        Role::Door { facing } => is_stock_door(&key) || (!decides_role && facing.is_some()),
        Role::Teleporter(link) if link.activation == Activation::Enter => {
            !decides_role || key == "static"
        }
        Role::Teleporter(_) | Role::Spawner(_) => {
            class_for_role(object).is_some_and(|class| loose_key(class) == key)
        }
    }
}

/// Replaces an object's type by the stock class for its role, keeping the look that the type gave
/// it.
fn use_stock_class(object: &mut Object, has_type: bool, content: &Content, fitting: &mut Fitting) {
    if has_type && object.graphic == Graphic(0) {
        object.graphic = graphic_of_type(object, content);
        fitting.follows(Aspect::Graphic);
    }
    if class_for_role(object).is_none() {
        object.role = Role::Item;
        let what = "a door that the server has no class for does not open";
        fitting.lose_all(&[Aspect::Role, Aspect::Type], what);
    }
    object.type_name = Text::default();
    let role = object.role.clone();
    spell_out(object);
    if has_type {
        fitting.lose(
            Aspect::Type,
            "a type that is no class of the server becomes the nearest stock class",
        );
        if object.role != role {
            fitting.follows(Aspect::Role);
        }
    }
}

fn fit_properties(object: &mut Object, is_from_header: bool, fitting: &mut Fitting) {
    let mut properties = std::mem::take(&mut object.properties);
    // The servers match a parameter's case, and all of theirs start with a capital.
    if !is_from_header {
        for (name, _) in &mut properties {
            if let Some(common) = COMMON_PARAMETERS
                .iter()
                .find(|common| same_key(common, name))
            {
                *name = Text::new_static(common);
            }
        }
    }
    fitting.keep(&mut properties, |name, value| {
        is_free_parameter(object, name)
            && cleaned(value, parameter_can_hold) == value
            && (is_from_header || name.starts_with(char::is_uppercase))
    });
    object.properties = properties;
}

/// Whether a parameter of this name is read back as a property.
fn is_free_parameter(object: &Object, name: &str) -> bool {
    !name.is_empty()
        && !name.contains('=')
        && cleaned(name, parameter_can_hold) == name
        && !name.eq_ignore_ascii_case("Hue")
        && !name.eq_ignore_ascii_case("Name")
        && !is_role_parameter(object, name)
}

fn fit_role(role: &mut Role, files: &CfgDecorations, fitting: &mut Fitting) {
    match role {
        Role::Sign => *role = Role::Item,
        Role::Teleporter(link) => match &mut link.activation {
            Activation::Speech {
                substring: Some(text),
                ..
            }
            | Activation::Skill { skill: text, .. } => {
                clean(Aspect::Role, text, parameter_can_hold, fitting);
            }
            Activation::Use if !files.has_use_teleporters => {
                link.activation = Activation::Enter;
                let what = "a teleporter that is set off by use is set off by stepping on it";
                fitting.lose(Aspect::Role, what);
            }
            _ => {}
        },
        Role::Spawner(rule) => {
            let in_header = header_rule(rule);
            let what = "a spawner keeps only what a decoration's header can say";
            fitting.set(Aspect::Role, &mut **rule, in_header, what);
        }
        Role::Item | Role::Door { .. } => {}
    }
}

/// The rule that a header gives: one pool, in which all entries are alike.
fn header_rule(rule: &SpawnRule) -> SpawnRule {
    let cap = rule.capacity().try_into().unwrap_or(u32::MAX);
    let entries = rule.entries().map(|entry| SpawnEntry {
        target: Target::Named(cleaned(&entry.target.to_string(), parameter_can_hold)),
        weight: Some(100),
        cap: Some(cap),
        properties: Vec::new(),
        span: entry.span,
    });
    let mut in_header = SpawnRule {
        pools: vec![Pool {
            cap,
            entries: entries.collect(),
        }],
        walking_range: rule
            .walking_range
            .filter(|range| (1..=i32::MAX as u32).contains(range)),
        min_delay: rule.min_delay.min(rule.max_delay),
        max_delay: rule.max_delay,
        team: rule.team,
        group: rule.group,
        stopped: rule.stopped,
        ..SpawnRule::default()
    };
    if let SpawnArea::Around(range) = rule.area {
        in_header.area = SpawnArea::Around(range);
    }
    in_header
}
