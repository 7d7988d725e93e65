//! Times every command, the console, the library and the map, and prints a Markdown table.
//!
//! `cargo bench` runs everything, and `cargo bench -- WORD…` the rows whose names have all the
//! words. Each row runs in a process of its own, which gives its peak memory. A child's peak counts
//! its parent's, so this process stays small: it starts itself again to write inputs and to call
//! the library.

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
use inputs::{Inputs, MissingInput};
use measure::Figures;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What ten times the input may cost, in time and in memory.
const MOST_GROWTH: f64 = 12.0;

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments.as_slice() {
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
    let start = Instant::now();
    let mut inputs = Inputs::new()?;
    let mut measured: HashMap<&str, Figures> = HashMap::new();
    let mut missed = 0;
    let mut failed = 0;
    println!("| Benchmark | Time | Peak memory | Target | Result |\n|---|--:|--:|---|---|");
    for Case { name, line, target } in &cases {
        match measure::median(line, &mut inputs) {
            Ok(figures) => {
                let Verdict { goal, is_met } = compare(target, figures, &measured);
                let result = match is_met {
                    None => "",
                    Some(true) => "met",
                    Some(false) => {
                        missed += 1;
                        "**missed**"
                    }
                };
                println!(
                    "| {name} | {} | {:.0} MiB | {goal} | {result} |",
                    shown(figures.time),
                    figures.mebibytes
                );
                measured.insert(name, figures);
            }
            Err(error) if error.is::<MissingInput>() => println!("| {name} | | | | {error} |"),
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

/// How a row did against its target.
struct Verdict {
    /// The target in words.
    goal: String,
    /// None if there is nothing to compare with.
    is_met: Option<bool>,
}

impl Verdict {
    fn undecided(goal: String) -> Verdict {
        Verdict { goal, is_met: None }
    }

    fn of_limits(figures: Figures, time: Duration, mebibytes: Option<u32>) -> Verdict {
        let mut goal = shown(time);
        let mut is_met = figures.time <= time;
        if let Some(mebibytes) = mebibytes {
            goal += &format!(", {mebibytes} MiB");
            is_met &= figures.mebibytes <= mebibytes.into();
        }
        Verdict {
            goal,
            is_met: Some(is_met),
        }
    }

    fn of_growth(large: Figures, small: Figures) -> Verdict {
        let time = large.time.div_duration_f64(small.time);
        let memory = large.mebibytes / small.mebibytes;
        Verdict {
            goal: format!("×{MOST_GROWTH}; is ×{time:.1} and ×{memory:.1}"),
            is_met: Some(time.max(memory) <= MOST_GROWTH),
        }
    }
}

/// Compares a row's figures with its target, which may refer to a row that was `measured` before.
fn compare(target: &Target, figures: Figures, measured: &HashMap<&str, Figures>) -> Verdict {
    match target {
        Target::None => Verdict::undecided(String::new()),
        Target::AtMost(time, memory) => Verdict::of_limits(figures, *time, *memory),
        Target::Beyond(other, time, memory) => match measured.get(other) {
            Some(other) => Verdict::of_limits(figures, other.time + *time, Some(*memory)),
            None => Verdict::undecided(format!("{} beyond “{other}”, {memory} MiB", shown(*time))),
        },
        Target::TenTimes(other) => match measured.get(other.as_str()) {
            Some(&small) => Verdict::of_growth(figures, small),
            None => Verdict::undecided(format!("×{MOST_GROWTH} of “{other}”")),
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
