//! What a creature is given when it dies.

use shardwright_content::{Definition, Field, Resolved, ResolvedPart, Slot, Template};
use shardwright_formats::print::csharp::{Expression, Statement};

use super::Scribe;
use super::picks::{by_alternatives, by_chance};
use super::traits::TREASURE_MAP_LEVEL;
use super::values::fits_an_int;
use crate::flatten::definition;

/// Whether all variants have the same loot, so that one method can give it.
pub(super) fn is_shared(variants: &[(f64, Resolved)]) -> bool {
    let loot_of = |variant| of_death(variant).map(|added| (added.part, added.share));
    let (_, first) = &variants[0];
    let mut all = variants.iter();
    all.all(|(_, variant)| loot_of(variant).eq(loot_of(first)))
}

fn of_death<'r, 'c>(variant: &'r Resolved<'c>) -> impl Iterator<Item = &'r ResolvedPart<'c>> {
    let parts = variant.parts.iter();
    parts.filter(|added| added.part.slot == Slot::Loot && !is_treasure_map(added, variant))
}

/// Whether a part is the map that the server gives by a creature's level.
pub(super) fn is_treasure_map(added: &ResolvedPart, variant: &Resolved) -> bool {
    added.part.slot == Slot::Loot
        && variant
            .get(&Field::Raw(TREASURE_MAP_LEVEL.into()))
            .is_some()
        && shardwright_content::same_key(&added.part.target.to_string(), "TreasureMap")
}

impl<'c> Scribe<'c> {
    /// The body of `GenerateLoot`, which the server calls at a creature's birth and at its death.
    pub(super) fn loot(&mut self, mobile: &'c Template, variant: &Resolved<'c>) -> Vec<Statement> {
        let (packs, others): (Vec<_>, Vec<_>) =
            of_death(variant).partition(|added| self.stock_pack(added).is_some());
        let mut code = by_alternatives(packs, |added| {
            by_chance(added.part.chance, Vec::from_iter(self.stock_pack(added)))
        });
        let owner = Definition::Template(mobile);
        let at_death = by_alternatives(others, |added| self.pack(owner, added, "Backpack"));
        if !at_death.is_empty() {
            code.push(Statement::If("!m_Spawning", at_death));
        }
        code
    }

    /// The call for a `LootPack` that the server has too. That one also rolls magic properties.
    fn stock_pack(&self, added: &ResolvedPart) -> Option<Statement> {
        let Some(Definition::Table(pack)) = definition(&added.part.target, self.content) else {
            return None;
        };
        let times = added.part.amount.clone();
        if !self.server.has_loot_pack(pack) || !times.iter().all(fits_an_int) {
            return None;
        }
        let pack = Expression::code(format!("LootPack.{}", pack.key));
        let arguments = [pack].into_iter().chain(times.map(Expression::Number));
        Some(Statement::Call("AddLoot".into(), arguments.collect()))
    }
}
