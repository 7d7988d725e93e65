//! Inheritance for readers whose templates mean something only together with their bases.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::inherit::{Visitor, Walk};
use crate::{
    Content, ContentSettings, Era, FileId, Format, Records, SourceFile, Statement, Template, Text,
    Weighted,
};

impl Content {
    /// The definitions of one format alone, for its reader to look names up in while it links.
    ///
    /// Names are found as they will be in the whole shard. `sources` gives the source of each file,
    /// in load order, so that a later source overrides an earlier one here too.
    pub fn for_linking(
        format: Format,
        definitions: Records,
        sources: impl IntoIterator<Item = (FileId, usize)>,
        era: Option<Era>,
        aliases: &BTreeMap<String, String>,
    ) -> Content {
        let files = sources.into_iter().map(|(id, source)| SourceFile {
            id,
            source,
            relative: Text::default(),
            path: PathBuf::new(),
            shown: Text::default(),
            format: Some(format),
            text: None,
        });
        let settings = ContentSettings {
            files: files.collect(),
            era,
            aliases: aliases.clone(),
            ..ContentSettings::default()
        };
        Content::new(definitions, settings)
    }

    /// A template, and then each that it can take statements from: its base, that one's base, and
    /// so on. The template need not be one of the content's own.
    pub fn lineage<'a>(&'a self, template: &'a Template) -> Vec<&'a Template> {
        let mut lineage = Lineage(Vec::new());
        Walk::over(self, template, 1, &mut lineage);
        lineage.0
    }
}

/// The templates that a walk has entered.
struct Lineage<'a>(Vec<&'a Template>);

impl<'a> Visitor<'a> for Lineage<'a> {
    fn enter(&mut self, template: &'a Template) {
        self.0.push(template);
    }

    fn apply(&mut self, _: &'a Statement, _: &Walk<'a>) {}

    fn choose(&mut self, arms: &'a [Weighted<Vec<Statement>>], walk: &mut Walk<'a>) {
        for arm in Weighted::possible(arms) {
            walk.run(&arm.value, self);
        }
    }
}
