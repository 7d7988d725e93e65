//! The readers and writers, through the crate's public interface.

mod csharp;
mod csharp_decorations;
mod csharp_files;
mod csharp_properties;
mod csharp_upstream;
mod imports;
mod layouts;
mod moongate_extension;
mod moongate_json;
mod moongate_schemas;
mod moongate_toml;
mod origin;
mod origin_corpus;
mod premium;
mod print;
mod slips;
mod spans;
mod support;
mod uox3;
mod uox3_linking;
mod uox3_places;
mod world_data;
mod world_data_corpus;
mod world_data_spawners;
mod xml_spawner;
