//! The stock classes of other C# servers that a server lacks.

/// How a server's stock classes differ from those of its relatives.
#[derive(Debug)]
pub struct Classes {
    /// Another server's class, and this server's name for much the same thing.
    pub renamed: &'static [(&'static str, &'static str)],
    /// The classes in other servers' stock decoration files, and their stock doors, for which this
    /// server has no counterpart.
    pub lacking: &'static [&'static [&'static str]],
}

impl Classes {
    /// The entry of [`Classes::renamed`] for a class, in any case.
    pub fn renaming(&self, class: &str) -> Option<(&'static str, &'static str)> {
        let mut renamed = self.renamed.iter().copied();
        renamed.find(|(foreign, _)| foreign.eq_ignore_ascii_case(class))
    }

    /// Whether the server is known to lack a class, in any case.
    pub fn lacks(&self, class: &str) -> bool {
        let mut lacking = self.lacking.iter().copied().flatten();
        lacking.any(|name| name.eq_ignore_ascii_case(class))
    }
}
