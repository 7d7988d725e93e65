//! The index from names to classes.

use rustc_hash::FxHashMap;
use shardwright_content::Text;
use smallvec::SmallVec;

use super::{ClassId, SourceId};

/// The name of a class or a namespace, as a number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NameId(u32);

/// Where a name is looked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    Class(ClassId),
    Namespace(NameId),
    /// Every class that is not nested.
    AllTopLevel,
    AllNested,
}

/// The first class that one source has for a name.
struct Declared {
    source: Option<SourceId>,
    class: ClassId,
}

pub struct Names {
    ids: FxHashMap<Text, NameId>,
    /// In load order, the engine first.
    declared: FxHashMap<(Scope, NameId), SmallVec<[Declared; 1]>>,
}

impl Names {
    pub fn with_capacity(classes: usize) -> Names {
        Names {
            ids: FxHashMap::with_capacity_and_hasher(classes, Default::default()),
            // A class is in two scopes.
            declared: FxHashMap::with_capacity_and_hasher(2 * classes, Default::default()),
        }
    }

    pub fn intern(&mut self, name: &Text) -> NameId {
        let next = NameId(self.ids.len() as u32);
        *self.ids.entry(name.clone()).or_insert(next)
    }

    /// None if nothing has the name.
    pub fn id(&self, name: &str) -> Option<NameId> {
        self.ids.get(name).copied()
    }

    /// Gives a class a name in a scope, unless an earlier one of its source has it. Returns the
    /// class that has it. Classes must be declared in load order.
    pub fn declare(
        &mut self,
        scope: Scope,
        name: NameId,
        source: Option<SourceId>,
        class: ClassId,
    ) -> ClassId {
        let namesakes = self.declared.entry((scope, name)).or_default();
        if let Some(earlier) = namesakes.last().filter(|last| last.source == source) {
            return earlier.class;
        }
        namesakes.push(Declared { source, class });
        class
    }

    /// As [`Names::find`], among the scripts alone.
    pub fn find_in_scripts(&self, name: NameId, preferred: Option<SourceId>) -> Option<ClassId> {
        let namesakes = self.declared.get(&(Scope::AllTopLevel, name))?;
        let mut of_scripts = namesakes
            .iter()
            .filter(|namesake| namesake.source.is_some());
        let own = of_scripts
            .clone()
            .find(|namesake| namesake.source == preferred);
        Some(own.or_else(|| of_scripts.next())?.class)
    }

    /// The engine's class of a name, or else that of the preferred source, or else the first.
    pub fn find(&self, scope: Scope, name: NameId, preferred: Option<SourceId>) -> Option<ClassId> {
        let namesakes = self.declared.get(&(scope, name))?;
        let best = namesakes
            .iter()
            .find(|namesake| namesake.source.is_none() || namesake.source == preferred);
        Some(best.or(namesakes.first())?.class)
    }
}
