//! `roll`: instances of a template, or the drops of a table.

mod records;
mod tally;
mod tree;

use std::hash::{BuildHasher, RandomState};
use std::io;

use clap::Args;
use rayon::prelude::*;
use shardwright::content::{Content, Definition, Kind, Rng, Rolled, limits};
use shardwright::terrain::Terrain;

use crate::arguments::SourceArgs;
use crate::failure::{Failure, Outcome, exit_code};
use crate::lookup::NameArgs;
use crate::output::{Format, FormatArgs};

const ROLLABLE: [Kind; 5] = [
    Kind::Item,
    Kind::Mobile,
    Kind::Loot,
    Kind::ItemList,
    Kind::MobileList,
];
/// With more rolls than these, `--format table` sums them up.
const SHOWN_IN_FULL: u64 = 20;
/// Rolls made at once, between writes.
const BATCH: u64 = 256;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    name: NameArgs,
    /// How many times to roll. Above 20, a loot table is shown as how often each drop fell
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// Roll the same again [default: a new seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

/// Makes the rolls that were asked for.
struct Roller<'a> {
    content: &'a Content,
    definition: Definition<'a>,
    terrain: Option<Terrain>,
    seed: u64,
    count: u64,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (settings, content) = arguments.sources.read()?;
    let definition = arguments.name.find(&content, &ROLLABLE)?;
    if !ROLLABLE.contains(&definition.kind()) {
        let noun = definition.kind().noun();
        let id = definition.id();
        return Err(Failure::Usage(format!(
            "the {noun} `{id}` makes nothing by itself; `show` lists what uses it"
        )));
    }
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000;
        anstream::eprintln!("rolling with --seed {seed}");
        seed
    });
    let terrain = settings.open_terrain(&content)?;
    let roller = Roller {
        content: &content,
        definition,
        terrain,
        seed,
        count: arguments.count,
    };
    match (arguments.output.format, definition) {
        (Format::Table, _) if roller.count <= SHOWN_IN_FULL => tree::write(&roller)?,
        (Format::Table, Definition::Table(_)) => tally::write(&roller)?,
        (format, _) => records::write(&roller, format)?,
    }
    Ok(exit_code(content.has_unreadable_file()))
}

impl<'a> Roller<'a> {
    /// Makes every roll, and has `describe` turn each into something. That is done in parallel, and
    /// `take` is then given the results in order.
    fn roll_all<T: Send>(
        &self,
        describe: impl Fn(u64, &[Rolled<'a>]) -> T + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(), Failure> {
        for first in (1..=self.count).step_by(BATCH as usize) {
            let last = self.count.min(first.saturating_add(BATCH - 1));
            let batch: Vec<T> = (first..=last)
                .into_par_iter()
                .map(|number| Ok(describe(number, &self.roll(number)?)))
                .collect::<Result<_, Failure>>()?;
            if let Some(terrain) = &self.terrain {
                terrain.check().map_err(shardwright::Error::from)?;
            }
            for described in batch {
                take(described)?;
            }
        }
        Ok(())
    }

    /// The objects of one roll. Each has its own random stream, so the number of threads never
    /// shows.
    fn roll(&self, number: u64) -> Result<Vec<Rolled<'a>>, Failure> {
        let Roller {
            content,
            definition,
            seed,
            ..
        } = *self;
        let mut rng = Rng::for_task(seed, [number, 0, 0]);
        let rolled = match &self.terrain {
            Some(terrain) => content.roll_with_loot(
                definition,
                Some(&|graphic| terrain.layer_of(graphic)),
                &mut rng,
            ),
            None => content.roll_with_loot(definition, None, &mut rng),
        };
        rolled.ok_or_else(|| {
            let id = definition.id();
            Failure::Failed(format!(
                "a roll of `{id}` is past the limit of {} objects",
                limits::COUNT
            ))
        })
    }
}
