//! The sizes past which input is refused.

/// Bytes in one text file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Depth of lists, JSON, XML, location categories and inheritance.
pub const NESTING: usize = 64;
/// Templates within templates, when rolled. Stock data has cycles, so deeper levels make nothing.
pub const ROLL_DEPTH: usize = 16;
/// Dice in one expression, objects from one roll, one spawner's count, and statements that one
/// template inherits.
pub const COUNT: u32 = 100_000;
/// Steps to work out the chances of one creature, table or spawner's entry. Each is about one item
/// of one table.
pub const ODDS_STEPS: usize = 10_000_000;
