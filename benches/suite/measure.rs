//! Runs a line, and takes its time and peak memory.

use std::fs::{self, File};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use crate::inputs::Inputs;
use crate::{Result, map};

const MOST_RUNS: usize = 5;
/// A row that has taken this long gets no further run.
const ENOUGH: Duration = Duration::from_millis(900);
/// A run that takes this long is stopped.
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub struct Figures {
    pub time: Duration,
    pub mebibytes: f64,
}

/// The median time and the greatest peak of a few runs.
pub fn median(line: &str, inputs: &mut Inputs) -> Result<Figures> {
    let mut runs = Vec::new();
    let mut spent = Duration::ZERO;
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
    let (line, input) = match line.split_once(" <") {
        Some((line, input)) => (line, Some(input)),
        None => (line, None),
    };
    let words: Vec<&str> = line.split(' ').collect();
    let errors = inputs.scratch().join("errors");
    let mut command = command_of(&words, inputs)?;
    command.current_dir(inputs.scratch());
    command.stderr(File::create(&errors)?);
    match input {
        Some(input) => command.stdin(File::open(inputs.argument(input)?)?),
        None => command.stdin(Stdio::null()),
    };

    let start = Instant::now();
    let mut child = command.spawn()?;
    let (time, usage) = match (words[0], child.stdout.take()) {
        ("browse", Some(output)) => {
            let time = map::browse(words[1], output, start);
            child.kill()?;
            (time, child.wait4()?)
        }
        (_, output) => {
            let usage = finish(child, start)?;
            (time_of(&words, usage.status, output, start), usage)
        }
    };
    let time = time.map_err(|cause| {
        let errors = fs::read_to_string(&errors).unwrap_or_default();
        format!("{cause}: {}", errors.lines().last().unwrap_or_default())
    })?;
    let mebibytes = usage.rusage.maxrss as f64 / f64::from(1 << 20);
    Ok((Figures { time, mebibytes }, start.elapsed()))
}

/// The program of a line, with its arguments. Its output is kept only if the time is read from it.
fn command_of(words: &[&str], inputs: &mut Inputs) -> Result<Command> {
    let mut command = match words[0] {
        "library" => Command::new(std::env::current_exe()?),
        "mg-uoxconv" => Command::new(env!("CARGO_BIN_EXE_mg-uoxconv")),
        _ => Command::new(env!("CARGO_BIN_EXE_shardwright")),
    };
    let arguments = match words {
        ["library", arguments @ ..] => {
            command.arg("--call").stdout(Stdio::piped());
            arguments
        }
        ["browse", _, arguments @ ..] => {
            command
                .args(["map", "--port", "0", "--world"])
                .stdout(Stdio::piped());
            arguments
        }
        _ => {
            command.stdout(Stdio::null());
            &words[1..]
        }
    };
    for word in arguments {
        command.arg(inputs.argument(word)?);
    }
    Ok(command)
}

/// The time of a process that has ended: what it printed if it timed itself, else how long it
/// lived.
fn time_of(
    words: &[&str],
    status: ExitStatus,
    output: Option<ChildStdout>,
    start: Instant,
) -> Result<Duration> {
    // `check` exits with 1 when it finds errors, as it does in real shards.
    let found_errors = words[1] == "check" && status.code() == Some(1);
    if !status.success() && !found_errors {
        return Err(status.to_string().into());
    }
    let Some(output) = output else {
        return Ok(start.elapsed());
    };
    let seconds = std::io::read_to_string(output)?.trim().parse()?;
    Ok(Duration::from_secs_f64(seconds))
}

/// Waits for a process, looking often enough to time it within half a percent.
fn finish(mut child: Child, start: Instant) -> Result<ResUse> {
    while start.elapsed() < TIMEOUT {
        if let Some(usage) = child.try_wait4()? {
            return Ok(usage);
        }
        std::thread::sleep(start.elapsed() / 200);
    }
    child.kill()?;
    child.wait()?;
    Err(format!("stopped after {TIMEOUT:?}").into())
}
