//! The changes of a plan as a patch, byte for byte.

use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use shardwright_content::{SourceText, TextEdit};
use shardwright_text::{decode, resolve_path};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, group_diff_ops};

use super::FixPlan;

const LINES_OF_CONTEXT: usize = 3;

/// A unified diff that `git apply` and `patch -p1` take.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Patch {
    /// The folder in which to apply it.
    pub folder: PathBuf,
    /// Its lines are those of the files, in their own encodings and with their own line ends.
    pub bytes: Vec<u8>,
}

impl FixPlan {
    /// The plan as a patch for `folder`. No tool applies one to a file outside its folder, so if
    /// there is any, the patch is for the nearest folder that holds all the files.
    pub fn patch(&self, folder: &Path) -> Patch {
        // git follows no link on its way to a file.
        let paths = self.files.iter().map(|file| resolve_path(&file.path));
        let paths: Vec<PathBuf> = paths.collect();
        let wanted = resolve_path(folder);
        let above_first = paths
            .iter()
            .take(1)
            .flat_map(|path| path.ancestors().skip(1));
        let mut folders = std::iter::once(wanted.as_path()).chain(above_first);
        let folder = folders.find(|folder| paths.iter().all(|path| path.starts_with(folder)));
        let folder = folder.unwrap_or(&wanted).to_owned();

        let mut bytes = Vec::new();
        for (file, path) in self.files.iter().zip(&paths) {
            let name = path.strip_prefix(&folder).unwrap_or(path);
            write_file(&mut bytes, name, &file.before.bytes(), &file.bytes)
                .expect("writing to memory cannot fail");
        }
        Patch { folder, bytes }
    }
}

/// There is no `diff --git` line. With one, git would take the paths to start at the top of its
/// repository, and in any other folder would pass over the files without a word.
fn write_file(out: &mut impl Write, name: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    writeln!(out, "--- {}", quoted("a", name))?;
    writeln!(out, "+++ {}", quoted("b", name))?;
    // To git, only LF ends a line.
    let [old, new] = [old, new].map(|bytes| {
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        lines.collect::<Vec<&[u8]>>()
    });
    for hunk in group_diff_ops(differences(&old, &new), LINES_OF_CONTEXT) {
        let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else {
            continue;
        };
        let old_lines = numbered(first.old_range().start..last.old_range().end);
        let new_lines = numbered(first.new_range().start..last.new_range().end);
        writeln!(out, "@@ -{old_lines} +{new_lines} @@")?;
        for step in hunk {
            if step.tag() == DiffTag::Equal {
                write_lines(out, b' ', &old[step.old_range()])?;
            } else {
                write_lines(out, b'-', &old[step.old_range()])?;
                write_lines(out, b'+', &new[step.new_range()])?;
            }
        }
    }
    Ok(())
}

fn differences(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    capture_diff_slices(Algorithm::Myers, old, new)
}

fn numbered(lines: Range<usize>) -> String {
    // No lines are named by the line before them.
    let first = lines.start + usize::from(!lines.is_empty());
    format!("{first},{}", lines.len())
}

fn write_lines(out: &mut impl Write, sign: u8, lines: &[&[u8]]) -> io::Result<()> {
    for line in lines {
        out.write_all(&[sign])?;
        out.write_all(line)?;
        if !line.ends_with(b"\n") {
            out.write_all(b"\n\\ No newline at end of file\n")?;
        }
    }
    Ok(())
}

/// A path as git writes it: in quotes and with octal escapes if it is anything but plain ASCII.
fn quoted(side: &str, path: &Path) -> String {
    let mut name = side.to_owned();
    let mut is_plain = true;
    for part in path {
        name.push('/');
        for &byte in part.as_encoded_bytes() {
            if (byte.is_ascii_graphic() || byte == b' ') && !b"\"\\".contains(&byte) {
                name.push(byte.into());
            } else {
                name += &format!("\\{byte:03o}");
                is_plain = false;
            }
        }
    }
    if !is_plain {
        format!("\"{name}\"")
    } else if name.contains(' ') {
        // The tab says that the name does not end at its space.
        format!("{name}\t")
    } else {
        name
    }
}

/// The edits of whole lines that turn a file's text into that of its new bytes.
pub(super) fn text_edits(before: &SourceText, bytes: &[u8]) -> Vec<TextEdit> {
    let after = match str::from_utf8(bytes) {
        Ok(_) if before.encoding().is_single_byte() => decode(bytes, encoding_rs::UTF_8),
        _ => decode(bytes, before.encoding()),
    };
    let [old, new] = [before.as_str(), &after].map(|text| {
        let lines = text.split_inclusive('\n').map(str::as_bytes);
        lines.collect::<Vec<&[u8]>>()
    });
    let length = |lines: &[&[u8]]| lines.iter().map(|line| line.len()).sum::<usize>();
    let mut edits = Vec::new();
    let mut old_start = 0;
    let mut new_start = 0;
    for step in differences(&old, &new) {
        let old_end = old_start + length(&old[step.old_range()]);
        let new_end = new_start + length(&new[step.new_range()]);
        if step.tag() != DiffTag::Equal {
            edits.push(TextEdit::replace(
                old_start..old_end,
                &after[new_start..new_end],
            ));
        }
        old_start = old_end;
        new_start = new_end;
    }
    edits
}
