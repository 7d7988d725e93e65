//! Rebuilds the library when a file is added to the embedded sample.

fn main() {
    println!("cargo::rerun-if-changed=sample");
}
