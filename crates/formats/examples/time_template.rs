//! Times the library on one source: reading and resolving all its templates, then rolling one of them.
//!
//! `cargo run --release --example time_template -- SOURCE TEMPLATE`

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use shardwright_content::Rng;
use shardwright_formats::{ReadOptions, Source, read};

const RUNS: usize = 11;
const INSTANCES: usize = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [source, name] = &arguments[..] else { return Err("give a source and the name of a template".into()) };
    let load = || read(&[Source::Path(source.into())], &ReadOptions::default());
    let content = load()?;
    let template = content.spawnable(name).map_err(|_| format!("`{name}` is not the name of one template"))?;

    let resolve_all = || {
        let content = load().expect("it was read before");
        content.templates.iter().for_each(|template| drop(black_box(content.resolve(template))));
    };
    println!("read and resolve {} templates: {:.1?}", content.templates.len(), median(resolve_all));

    let mut rng = Rng::new(1);
    let roll_all = || (0..INSTANCES).for_each(|_| drop(black_box(content.instantiate(template, &mut rng))));
    println!("roll {INSTANCES} of {}: {:.1?}", template.id, median(roll_all));
    Ok(())
}

fn median(mut work: impl FnMut()) -> Duration {
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed()
    });
    times.sort();
    times[RUNS / 2]
}
