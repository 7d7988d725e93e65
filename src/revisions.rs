//! The sources as they were at a revision in git.
//!
//! Nothing is checked out. The files that differ from the revision are given their old bytes in
//! memory, so only those are read again. What git ignores, such as a server's own settings, is the
//! same at every revision.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use shardwright_content::{Content, limits};
use shardwright_formats::{Source, SourceCache};

use crate::{Error, Settings};

/// Two states of the same sources.
pub struct Revisions {
    /// The earlier.
    pub old: Content,
    /// The later.
    pub new: Content,
    /// What a user should know: the sources and submodules that were taken as they are.
    pub warnings: Vec<String>,
}

/// The bytes that files had, where they differ from those on disk. One that did not exist has none.
type OldFiles = BTreeMap<PathBuf, Option<Arc<[u8]>>>;

/// Reads the sources twice. `range` is as for `git diff`: `A` is that revision against the working
/// files, `A..B` is two revisions, and `A...B` is `B` against where it branched off from `A`.
pub fn read(settings: &Settings, range: &str) -> Result<Revisions, Error> {
    let mut warnings = Vec::new();
    let mut old_files = OldFiles::new();
    let mut new_files = OldFiles::new();
    let mut outside = Vec::new();
    for source in &settings.sources {
        let tracked = Tracked::new(Source::Path(source.clone()).root()?.path);
        if let Err(cause) = tracked.git(&["rev-parse", "--show-toplevel"]) {
            outside.push((source, cause));
            continue;
        }
        let (old, new) = tracked.ends_of(range)?;
        old_files.extend(tracked.files_at(&old, &mut warnings)?);
        if let Some(new) = new {
            new_files.extend(tracked.files_at(&new, &mut warnings)?);
        }
    }
    if outside.len() == settings.sources.len() {
        return Err(outside
            .pop()
            .map_or_else(Error::no_source, |(_, cause)| cause));
    }
    for (source, _) in outside {
        let source = source.display();
        warnings.push(format!("{source} is not in git, so it counts as unchanged"));
    }
    warnings.dedup();

    let mut cache = SourceCache::new(settings.all_sources(), settings.read_options()?);
    turn_to(&mut cache, &OldFiles::new(), &new_files);
    let new = cache.content()?;
    turn_to(&mut cache, &new_files, &old_files);
    let old = cache.into_content()?;
    if let Some(source) = settings.sources.iter().find(|source| {
        [&old, &new]
            .iter()
            .all(|content| crate::settings::holds_nothing(content, source))
    }) {
        return Err(Error::nothing_in(source, &new));
    }
    Ok(Revisions { old, new, warnings })
}

/// Has a cache that sees the files of one revision see those of another.
fn turn_to(cache: &mut SourceCache, from: &OldFiles, to: &OldFiles) {
    for path in from.keys().filter(|path| !to.contains_key(*path)) {
        cache.set_buffer(path, None);
    }
    for (path, bytes) in to {
        if from.get(path) != Some(bytes) {
            cache.set_buffer(path, bytes.clone());
        }
    }
    let absent = to.iter().filter(|(_, bytes)| bytes.is_none());
    cache.set_absent(absent.map(|(path, _)| path.clone()).collect());
}

/// A source within a repository.
struct Tracked {
    /// The folder in which git runs.
    folder: PathBuf,
    /// The source's path within that.
    name: PathBuf,
}

impl Tracked {
    fn new(root: PathBuf) -> Tracked {
        match (root.parent(), root.file_name()) {
            (Some(folder), Some(name)) if root.is_file() => Tracked {
                folder: folder.to_owned(),
                name: name.into(),
            },
            _ => Tracked {
                folder: root,
                name: ".".into(),
            },
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new("git");
        command.arg("--literal-pathspecs").current_dir(&self.folder);
        command
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Error {
        Error::Settings(format!("git fails in {}: {cause}", self.folder.display()))
    }

    fn git(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, Error> {
        let output = self.command().args(arguments).stdin(Stdio::null()).output();
        let output = output.map_err(|cause| Error::Settings(format!("cannot run git: {cause}")))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let message = String::from_utf8_lossy(&output.stderr);
        Err(self.failure(message.trim().trim_start_matches("fatal: ")))
    }

    /// What git prints about this source, in the fields that `-z` gives.
    fn fields(&self, arguments: &[&str]) -> Result<Vec<Vec<u8>>, Error> {
        let mut arguments: Vec<&OsStr> = arguments.iter().map(OsStr::new).collect();
        arguments.extend([OsStr::new("--"), self.name.as_os_str()]);
        let output = self.git(&arguments)?;
        let fields = output
            .split(|&byte| byte == 0)
            .filter(|field| !field.is_empty());
        Ok(fields.map(<[u8]>::to_vec).collect())
    }

    /// The object that a user's revision names. Only such ids reach git's other commands.
    fn object(&self, revision: &str) -> Result<String, Error> {
        let revision = if revision.is_empty() {
            "HEAD"
        } else {
            revision
        };
        let arguments = [
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            revision,
        ];
        let id = self.git(&arguments).map_err(|_| {
            let folder = self.folder.display();
            Error::Settings(format!("git knows no revision `{revision}` in {folder}"))
        })?;
        Ok(String::from_utf8_lossy(&id).trim().to_owned())
    }

    /// The two revisions of a range. The second is none for the working files.
    fn ends_of(&self, range: &str) -> Result<(String, Option<String>), Error> {
        if let Some((first, second)) = range.split_once("...") {
            let second = self.object(second)?;
            let base = self.git(&["merge-base", &self.object(first)?, &second]);
            let base = base.map_err(|_| self.failure(format!("`{range}` has no common commit")))?;
            return Ok((
                String::from_utf8_lossy(&base).trim().to_owned(),
                Some(second),
            ));
        }
        match range.split_once("..") {
            Some((first, second)) => Ok((self.object(first)?, Some(self.object(second)?))),
            None => Ok((self.object(range)?, None)),
        }
    }

    fn files_at(&self, revision: &str, warnings: &mut Vec<String>) -> Result<OldFiles, Error> {
        let mut files = OldFiles::new();
        for path in self.fields(&["ls-files", "-z", "--others", "--exclude-standard"])? {
            // A repository within this one is listed as a folder.
            if !path.ends_with(b"/") {
                files.insert(self.path_of(&path), None);
            }
        }
        let mut blobs = Vec::new();
        let changes = self.fields(&[
            "diff-index",
            "-z",
            "--raw",
            "--no-renames",
            "--relative",
            revision,
        ])?;
        for [change, path] in changes.as_chunks().0 {
            let path = self.path_of(path);
            let change = String::from_utf8_lossy(change);
            match change
                .trim_start_matches(':')
                .split(' ')
                .collect::<Vec<_>>()[..]
            {
                [old, new, ..] if old == "160000" || new == "160000" => warnings.push(format!(
                    "the submodule {} counts as unchanged; compare it by itself",
                    path.display()
                )),
                [mode, _, id, ..] if mode.starts_with("100") => blobs.push((path, id.to_owned())),
                ["000000", ..] => drop(files.insert(path, None)),
                // A link is followed to what it leads to now.
                _ => {}
            }
        }
        files.extend(
            self.read_blobs(blobs)
                .map_err(|cause| self.failure(cause))?,
        );
        Ok(files)
    }

    fn path_of(&self, relative: &[u8]) -> PathBuf {
        #[cfg(unix)]
        let relative = <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(relative);
        #[cfg(not(unix))]
        let relative = &*String::from_utf8_lossy(relative);
        let mut path = self.folder.clone();
        path.extend(Path::new(relative).components());
        path
    }

    fn read_blobs(&self, blobs: Vec<(PathBuf, String)>) -> std::io::Result<OldFiles> {
        let mut command = self.command();
        command
            .args(["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut git = command.spawn()?;
        let mut requests = git.stdin.take().expect("it is piped");
        let mut answers = BufReader::new(git.stdout.take().expect("it is piped"));
        // Git answers each request before it reads the next, so neither pipe can fill up.
        let read = blobs.into_iter().map(|(path, id)| {
            requests.write_all(format!("{id}\n").as_bytes())?;
            let bytes = read_blob(&mut answers, &path)?;
            Ok((path, Some(bytes)))
        });
        let files = read.collect();
        drop((requests, answers));
        git.wait()?;
        files
    }
}

/// Reads one answer of `git cat-file --batch`. Of a file past the limit it keeps just enough to be
/// refused as that.
fn read_blob(answers: &mut impl BufRead, path: &Path) -> std::io::Result<Arc<[u8]>> {
    let mut header = String::new();
    answers.read_line(&mut header)?;
    let size = header
        .split_whitespace()
        .nth(2)
        .and_then(|size| size.parse::<u64>().ok());
    let missing = || std::io::Error::other(format!("it lacks the old {}", path.display()));
    let size = size.ok_or_else(missing)?;
    let kept = size.min(limits::FILE_BYTES + 1);
    let mut bytes = Vec::new();
    answers.take(kept).read_to_end(&mut bytes)?;
    // A line break follows the bytes.
    std::io::copy(&mut answers.take(size - kept + 1), &mut std::io::sink())?;
    Ok(bytes.into())
}
