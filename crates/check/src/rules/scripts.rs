//! Lua scripts that are named and missing, and locations that scripts look for in vain.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Action, Asset, Content, Diagnostic, Field, Span, Value, codes};

use super::unknown::{Suggestions, Unchecked};

pub(super) fn check(content: &Content) -> Vec<Diagnostic> {
    let scripts: Vec<(&str, &Asset)> = content
        .assets
        .iter()
        .filter_map(|it| Some((module_path(it)?, it)))
        .collect();
    let mut faults = named_by_templates(content, &scripts);
    let modules: FxHashSet<String> = scripts
        .iter()
        .map(|(path, _)| path.replace('/', "."))
        .collect();
    let locations: FxHashSet<String> = content
        .locations
        .iter()
        .map(|it| it.name.trim().to_lowercase())
        .collect();
    let mut suggestions = Suggestions::default();
    for (_, script) in &scripts {
        let source = content
            .file(script.file)
            .and_then(|file| file.text.as_deref());
        let whole = source.map_or("", |source| source.as_str());
        for text in whole.lines() {
            let span = |name| Span::file(script.file).narrow(whole, name);
            if let Some(name) = literal_argument(text, "require")
                .filter(|it| !modules.contains(&it.replace('/', ".")))
            {
                let message = format!(
                    "`scripts/{}.lua` is required, and no source has it",
                    name.replace('.', "/")
                );
                faults.push(Diagnostic::new(codes::SCRIPT_MISSING, span(name), message));
            }
            if let Some(name) = literal_argument(text, "location.find")
                && !locations.is_empty()
                && !locations.contains(&name.trim().to_lowercase())
                && !name.contains('/')
            {
                let known = content
                    .locations
                    .iter()
                    .map(|location| Some(location.name.as_str()));
                let near = suggestions.nearest("location", name, known);
                let message =
                    format!("the script looks for the location `{name}`, which no source defines");
                faults.push(
                    Diagnostic::new(codes::UNKNOWN_NAME, span(name), message)
                        .with_suggestion(near)
                        .as_warning(),
                );
            }
        }
    }
    faults
}

/// A Lua file's path within `scripts/`, without its extension.
fn module_path(asset: &Asset) -> Option<&str> {
    let (path, extension) = asset.path.split_once('/')?.1.rsplit_once('.')?;
    extension.eq_ignore_ascii_case("lua").then_some(path)
}

fn named_by_templates(content: &Content, scripts: &[(&str, &Asset)]) -> Vec<Diagnostic> {
    let mut exists = FxHashMap::default();
    let (mut faults, mut suggestions, mut unchecked) =
        (Vec::new(), Suggestions::default(), Unchecked::default());
    for template in &content.templates {
        template.for_each_statement(&mut |statement| {
            let (noun, name, folder) = match &statement.action {
                Action::Set(Field::Brain, Value::Text(name)) => ("brain", name, "ai"),
                Action::Set(Field::Script, Value::Text(name)) => ("script", name, "items"),
                _ => return,
            };
            let is_found = *exists
                .entry((folder, name))
                .or_insert_with(|| content.script(folder, name).is_some());
            if is_found || name.eq_ignore_ascii_case("none") {
                return;
            }
            if scripts.is_empty() {
                return unchecked.add("Lua script", name, statement.span);
            }
            let stems = scripts
                .iter()
                .map(|(path, _)| path.starts_with(folder).then(|| stem(path)));
            let near = suggestions.nearest(noun, stem(name), stems);
            let message = format!(
                "the {noun} `{name}` of `{}` is no Lua file under scripts/{folder}/",
                template.key
            );
            faults.push(
                Diagnostic::new(codes::SCRIPT_MISSING, statement.span, message)
                    .with_suggestion(near),
            );
        });
    }
    faults.into_iter().chain(unchecked.into_faults()).collect()
}

/// The last step of a path or of a dotted name.
fn stem(path: &str) -> &str {
    path.rsplit(['/', '.']).next().unwrap_or(path)
}

/// The text that a line of Lua passes to `function`, if that is its whole argument and the call is in no comment.
fn literal_argument<'a>(line: &'a str, function: &str) -> Option<&'a str> {
    let (before, after) = line.split("--").next()?.split_once(function)?;
    let is_call = !before.ends_with(|c: char| c.is_alphanumeric() || "_.:".contains(c))
        && !before.contains(['"', '\'']);
    let argument = after.trim_start_matches([' ', '\t', '(']);
    let quote = argument
        .chars()
        .next()
        .filter(|quote| is_call && matches!(quote, '"' | '\''))?;
    let (text, rest) = argument[1..].split_once(quote)?;
    (!rest.trim_start().starts_with("..")).then_some(text)
}
