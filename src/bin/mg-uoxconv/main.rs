//! The `mg-uoxconv` command.

fn main() {}
