//! `console`: commands on a world, each one transaction.

mod actions;
mod looking;
mod narration;
mod prompt;
mod vocabulary;
mod words;

use std::io::{self, BufRead, IsTerminal};

use clap::Args;
use shardwright::formats::{ReadOptions, decode};
use shardwright::{Generate, Settings, Shard};

use crate::arguments::{SourceArgs, WorldArgs};
use crate::failure::{Failure, Outcome, exit_code};
use crate::output::Format;
use crate::{progress, summary};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: SourceArgs,
    #[command(flatten)]
    world: WorldArgs,
    /// Leave the world as it is, instead of first running the pipeline on the sources named
    #[arg(long)]
    no_generate: bool,
    /// The seed of the world's randomness [default: the world's own, at first 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Whether the console goes on after a command.
#[derive(PartialEq)]
enum Flow {
    Continue,
    Quit,
}

pub fn run(arguments: Arguments) -> Outcome {
    let settings = arguments.world.applied_to(arguments.sources.settings()?);
    let names_sources = settings.sample || !settings.sources.is_empty();
    if !names_sources && settings.client.is_none() {
        // With nothing to build from, a mistyped path must fail and not become an empty world.
        shardwright::world::Store::open(settings.world_file())?;
    }
    let mut shard = Shard::new(Settings {
        seed: arguments.seed.or(settings.seed),
        ..settings
    });
    let is_complete = if names_sources && !arguments.no_generate {
        summary::generate(&mut shard, &Generate::default(), Format::Table)?.is_complete
    } else {
        let spinner = progress::spinner("reading");
        shard.refresh()?;
        if names_sources {
            // An empty transaction has the world remember the sources that were named.
            shard.transact(|_| Ok(()))?;
        }
        drop(spinner);
        summary::print_warnings(&shard);
        true
    };
    if io::stdin().is_terminal() {
        prompt::run_interactively(&mut shard)?;
    } else {
        run_script(&mut shard)?;
    }
    shard.close()?;
    // The process is about to end, which is much quicker than freeing a whole world.
    std::mem::forget(shard);
    Ok(exit_code(!is_complete))
}

/// Runs the lines of standard input as they arrive, and stops at the first that fails.
fn run_script(shard: &mut Shard) -> Result<(), Failure> {
    for (number, line) in (1..).zip(io::stdin().lock().split(b'\n')) {
        let line =
            line.map_err(|cause| Failure::Failed(format!("cannot read the commands: {cause}")))?;
        match vocabulary::execute(shard, &decode(&line, ReadOptions::default().encoding)) {
            Ok(Flow::Continue) => {}
            Ok(Flow::Quit) => break,
            Err(Failure::Usage(cause) | Failure::Failed(cause)) => {
                return Err(Failure::Failed(format!("line {number}: {cause}")));
            }
            // Ending quietly would pass for success, with the rest of the script not run.
            Err(Failure::OutputClosed) => {
                return Err(Failure::Failed(format!(
                    "stopped after line {number}: the output was closed"
                )));
            }
        }
    }
    Ok(())
}
