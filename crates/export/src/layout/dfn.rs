//! DFN files and world templates. Each is in a folder, or has a name, that no stock file has.

use std::collections::BTreeMap;

use shardwright_content::{Location, Spawner};
use shardwright_formats::print::uox3::{self, Block, OWN};
use shardwright_servers::{Definitions, DfnFiles};

use super::{Output, Writer};
use crate::fit::Fitted;

impl Writer<'_> {
    pub(super) fn dfn_files(mut self, fitted: &Fitted, files: &DfnFiles) -> Output {
        let mut by_kind: BTreeMap<_, Vec<&Block>> = BTreeMap::new();
        for block in &fitted.dfn.blocks {
            by_kind.entry(block.kind).or_default().push(block);
        }
        for (kind, mut blocks) in by_kind {
            // A helper is named after its block, so this puts it below that.
            blocks.sort_by_key(|block| &block.name);
            let (folder, file) = kind.folder_and_file();
            let text: String = blocks.into_iter().map(Block::print).collect();
            self.file(format!("{}/{folder}/{OWN}/{file}.dfn", files.folder), text);
        }
        self.spawners(fitted.records.spawners.iter().collect());
        self.locations(&fitted.records.locations);

        let templates = [
            ("misc", &fitted.dfn.decorations),
            ("signs", &fitted.dfn.signs),
            ("teleporters", &fitted.dfn.pads),
        ];
        for (part, objects) in templates {
            if !objects.is_empty() {
                let path = format!("{}/{OWN}_{part}.jsdata", files.world_templates);
                self.file(path, uox3::world_template(objects));
            }
        }
        self.file(files.script, uox3::SCRIPT);
        self.output
    }

    pub(super) fn spawn_regions(&mut self, spawners: &[&Spawner], folder: &str) {
        if !spawners.is_empty() {
            let text: String = spawners.iter().copied().map(uox3::spawn_region).collect();
            self.file(format!("{folder}/{OWN}/spawn.dfn"), text);
        }
    }

    pub(super) fn dfn_locations(&mut self, locations: &[Location], folder: &str) {
        if let Definitions::Dfn(files) = &self.server.definitions {
            let numbered = (files.first_number..).zip(locations);
            let text: String = numbered
                .map(|(number, location)| uox3::location(number, location))
                .collect();
            self.file(format!("{folder}/{OWN}/location.dfn"), text);
        }
    }
}
