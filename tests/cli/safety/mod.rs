//! Nothing is lost, whatever the slip.

mod creatures;
mod doubt;
mod locks;
mod model;
mod output;
mod reading;
mod scripts;
mod sources;
mod undo;
