//! The kinds of content, as reports and options name them.

use crate::Kind;

/// A kind of content.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the kinds of content")]
pub enum Subject {
    Decorations,
    Doors,
    Signs,
    Teleporters,
    Spawners,
    Locations,
    Regions,
    Items,
    Mobiles,
    Loot,
    Lists,
    Scripts,
}

impl Subject {
    /// Every subject.
    pub const ALL: [Subject; 12] = {
        use Subject::*;
        [
            Decorations,
            Doors,
            Signs,
            Teleporters,
            Spawners,
            Locations,
            Regions,
            Items,
            Mobiles,
            Loot,
            Lists,
            Scripts,
        ]
    };

    /// Its name in reports, and for `--only`.
    pub fn name(self) -> &'static str {
        match self {
            Subject::Decorations => "decorations",
            Subject::Doors => "doors",
            Subject::Signs => "signs",
            Subject::Teleporters => "teleporters",
            Subject::Spawners => "spawners",
            Subject::Locations => "locations",
            Subject::Regions => "regions",
            Subject::Items => "items",
            Subject::Mobiles => "mobiles",
            Subject::Loot => "loot",
            Subject::Lists => "lists",
            Subject::Scripts => "scripts",
        }
    }

    /// What a definition of this kind counts under.
    pub fn of(kind: Kind) -> Subject {
        match kind {
            Kind::Item => Subject::Items,
            Kind::Mobile | Kind::Overlay => Subject::Mobiles,
            Kind::Loot => Subject::Loot,
            Kind::ItemList | Kind::MobileList | Kind::Shop | Kind::Names | Kind::Hues => {
                Subject::Lists
            }
        }
    }
}
