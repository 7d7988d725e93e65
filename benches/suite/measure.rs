//! Runs a line, and takes its time and peak memory.

use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use crate::inputs::Inputs;
use crate::{Result, map};

const MOST_RUNS: usize = 5;
/// A row that has taken this long gets no further run.
const ENOUGH: Duration = Duration::from_millis(900);
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub struct Figures {
    pub time: Duration,
    pub mebibytes: f64,
}

/// The median time and the greatest peak of a few runs.
pub fn median(line: &str, inputs: &mut Inputs) -> Result<Figures> {
    let (mut runs, mut spent) = (Vec::new(), Duration::ZERO);
    while runs.len() < MOST_RUNS && spent < ENOUGH {
        inputs.clear_scratch()?;
        let (figures, took) = run(line, inputs)?;
        runs.push(figures);
        spent += took;
    }
    runs.sort_by_key(|run| run.time);
    Ok(Figures {
        time: runs[(runs.len() - 1) / 2].time,
        mebibytes: runs.iter().map(|run| run.mebibytes).fold(0.0, f64::max),
    })
}

/// One run's figures, and how long its process lived.
fn run(line: &str, inputs: &mut Inputs) -> Result<(Figures, Duration)> {
    let (line, input) = line
        .split_once(" <")
        .map_or((line, None), |(line, input)| (line, Some(input)));
    let words: Vec<&str> = line.split(' ').collect();
    let (program, first, arguments): (_, &[&str], _) = match words[..] {
        ["library", ..] => (std::env::current_exe()?, &["--call"], &words[1..]),
        ["browse", _, ..] => (
            env!("CARGO_BIN_EXE_shardwright").into(),
            &["map", "--port", "0", "--world"],
            &words[2..],
        ),
        ["mg-uoxconv", ..] => (env!("CARGO_BIN_EXE_mg-uoxconv").into(), &[], &words[1..]),
        _ => (env!("CARGO_BIN_EXE_shardwright").into(), &[], &words[1..]),
    };
    let errors = inputs.scratch().join("errors");
    let mut command = Command::new(program);
    command.args(first).args(
        arguments
            .iter()
            .map(|word| inputs.argument(word))
            .collect::<Result<Vec<_>>>()?,
    );
    command
        .current_dir(inputs.scratch())
        .stderr(File::create(&errors)?);
    command.stdout(if matches!(words[0], "library" | "browse") {
        Stdio::piped()
    } else {
        Stdio::null()
    });
    command.stdin(match input {
        Some(input) => File::open(inputs.argument(input)?.to_string_lossy().as_ref())?.into(),
        None => Stdio::null(),
    });

    let start = Instant::now();
    let mut child = command.spawn()?;
    let output = child.stdout.take();
    let (time, usage) = match (words[0], output) {
        ("browse", Some(output)) => {
            let time = map::browse(words[1], output, start);
            child.kill()?;
            (time, child.wait4()?)
        }
        (_, output) => {
            let usage = finish(child, start)?;
            // `check` exits with 1 when it finds errors, as it does in real shards.
            let time = match (usage.status.code(), output) {
                (Some(0), Some(output)) => Ok(Duration::from_secs_f64(
                    std::io::read_to_string(output)?.trim().parse()?,
                )),
                (Some(code), None) if code == 0 || (code == 1 && words[1] == "check") => {
                    Ok(start.elapsed())
                }
                _ => Err(usage.status.to_string().into()),
            };
            (time, usage)
        }
    };
    let last_error = || {
        fs::read_to_string(&errors)
            .unwrap_or_default()
            .lines()
            .last()
            .unwrap_or_default()
            .to_owned()
    };
    let time = time.map_err(|cause| format!("{cause}: {}", last_error()))?;
    Ok((
        Figures {
            time,
            mebibytes: usage.rusage.maxrss as f64 / f64::from(1 << 20),
        },
        start.elapsed(),
    ))
}

/// Waits for a process, looking often enough to time it within half a percent.
fn finish(mut child: Child, start: Instant) -> Result<ResUse> {
    while start.elapsed() < PATIENCE {
        if let Some(usage) = child.try_wait4()? {
            return Ok(usage);
        }
        std::thread::sleep(start.elapsed() / 200);
    }
    child.kill()?;
    child.wait()?;
    Err(format!("stopped after {PATIENCE:?}").into())
}
