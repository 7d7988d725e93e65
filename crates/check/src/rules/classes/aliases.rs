//! A `[TypeAlias]` that is the full name of another class.

use shardwright_content::classes::{Classes, Declaration};
use shardwright_content::{Diagnostic, codes};

pub(super) fn check(classes: &Classes) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for declaration in classes.declarations() {
        for alias in &declaration.aliases {
            diagnostics.extend(shadowing(classes, declaration, alias));
        }
    }
    diagnostics
}

fn shadowing(classes: &Classes, declaration: &Declaration, alias: &str) -> Option<Diagnostic> {
    let (namespace, name) = alias.rsplit_once('.').unwrap_or(("", alias));
    let mut namesakes = classes.named_exactly(name).into_iter();
    let other = namesakes.find(|class| {
        let heading = class.heading();
        heading.namespace == namespace && heading.outer.is_none() && !class.contains(declaration)
    })?;
    let message = format!(
        "`{0}` has the alias `{alias}`, which is the name of another class, so a saved `{name}` \
         may be loaded as a `{0}`",
        declaration.name
    );
    let diagnostic = Diagnostic::new(codes::ALIAS_SHADOWS_CLASS, declaration.span, message);
    Some(diagnostic.with_related(other.heading().span, "the other class"))
}
