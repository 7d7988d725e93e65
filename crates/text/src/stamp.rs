//! Reading a file, and noticing later that it has changed.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

/// What the file system knows of a file, which differs after a write.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileStamp {
    length: u64,
    written: Option<SystemTime>,
    /// Its inode, and when that last changed. Tools such as `rsync` and `unzip` set the time of
    /// writing as they please, but not these.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl FileStamp {
    /// The stamp of the file at a path, if there is one.
    pub fn of(path: &Path) -> Option<FileStamp> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let metadata = path.metadata().ok()?;
        Some(FileStamp {
            length: metadata.len(),
            written: metadata.modified().ok(),
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        })
    }

    /// The file's length in bytes.
    pub fn length(&self) -> u64 {
        self.length
    }
}

/// The first `most` bytes of a file that is expected to have `expected`.
pub fn read_up_to(path: &Path, most: u64, expected: u64) -> io::Result<Vec<u8>> {
    // The spare byte lets the read see the end without growing the buffer.
    let mut bytes = Vec::with_capacity(expected.min(most) as usize + 1);
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
