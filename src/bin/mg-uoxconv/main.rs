//! `mg-uoxconv`. It is a program of this package so that one `cargo install` gives both programs.

fn main() -> std::process::ExitCode {
    shardwright_uoxconv::main()
}
