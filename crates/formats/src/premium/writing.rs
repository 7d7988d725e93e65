//! A new spawner's line, and changes to one.

use shardwright_content::{Place, Records, SpawnArea};

use super::fields::Fields;
use crate::editing::adding::{Addition, NewEntry};
use crate::editing::spawners::{SpawnerChange, SpawnerEdit, remove_separated};
use crate::editing::{EditRefusal, Edited, EntryText};

fn fields_of<'a>(entry: &EntryText<'a>) -> Result<Fields<'a>, EditRefusal> {
    let fields = Fields::split(entry.written(), entry.extent, &mut Records::default());
    fields.map_err(|_| EditRefusal::Unreadable)
}

fn range_of(area: &SpawnArea) -> Result<u32, EditRefusal> {
    match area {
        SpawnArea::Around(range) => Ok(*range),
        _ => Err(EditRefusal::CannotHold("an area other than a range")),
    }
}

fn delay(seconds: u32) -> String {
    if seconds.is_multiple_of(60) {
        (seconds / 60).to_string()
    } else {
        format!("{seconds}s")
    }
}

/// The new line is in its neighbour's batch, so that the two are loaded and removed together.
pub(super) fn add(addition: &Addition) -> Edited {
    let NewEntry::Spawner(new) = addition.new else {
        return Err(EditRefusal::CannotHold("anything but spawners"));
    };
    let batch = fields_of(&addition.beside)?.batch;
    let creatures = new.creatures.join(":");
    let Place { facet, x, y, z } = new.place;
    let map = u32::from(facet.0) + 1;
    let [min, max] = new.delays.map(delay);
    let range = range_of(&new.area)?;
    let count = new.count;
    let line = if addition.beside.written().contains('|') {
        format!(
            "*|{creatures}||||||{x}|{y}|{z}|{map}|{min}|{max}|{range}|{range}|{batch}|{count}|0|0|0|0|0"
        )
    } else if batch.is_empty() {
        format!("* {creatures} {x} {y} {z} {map} {min} {max} {range} {range} {count}")
    } else {
        format!("* {creatures} {x} {y} {z} {map} {min} {max} {range} {range} {batch} {count}")
    };
    addition.after_neighbour(&line)
}

pub(super) fn change_spawner(change: &SpawnerChange) -> Edited {
    let fields = fields_of(&change.entry)?;
    let first_list = fields.lists[0];
    Ok(match change.edit {
        SpawnerEdit::Area(area) => vec![change.replace(fields.home_range, range_of(area)?)],
        SpawnerEdit::Count(count) => vec![change.replace(fields.caps[0], count)],
        SpawnerEdit::Delays([min, max]) => vec![
            change.replace(fields.min_delay, delay(*min)),
            change.replace(fields.max_delay, delay(*max)),
        ],
        SpawnerEdit::AddCreature(name) if first_list.is_empty() => {
            vec![change.replace(first_list, name)]
        }
        SpawnerEdit::AddCreature(name) => {
            vec![change.replace(&first_list[first_list.len()..], format!(":{name}"))]
        }
        SpawnerEdit::RemoveCreature(name) => {
            vec![remove_separated(
                change.creature(name)?,
                ":",
                change.entry.text,
            )]
        }
    })
}
