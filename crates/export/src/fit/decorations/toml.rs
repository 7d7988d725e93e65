//! What a `[[decoration]]` of Moongate's TOML can say.

use rustc_hash::FxHashMap;
use shardwright_content::{Content, Facing, Graphic, Object, Placement, Role, Span, Subject};
use shardwright_formats::print::moongate_toml::DecorationBlock;
use shardwright_servers::TomlDecorations;

use super::{fit_objects, graphic_of_type};
use crate::aspect::Aspect;
use crate::canonical::{object_properties, spell_out};
use crate::losses::{Fitting, Losses};

/// Makes each object what its block is read as, and gives the blocks by the objects' new spans.
///
/// The blocks are kept because a name does not always survive two trips through snake case.
pub(super) fn fit(
    placements: &mut Vec<Placement>,
    files: &TomlDecorations,
    content: &Content,
    losses: &mut Losses,
) -> FxHashMap<Span, DecorationBlock> {
    let mut blocks = FxHashMap::default();
    fit_objects(placements, losses, |object, first_line, fitting| {
        give_type_and_graphic(object, content, fitting);
        hang_on_hinges(&mut object.role, fitting);
        fitting.keep(&mut object.properties, |name, _| {
            (files.reads_property)(name)
        });
        let block = DecorationBlock::of_object(object, content.facets());
        // The first placement's span tells apart even objects that have no header of their own.
        let as_read = block.read_back(first_line);
        let Some(as_read) = as_read.filter(|as_read| !matches!(as_read.role, Role::Spawner(_)))
        else {
            fitting.leave_out(
                "an object is left out, since the server would misread its type or its props",
            );
            return false;
        };
        name_changes(object, &as_read, fitting);
        *object = as_read;
        blocks.insert(first_line, block);
        true
    });
    for Placement { rest, span, .. } in placements {
        let what = "the text after the coordinates is left out";
        losses
            .of(Subject::Decorations, *span)
            .clear(Aspect::Rest, rest, what);
    }
    blocks
}

/// The server has no class to take a graphic from, and needs a type in every block.
fn give_type_and_graphic(object: &mut Object, content: &Content, fitting: &mut Fitting) {
    let graphic = match object.role {
        _ if object.graphic != Graphic(0) => object.graphic,
        Role::Door { .. } => content.hang_door(object).0,
        _ => graphic_of_type(object, content),
    };
    spell_out(object);
    if object.type_name.trim().is_empty() {
        object.type_name = "Door".into();
        fitting.lose(
            Aspect::Type,
            "a door that has no stock class gets the type `Door`",
        );
    }
    let what = "an object without a graphic gets that of its type";
    fitting.set(Aspect::Graphic, &mut object.graphic, graphic, what);
}

/// The server has no facings for sliding doors.
fn hang_on_hinges(role: &mut Role, fitting: &mut Fitting) {
    if let Role::Door {
        facing: Some(facing),
    } = role
        && facing.slides()
    {
        *facing = if facing.runs_west_to_east() {
            Facing::WestCW
        } else {
            Facing::SouthCW
        };
        fitting.lose(Aspect::Role, "a door with a sliding facing swings");
    }
}

fn name_changes(object: &Object, as_read: &Object, fitting: &mut Fitting) {
    let mut changed = Vec::new();
    let is_plain_sign = object.role == Role::Sign && as_read.role == Role::Item;
    if as_read.role != object.role && !is_plain_sign {
        changed.push(Aspect::Role);
    }
    if object_properties(as_read) != object_properties(object) {
        changed.push(Aspect::Properties);
    }
    if !changed.is_empty() {
        fitting.lose_all(&changed, "an object may behave differently, since its type or props mean something else to the server");
    }
}
