//! A replacement for Moongate's `mg-uoxconv`, with its arguments, messages and exit codes.

mod arguments;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::{Conversion, ConversionError, Converted, ConvertedFile, Verification};
use shardwright_formats::KeptFile;

use self::arguments::Request;

/// Runs `mg-uoxconv` with the arguments of this process.
pub fn main() -> ExitCode {
    match arguments::parse(&std::env::args_os().skip(1).collect::<Vec<_>>()) {
        Ok(Request::Print(text)) => {
            print(io::stdout(), text.lines().map(str::to_owned));
            ExitCode::SUCCESS
        }
        Ok(Request::Convert(conversion)) => convert(&conversion).unwrap_or_else(|error| {
            print(io::stderr(), [error.to_string()]);
            ExitCode::from(2)
        }),
        Err(message) => {
            print(io::stdout(), [message]);
            ExitCode::FAILURE
        }
    }
}

fn convert(conversion: &Conversion) -> Result<ExitCode, ConversionError> {
    let converted = conversion.run()?;
    print(io::stderr(), warnings(&converted));
    print(io::stderr(), converted.kept.iter().map(kept_line));
    print(
        io::stdout(),
        converted
            .files
            .iter()
            .flat_map(file_lines)
            .chain([summary(&converted)]),
    );
    print(io::stderr(), not_carried(&converted));

    let Verification {
        items,
        loot_tables,
        problems,
    } = conversion.verify()?;
    if problems.is_empty() {
        print(
            io::stdout(),
            [format!(
                "Verified {items} item(s) and {loot_tables} loot table(s) read back from disk."
            )],
        );
        return Ok(ExitCode::SUCCESS);
    }
    let total = format!(
        "{} verification error(s) found reading the converted output back.",
        problems.len()
    );
    print(
        io::stderr(),
        problems
            .iter()
            .map(|problem| format!("Verification failed: {problem}"))
            .chain([total]),
    );
    Ok(ExitCode::FAILURE)
}

fn warnings(converted: &Converted) -> impl Iterator<Item = String> {
    let duplicates = converted.duplicates.iter().map(|block| {
        let kept = if block.is_in_one_file {
            "the last one in that file"
        } else {
            "the first one seen"
        };
        format!(
            "Duplicate block '[{}]' in {}; keeping {kept}.",
            block.header,
            block.path.display()
        )
    });
    duplicates.chain(
        converted
            .warnings
            .iter()
            .map(|warning| format!("Warning: {warning}")),
    )
}

fn kept_line(file: &KeptFile) -> String {
    format!(
        "Warning: {} was not written by this converter, or was edited since; it is kept as {}",
        file.path.display(),
        file.kept_as.display()
    )
}

fn file_lines(file: &ConvertedFile) -> Vec<String> {
    let ConvertedFile {
        source,
        written,
        items,
        loot_tables,
    } = file;
    let mut lines = Vec::new();
    if *items > 0 {
        lines.push(format!("{source} -> {written} ({items} item(s))"));
    }
    if *loot_tables > 0 {
        lines.push(format!(
            "{source} -> {loot_tables} loot table(s), one file each under --loot-destination"
        ));
    }
    lines
}

fn summary(converted: &Converted) -> String {
    format!(
        "Converted {} item(s) and {} loot table(s); skipped {} block(s) with no id= of their own, {} duplicate of an \
         already-converted header, and {} loot entry/entries pointing at nothing this converter could resolve.",
        converted.files.iter().map(|file| file.items).sum::<usize>(),
        converted
            .files
            .iter()
            .map(|file| file.loot_tables)
            .sum::<usize>(),
        converted.skipped_blocks,
        converted.duplicates.len(),
        converted.dropped_entries,
    )
}

fn not_carried(converted: &Converted) -> Option<String> {
    let counts: Vec<String> = converted
        .not_carried
        .iter()
        .map(|(what, count)| format!("{what} ({count})"))
        .collect();
    let cure = "`shardwright export --to moongate` writes all that today's Moongate can hold";
    (!counts.is_empty()).then(|| {
        format!(
            "Not carried, by number of items: {}. {cure}.",
            counts.join(", ")
        )
    })
}

/// Text from the files cannot steer the terminal. A closed pipe is no reason to stop converting.
fn print(mut stream: impl Write, lines: impl IntoIterator<Item = String>) {
    let text: String = lines
        .into_iter()
        .map(|line| line.replace(char::is_control, "\u{fffd}") + "\n")
        .collect();
    _ = stream.write_all(text.as_bytes());
}
