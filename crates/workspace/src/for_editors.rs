//! What only a text editor needs of a workspace.

use std::path::Path;
use std::sync::Arc;

use shardwright_formats::DataFile;

use crate::Workspace;

impl Workspace {
    /// As [`Workspace::set_buffer`], for a caller that knows the bytes which saving would give. They
    /// are UTF-8 unless they start with another byte-order mark.
    pub fn set_buffer_bytes(&mut self, path: &Path, bytes: Arc<[u8]>) {
        self.replace_buffer(path, Some(bytes));
    }

    /// The files that are no C#, with their grammars, as of the last [`Workspace::content`].
    pub fn data_files(&self) -> Vec<DataFile> {
        self.cache.data_files()
    }
}
