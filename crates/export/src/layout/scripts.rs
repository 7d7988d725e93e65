//! The C# files. Classes are in files that are named after those of their templates.

use shardwright_content::Span;
use shardwright_formats::print::csharp::{self, LISTS, LOOT, Role};
use shardwright_servers::ScriptFiles;

use super::Writer;
use super::names::{FileOf, by_source_file};
use crate::fit::scripts::Scripts;

const OF_ITEMS: &str = "Server.Items";
const OF_MOBILES: &str = "Server.Mobiles";

impl Writer<'_> {
    pub(super) fn scripts(&mut self, scripts: &Scripts, files: &ScriptFiles) {
        let Some((_, first)) = scripts.classes.first() else {
            return;
        };
        if let Some(step) = files.build_step {
            self.output.cautions.add("classes", step, *first);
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
        let shops = scripts.shops.iter().map(csharp::shop).collect();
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
