//! How long the language server takes while someone types in a whole server's tree, and what memory
//! it has after many edits.
//!
//! `SHARDWRIGHT_TREES` lists the trees, as `PATH` lists folders. They are only read. Each time is
//! from a message leaving the editor to the answer arriving there.

#[path = "../tests/cli/lsp/editor.rs"]
mod editor;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use serde_json::{Value, json};
use shardwright::Settings;
use shardwright::content::{Content, Format, Mentioned};

use self::editor::{Editor, position_of};

const FILES_OF_AN_EXTENSION: usize = 5;
const KEYSTROKES: usize = 20;
const EDITS: usize = 10_000;

/// A file, and the start of a name in the middle of it.
struct Spot {
    file: String,
    position: Value,
}

/// In milliseconds.
#[derive(Default)]
struct Times {
    diagnostics: Vec<f64>,
    completion: Vec<f64>,
    hover: Vec<f64>,
}

fn main() -> Result<(), shardwright::Error> {
    let Some(trees) = std::env::var_os("SHARDWRIGHT_TREES") else {
        println!("Typing is not timed, because SHARDWRIGHT_TREES is not set.");
        return Ok(());
    };
    let edits = std::env::var("SHARDWRIGHT_EDITS")
        .ok()
        .and_then(|edits| edits.parse().ok());
    for tree in std::env::split_paths(&trees) {
        let spots = choose_spots(&Settings::for_sources([&tree]).read_content()?);
        let start = Instant::now();
        let root = std::path::absolute(&tree).unwrap();
        let mut editor = Editor::start(env!("CARGO_BIN_EXE_shardwright"), &root, &[]).initialized();
        println!(
            "{}: first diagnostics in {:.0} ms",
            tree.display(),
            milliseconds_since(start)
        );
        println!("  Median and 95th percentile of diagnostics, completion and hover, in ms:");
        for (extension, of_extension) in &spots {
            let mut all = Times::default();
            for (rank, spot) in of_extension.iter().enumerate() {
                type_at(&mut editor, spot, &mut all);
                if rank == 0 {
                    println!("  {:<60} {}", spot.file, all.summary());
                }
            }
            println!(
                "  {:<60} {}",
                format!("all {} .{extension} files", of_extension.len()),
                all.summary()
            );
        }
        let data = spots.iter().filter(|(extension, _)| *extension != "cs");
        let data: Vec<&Spot> = data.flat_map(|(_, spots)| spots).collect();
        follow_memory(&mut editor, &data, edits.unwrap_or(EDITS));
    }
    Ok(())
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// By extension: the largest file that names anything, and others spread evenly over the sizes.
fn choose_spots(content: &Content) -> BTreeMap<String, Vec<Spot>> {
    let mut names: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    content.for_each_mention(|mention| {
        let name = match mention.name {
            Mentioned::Base(reference) | Mentioned::Reference(reference) => &reference.name,
            Mentioned::Spawn(name) | Mentioned::Type(name) | Mentioned::Tag(name) => name,
        };
        let written = content
            .text_around(mention.span)
            .and_then(|text| text.as_str().get(mention.span.range()));
        if let Some(offset) = written.and_then(|written| written.find(name.as_str()))
            && content.format_of(mention.span) != Some(Format::Origin)
        {
            names
                .entry(mention.span.file)
                .or_default()
                .push(mention.span.range().start + offset);
        }
    });
    let files = names.iter().filter_map(|(&id, offsets)| {
        let file = content.file(id)?;
        Some((
            file,
            file.text.as_deref()?.as_str(),
            offsets[offsets.len() / 2],
        ))
    });
    let mut files: Vec<_> = files.collect();
    files.sort_by_key(|(_, text, _)| std::cmp::Reverse(text.len()));

    let mut by_extension: BTreeMap<String, Vec<Spot>> = BTreeMap::new();
    for (file, text, offset) in files {
        let extension = file.path.extension().unwrap_or_default().to_string_lossy();
        by_extension
            .entry(extension.to_lowercase())
            .or_default()
            .push(Spot {
                file: file.relative.to_string(),
                position: position_of(text, offset),
            });
    }
    for spots in by_extension.values_mut() {
        let step = spots.len().div_ceil(FILES_OF_AN_EXTENSION);
        *spots = spots.drain(..).step_by(step).collect();
    }
    by_extension
}

impl Spot {
    /// The position so many letters into its name.
    fn after(&self, letters: u64) -> Value {
        let mut position = self.position.clone();
        position["character"] = (position["character"].as_u64().unwrap() + letters).into();
        position
    }

    fn params(&self, editor: &Editor) -> Value {
        let mut params = editor.document(&self.file);
        params["position"] = self.after(2);
        params
    }

    /// Types a letter into the name, or takes it out again.
    fn keystroke(&self, editor: &mut Editor, count: usize) {
        let (typed, end) = if count.is_multiple_of(2) {
            ("q", 2)
        } else {
            ("", 3)
        };
        editor.tell_edit(
            &self.file,
            &json!({ "start": self.after(2), "end": self.after(end) }),
            typed,
        );
    }

    fn await_diagnostics(&self, editor: &mut Editor) {
        editor.wait_until(|editor| editor.published[&self.file]["version"] == editor.version);
    }
}

/// Each keystroke is followed at once by a request for completion, as it is in an editor.
fn type_at(editor: &mut Editor, spot: &Spot, times: &mut Times) {
    editor.open(&spot.file);
    editor.settle();
    for count in 0..KEYSTROKES {
        // A quick typist's pause.
        std::thread::sleep(std::time::Duration::from_millis(80));
        let start = Instant::now();
        spot.keystroke(editor, count);
        let offers = editor
            .ask("textDocument/completion", spot.params(editor))
            .unwrap();
        times.completion.push(milliseconds_since(start));
        spot.await_diagnostics(editor);
        times.diagnostics.push(milliseconds_since(start));
        assert!(offers.is_object(), "{} offers nothing", spot.file);

        if !count.is_multiple_of(2) {
            let start = Instant::now();
            editor
                .ask("textDocument/hover", spot.params(editor))
                .unwrap();
            times.hover.push(milliseconds_since(start));
        }
    }
    editor.close(&spot.file);
}

impl Times {
    fn summary(&mut self) -> String {
        let columns = [&mut self.diagnostics, &mut self.completion, &mut self.hover].map(|times| {
            times.sort_by(f64::total_cmp);
            format!(
                "{:5.1} {:5.1}",
                times[times.len() / 2],
                times[(times.len() - 1) * 95 / 100]
            )
        });
        columns.join(" | ")
    }
}

/// Makes edits in all the files in turn, and waits for the diagnostics of each.
fn follow_memory(editor: &mut Editor, spots: &[&Spot], edits: usize) {
    for spot in spots {
        editor.open(&spot.file);
    }
    editor.settle();
    for count in 0..edits {
        let spot = spots[count / 2 % spots.len()];
        spot.keystroke(editor, count);
        spot.await_diagnostics(editor);
        if (count + 1).is_multiple_of(edits.div_ceil(10)) {
            println!(
                "  after {:>6} edits: {}",
                count + 1,
                resident_memory(editor)
            );
        }
    }
}

fn resident_memory(editor: &Editor) -> String {
    let id = editor.process.as_ref().map_or(0, |process| process.id());
    let status = std::fs::read_to_string(Path::new("/proc").join(id.to_string()).join("status"));
    let kibibytes = status.ok().and_then(|status| {
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:"))?;
        line.trim().trim_end_matches(" kB").parse::<u64>().ok()
    });
    kibibytes.map_or("only Linux tells the memory".to_owned(), |size| {
        format!("{} MiB", size / 1024)
    })
}
