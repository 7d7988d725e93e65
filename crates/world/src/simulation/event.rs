//! What a simulation tells its host.

use shardwright_content::{Place, Text};

use crate::Serial;

/// Something that happened, for a server to show to its clients.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Event {
    /// A spawner made a creature or an item.
    Spawned { serial: Serial, spawner: Serial },
    /// A player or a creature went from one place to another by itself.
    Moved {
        serial: Serial,
        from: Place,
        to: Place,
    },
    /// A teleporter took a player or a creature somewhere.
    Teleported {
        serial: Serial,
        from: Place,
        to: Place,
    },
    /// A creature died and is gone. Its corpse holds what it wore, carried and dropped.
    Died {
        serial: Serial,
        name: Text,
        corpse: Serial,
    },
    /// A corpse, or what was left of a camp, is gone.
    Decayed { serial: Serial },
    /// A door's leaf opened.
    DoorOpened { door: Serial },
    /// A door's leaf closed.
    DoorClosed { door: Serial },
    /// A player, a creature or an item said something.
    Spoke { serial: Serial, text: String },
    /// A creature made a sound.
    Sound { serial: Serial, sound: u16 },
    /// The world tells one player something.
    Told { player: Serial, text: String },
    /// A script wrote to its log, at level `info`, `warning` or `error`.
    Logged { level: Text, text: String },
    /// A script failed. The message starts with its file and line, and comes once however many run
    /// the script.
    ScriptFailed { message: String },
}

/// Why a request was not carried out. The world is as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);
