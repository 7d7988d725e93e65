//! Files as the editor names them, and as the sources do.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use shardwright_text::resolve_path;

/// What is escaped in a path.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

/// A shard's root. The sources know it with its links resolved, and an editor would take a file
/// under that spelling for another than the one that it has open.
#[derive(Debug, Clone)]
pub(crate) struct Root {
    spelt: PathBuf,
    pub resolved: PathBuf,
}

impl Root {
    pub fn new(spelt: PathBuf) -> Root {
        Root {
            resolved: resolve_path(&spelt),
            spelt,
        }
    }

    /// A path of the editor's under the resolved root. Links below the root stay as they are.
    pub fn path_in_sources(&self, uri: &Uri) -> Option<PathBuf> {
        let path = path_of(uri)?;
        Some(match path.strip_prefix(&self.spelt) {
            Ok(below) => self.resolved.join(below),
            Err(_) => path,
        })
    }

    pub fn uri_of(&self, path: &Path) -> Uri {
        match path.strip_prefix(&self.resolved) {
            Ok(below) => file_uri(&self.spelt.join(below)),
            Err(_) => file_uri(path),
        }
    }

    /// A path as messages show it.
    pub fn shown(&self, path: &Path) -> String {
        let below = path.strip_prefix(&self.resolved).unwrap_or(path);
        below.display().to_string()
    }
}

/// The path of a `file:` URI.
pub(crate) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let (scheme, rest) = uri.as_str().split_once(':')?;
    if !scheme.eq_ignore_ascii_case("file") {
        return None;
    }
    let decoded = percent_decode_str(rest).decode_utf8_lossy();
    // With a host, the two slashes stay: on Windows that is a network share.
    let mut without_host = ["//localhost", "//"]
        .iter()
        .filter_map(|start| decoded.strip_prefix(start));
    let mut path = without_host
        .find(|path| path.starts_with('/'))
        .unwrap_or(&decoded);
    if cfg!(windows) && matches!(path.as_bytes(), [b'/', _, b':', ..]) {
        path = &path[1..];
    }
    Some(PathBuf::from(path)).filter(|path| path.is_absolute())
}

/// The URI of an absolute path.
fn file_uri(path: &Path) -> Uri {
    let mut bytes = path.as_os_str().as_encoded_bytes().to_vec();
    if cfg!(windows) {
        for byte in bytes.iter_mut().filter(|byte| **byte == b'\\') {
            *byte = b'/';
        }
    }
    let start = match bytes[..] {
        [b'/', b'/', ..] if cfg!(windows) => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    let uri = format!("{start}{}", percent_encode(&bytes, ESCAPED));
    uri.parse().expect("all that a URI cannot hold is escaped")
}
