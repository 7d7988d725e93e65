//! Small shards on disk, and the ways in which their files are saved.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::prelude::*;
use shardwright_formats::{Encoding, ReadOptions, Source};
use shardwright_workspace::{FixOptions, FixPlan, Workspace};

/// How a file is saved.
#[derive(Debug, Clone, Copy)]
pub struct Saving {
    pub encoding: &'static str,
    pub has_mark: bool,
    pub line_end: &'static str,
}

impl Saving {
    pub const PLAIN: Saving = Saving {
        encoding: "utf-8",
        has_mark: false,
        line_end: "\n",
    };

    pub fn bytes(self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.line_end);
        let marked = format!("\u{FEFF}{text}");
        match self.encoding {
            "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            "utf-8" if self.has_mark => marked.into_bytes(),
            label => Encoding::for_label(label.as_bytes())
                .unwrap()
                .encode(&text)
                .0
                .into_owned(),
        }
    }
}

pub fn saving() -> impl Strategy<Value = Saving> {
    let encodings =
        prop::sample::select(&["utf-8", "utf-16le", "utf-16be", "windows-1251", "koi8-r"][..]);
    let line_ends = prop::sample::select(&["\n", "\r\n", "\r", "\r\r\n"][..]);
    (encodings, any::<bool>(), line_ends).prop_map(|(encoding, has_mark, line_end)| Saving {
        encoding,
        has_mark,
        line_end,
    })
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        for (relative, bytes) in files {
            let path = folder.path(relative);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root().join(relative)
    }

    pub fn read(&self, relative: &str) -> Vec<u8> {
        fs::read(self.path(relative)).unwrap()
    }

    pub fn workspace(&self) -> Workspace {
        self.workspace_with(ReadOptions::default())
    }

    pub fn workspace_with(&self, options: ReadOptions) -> Workspace {
        Workspace::new(vec![Source::Path(self.root().into())], options)
    }

    pub fn plan(&self) -> FixPlan {
        self.workspace().plan_fixes(FixOptions::default()).unwrap()
    }

    /// Has git apply a patch, with none of the user's settings.
    pub fn apply(&self, patch: &[u8]) {
        let mut git = Command::new("git")
            .args(["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"])
            .current_dir(self.root())
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        git.stdin.take().unwrap().write_all(patch).unwrap();
        let status = git.wait().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(patch));
    }
}

/// The files of a fixture, without the lines that start with a sign.
///
/// A line `//// PATH` starts a file. Each other line starts with `-` if it is there only before a
/// change, with `+` if only after, and with a space if it stays.
pub fn files_without(sign: char, fixture: &str) -> Vec<(&str, String)> {
    let mut files: Vec<(&str, String)> = Vec::new();
    for line in fixture.lines() {
        if let Some(path) = line.strip_prefix("//// ") {
            files.push((path, String::new()));
        } else if !line.starts_with(sign) {
            let (_, text) = files.last_mut().unwrap();
            text.extend([line.get(1..).unwrap_or_default(), "\n"]);
        }
    }
    files
}
