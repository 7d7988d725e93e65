//! The readers' diagnostics, as the server that judges each file has it.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, Diagnostic, EnumWord, Format, Severity, Span, Text, codes};
use shardwright_servers::Loaders;

use crate::script_search::ScriptSearch;

/// The verdicts that stand, and those of the readers' diagnostics that none of them restates.
pub(crate) fn of_readers(content: &Content, search: &mut ScriptSearch) -> Vec<Diagnostic> {
    search.start_run(content);
    let mut standing = Vec::new();
    let mut own_words = FxHashMap::default();
    let mut of_own_words = FxHashSet::default();
    for verdict in &content.verdicts {
        if let Some(EnumWord { word, stock }) = &verdict.unless_added {
            let words = own_words
                .entry(stock.first())
                .or_insert_with(|| words_of_enum(content, stock));
            if words.contains(&word.to_ascii_lowercase()) {
                of_own_words.insert(identity(&verdict.diagnostic));
                continue;
            }
        }
        let is_void = verdict
            .unless_in_scripts
            .iter()
            .any(|text| search.finds(text));
        if !is_void {
            standing.push(&verdict.diagnostic);
        }
    }
    let restated: FxHashSet<_> = standing.iter().copied().map(identity).collect();
    let others = content.diagnostics.iter();
    let others = others.filter(|diagnostic| !restated.contains(&identity(diagnostic)));
    let mut all: Vec<Diagnostic> = others.chain(standing).cloned().collect();
    for diagnostic in &mut all {
        if diagnostic.code == codes::BAD_ENCODING && loads_garbled_text(content, diagnostic.span) {
            diagnostic.severity = Severity::Warning;
        } else if of_own_words.contains(&identity(diagnostic)) {
            diagnostic.severity = Severity::Note;
            diagnostic.message += "; only the shard's own scripts know that word";
        }
    }
    all
}

/// The words, in lower case, of the shard's version of a stock enum.
fn words_of_enum(content: &Content, stock: &[&str]) -> FxHashSet<String> {
    // Enums of towns and of tunes share a few words, so it takes a third of them to tell.
    let is_that_enum = |words: &&Vec<Text>| {
        let shared = words.iter().filter(|word| stock.contains(&word.as_str()));
        3 * shared.count() >= stock.len()
    };
    let declarations = content.classes().declarations();
    let enums = declarations.filter_map(|declaration| declaration.enum_values.as_ref());
    let words = enums.filter(is_that_enum).flatten();
    words.map(|word| word.to_ascii_lowercase()).collect()
}

/// The C# servers make a data file's entry all the same. Where their XML parser refuses the bytes, that is a
/// verdict of its own.
fn loads_garbled_text(content: &Content, span: Span) -> bool {
    let engine = content.engine_of(span);
    content.format_of(span) != Some(Format::CSharp)
        && engine.is_some_and(|engine| Loaders::of(engine).syntax.is_some())
}

fn identity(diagnostic: &Diagnostic) -> (&'static str, Span) {
    (diagnostic.code.name, diagnostic.span)
}
