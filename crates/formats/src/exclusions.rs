//! The patterns by which a user leaves files out.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

/// Patterns of files and folders that are not to be read.
#[derive(Debug, Clone, Default)]
pub struct Exclusions {
    patterns: Vec<String>,
    /// A glob for each pattern, over paths that start with their source's own name.
    globs: GlobSet,
}

/// A pattern that is no glob.
#[derive(Debug, thiserror::Error)]
#[error("cannot exclude `{pattern}`: {cause}")]
pub struct BadPattern {
    pattern: String,
    cause: String,
}

impl PartialEq for Exclusions {
    fn eq(&self, other: &Exclusions) -> bool {
        self.patterns == other.patterns
    }
}

impl Exclusions {
    /// A pattern matches the end of a path, in any letter case. One that starts with `/` matches
    /// all of the path within a source.
    pub fn new(patterns: impl IntoIterator<Item = String>) -> Result<Exclusions, BadPattern> {
        let patterns: Vec<String> = patterns.into_iter().collect();
        let refusal = |pattern: &str, cause: String| BadPattern {
            pattern: pattern.to_owned(),
            cause,
        };
        let mut globs = GlobSetBuilder::new();
        for pattern in &patterns {
            let trimmed = pattern.trim_end_matches('/');
            let anchored = match trimmed.strip_prefix('/') {
                _ if trimmed.is_empty() => return Err(refusal(pattern, "it is empty".into())),
                Some(within) => format!("*/{within}"),
                None => format!("**/{trimmed}"),
            };
            let glob = GlobBuilder::new(&anchored)
                .case_insensitive(true)
                .literal_separator(true)
                .build();
            globs.add(glob.map_err(|error| refusal(pattern, error.kind().to_string()))?);
        }
        let globs = globs.build();
        let globs =
            globs.map_err(|error| refusal(&patterns.join(" "), error.kind().to_string()))?;
        Ok(Exclusions { patterns, globs })
    }

    pub(crate) fn patterns(&self) -> &[String] {
        &self.patterns
    }

    /// The positions of the patterns that match a file, or a folder between its source and it.
    pub(crate) fn matching(&self, source_name: &str, relative: &str) -> Vec<usize> {
        if self.patterns.is_empty() {
            return Vec::new();
        }
        let mut path = source_name.to_owned();
        let mut positions = Vec::new();
        for name in relative.split('/') {
            path.extend(["/", name]);
            positions.extend(self.globs.matches(&path));
        }
        positions
    }
}
