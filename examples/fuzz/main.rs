//! Feeds mutated files to every parser, then resolves, rolls, checks, exports and generates what
//! was read.
//!
//! `cargo run --example fuzz -- [TARGET…]` reports each panic and each slow input once, and saves
//! its files under `target/fuzz`. Build it without `--release`, so that an overflow is a panic.
//!
//! | Variable | Default | Meaning |
//! |---|---|---|
//! | `SHARDWRIGHT_FUZZ_SECONDS` | 10 | The time for each target |
//! | `SHARDWRIGHT_FUZZ_SEED` | 1 | The same seed tries the same inputs in the same order |
//! | `SHARDWRIGHT_FUZZ_SEEDS` | `seeds/` here, the sample, its exports and two clients | A folder with a small source in each subfolder |

mod exercise;
mod language_server;
mod mutate;
mod seeds;

use std::collections::BTreeSet;
use std::error::Error;
use std::num::ParseIntError;
use std::panic::{AssertUnwindSafe, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, fs, io, panic};

use shardwright::content::Rng;

use crate::seeds::Files;

/// No seed is larger than a few kilobytes of text, so this is far beyond any honest cost.
const SLOW: Duration = Duration::from_secs(5);

/// A panic or a slow run.
struct Finding {
    /// What tells it from other findings.
    identity: String,
    detail: String,
}

/// What the panic hook has seen last. `catch_unwind` itself does not say where a panic was.
static LAST_PANIC: Mutex<Option<Finding>> = Mutex::new(None);

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let time = Duration::from_secs(number_from("SHARDWRIGHT_FUZZ_SECONDS", 10)?);
    let seed = number_from("SHARDWRIGHT_FUZZ_SEED", 1)?;
    let mut targets = match env::var_os("SHARDWRIGHT_FUZZ_SEEDS") {
        Some(folder) => seeds::in_folder(Path::new(&folder))?,
        None => seeds::own()?,
    };
    let wanted: Vec<String> = env::args().skip(1).collect();
    if let Some(unknown) = wanted.iter().find(|name| !targets.contains_key(*name)) {
        let known = targets.keys();
        return Err(format!("there is no target {unknown}; the targets are {known:?}").into());
    }
    targets.retain(|name, _| wanted.is_empty() || wanted.contains(name));

    panic::set_hook(Box::new(remember_panic));
    let mut findings = 0;
    for (name, files) in targets {
        findings += fuzz(&name, files, time, &mut Rng::new(seed))?;
    }
    Ok(if findings == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn number_from(variable: &str, default: u64) -> Result<u64, ParseIntError> {
    env::var(variable).map_or(Ok(default), |text| text.parse())
}

fn remember_panic(panic: &PanicHookInfo) {
    let place = panic
        .location()
        .map(ToString::to_string)
        .unwrap_or_default();
    let message = panic.payload_as_str().unwrap_or_default();
    // One line can fail for several causes, which differ in more than their names and numbers.
    let outside_quotes = message.split('`').step_by(2).flat_map(str::chars);
    let cause: String = outside_quotes
        .filter(char::is_ascii_alphabetic)
        .take(110)
        .collect();
    *LAST_PANIC.lock().unwrap() = Some(Finding {
        identity: place + &cause,
        detail: format!("{:.600}", panic.to_string()),
    });
}

/// Fuzzes one target, and returns the number of distinct findings.
fn fuzz(name: &str, seed: Files, time: Duration, rng: &mut Rng) -> io::Result<usize> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("target/fuzz")
        .join(name);
    let current = folder.join("current");
    let mut on_disk = Files::new();
    let mut pool = vec![seed];
    let mut outcomes = BTreeSet::new();
    let mut findings = BTreeSet::new();
    let mut runs = 0u64;
    let start = Instant::now();
    while start.elapsed() < time {
        // Most runs start from the seed, whose other lines are all sound.
        let parent = if rng.chance(0.5) {
            pool.first()
        } else {
            rng.one_of(&pool)
        };
        let mut files = parent.expect("the pool holds the seed").clone();
        if runs > 0 {
            mutate::some_file(&mut files, rng);
        }
        runs += 1;
        // An abort or a hang leaves its input here.
        save(&current, &files, &on_disk)?;
        on_disk = files.clone();

        match try_input(name, &current, &files, rng) {
            Ok(seen) => {
                // An input that makes a reader say something new is worth mutating further.
                let known = outcomes.len();
                outcomes.extend(seen);
                if outcomes.len() > known {
                    pool.push(files);
                }
            }
            Err(Finding { identity, detail }) => {
                if findings.insert(identity) {
                    let kept = folder.join(format!("finding-{}", findings.len()));
                    save(&kept, &files, &Files::new())?;
                    println!("{name}: {detail}\n  {}", kept.display());
                }
            }
        }
    }
    println!(
        "{name}: {runs} runs, {} kinds of outcome, {} findings",
        outcomes.len(),
        findings.len()
    );
    Ok(findings.len())
}

/// Runs one input, and gives its kinds of outcome unless it panics or is slow.
fn try_input(
    target: &str,
    folder: &Path,
    files: &Files,
    rng: &mut Rng,
) -> Result<Vec<String>, Finding> {
    let start = Instant::now();
    let ran = panic::catch_unwind(AssertUnwindSafe(|| {
        exercise::run(target, folder, files, rng)
    }));
    let Ok(outcomes) = ran else {
        return Err(LAST_PANIC.lock().unwrap().take().expect("the hook has run"));
    };
    if start.elapsed() > SLOW {
        return Err(Finding {
            identity: "slow".to_owned(),
            detail: format!("took {:.1?}", start.elapsed()),
        });
    }
    Ok(outcomes)
}

/// Writes the files that differ from those already in a folder. If there are none, it starts empty.
fn save(folder: &Path, files: &Files, already_there: &Files) -> io::Result<()> {
    if already_there.is_empty() && folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for (name, bytes) in files
        .iter()
        .filter(|&(name, bytes)| already_there.get(name) != Some(bytes))
    {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}
