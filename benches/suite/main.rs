//! Times every command, the console, the library and the map, and prints a Markdown table.
//!
//! `cargo bench` runs everything, and `cargo bench -- WORD…` the rows whose names have all the words. Each row runs in
//! a process of its own, which gives its peak memory. A child's peak counts its parent's, so this process stays small:
//! it starts itself again to write inputs and to call the library.

mod cases;
mod inputs;
mod library;
mod map;
mod measure;
mod shards;

use std::collections::HashMap;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use cases::{Case, Target};
use inputs::{Inputs, Lacks};
use measure::Figures;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What ten times the input may cost, in time and in memory.
const MOST_GROWTH: f64 = 12.0;

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    match arguments
        .iter()
        .map(String::as_str)
        .collect::<Vec<_>>()
        .as_slice()
    {
        ["--write", name, folder] => shards::write(name, folder.as_ref())?,
        ["--call", name, arguments @ ..] => {
            println!("{}", library::call(name, arguments)?.as_secs_f64())
        }
        words => return run(words),
    }
    Ok(ExitCode::SUCCESS)
}

fn run(words: &[&str]) -> Result<ExitCode> {
    let mut cases = cases::all();
    cases.retain(|case| {
        words
            .iter()
            .all(|word| case.name.to_lowercase().contains(&word.to_lowercase()))
    });
    if cases.is_empty() {
        return Err(format!("no benchmark's name has all of: {}", words.join(" ")).into());
    }
    let (start, mut inputs) = (Instant::now(), Inputs::new()?);
    let mut measured: HashMap<&str, Figures> = HashMap::new();
    let (mut missed, mut failed) = (0, 0);
    println!("| Benchmark | Time | Peak memory | Target | Result |\n|---|--:|--:|---|---|");
    for Case { name, line, target } in &cases {
        match measure::median(line, &mut inputs) {
            Ok(figures) => {
                let (goal, is_met) = judge(target, figures, &measured);
                let result = is_met.map_or("", |is_met| if is_met { "met" } else { "**missed**" });
                missed += usize::from(is_met == Some(false));
                println!(
                    "| {name} | {} | {:.0} MiB | {goal} | {result} |",
                    shown(figures.time),
                    figures.mebibytes
                );
                measured.insert(name, figures);
            }
            Err(error) if error.is::<Lacks>() => println!("| {name} | | | | {error} |"),
            Err(error) => {
                failed += 1;
                println!(
                    "| {name} | | | | **failed**: {} |",
                    error.to_string().replace(['|', '\n'], " ")
                );
            }
        }
    }
    let cores = std::thread::available_parallelism()?;
    println!(
        "\n{} measured in {:.0?} on {cores} cores; {missed} missed, {failed} failed.",
        measured.len(),
        start.elapsed()
    );
    Ok(if failed == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// A target in words, and whether it is met; none if there is nothing to compare with.
fn judge(
    target: &Target,
    figures: Figures,
    measured: &HashMap<&str, Figures>,
) -> (String, Option<bool>) {
    let within = |time, memory: Option<u32>| {
        let goal = shown(time)
            + &memory
                .map(|memory| format!(", {memory} MiB"))
                .unwrap_or_default();
        (
            goal,
            Some(
                figures.time <= time
                    && memory.is_none_or(|memory| figures.mebibytes <= memory.into()),
            ),
        )
    };
    match target {
        Target::None => (String::new(), None),
        Target::AtMost(time, memory) => within(*time, *memory),
        Target::Beyond(other, time, memory) => match measured.get(other) {
            Some(other) => within(other.time + *time, Some(*memory)),
            None => (
                format!("{} beyond “{other}”, {memory} MiB", shown(*time)),
                None,
            ),
        },
        Target::TenTimes(other) => match measured.get(other.as_str()) {
            Some(small) => {
                let (time, memory) = (
                    figures.time.div_duration_f64(small.time),
                    figures.mebibytes / small.mebibytes,
                );
                (
                    format!("×{MOST_GROWTH}; is ×{time:.1} and ×{memory:.1}"),
                    Some(time.max(memory) <= MOST_GROWTH),
                )
            }
            None => (format!("×{MOST_GROWTH} of “{other}”"), None),
        },
    }
}

fn shown(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds @ 0.01.. => format!("{:.0} ms", seconds * 1e3),
        seconds @ 0.001.. => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{:.0} µs", seconds * 1e6),
    }
}
