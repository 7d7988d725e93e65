//! The C# scripts of RunUO, ServUO and ModernUO.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shardwright_content::{Action, Diagnostic, Era, Records, Value};
use shardwright_csharp::{Script, templates};

use crate::file::{FoundFile, check_decoded};
use crate::reader::{Claim, ClaimedFile, Context, Evidence, Linked, ParsedFile, Reader, by_source};
use shardwright_content::Format;

#[derive(Default)]
pub(crate) struct CSharp;

impl Reader for CSharp {
    const FORMAT: Format = Format::CSharp;
    const LOOKS_FOR: &str = "C# scripts of RunUO, ServUO or ModernUO (*.cs)";

    type Kind = ();
    type Parsed = ();

    fn classify(file: &FoundFile) -> Option<Claim<()>> {
        (file.extension == "cs").then(|| Claim::new((), Evidence::Path))
    }

    fn parse(_: &ClaimedFile<()>, _: &Context) {}

    fn link(&mut self, files: &[ParsedFile<(), ()>], context: &Context) -> Vec<Linked> {
        let all = files.iter().map(|parsed| &*parsed.file);
        by_source(files)
            .map(|of_source| {
                let source = of_source[0].file.source;
                let (own, others): (Vec<_>, Vec<_>) =
                    all.clone().partition(|file| file.source == source);
                Linked::new(source, read(&own, &others, context))
            })
            .collect()
    }
}

/// Whether a file is the compiler's output or belongs to a test project.
fn is_passed_over(file: &FoundFile) -> bool {
    let mut folders = file
        .relative
        .rsplit('/')
        .skip(1)
        .map(str::to_ascii_lowercase);
    folders.any(|folder| folder == "bin" || folder == "obj" || folder.ends_with(".tests"))
}

fn outline(files: &[&FoundFile]) -> (Vec<Script>, Vec<Diagnostic>) {
    let outline_one = |file: &&FoundFile| {
        let mut records = Records::default();
        (
            file.text(&mut records)
                .map(|text| Script::new(file.id, text.to_owned())),
            records.diagnostics,
        )
    };
    let (scripts, faults): (Vec<_>, Vec<_>) = files
        .par_iter()
        .filter(|it| !is_passed_over(it))
        .map(outline_one)
        .unzip();
    (
        scripts.into_iter().flatten().collect(),
        faults.into_iter().flatten().collect(),
    )
}

fn read(files: &[&FoundFile], others: &[&FoundFile], context: &Context) -> Records {
    let (scripts, unreadable) = outline(files);
    let (others, _) = outline(others);
    let mut records = templates(&scripts, &others, context.options.era.unwrap_or(Era::Ej));
    records.diagnostics.extend(unreadable);
    let undecoded = undecoded_texts(&records);
    records.append(undecoded);
    records
}

fn undecoded_texts(read: &Records) -> Records {
    // A base's line is in the template of each of its subclasses.
    let (mut records, mut seen) = (Records::default(), FxHashSet::default());
    for template in &read.templates {
        template.for_each_statement(&mut |statement| {
            let Action::Set(_, value @ (Value::Text(_) | Value::Choice(_))) = &statement.action
            else {
                return;
            };
            if seen.insert(statement.span) {
                let texts = value.alternatives();
                texts
                    .iter()
                    .filter_map(Value::as_text)
                    .for_each(|it| check_decoded(it, statement.span, &mut records));
            }
        });
    }
    records
}
