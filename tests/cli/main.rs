//! Tests of the commands, run as users run them.

mod limits;
mod origin;
mod support;
mod uox3;
mod uoxconv;
