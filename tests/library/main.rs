//! Tests of the library, used as a game server uses it.

mod caps;
mod pipeline;
mod players;
mod scripts;
mod spatial;
mod spawners;
mod support;
