//! Tests of the commands, run as users run them.

mod support;
mod uox3;
mod uoxconv;
