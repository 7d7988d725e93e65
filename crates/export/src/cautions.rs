//! What is written in full, but needs a hand before the server uses it.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, Facets, Kind, Records, Role, Span, Table, Target};
use shardwright_servers::{Decorations, Definitions, Server};

use crate::ExportContext;
use crate::fit::classes::ServerClasses;
use crate::fit::scripts::Scripts;
use crate::fit::{Fitted, has_stock_class};
use crate::losses::{Tally, subject_of};

pub(crate) fn add(
    fitted: &Fitted,
    server: &Server,
    content: &Content,
    context: ExportContext,
    cautions: &mut Tally,
) {
    let Fitted {
        records: fitted,
        scripts,
        ..
    } = fitted;
    if let Some(classes) = ServerClasses::of(server, content, context) {
        needed_classes(fitted, scripts, &classes, cautions);
    }
    if let Definitions::Toml(limits) = &server.definitions {
        deep_loot(&fitted.tables, limits.deepest_loot, cautions);
    }
    if let Definitions::Dfn(files) = &server.definitions {
        for step in files.steps {
            cautions.add("server", *step, Span::BUILT_IN);
        }
    }
    if let Decorations::Toml(files) = &server.decorations {
        for placement in &fitted.decorations {
            if !(files.places)(&placement.object) {
                let what = "the server loads this kind of object, but does not place it yet";
                cautions.add("decorations", what, placement.span);
            }
        }
    }
    if let Some(file) = &server.facets
        && !file.is_loaded
        && *content.facets() != Facets::default()
    {
        let what = format!("register the facets of {} with the server", file.path);
        cautions.add("facets", what, Span::BUILT_IN);
    }
}

/// Counts, once each, the classes that the files name and that the server is not known to have.
fn needed_classes(
    fitted: &Records,
    scripts: &Scripts,
    classes: &ServerClasses,
    cautions: &mut Tally,
) {
    let what = if classes.are_known() {
        "nothing is made of a name that neither the server nor the sources have a class for; \
        give it one in `[aliases]`"
    } else {
        "the server needs each class that is named; export again with `--server DIR`, which \
        writes those that it lacks"
    };
    let mut named = Vec::new();
    let mut rules = Vec::new();
    for block in fitted
        .decorations
        .chunk_by(|one, next| one.object == next.object)
    {
        let object = &block[0].object;
        if !has_stock_class(object) {
            named.push((&object.type_name, object.span));
        }
        if let Role::Spawner(rule) = &object.role {
            rules.push(&**rule);
        }
    }
    rules.extend(fitted.spawners.iter().map(|spawner| &spawner.rule));
    for entry in rules.into_iter().flat_map(|rule| rule.entries()) {
        if let Target::Named(class) = &entry.target {
            named.push((class, entry.span));
        }
    }
    let mut seen = FxHashSet::default();
    if scripts.are_written {
        let written = scripts.of_templates.values();
        seen.extend(written.map(|class| class.to_ascii_lowercase()));
    }
    for (class, span) in named {
        if seen.insert(class.to_ascii_lowercase()) && !classes.surely_has(class) {
            cautions.add("classes", what, span);
        }
    }
}

/// Flattening puts each table after those that it names, so one pass finds every depth.
fn deep_loot(tables: &[Table], deepest: usize, cautions: &mut Tally) {
    let mut depths = FxHashMap::default();
    for table in tables.iter().filter(|table| table.kind == Kind::Loot) {
        let mut depth = 0;
        for entry in &table.entries {
            if let Target::Reference(inner) = &entry.target
                && inner.kind.is_table()
                && let Some(&inner_depth) = depths.get(&inner.name)
            {
                depth = depth.max(inner_depth + 1);
            }
        }
        if depth > deepest {
            let what = format!(
                "flatten a table that nests more than {deepest} deep, or the server fails to roll it"
            );
            cautions.add(subject_of(Kind::Loot), what, table.span);
        }
        depths.insert(&table.id, depth);
    }
}
