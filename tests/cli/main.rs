//! Tests of the commands, run as users run them.

mod cases;
mod check;
mod conventions;
mod export;
mod fuzzed;
mod limits;
mod map;
mod origin;
mod support;
mod templates;
mod uox3;
mod uoxconv;
