//! Tests of the model, through its public interface.

mod codes;
mod fields;
mod inheritance;
mod inspecting;
mod instances;
mod lookup;
mod rolls;
mod support;
