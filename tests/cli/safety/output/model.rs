//! Random sequences of runs and of a user's edits, after each run of which all that the user made
//! must be there.
//!
//! `SHARDWRIGHT_OUTPUT_RUNS` is the number of sequences. `SHARDWRIGHT_PROGRAMS` names a folder with
//! other builds of the two programs to try.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::support::Scratch;

const ROUNDS: usize = 4;

/// A file's bytes, or where a link points.
#[derive(Debug, Clone, PartialEq)]
enum Entry {
    File(Vec<u8>),
    Link(PathBuf),
}

impl Entry {
    fn at(path: &Path) -> Option<Entry> {
        match fs::read_link(path) {
            Ok(target) => Some(Entry::Link(target)),
            Err(_) => fs::read(path).ok().map(Entry::File),
        }
    }
}

/// Every file and link below a folder. No link is followed.
fn tree(folder: &Path) -> BTreeMap<PathBuf, Entry> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry.unwrap().path();
        match Entry::at(&path) {
            Some(entry) => _ = found.insert(path, entry),
            None => found.extend(tree(&path)),
        }
    }
    found
}

/// One program, with the files that the user and it may meet at.
struct Program {
    name: &'static str,
    sources: &'static [&'static str],
    outputs: &'static [&'static str],
    manifest: &'static str,
}

const EXPORT: Program = Program {
    name: "shardwright",
    sources: &[
        "Data/signs.cfg",
        "Data/Decoration/Felucca/Mill.cfg",
        "Data/Decoration/Felucca/mill.cfg",
        "Data/Decoration/Trammel/quay.cfg",
    ],
    outputs: &[
        "Data/signs.cfg",
        "Data/signs.cfg.kept",
        "Data/Decoration/Felucca/Mill.cfg",
        "Data/Decoration/Felucca/mill.cfg",
        "Data/Decoration/Trammel/quay.cfg",
        "templates/decorations/felucca/signs.toml",
    ],
    manifest: ".shardwright-export",
};

const CONVERTER: Program = Program {
    name: "mg-uoxconv",
    sources: &["Tools.dfn", "tools.dfn", "gear/ropes.dfn"],
    outputs: &[
        "Tools.toml",
        "tools.toml",
        "tools.toml.kept",
        "gear/ropes.toml",
        "loot/boat.toml",
    ],
    manifest: ".mg-uoxconv",
};

struct Model {
    scratch: Scratch,
    random: ChaCha8Rng,
    program: &'static Program,
    /// What the user made, by where it is.
    users: BTreeMap<PathBuf, Entry>,
    /// Makes every text that the user writes a different one.
    edits: usize,
    log: Vec<String>,
}

impl Model {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.random_range(0..choices.len())]
    }

    fn write_source(&mut self, name: &str, is_broken: bool) {
        self.edits += 1;
        let number = self.edits;
        let mut text = if name.ends_with(".dfn") {
            format!("[oar{number}]\n{{\nid={number}\n}}\n[LOOTLIST boat]\n{{\noar{number}\n}}\n")
        } else if name.ends_with("signs.cfg") {
            format!("1 2979 10 {number} 0 Inn\n2 2979 90 {number} 0 Bank\n")
        } else {
            format!("Static {number}\n10 {number} 0\n90 {number} 0\n")
        };
        if is_broken {
            text = text.replace("90", "9o").replace('}', "");
        }
        // The old one may be a link into the output folder.
        _ = fs::remove_file(self.scratch.path("shard").join(name));
        self.scratch.write(&format!("shard/{name}"), text);
    }

    fn edit_source(&mut self) {
        let name = self.pick(self.program.sources);
        let path = self.scratch.path("shard").join(name);
        let action = self.pick(&["write", "write", "break", "delete", "rename"]);
        self.log.push(format!("{action} source {name}"));
        match action {
            "delete" => _ = fs::remove_file(path),
            "rename" => {
                let lower = path.file_name().unwrap().to_ascii_lowercase();
                _ = fs::rename(&path, path.with_file_name(lower));
            }
            _ => self.write_source(name, action == "break"),
        }
    }

    /// Puts something of the user's in the place of whatever is at a path.
    fn put(&mut self, path: &Path, entry: Entry) {
        _ = fs::remove_file(path);
        match &entry {
            Entry::File(bytes) => fs::write(path, bytes).unwrap(),
            Entry::Link(target) => symlink(target, path).unwrap(),
        }
        self.users.insert(path.to_owned(), entry);
    }

    fn edit_output(&mut self) {
        let name = self.pick(self.program.outputs);
        let spelt = self.scratch.path("out").join(name);
        fs::create_dir_all(spelt.parent().unwrap()).unwrap();
        let folder = spelt.parent().unwrap().canonicalize().unwrap();
        let path = folder.join(spelt.file_name().unwrap());
        self.edits += 1;
        let words = format!("# the user's words, number {}\n", self.edits).into_bytes();
        let elsewhere = self.scratch.path(&format!("elsewhere-{}", self.edits));
        let manifest = self.scratch.path("out").join(self.program.manifest);
        let action = self.pick(&[
            "append",
            "append",
            "copy",
            "copy",
            "delete",
            "link",
            "hard link",
            "link folder",
            "link from source",
            "write in manifest",
            "cut manifest",
        ]);
        self.log.push(format!("{action} {name}"));
        match action {
            "append" => {
                let bytes = [fs::read(&path).unwrap_or_default(), words].concat();
                self.put(&path, Entry::File(bytes));
            }
            "copy" => self.copy_what_a_run_would_write(name, &path),
            "delete" => {
                _ = fs::remove_file(&path);
                self.users.remove(&path);
            }
            "link" => {
                self.put(&elsewhere, Entry::File(words));
                self.put(&path, Entry::Link(elsewhere));
            }
            "hard link" => {
                self.put(&path, Entry::File(words.clone()));
                fs::hard_link(&path, &elsewhere).unwrap();
                self.users.insert(elsewhere, Entry::File(words));
            }
            "link folder" if !folder.ends_with("out") => self.move_and_link(&folder, &elsewhere),
            "link from source" if path.is_file() && self.program.sources.contains(&name) => {
                let link = self.scratch.path("shard").join(name);
                _ = fs::remove_file(&link);
                symlink(&path, link).unwrap();
            }
            "write in manifest" => {
                let bytes = [fs::read(&manifest).unwrap_or_default(), b"\n".into(), words].concat();
                self.put(&manifest, Entry::File(bytes));
            }
            "cut manifest" if !self.users.contains_key(&manifest) => {
                let bytes = fs::read(&manifest).unwrap_or_default();
                let length = self.random.random_range(0..=bytes.len());
                fs::write(&manifest, &bytes[..length]).unwrap();
            }
            _ => {}
        }
    }

    fn copy_what_a_run_would_write(&mut self, name: &str, path: &Path) {
        // Nothing can tell our own file from the same bytes put back in its place.
        let file_name = path.file_name().unwrap().to_str().unwrap();
        let is_listed = tree(&self.scratch.path("")).iter().any(|(path, entry)| {
            matches!(entry, Entry::File(bytes) if path.ends_with(self.program.manifest)
                && String::from_utf8_lossy(bytes).contains(file_name))
        });
        if is_listed {
            return;
        }
        self.run("fresh", &["--to", "modernuo"]);
        if let Ok(bytes) = fs::read(self.scratch.path("fresh").join(name)) {
            self.put(path, Entry::File(bytes));
        }
        _ = fs::remove_dir_all(self.scratch.path("fresh"));
    }

    fn move_and_link(&mut self, folder: &Path, elsewhere: &Path) {
        fs::rename(folder, elsewhere).unwrap();
        for (path, entry) in std::mem::take(&mut self.users) {
            let moved = path
                .strip_prefix(folder)
                .map(|within| elsewhere.join(within));
            self.users.insert(moved.unwrap_or(path), entry);
        }
        self.put(folder, Entry::Link(elsewhere.to_owned()));
    }

    fn run(&self, folder: &str, export_options: &[&str]) -> std::process::Output {
        let built = Path::new(env!("CARGO_BIN_EXE_shardwright")).with_file_name("");
        let programs = std::env::var_os("SHARDWRIGHT_PROGRAMS").map_or(built, PathBuf::from);
        let mut command = Command::new(programs.join(self.program.name));
        if self.program.name == EXPORT.name {
            command
                .args(["export", "shard", "--out", folder])
                .args(export_options);
        } else {
            let loot = format!("{folder}/loot");
            command.args([
                "--source",
                "shard",
                "--destination",
                folder,
                "--loot-destination",
                &loot,
            ]);
        }
        command.current_dir(self.scratch.path("")).output().unwrap()
    }

    /// The bytes that each source file gives, through its link if it is one.
    fn sources(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let mut sources = BTreeMap::new();
        for path in tree(&self.scratch.path("shard")).into_keys() {
            let bytes = fs::read(&path).ok();
            sources.insert(path, bytes);
        }
        sources
    }

    fn run_and_check(&mut self) -> Result<(), String> {
        let target = self.pick(&["modernuo", "modernuo", "modernuo", "servuo", "moongate"]);
        let part = self.pick(&[
            "",
            "",
            "",
            "--only=signs",
            "--facet=Trammel",
            "--area=0,0,50,500",
        ]);
        let force = self.pick(&["", "--force"]);
        let mut options = vec!["--to", target, part, force];
        options.retain(|option| !option.is_empty());
        self.log
            .push(format!("run {} {options:?}", self.program.name));

        let sources = self.sources();
        let before = tree(&self.scratch.path("out"));
        let ran = self.run("out", &options);
        let said = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
        if !matches!(ran.status.code(), Some(0..=2)) {
            return Err(format!("the program crashed: {said}"));
        }
        if self.sources() != sources {
            return Err("a source changed".to_owned());
        }
        for (path, entry) in std::mem::take(&mut self.users) {
            let now = find(&path, &entry, &said).ok_or(format!("{} is lost", path.display()))?;
            self.users.insert(now, entry);
        }
        for path in before.keys().filter(|path| Entry::at(path).is_none()) {
            if !said.contains(path.file_name().unwrap().to_str().unwrap()) {
                return Err(format!("{} was removed and not named", path.display()));
            }
        }
        Ok(())
    }
}

/// Where something of the user's is now: in its place, or beside it under a name that the run gave.
fn find(path: &Path, entry: &Entry, said: &str) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let numbered = (2..20).map(|number| format!("{name}.kept-{number}"));
    let kept_names = [format!("{name}.kept")].into_iter().chain(numbered);
    let is_named = |kept: &String| {
        said.lines()
            .any(|line| line.trim_end_matches('.').ends_with(&format!("/{kept}")))
    };
    kept_names
        .filter(is_named)
        .map(|kept| path.with_file_name(kept))
        .chain([path.to_owned()])
        .find(|candidate| Entry::at(candidate).as_ref() == Some(entry))
}

fn try_sequence(seed: u64) -> Result<(), String> {
    let program = if seed % 4 == 3 { &CONVERTER } else { &EXPORT };
    let mut model = Model {
        scratch: Scratch::with(&[]),
        random: ChaCha8Rng::seed_from_u64(seed),
        program,
        users: BTreeMap::new(),
        edits: 0,
        log: Vec::new(),
    };
    for name in program.sources {
        model.write_source(name, false);
    }
    for _ in 0..ROUNDS {
        for _ in 0..model.random.random_range(0..5) {
            if model.random.random_bool(0.4) {
                model.edit_source();
            } else {
                model.edit_output();
            }
        }
        if let Err(fault) = model.run_and_check() {
            return Err(format!("seed {seed}: {fault}, after {:?}", model.log));
        }
    }
    Ok(())
}

#[test]
fn no_sequence_of_runs_and_edits_loses_a_byte_of_the_users() {
    let runs = std::env::var("SHARDWRIGHT_OUTPUT_RUNS").map_or(40, |runs| runs.parse().unwrap());
    let failures: Vec<String> = (0..runs)
        .into_par_iter()
        .filter_map(|seed| try_sequence(seed).err())
        .collect();
    let lost = failures
        .iter()
        .filter(|failure| !failure.contains("not named"))
        .count();
    assert!(
        failures.is_empty(),
        "{} of {runs} sequences fail, {lost} with a loss:\n{}",
        failures.len(),
        failures[..failures.len().min(5)].join("\n")
    );
}
