//! What readers produce.

use std::mem::take;
use std::sync::Arc;

use crate::classes::{ClassName, Scripts};
use crate::{
    Diagnostic, DoorKind, DoorSearch, FileId, Location, Object, Placement, Region, Sign, Span,
    Spawner, Subject, Table, Teleporter, Template, Text, ValueList, Verdict,
};

macro_rules! records {
    ($($name:ident: $type:ty, $doc:literal;)*) => {
        /// Everything read, in load order.
        #[derive(Debug, Clone, Default)]
        pub struct Records {
            $(#[doc = $doc] pub $name: Vec<$type>,)*
        }

        impl Records {
            /// Adds a copy of records that load after these.
            pub fn extend_from(&mut self, later: &Records) {
                $(self.$name.extend_from_slice(&later.$name);)*
            }

            /// Adds records that load after these.
            pub fn append(&mut self, later: Records) {
                $(if self.$name.is_empty() { self.$name = later.$name } else { self.$name.extend(later.$name) })*
            }
        }
    };
}

records! {
    templates: Template, "Items, mobiles and overlays.";
    tables: Table, "Loot tables and lists of items, mobiles and shop stock.";
    value_lists: ValueList, "Lists of names and hues.";
    decorations: Placement, "What the `decorations` step places.";
    doors: Placement, "Single doors of door definitions, which the `doors` step places.";
    door_kinds: DoorKind, "Kinds of door beyond the stock ones.";
    door_searches: DoorSearch, "Changes to where doors are looked for.";
    signs: Sign, "Signs.";
    teleporters: Teleporter, "Teleporter pads.";
    spawners: Spawner, "Spawners, apart from those among the decorations.";
    locations: Location, "Named places.";
    regions: Region, "Named areas.";
    assets: Asset, "Lua scripts, and other files that are carried but not interpreted.";
    region_spawns: ClassName, "The classes that regions spawn by themselves. They are checked, and not spawned.";
    scripts: Arc<dyn Scripts>, "C# scripts, for [`Content::classes`](crate::Content::classes).";
    sets_off: Text, "The sets that the sources have and that were not read.";
    files_off: FileInSet, "The files of those sets whose being off depends on the era or on other files.";
    sets_on: Text, "The sets that the sources have and that were read.";
    left_out: LeftOut, "Entries that were read but are not in the lists above.";
    diagnostics: Diagnostic, "What was wrong.";
    verdicts: Verdict, "What the server makes of the files, for checking.";
}

impl Records {
    /// What the decorations and single doors are, once for each run of placements that share it.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        [&self.decorations, &self.doors]
            .into_iter()
            .flat_map(|all| all.chunk_by(|one, next| Arc::ptr_eq(&one.object, &next.object)))
            .map(|run| &*run[0].object)
    }

    /// Takes out what has a name and no place.
    pub(crate) fn take_definitions(&mut self) -> Records {
        Records {
            templates: take(&mut self.templates),
            tables: take(&mut self.tables),
            value_lists: take(&mut self.value_lists),
            assets: take(&mut self.assets),
            ..Records::default()
        }
    }

    /// Adds a diagnostic.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Adds a [`Verdict`] that holds whatever scripts the shard has.
    pub fn judge(&mut self, diagnostic: Diagnostic) {
        self.verdicts.push(Verdict {
            diagnostic,
            unless_in_scripts: Vec::new(),
            unless_added: None,
        });
    }

    /// Notes that an entry is not placed, and why.
    pub fn leave_out(&mut self, subject: Subject, reason: &'static str, span: Span) {
        self.left_out.push(LeftOut {
            subject,
            reason,
            span,
        });
    }
}

impl FromIterator<Records> for Records {
    fn from_iter<I: IntoIterator<Item = Records>>(parts: I) -> Records {
        let mut all = Records::default();
        for part in parts {
            all.append(part);
        }
        all
    }
}

/// A file of an optional set.
#[derive(Debug, Clone, PartialEq)]
pub struct FileInSet {
    /// The file.
    pub file: FileId,
    /// The set's name.
    pub set: Text,
}

/// A file that is carried as it is.
#[derive(Debug, Clone, PartialEq)]
pub struct Asset {
    /// Its path within `moongate_data/`, such as `scripts/ai/orion.lua`.
    pub path: Text,
    /// What it holds.
    pub bytes: Arc<[u8]>,
    /// Where it came from.
    pub file: FileId,
}

/// An entry that is not placed.
#[derive(Debug, Clone, PartialEq)]
pub struct LeftOut {
    /// What it would have been.
    pub subject: Subject,
    /// Why, in a word or two: `duplicate`, `out of bounds`, `unreadable`, `other era`,
    /// `overridden`.
    pub reason: &'static str,
    /// Where it is written.
    pub span: Span,
}
