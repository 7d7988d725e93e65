//! What shardwright reads of an entry, and Moongate refuses.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Cure, Diagnostic, Engine, Point, Records, Severity, Span, codes};
use shardwright_servers::{Loaders, TomlValue};

use crate::file::FoundFile;
use crate::syntax::Shape;
use crate::syntax::toml::{Toml, coordinates};

const LONGEST_SHOP_NAME: usize = 253;

/// Says that a fault keeps the server from starting.
fn stop(span: Span, fault: impl AsRef<str>, records: &mut Records) {
    records.judge(stoppage(span, fault.as_ref()));
}

fn stoppage(span: Span, fault: &str) -> Diagnostic {
    let message = format!("{fault}, so Moongate does not start");
    Diagnostic::new(codes::SERVER_REFUSES, span, message)
}

/// Reports what shardwright puts right, and what keeps the server from starting.
pub(super) fn report_fatal(diagnostic: Diagnostic, records: &mut Records) {
    let mut verdict = diagnostic.clone().with_severity(Severity::Error);
    verdict.message += "; Moongate does not start";
    records.judge(verdict);
    records.report(diagnostic);
}

/// Judges all the entries of one array of tables.
pub(super) fn judge(array: Toml, file: &FoundFile, records: &mut Records) {
    for entry in array.elements() {
        judge_values(array.key, entry, records);
        match array.key {
            "loot" => judge_loot(entry, records),
            "names" => judge_names(entry, records),
            "shop" => judge_shop(entry, records),
            "location" => judge_location(entry, records),
            "decoration" => judge_decoration(entry, records),
            _ => {}
        }
    }
    match array.key {
        "region" => judge_regions(array, records),
        "spawn" => judge_folder(file, "spawns", records),
        "decoration" => judge_folder(file, "decorations", records),
        _ => {}
    }
}

/// Holds a table's values, and those of the tables within it, to their types and limits.
fn judge_values(path: &str, table: Toml, records: &mut Records) {
    let tables = Loaders::of(Engine::Moongate).toml_tables;
    let Some(known) = tables.iter().find(|known| known.path == path) else {
        return;
    };
    for (key, wanted) in known.keys {
        let Some(value) = table.get(key) else {
            continue;
        };
        if let Some(fault) = fault_of(value, wanted) {
            let diagnostic = stoppage(value.span(), &format!("`{key}` {fault}"));
            records.judge(diagnostic.with_remedy(respelt(value, wanted).map(Cure::surely)));
        }
        if value.shape() == Shape::List {
            let inner_path = format!("{path}.{key}");
            for inner in value.elements() {
                judge_values(&inner_path, inner, records);
            }
        }
    }
}

/// What is wrong with a value. One that shardwright cannot read either is reported as that.
fn fault_of(value: Toml, wanted: &TomlValue) -> Option<String> {
    let is_text = value.shape() == Shape::Text;
    let fault = match wanted {
        TomlValue::Integer(limits) => match value.integer().ok()? {
            _ if is_text => "is a number in quotes",
            number if limits.contains(&number) => return None,
            _ => return Some(format!("is outside {} to {}", limits.start(), limits.end())),
        },
        TomlValue::Flag if value.shape() != Shape::Flag && value.flag().is_ok() => {
            "is not a bare `true` or `false`"
        }
        TomlValue::Array | TomlValue::FilledArray if value.shape() != Shape::List => {
            "is not in brackets"
        }
        TomlValue::FilledArray if value.elements().len() == 0 => "is empty",
        TomlValue::Point if !is_point(value) => "is not a text such as \"(1, 2, 3)\"",
        _ => return None,
    };
    Some(fault.to_owned())
}

/// What makes a value one of the type that is wanted, where only its spelling is in the way.
fn respelt(value: Toml, wanted: &TomlValue) -> Option<Cure> {
    let span = value.span();
    match wanted {
        TomlValue::Integer(_) => without_quotes(value),
        TomlValue::Flag => Some(Cure::write(span, value.flag().ok()?.to_string())),
        // A table with a header of its own cannot be put in brackets.
        TomlValue::Array | TomlValue::FilledArray => {
            let is_plain = !matches!(value.shape(), Shape::List | Shape::Table);
            is_plain.then(|| Cure::enclose("Make it a list", span, ["[", "]"]))
        }
        TomlValue::Point => Some(Cure::write(span, format!("\"({})\"", value.point().ok()?))),
    }
}

fn without_quotes(value: Toml) -> Option<Cure> {
    let written = value.as_str()?;
    let number: i64 = value.integer().ok()?;
    let bare = if number >= 0 && written.contains(['x', 'X']) {
        format!("0x{number:04X}")
    } else {
        number.to_string()
    };
    Some(Cure::write(value.span(), bare))
}

fn is_point(value: Toml) -> bool {
    let axes = value.as_str().and_then(coordinates);
    axes.is_some_and(|axes| axes.len() == 3)
}

fn judge_loot(table: Toml, records: &mut Records) {
    for entry in table.list("entries") {
        let gives_something = entry
            .get("item_id")
            .or(entry.get("loot_template_id"))
            .is_some();
        if let Some(amount) = entry.get("amount").filter(|_| gives_something)
            && let Ok((least, most)) = super::values::range(amount).map(|roll| roll.bounds())
            && (least < 1 || most > u16::MAX.into())
        {
            stop(amount.span(), "`amount` can be outside 1 to 65535", records);
        }
    }
}

fn judge_names(list: Toml, records: &mut Records) {
    for name in list.list("names") {
        if name.as_str().is_some_and(|name| name.trim().is_empty()) {
            stop(name.span(), "this name is empty", records);
        }
    }
}

fn judge_shop(shop: Toml, records: &mut Records) {
    for line in shop.list("buy").chain(shop.list("sell")) {
        if let Some(name) = line.get("name")
            && let Some(text) = name.as_str()
            && (!text.is_ascii() || text.len() > LONGEST_SHOP_NAME)
        {
            let fault = format!("this name is not ASCII, or has over {LONGEST_SHOP_NAME} letters");
            stop(name.span(), fault, records);
        }
    }
    let mut stocks = FxHashSet::default();
    for line in shop.list("buy") {
        let number = |key| line.get(key).and_then(|value| value.integer::<i64>().ok());
        let item = line.get("item").and_then(Toml::as_str);
        if !stocks.insert((item, number("price"), number("hue").unwrap_or(0))) {
            let fault = "an earlier line has the same item, price and hue";
            stop(line.span(), fault, records);
        }
    }
}

fn judge_location(location: Toml, records: &mut Records) {
    if let Some(point) = location.get("location")
        && point
            .point()
            .is_ok_and(|point| [point.x, point.y, point.z] == [0; 3])
    {
        stop(point.span(), "a location of zeros counts as none", records);
    }
    if let Some(category) = location.get("category")
        && let Some(path) = category.as_str().filter(|path| !path.is_empty())
        && path.split('/').any(|part| part.trim().is_empty())
    {
        stop(category.span(), "this category has an empty part", records);
    }
}

/// Decorations are loaded by a command, so a fault in them costs only that.
fn judge_decoration(block: Toml, records: &mut Records) {
    if let Some(graphic) = block.get("item_id").filter(|id| id.shape() == Shape::Text) {
        let message = "Moongate ignores a decoration's `item_id` that is in quotes";
        let diagnostic = Diagnostic::new(codes::SERVER_MISREADS, graphic.span(), message);
        records.judge(diagnostic.with_remedy(without_quotes(graphic).map(Cure::surely)));
    }
    for location in block.list("locations") {
        let is_bare = |axis: Toml| axis.shape() == Shape::Number;
        if let Ok(Point { x, y, z }) = location.point()
            && !location.elements().all(is_bare)
        {
            let message = "this is not `[x, y, z]`, so Moongate places no decorations at all";
            let bare = Cure::write(location.span(), format!("[{x}, {y}, {z}]"));
            let diagnostic = Diagnostic::new(codes::SERVER_REFUSES, location.span(), message);
            records.judge(diagnostic.with_remedy(bare.surely()));
        }
    }
}

/// The folder that gives a file its map must be in lower case.
fn judge_folder(file: &FoundFile, parent: &str, records: &mut Records) {
    let Some(below) = file.folders_below(parent).filter(|below| !below.is_empty()) else {
        return;
    };
    let written = file.path.ancestors().nth(below.len());
    let Some(name) = written.and_then(|folder| folder.file_name()?.to_str()) else {
        return;
    };
    if !name.starts_with('_') && !name.chars().all(char::is_lowercase) {
        let message = format!(
            "the name of the folder `{name}` is not in lower-case letters, so Moongate loads no \
             {parent}"
        );
        let diagnostic = Diagnostic::new(codes::SERVER_REFUSES, Span::file(file.id), message);
        records.judge(diagnostic.with_hint("name the folder after its map, such as `felucca`"));
    }
}

/// A file's regions need names of their own, and parents in that file that lead to no circle.
fn judge_regions(regions: Toml, records: &mut Records) {
    let mut parents: FxHashMap<&str, Option<&str>> = FxHashMap::default();
    for region in regions.elements() {
        let parent = region.get("parent").and_then(Toml::as_str);
        if let Some(name) = region.get("name")
            && let Some(text) = name.as_str()
            && parents.insert(text, parent).is_some()
        {
            stop(
                name.span(),
                format!("two regions are called `{text}`"),
                records,
            );
        }
    }
    // Each name is followed once, so a walk that meets its own number has gone round.
    let mut walks: FxHashMap<&str, usize> = FxHashMap::default();
    let written_parents = regions.elements().filter_map(|region| region.get("parent"));
    for (walk, parent) in written_parents.enumerate() {
        let mut next = parent.as_str();
        if let Some(name) = next.filter(|name| !parents.contains_key(name)) {
            stop(
                parent.span(),
                format!("this file has no region `{name}`"),
                records,
            );
        }
        while let Some(name) = next.take() {
            match walks.get(name) {
                Some(&earlier) if earlier == walk => {
                    stop(parent.span(), "these parents lead in a circle", records);
                }
                Some(_) => {}
                None => {
                    walks.insert(name, walk);
                    next = parents.get(name).copied().flatten();
                }
            }
        }
    }
}
