//! How long after a saved file a workspace has new diagnostics for a whole tree.
//!
//! `SHARDWRIGHT_TREES` lists the trees, as `PATH` lists folders. Each is copied, and files of each
//! extension are saved in the copy: the largest, and others spread evenly over the sizes. Each save
//! adds a line at the top, which moves everything in the file.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use shardwright_content::{Content, SourceFile};
use shardwright_formats::{ReadOptions, Source};
use shardwright_workspace::Workspace;

const FILES_OF_AN_EXTENSION: usize = 9;
const SAVES_OF_A_FILE: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    // Not arguments, because `cargo bench` hands the same ones to every benchmark.
    let Some(trees) = std::env::var_os("SHARDWRIGHT_TREES") else {
        println!("Saved files are not timed, because SHARDWRIGHT_TREES is not set.");
        return Ok(());
    };
    for tree in std::env::split_paths(&trees) {
        let copy = tempfile::tempdir()?;
        copy_content(&tree, copy.path())?;
        let mut workspace = Workspace::new(
            vec![Source::Path(copy.path().into())],
            ReadOptions::default(),
        );
        let start = Instant::now();
        let count = workspace.diagnostics(None)?.len();
        println!(
            "{}: {count} diagnostics, first in {:.0} ms",
            tree.display(),
            milliseconds_since(start)
        );

        let content = workspace.content()?;
        for (extension, files) in choose_files(&content) {
            let mut times = Vec::new();
            for path in &files {
                times.push(time_saves(&mut workspace, path)?);
            }
            let largest = files[0].file_name().unwrap_or_default().display();
            let of_largest = times[0];
            times.sort_by(f64::total_cmp);
            let median = times[times.len() / 2];
            println!(
                "  .{extension:<7} median {median:5.1} ms; the largest, {largest}: {of_largest:5.1} ms"
            );
        }
    }
    Ok(())
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn copy_content(tree: &Path, copy: &Path) -> Result<(), Box<dyn Error>> {
    let content = shardwright_formats::read(&[Source::Path(tree.into())], &ReadOptions::default())?;
    for file in content.files() {
        let path = copy.join(file.relative.as_str());
        fs::create_dir_all(path.parent().unwrap_or(copy))?;
        fs::copy(&file.path, path)?;
    }
    Ok(())
}

/// The files to save, by extension, the largest first.
fn choose_files(content: &Content) -> BTreeMap<String, Vec<PathBuf>> {
    let length = |file: &SourceFile| file.text.as_ref().map_or(0, |text| text.as_str().len());
    let mut read: Vec<&SourceFile> = content
        .files()
        .iter()
        .filter(|file| length(file) > 0)
        .collect();
    read.sort_by_key(|file| std::cmp::Reverse(length(file)));

    let mut by_extension: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for file in read {
        let extension = file.path.extension().unwrap_or_default().to_string_lossy();
        by_extension
            .entry(extension.to_lowercase())
            .or_default()
            .push(file.path.clone());
    }
    for files in by_extension.values_mut() {
        let step = files.len().div_ceil(FILES_OF_AN_EXTENSION);
        *files = files.iter().step_by(step).cloned().collect();
    }
    by_extension
}

/// The median time from a save to the diagnostics, in milliseconds.
fn time_saves(workspace: &mut Workspace, path: &Path) -> Result<f64, Box<dyn Error>> {
    let mut bytes = fs::read(path)?;
    let mut times = Vec::new();
    for _ in 0..SAVES_OF_A_FILE {
        // After the first line, which may have a byte-order mark or an XML declaration.
        let first_line_end = bytes.iter().position(|&byte| byte == b'\n');
        bytes.insert(first_line_end.map_or(bytes.len(), |end| end + 1), b'\n');
        fs::write(path, &bytes)?;
        let start = Instant::now();
        workspace.note_change(path);
        std::hint::black_box(workspace.diagnostics(None)?);
        times.push(milliseconds_since(start));
    }
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}
