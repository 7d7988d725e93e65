//! The commands that the manual shows, run as written.
//!
//! In a `console` block, a line that starts with `$ shardwright` is run, lines that start with the
//! console's prompt are its input, and every other line must be in its output. The blocks of one
//! page share a folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Scratch, files_under};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = files_under(&root.join("docs"))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)))
        .collect()
}

fn squeezed(text: &str) -> String {
    text.replace('\\', "/")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn commands_do_what_the_manual_shows() {
    let mut commands_run = 0;
    for page in pages() {
        let (text, scratch) = (fs::read_to_string(&page).unwrap(), Scratch::with(&[]));
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|block| block.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let words = shlex::split(command).unwrap();
            assert_eq!(words[0], "shardwright", "{}", page.display());
            let (typed, answers): (Vec<&str>, Vec<&str>) = shown
                .lines()
                .partition(|line| line.starts_with("shardwright> "));
            let input = typed.join("\n").replace("shardwright> ", "");
            let ran = scratch.pipe(
                &words[1..].iter().map(String::as_str).collect::<Vec<_>>(),
                &input,
            );
            let output = squeezed(&format!("{}\n{}", ran.out, ran.err));
            for piece in answers
                .iter()
                .flat_map(|line| line.split('…'))
                .map(squeezed)
            {
                assert!(
                    output.contains(&piece),
                    "{}: `{command}` lacks `{piece}`:\n{}{}",
                    page.display(),
                    ran.out,
                    ran.err
                );
            }
            assert!(
                ran.code == 0 || shown.contains("error"),
                "{}: `{command}`: {ran:?}",
                page.display()
            );
            commands_run += 1;
        }
    }
    assert!(commands_run > 10);
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(
                page.with_file_name(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
