//! The stock classes of another server that this one lacks, or has under another name.

use shardwright_content::{Graphic, Object, Role, SpawnRule, Target, Text};
use shardwright_servers::Classes;

use crate::aspect::Aspect;
use crate::canonical::{STATIC, spell_out};
use crate::losses::Fitting;

/// Renames the classes that a spawner makes, which are `aspect` of its record.
pub(super) fn rename_spawned(
    rule: &mut SpawnRule,
    aspect: Aspect,
    classes: &Classes,
    fitting: &mut Fitting,
) {
    for entry in rule.pools.iter_mut().flat_map(|pool| &mut pool.entries) {
        if let Target::Named(class) = &mut entry.target {
            rename(class, aspect.clone(), classes, fitting);
        }
    }
}

fn rename(class: &mut Text, aspect: Aspect, classes: &Classes, fitting: &mut Fitting) {
    if let Some((foreign, own)) = classes.renaming(class) {
        *class = Text::new_static(own);
        fitting.lose(aspect, format!("`{foreign}` becomes the server's `{own}`"));
    }
}

/// Gives an object a class that the server has. It is false for one that is left out.
pub(super) fn fit_object(object: &mut Object, classes: &Classes, fitting: &mut Fitting) -> bool {
    if let Role::Spawner(rule) = &mut object.role {
        rename_spawned(rule, Aspect::Role, classes, fitting);
    }
    rename(&mut object.type_name, Aspect::Type, classes, fitting);
    if !classes.lacks(&object.type_name) {
        return true;
    }
    if object.graphic == Graphic(0) {
        fitting.leave_out(
            "an object is left out, since the server lacks its class and it has no graphic",
        );
        return false;
    }
    let foreign = std::mem::take(&mut object.type_name);
    let role = object.role.clone();
    spell_out(object);
    if object.type_name.is_empty() || classes.lacks(&object.type_name) {
        object.type_name = Text::new_static(STATIC);
        object.role = Role::Item;
    }
    fitting.lose(
        Aspect::Type,
        format!(
            "`{foreign}`, which the server lacks, becomes `{}`",
            object.type_name
        ),
    );
    if object.role != role {
        fitting.follows(Aspect::Role);
    }
    true
}
