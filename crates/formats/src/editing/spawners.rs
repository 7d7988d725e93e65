//! Changing one thing that a spawner's entry says.

use shardwright_content::{
    Content, PlacedRecord, Rect, SourceText, SpawnArea, SpawnEntry, Spawner, Text, TextEdit,
    WrittenEntry, same_key,
};

use super::{EditRefusal, Edited, EntryText, Parsed};

/// What to change of a spawner, or of a spawn region.
#[derive(Debug, Clone, PartialEq)]
pub enum SpawnerEdit {
    /// Gives it a range, or one rectangle. Limits of height stay.
    Area(SpawnArea),
    /// Sets how many it keeps alive: with several pools, in the first. A creature that could take up
    /// the whole count still can.
    Count(u32),
    /// Sets the shortest and the longest wait, in seconds.
    Delays([u32; 2]),
    /// Adds a creature, an item or a list to pick among. It may take up the whole count.
    AddCreature(Text),
    /// Takes out the first of its entries that has this name.
    RemoveCreature(Text),
}

/// A change to a spawner, for its format to write.
pub(crate) struct SpawnerChange<'a> {
    pub edit: &'a SpawnerEdit,
    pub content: &'a Content,
    pub entry: EntryText<'a>,
    pub spawner: &'a Spawner,
    pub source: &'a SourceText,
}

/// The changes to a spawner's file that make an edit.
pub fn edit_spawner(content: &Content, entry: WrittenEntry, edit: &SpawnerEdit) -> Edited {
    let parsed = Parsed::of(content, entry)?;
    let PlacedRecord::Spawner(spawner) = parsed.record else {
        return Err(EditRefusal::Unusual);
    };
    parsed.reader.change_spawner(&SpawnerChange {
        edit,
        content,
        entry: parsed.entry,
        spawner,
        source: parsed.source,
    })
}

impl SpawnerChange<'_> {
    /// How many its first pool keeps.
    pub fn count(&self) -> u32 {
        self.spawner.rule.pools.first().map_or(1, |pool| pool.cap)
    }

    /// The entries whose cap follows the count.
    pub fn uncapped(&self) -> impl Iterator<Item = &SpawnEntry> {
        let entries = self.spawner.rule.entries();
        entries.filter(|entry| entry.cap == Some(self.count()))
    }

    /// Its first entry of a name.
    pub fn creature(&self, name: &str) -> Result<&SpawnEntry, EditRefusal> {
        let mut entries = self.spawner.rule.entries();
        let found = entries.find(|entry| same_key(&entry.target.to_string(), name));
        found.ok_or(EditRefusal::NoCreature)
    }

    /// The one rectangle of an area.
    pub fn rect(&self, area: &SpawnArea) -> Result<Rect, EditRefusal> {
        match (area, &area.bounds(self.spawner.place)[..]) {
            (SpawnArea::Around(_) | SpawnArea::Within { .. }, [only]) => Ok(only.rect),
            _ => Err(EditRefusal::CannotHold("that area")),
        }
    }

    /// Replaces a slice of the file's text.
    pub fn replace(&self, part: &str, new: impl ToString) -> TextEdit {
        TextEdit::replace(self.entry.span_of(part).range(), new.to_string())
    }
}

/// Some delays in minutes, for a format that has no shorter unit.
pub(crate) fn whole_minutes(delays: [u32; 2]) -> Result<[u32; 2], EditRefusal> {
    if delays.iter().any(|seconds| !seconds.is_multiple_of(60)) {
        return Err(EditRefusal::CannotHold("a delay that is not whole minutes"));
    }
    Ok(delays.map(|seconds| seconds / 60))
}

/// Takes an entry out of a text that has them with a `separator` between.
pub(crate) fn remove_separated(entry: &SpawnEntry, separator: &str, text: &str) -> TextEdit {
    let range = entry.span.range();
    let after = text[range.end..].trim_start();
    let before = text[..range.start].trim_end();
    if let Some(rest) = after.strip_prefix(separator) {
        TextEdit::delete(range.start..text.len() - rest.len())
    } else if let Some(front) = before.strip_suffix(separator) {
        TextEdit::delete(front.len()..range.end)
    } else {
        TextEdit::delete(range)
    }
}
