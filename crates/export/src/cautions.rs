//! What is written in full, but needs a hand before the server uses it.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, Facets, Kind, Placement, Records, Role, Span, Table, Target};
use shardwright_servers::{CfgDecorations, Decorations, Definitions, Regions, Server};

use crate::fit::scripts::Scripts;
use crate::fit::{Fitted, has_stock_class};
use crate::losses::{Tally, subject_of};

pub(crate) fn add(fitted: &Fitted, server: &Server, content: &Content, cautions: &mut Tally) {
    let Fitted {
        records: fitted,
        scripts,
        ..
    } = fitted;
    if server.classes.is_some() {
        needed_classes(fitted, scripts, cautions);
    }
    if let Definitions::Toml(limits) = &server.definitions {
        deep_loot(&fitted.tables, limits.deepest_loot, cautions);
    }
    if let Definitions::Dfn(files) = &server.definitions {
        for step in files.steps {
            cautions.add("server", *step, Span::BUILT_IN);
        }
    }
    for placement in &fitted.decorations {
        match &server.decorations {
            Decorations::Cfg(files) => {
                unloaded_folder(placement, files, content.facets(), cautions)
            }
            Decorations::Toml(files) if !(files.places)(&placement.object) => {
                let what = "the server loads this kind of object, but does not place it yet";
                cautions.add("decorations", what, placement.span);
            }
            Decorations::Toml(_) | Decorations::WorldTemplate => {}
        }
    }
    if let Regions::Xml { path }
    | Regions::Json {
        path,
        is_loaded: false,
        ..
    } = server.regions
    {
        let what = format!("copy the regions that the server lacks from {path} into its own file");
        for region in &fitted.regions {
            cautions.add("regions", what.clone(), region.span);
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

/// Counts each class that the files name, and do not define, once. Only the server's scripts can say whether it has
/// them.
fn needed_classes(fitted: &Records, scripts: &Scripts, cautions: &mut Tally) {
    const WHAT: &str = "the server needs each class that is named: `[Decorate` stops at one that it \
        lacks, and a spawner makes nothing of it. `shardwright check OUT path/to/Scripts` finds those";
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
    if !scripts.classes.is_empty() {
        let written = scripts.of_templates.values();
        seen.extend(written.map(|class| class.to_ascii_lowercase()));
    }
    for (class, span) in named {
        if seen.insert(class.to_ascii_lowercase()) {
            cautions.add("classes", WHAT, span);
        }
    }
}

fn unloaded_folder(
    placement: &Placement,
    files: &CfgDecorations,
    facets: &Facets,
    cautions: &mut Tally,
) {
    let facet = placement.place.facet;
    if let Some(own) = files.own_folders.iter().find(|own| own.facet == facet) {
        let what = format!(
            "`{}` is loaded by `{}`, not by `[Decorate`",
            own.folder, own.command
        );
        cautions.add("decorations", what, placement.span);
    } else if files.last_loaded_facet.is_some_and(|last| facet > last) {
        let what = format!(
            "add the folder of {} to the server's Decorate.cs",
            facets.name(facet)
        );
        cautions.add("decorations", what, placement.span);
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
