//! Tests of the commands, run as users run them.

mod answers;
mod cases;
mod check;
mod console;
mod conventions;
mod corpus_worlds;
mod diff;
mod docs;
mod export;
mod export_cases;
mod export_whole;
mod fuzzed;
mod limits;
mod lsp;
mod map;
mod mishaps;
mod moongate;
mod origin;
mod regenerate;
mod regenerate_faults;
mod safety;
mod sample;
mod scripts_upstream;
#[path = "../../crates/formats/tests/it/server_counts.rs"]
mod server_counts;
mod support;
mod templates;
mod trees;
mod uox3;
mod uoxconv;
mod world_file;
