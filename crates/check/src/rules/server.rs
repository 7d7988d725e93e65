//! Files in a format that the server named by the user does not load at all.

use shardwright_content::{Diagnostic, Engine, Span, codes};

use super::Survey;

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let Some(engine) = content.settings().judges.named() else {
        return Vec::new();
    };
    let mut diagnostics = Vec::new();
    for file in content.files() {
        if let Some(format) = file.format
            && !Engine::loading(format).contains(&engine)
        {
            let message = format!("{engine} does not load {}", format.name());
            let span = Span::file(file.id);
            diagnostics.push(Diagnostic::new(codes::OTHER_SERVERS_FORMAT, span, message));
        }
    }
    diagnostics
}
