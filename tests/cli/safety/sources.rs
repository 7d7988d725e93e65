//! What is read is what was asked for.
