//! One file of a client, read by position. Mapping it into memory would kill the process when a
//! patcher cuts it short.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, fs, io};

use crate::TerrainError;
use crate::changes::ChangeWatch;

const PAGE_BYTES: usize = 4096;
/// A file's cache holds this many pages at most, which is 4 MiB.
const MOST_PAGES: usize = 1024;

/// One file. Clones share its handle and its cache.
#[derive(Clone)]
pub(crate) struct ClientFile {
    pub path: PathBuf,
    length: usize,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Disk(Arc<DiskFile>),
    Memory(Arc<[u8]>),
}

struct DiskFile {
    handle: fs::File,
    watch: Arc<ChangeWatch>,
    /// A page can only be in the slot of its number, modulo the count. Each has its own lock, so
    /// threads rarely meet.
    cache: Vec<Mutex<Option<Page>>>,
}

struct Page {
    number: usize,
    bytes: Vec<u8>,
}

impl fmt::Debug for ClientFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

impl ClientFile {
    pub fn on_disk(path: &Path, watch: &Arc<ChangeWatch>) -> io::Result<ClientFile> {
        // Opening a pipe would wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let handle = fs::File::open(path)?;
        let metadata = handle.metadata()?;
        watch.add(path, &metadata)?;
        let length = usize::try_from(metadata.len()).map_err(io::Error::other)?;
        let slots = length.div_ceil(PAGE_BYTES).clamp(1, MOST_PAGES);
        let file = DiskFile {
            handle,
            watch: watch.clone(),
            cache: (0..slots).map(|_| Mutex::new(None)).collect(),
        };
        Ok(ClientFile {
            path: path.to_owned(),
            length,
            source: Source::Disk(Arc::new(file)),
        })
    }

    pub fn in_memory(path: PathBuf, bytes: Arc<[u8]>) -> ClientFile {
        ClientFile {
            path,
            length: bytes.len(),
            source: Source::Memory(bytes),
        }
    }

    /// Its length when it was opened. Every range that is read must lie within that.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Reads a stretch, past the cache. A failure is also remembered for `Terrain::check`.
    pub fn read(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, TerrainError> {
        match &self.source {
            Source::Memory(bytes) => Ok(Cow::Borrowed(&bytes[range])),
            Source::Disk(file) => {
                let mut bytes = vec![0; range.len()];
                match read_exact_at(&file.handle, &mut bytes, range.start as u64) {
                    Ok(()) => Ok(Cow::Owned(bytes)),
                    Err(cause) => Err(file.watch.read_failed(&self.path, cause)),
                }
            }
        }
    }

    /// Reads a small file, or the first `most` bytes of one that is longer than it has reason to
    /// be.
    pub fn read_start(&self, most: usize) -> Result<Vec<u8>, TerrainError> {
        Ok(self.read(0..self.length.min(most))?.into_owned())
    }

    /// Shows `look` a few bytes, from the cache if they are there. None if they cannot be read,
    /// which is remembered.
    #[inline]
    pub fn peek<T>(&self, range: Range<usize>, look: impl FnOnce(&[u8]) -> T) -> Option<T> {
        let file = match &self.source {
            Source::Memory(bytes) => return Some(look(&bytes[range])),
            Source::Disk(file) => file,
        };
        let first_page = range.start / PAGE_BYTES;
        let offset = range.start % PAGE_BYTES;
        if offset + range.len() <= PAGE_BYTES {
            return self.with_page(file, first_page, |page| {
                look(&page[offset..][..range.len()])
            });
        }
        // The bytes lie in several pages, so they have to be copied together.
        let mut joined = Vec::with_capacity(range.len());
        for number in first_page..range.end.div_ceil(PAGE_BYTES) {
            let start = range.start + joined.len() - number * PAGE_BYTES;
            let end = PAGE_BYTES.min(range.end - number * PAGE_BYTES);
            self.with_page(file, number, |page| {
                joined.extend_from_slice(&page[start..end]);
            })?;
        }
        Some(look(&joined))
    }

    fn with_page<T>(
        &self,
        file: &DiskFile,
        number: usize,
        look: impl FnOnce(&[u8]) -> T,
    ) -> Option<T> {
        let slot = &file.cache[number % file.cache.len()];
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(page) = slot.as_ref().filter(|page| page.number == number) {
            return Some(look(&page.bytes));
        }
        let start = number * PAGE_BYTES;
        let end = self.length.min(start + PAGE_BYTES);
        let bytes = self.read(start..end).ok()?.into_owned();
        Some(look(&slot.insert(Page { number, bytes }).bytes))
    }

    /// Fails unless the file has `needed` bytes or more.
    pub fn require(&self, needed: u64, purpose: impl fmt::Display) -> Result<(), TerrainError> {
        let found = self.len() as u64;
        if found < needed {
            return Err(TerrainError::Length {
                path: self.path.clone(),
                found,
                needed,
                purpose: purpose.to_string(),
            });
        }
        Ok(())
    }

    /// The number of groups after `start`. Fails unless there is one at least, and the last is
    /// whole.
    pub fn whole_groups(
        &self,
        start: usize,
        group: usize,
        of: &str,
    ) -> Result<usize, TerrainError> {
        let groups = self.len().saturating_sub(start).div_ceil(group).max(1);
        self.require(
            (start + groups * group) as u64,
            format_args!("whole groups of {of}"),
        )?;
        Ok(groups)
    }

    pub fn damaged(&self, reason: impl Into<String>) -> TerrainError {
        TerrainError::Damaged {
            path: self.path.clone(),
            reason: reason.into(),
        }
    }
}

#[cfg(unix)]
fn read_exact_at(file: &fs::File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_exact_at(file: &fs::File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    use std::os::windows::fs::FileExt;
    let mut filled = 0;
    while filled < buffer.len() {
        match file.seek_read(&mut buffer[filled..], offset + filled as u64) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// `N` bytes at an offset, for `from_le_bytes`.
pub(crate) fn bytes_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}
