//! What a template carries or drops, as a list of loot tables that are each rolled once.

use shardwright_content::{Definition, Entry, Kind, Roll, Table, TableMode, Target, limits};

use super::tables::id_of;
use super::{Catalog, Owner, definition};
use crate::losses::subject_of;

/// A table that is rolled more often than this is rolled through another, rather than listed as
/// often.
const MOST_REPEATS: i64 = 20;

/// The tables for one part so far.
struct Rolls<'a> {
    owner: &'a Owner,
    tables: Vec<Target>,
    /// Tables within tables can multiply without end.
    steps_left: u32,
}

impl<'c> Catalog<'c> {
    /// The loot tables that give what an entry does.
    pub(super) fn rolls(&mut self, entry: &Entry, owner: &Owner) -> Vec<Target> {
        let mut rolls = Rolls {
            owner,
            tables: Vec::new(),
            steps_left: limits::COUNT,
        };
        self.add_rolls(entry, 0, &mut rolls);
        rolls.tables
    }

    fn add_rolls(&mut self, entry: &Entry, depth: usize, rolls: &mut Rolls) {
        if let Some(Definition::Table(table)) = definition(&entry.target, self.content)
            && table.mode == TableMode::Each
            && let Some(times) = repeats(entry)
            && entry.chance.is_none()
            && depth < limits::ROLL_DEPTH
            && !self.replacements.contains_key(&table.into())
        {
            // The mark stops a table that leads back to itself.
            self.replacements.insert(table.into(), None);
            self.add_each(table, times, entry, depth, rolls);
            self.replacements.remove(&table.into());
            return;
        }
        let Some(flat) = self.flatten_entry(Kind::Loot, entry, rolls.owner, depth) else {
            return;
        };
        match (&flat.target, repeats(&flat)) {
            (Target::Nothing, _) => {}
            (Target::Reference(table), Some(times)) if table.kind.is_table() => {
                rolls
                    .tables
                    .extend(std::iter::repeat_n(flat.target.clone(), times));
            }
            _ => {
                let name = format!("pack_{}", id_of(&flat.target));
                rolls
                    .tables
                    .push(self.made_up_pick(Kind::Loot, &name, vec![flat], entry.span));
            }
        }
    }

    /// Rolls every entry of a table by itself, some times over.
    fn add_each(
        &mut self,
        table: &Table,
        times: usize,
        user: &Entry,
        depth: usize,
        rolls: &mut Rolls,
    ) {
        for entry in (0..times).flat_map(|_| &table.entries) {
            rolls.steps_left = rolls.steps_left.saturating_sub(1);
            if rolls.steps_left == 0 {
                let Owner { record, aspect } = rolls.owner;
                let fitting =
                    &mut self
                        .losses
                        .of_record(record.clone(), subject_of(Kind::Loot), user.span);
                fitting.lose(aspect.clone(), "rolls past the limit are left out");
                return;
            }
            self.add_rolls(
                &Entry {
                    weight: Some(1),
                    ..entry.clone()
                },
                depth + 1,
                rolls,
            );
        }
    }
}

/// An entry's amount, if that is fixed and small enough to list the entry as often.
fn repeats(entry: &Entry) -> Option<usize> {
    let times = entry.amount.as_ref().map_or(Some(1), Roll::fixed)?;
    (1..=MOST_REPEATS)
        .contains(&times)
        .then_some(times as usize)
}
