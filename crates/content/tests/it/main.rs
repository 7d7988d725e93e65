//! Tests of the model, through its public interface.

mod codes;
mod fields;
mod inheritance;
mod inspecting;
mod instances;
mod lookup;
mod odds;
mod odds_and_rolls;
mod rolls;
mod support;
mod trade;
