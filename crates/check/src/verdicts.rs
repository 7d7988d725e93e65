//! The readers' diagnostics, as the server that judges each file has it.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, Diagnostic, Format, Severity, Span, codes};
use shardwright_servers::Loaders;

/// The verdicts that stand, and those of the readers' diagnostics that none of them restates.
pub(crate) fn of_readers(content: &Content) -> Vec<Diagnostic> {
    let mut is_in_scripts: FxHashMap<&str, bool> = FxHashMap::default();
    let mut standing = Vec::new();
    for verdict in &content.verdicts {
        let is_void = verdict.unless_in_scripts.iter().any(|text| {
            *is_in_scripts
                .entry(text)
                .or_insert_with(|| any_script_has(content, text))
        });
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
        }
    }
    all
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

fn any_script_has(content: &Content, text: &str) -> bool {
    content
        .files()
        .par_iter()
        .filter(|file| file.format == Some(Format::CSharp))
        .filter_map(|file| file.text.as_deref())
        .any(|script| script.as_str().contains(text))
}
