//! The C# files. Classes are in files that are named after those of their templates.

use shardwright_content::{Place, Span};
use shardwright_formats::print::csharp::{self, LISTS, LOOT, Role};
use shardwright_servers::{COMMAND_FOLDER, DOORWAYS_FILE, ScriptFiles};

use super::Writer;
use super::names::{FileOf, by_source_file};
use crate::Keyed;
use crate::fit::doorways::Doorways;
use crate::fit::scripts::Scripts;

const OF_ITEMS: &str = "Server.Items";
const OF_MOBILES: &str = "Server.Mobiles";

const DOORWAYS_HEADING: &str = "\
# Read by [PlaceImported. `search` hangs a door in each empty doorway of a facet, as [DoorGen does.
# `lock` and `key` have x,y,z,facet and a number. A key opens the locks of its number.
";

impl Writer<'_> {
    pub(super) fn placing_command(&mut self, doorways: &Doorways, files: &ScriptFiles) {
        for file in files.command.iter().copied().flatten() {
            let path = format!("{}/{COMMAND_FOLDER}/{}", files.folder, file.name);
            self.file(path, file.text);
        }
        let facets = self.content.facets();
        let mut lines = String::new();
        for facet in &doorways.searched {
            lines += &format!("search,{}\n", facets.name(*facet));
        }
        for (word, all) in [("lock", &doorways.locks), ("key", &doorways.keys)] {
            for Keyed { place, number } in all {
                let Place { facet, x, y, z } = *place;
                lines += &format!("{word},{x},{y},{z},{},{number}\n", facets.name(facet));
            }
        }
        if !lines.is_empty() {
            self.file(DOORWAYS_FILE, format!("{DOORWAYS_HEADING}{lines}"));
        }
    }

    pub(super) fn scripts(&mut self, scripts: &Scripts, files: &ScriptFiles) {
        if scripts.classes.is_empty() {
            return;
        }
        let content = self.content;
        let mut write = |name: &str, namespace: &str, classes: Vec<String>| {
            if !classes.is_empty() {
                let path = format!("{}/{name}.cs", files.folder);
                self.file(path, csharp::file(namespace, &classes, files));
            }
        };
        let classes = scripts.classes.iter();
        let (of_graphics, of_templates): (Vec<_>, Vec<_>) =
            classes.partition(|(_, span)| *span == Span::BUILT_IN);
        let print = |(class, _): &(_, Span)| csharp::class(class, files);
        let sorted = by_source_file(content, of_templates, |(class, span)| match class.role {
            Role::Item => ("Items", *span),
            _ => ("Mobiles", *span),
        });
        for FileOf { path, records } in sorted {
            let namespace = match records[0].0.role {
                Role::Item => OF_ITEMS,
                _ => OF_MOBILES,
            };
            write(&path, namespace, records.into_iter().map(print).collect());
        }
        let plain_items = of_graphics.into_iter().map(print).collect();
        write("PlainItems", OF_ITEMS, plain_items);
        let shops = scripts.shops.iter();
        let shops = shops.map(|shop| csharp::shop(shop, files)).collect();
        write("Shops", OF_MOBILES, shops);
        write("Helpers", OF_MOBILES, vec![csharp::helper_class()]);
        for (name, class, methods) in [
            ("Loot", LOOT, &scripts.loot),
            ("Lists", LISTS, &scripts.lists),
        ] {
            if !methods.is_empty() {
                write(name, OF_MOBILES, vec![csharp::static_class(class, methods)]);
            }
        }
    }
}
