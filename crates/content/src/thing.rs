//! What drops, spawns or is traded.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::{Graphic, Instance, Template, Text};

/// A sort of object. All instances of one template are one thing, whatever they rolled.
#[derive(Debug, Clone, Copy)]
pub enum Thing<'a> {
    /// An item or a mobile of this template.
    Template(&'a Template),
    /// A plain item of this graphic.
    Graphic(Graphic),
    /// Something that only the source's server can make.
    Opaque(&'a Text),
}

impl<'a> Thing<'a> {
    /// What a rolled object is.
    pub fn of(instance: &Instance<'a>) -> Thing<'a> {
        match instance.template {
            Some(template) => Thing::Template(template),
            None => Thing::Graphic(Graphic(instance.look().unwrap_or(0))),
        }
    }

    /// A content keeps its templates in one list, so their addresses are in load order.
    fn identity(self) -> (u8, usize, &'a str) {
        match self {
            Thing::Template(template) => (0, std::ptr::from_ref(template).addr(), ""),
            Thing::Graphic(graphic) => (1, graphic.0.into(), ""),
            Thing::Opaque(name) => (2, 0, name),
        }
    }
}

/// Its template's id, its graphic or its name.
impl fmt::Display for Thing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Thing::Template(template) => f.write_str(&template.id),
            Thing::Graphic(graphic) => graphic.fmt(f),
            Thing::Opaque(name) => f.write_str(name),
        }
    }
}

impl PartialEq for Thing<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Thing<'_> {}

impl PartialOrd for Thing<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Thing<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl Hash for Thing<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
