//! The names of classes and methods.

use shardwright_content::Text;
use shardwright_formats::print::csharp::PREFIX;

use crate::flatten::UniqueNames;

/// Identifiers that differ even if case is ignored, as the servers' commands and spawners do.
#[derive(Default)]
pub(super) struct Identifiers(UniqueNames);

impl Identifiers {
    /// The name of a class. No `_` follows the prefix, as it does in those of the static classes.
    pub fn class(&mut self, id: &str) -> Text {
        self.claim(PREFIX, id)
    }

    /// A verb or another prefix, and then the letters and digits of an id.
    pub fn claim(&mut self, prefix: &str, id: &str) -> Text {
        const LONGEST: usize = 80;
        let mut words = String::new();
        for word in id.split(|letter: char| !letter.is_ascii_alphanumeric()) {
            words += &shardwright_content::pascal_case(word);
        }
        words.truncate(LONGEST);
        if words.is_empty() {
            words += "Unnamed";
        }
        let wanted = format!("{prefix}{words}");
        let claimed = self.0.claim(&wanted.to_ascii_lowercase());
        let number = &claimed[wanted.len()..];
        format!("{wanted}{number}").into()
    }
}
