//! Random edits and runs, against a model of what the world must be.
