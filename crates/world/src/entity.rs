//! One object of the world.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use shardwright_content::{Place, Text, parse_integer};

use crate::{Props, StandardStep, keys};

/// A text is not the [`Serial`] or the [`EntityKind`] that it was meant to be.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseEntityError {
    /// The text is not a number of 32 bits.
    #[error("`{0}` is no serial")]
    Serial(String),
    /// The text is not the name of a kind.
    #[error(
        "`{0}` is no kind of entity; the kinds are {kinds}",
        kinds = EntityKind::ALL.map(EntityKind::name).join(", ")
    )]
    Kind(String),
}

/// The number of an entity. As in the game, mobiles count from 1 and items from `0x40000001`.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Serial(pub u32);

impl fmt::Display for Serial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Serial {
    type Err = ParseEntityError;

    fn from_str(text: &str) -> Result<Serial, ParseEntityError> {
        parse_integer(text)
            .and_then(|number| u32::try_from(number).ok())
            .map(Serial)
            .ok_or_else(|| ParseEntityError::Serial(text.to_owned()))
    }
}

/// What an entity is. The order is part of the world's format, because stored hashes depend on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum EntityKind {
    Item,
    Door,
    Sign,
    Teleporter,
    Spawner,
    Key,
    Mobile,
    Player,
}

impl EntityKind {
    /// Every kind.
    pub const ALL: [EntityKind; 8] = {
        use EntityKind::*;
        [Item, Door, Sign, Teleporter, Spawner, Key, Mobile, Player]
    };

    /// Its name in records and in the world's file.
    pub fn name(self) -> &'static str {
        match self {
            EntityKind::Item => "item",
            EntityKind::Door => "door",
            EntityKind::Sign => "sign",
            EntityKind::Teleporter => "teleporter",
            EntityKind::Spawner => "spawner",
            EntityKind::Key => "key",
            EntityKind::Mobile => "mobile",
            EntityKind::Player => "player",
        }
    }

    /// Whether it has a body rather than a graphic.
    pub fn is_alive(self) -> bool {
        matches!(self, EntityKind::Mobile | EntityKind::Player)
    }
}

impl FromStr for EntityKind {
    type Err = ParseEntityError;

    fn from_str(name: &str) -> Result<EntityKind, ParseEntityError> {
        let singular = name.strip_suffix('s').unwrap_or(name);
        EntityKind::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(singular))
            .ok_or_else(|| ParseEntityError::Kind(name.to_owned()))
    }
}

/// An item, a door, a spawner, a creature or a player.
#[derive(Debug, Clone, PartialEq)]
pub struct Entity {
    /// Its number, given when it enters the world.
    pub serial: Serial,
    /// What it is.
    pub kind: EntityKind,
    /// Where it is; if it is held, where its holder is.
    pub place: Place,
    /// An item's graphic or a creature's body. It is a plain number and not a
    /// [`Graphic`](shardwright_content::Graphic), because it can be either.
    pub graphic: u16,
    /// Its hue, or 0 for the art's own colours. It is a plain number, as `graphic` is.
    pub hue: u16,
    /// Its name, where it has its own.
    pub name: Option<Text>,
    /// The id of its template.
    pub template: Option<Text>,
    /// Its container, wearer, add-on, camp or leader.
    pub parent: Option<Serial>,
    /// Whether it is inside or worn by its parent, rather than on the map.
    pub held: bool,
    /// The spawner whose slot it takes.
    pub spawner: Option<Serial>,
    /// The pipeline step that made it; none for what people added.
    pub step: Option<Text>,
    /// Where it came from, by which regenerating recognises it.
    pub provenance: Option<Provenance>,
    /// What its source or its template says. Regenerating replaces these.
    pub props: Props,
    /// What has happened to it: locks, links, timers. Regenerating keeps these.
    pub state: Props,
}

/// The line that placed an entity, and what that line said.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Provenance {
    /// An index into [`Header::files`](crate::Header::files); none for what no file declares.
    pub file: Option<u32>,
    /// The line in that file.
    pub line: u32,
    /// Which of that file's entries it is, from 0, where that is known.
    pub ordinal: Option<u32>,
    /// The hash of what makes it this object and no other.
    pub(crate) identity: u64,
    /// The hash of all that was planned for it. A new plan is compared with this and not with the
    /// entity, which may have been opened, moved or hurt since.
    pub(crate) digest: u64,
}

impl Entity {
    /// An entity that is not in a world yet. For a mobile or a player, `graphic` is its body.
    pub fn new(kind: EntityKind, place: Place, graphic: u16) -> Entity {
        Entity {
            serial: Serial(0),
            kind,
            place,
            graphic,
            hue: 0,
            name: None,
            template: None,
            parent: None,
            held: false,
            spawner: None,
            step: None,
            provenance: None,
            props: Props::default(),
            state: Props::default(),
        }
    }

    /// What to call it: its name, title, type or template, else its kind.
    pub fn label(&self) -> Text {
        self.name
            .clone()
            .or_else(|| self.props.get(keys::TITLE))
            .or_else(|| self.props.get(keys::TYPE))
            .or_else(|| self.template.clone())
            .unwrap_or_else(|| Text::new_static(self.kind.name()))
    }

    /// The size of its stack, which is 1 unless its template says otherwise.
    pub fn amount(&self) -> i64 {
        self.props.get(keys::AMOUNT).unwrap_or(1)
    }

    /// For a `generic_npc` that was spawned for want of a template, the name that it stands in for.
    pub fn stands_in_for(&self) -> Option<Text> {
        if self.state.flag(keys::SPAWN_STAND_IN) {
            self.state.get(keys::SPAWN_NAME)
        } else {
            None
        }
    }

    /// Whether a standard step made it.
    pub fn is_from(&self, step: StandardStep) -> bool {
        self.step.as_deref() == Some(step.name())
    }
}

/// Writes `kind serial (label)`.
impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.serial)?;
        let label = self.label();
        if label != self.kind.name() {
            write!(f, " ({label})")?;
        }
        Ok(())
    }
}
