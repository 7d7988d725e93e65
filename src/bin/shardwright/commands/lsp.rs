//! `lsp`: the language server.

use std::io::{self, BufReader};

use clap::Args;
use shardwright::language_server::{self, Ending};

use crate::failure::{Outcome, exit_code};

#[derive(Args)]
pub struct Arguments {
    /// The port of the running `map` that places link to
    #[arg(long, value_name = "N", default_value_t = 7468)]
    map_port: u16,
    /// Some editors pass this. There is no other way to talk to the server
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let options = language_server::options(arguments.map_port);
    let ending = language_server::serve(BufReader::new(io::stdin()), io::stdout(), options)?;
    // The protocol asks for this code.
    Ok(exit_code(ending == Ending::Abandoned))
}
