//! Whether any C# file has some text in it.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{Content, Format, SourceText, Text};

/// The answers so far. A server has tens of megabytes of C#, so they are kept until that changes.
#[derive(Debug, Default)]
pub(crate) struct ScriptSearch {
    scripts: Vec<Arc<SourceText>>,
    answers: FxHashMap<Text, bool>,
}

impl ScriptSearch {
    /// Searches this content's scripts from now on.
    pub fn start_run(&mut self, content: &Content) {
        let files = content.files().iter();
        let files = files.filter(|file| file.format == Some(Format::CSharp));
        let scripts = files.filter_map(|file| file.text.as_ref());
        let are_the_same = scripts
            .clone()
            .map(Arc::as_ptr)
            .eq(self.scripts.iter().map(Arc::as_ptr));
        if !are_the_same {
            self.scripts = scripts.cloned().collect();
            self.answers.clear();
        }
    }

    pub fn finds(&mut self, text: &Text) -> bool {
        let scripts = self.scripts.par_iter();
        let answer = self.answers.entry(text.clone());
        *answer.or_insert_with(|| scripts.any(|script| script.as_str().contains(text.as_str())))
    }
}
