//! Lua scripts that are named and missing, and locations that scripts look for in vain.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Action, Asset, Content, Diagnostic, Field, Span, Value, codes};

use super::Survey;
use super::unchecked::Unchecked;

/// A Lua file.
struct Script<'a> {
    /// Its path within `scripts/`, without its extension.
    module: &'a str,
    asset: &'a Asset,
}

pub(super) fn check_definitions(survey: &Survey) -> Vec<Diagnostic> {
    let scripts = scripts_of(survey.content);
    let mut diagnostics = missing_for_templates(survey, &scripts);
    diagnostics.extend(missing_modules(survey.content, &scripts));
    diagnostics
}

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    unknown_locations(survey, &scripts_of(survey.content))
}

fn scripts_of(content: &Content) -> Vec<Script<'_>> {
    content.assets.iter().filter_map(Script::new).collect()
}

impl<'a> Script<'a> {
    fn new(asset: &'a Asset) -> Option<Script<'a>> {
        let (_, within) = asset.path.split_once('/')?;
        let (module, extension) = within.rsplit_once('.')?;
        extension
            .eq_ignore_ascii_case("lua")
            .then_some(Script { module, asset })
    }

    /// Each text that it passes to a function, with its place.
    fn arguments_of(&self, function: &str, content: &'a Content) -> Vec<(&'a str, Span)> {
        let file = content.file(self.asset.file);
        let text = file
            .and_then(|file| file.text.as_deref())
            .map_or("", |text| text.as_str());
        let arguments = text
            .lines()
            .filter_map(|line| literal_argument(line, function));
        arguments
            .map(|name| (name, Span::file(self.asset.file).narrow(text, name)))
            .collect()
    }
}

fn missing_modules(content: &Content, scripts: &[Script]) -> Vec<Diagnostic> {
    let modules: FxHashSet<String> = scripts
        .iter()
        .map(|script| script.module.replace('/', "."))
        .collect();
    let mut diagnostics = Vec::new();
    for (name, span) in scripts
        .iter()
        .flat_map(|script| script.arguments_of("require", content))
    {
        if !modules.contains(&name.replace('/', ".")) {
            let message = format!(
                "`scripts/{}.lua` is required, and no source has it",
                name.replace('.', "/")
            );
            diagnostics.push(Diagnostic::new(codes::SCRIPT_MISSING, span, message));
        }
    }
    diagnostics
}

fn unknown_locations(survey: &Survey, scripts: &[Script]) -> Vec<Diagnostic> {
    let content = survey.content;
    let mut diagnostics = Vec::new();
    if scripts.is_empty() || content.locations.is_empty() {
        return diagnostics;
    }
    let names = content
        .locations
        .iter()
        .map(|location| location.name.as_str());
    let defined: FxHashSet<String> = names
        .clone()
        .map(|name| name.trim().to_lowercase())
        .collect();
    let mut known = survey.suggestions.among(names);
    for (name, span) in scripts
        .iter()
        .flat_map(|script| script.arguments_of("location.find", content))
    {
        if !defined.contains(&name.trim().to_lowercase()) && !name.contains('/') {
            let message =
                format!("the script looks for the location `{name}`, which no source defines");
            let diagnostic = Diagnostic::new(codes::UNKNOWN_NAME, span, message).as_warning();
            diagnostics.push(diagnostic.with_suggestion(name, known.nearest(name).as_deref()));
        }
    }
    diagnostics
}

fn missing_for_templates(survey: &Survey, scripts: &[Script]) -> Vec<Diagnostic> {
    let content = survey.content;
    let mut exists = FxHashMap::default();
    let mut known_by_folder = FxHashMap::default();
    let mut unchecked = Unchecked::default();
    let mut diagnostics = Vec::new();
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
                unchecked.add("Lua script", name, statement.span);
                return;
            }
            let known = known_by_folder.entry(folder).or_insert_with(|| {
                let in_folder = scripts
                    .iter()
                    .filter(|script| script.module.starts_with(folder));
                survey
                    .suggestions
                    .among(in_folder.map(|script| stem(script.module)))
            });
            let message = format!(
                "the {noun} `{name}` of `{}` is no Lua file under scripts/{folder}/",
                template.key
            );
            let diagnostic = Diagnostic::new(codes::SCRIPT_MISSING, statement.span, message);
            diagnostics
                .push(diagnostic.with_suggestion(stem(name), known.nearest(stem(name)).as_deref()));
        });
    }
    diagnostics.extend(unchecked.into_diagnostics());
    diagnostics
}

/// The last step of a path or of a dotted name.
fn stem(path: &str) -> &str {
    path.rsplit(['/', '.']).next().unwrap_or(path)
}

/// The text that a line of Lua passes to `function`, if that is its whole argument and the
/// call is in no comment.
fn literal_argument<'a>(line: &'a str, function: &str) -> Option<&'a str> {
    let (before, after) = line.split("--").next()?.split_once(function)?;
    let is_call = !before.ends_with(|last: char| last.is_alphanumeric() || "_.:".contains(last))
        && !before.contains(['"', '\'']);
    let argument = after.trim_start_matches([' ', '\t', '(']);
    let quote = argument
        .chars()
        .next()
        .filter(|quote| is_call && matches!(quote, '"' | '\''))?;
    let (text, rest) = argument[1..].split_once(quote)?;
    (!rest.trim_start().starts_with("..")).then_some(text)
}
