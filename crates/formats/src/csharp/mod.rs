//! The C# scripts of RunUO, ServUO and ModernUO.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shardwright_content::{Action, Diagnostic, Era, Records, Value};
use shardwright_csharp::{Script, templates};

use crate::file::{FoundFile, check_decoded};
use crate::reading::{Format, Reading};

pub(crate) const FORMAT: Format = Format {
    looks_for: "C# scripts of RunUO, ServUO or ModernUO (*.cs)",
    claims: |file| file.extension == "cs",
    facets: None,
    read,
};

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
                .map(|text| Script::new(file.id, text)),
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

fn read(files: &[&FoundFile], reading: &Reading) -> Records {
    let own = files[0].id..=files[files.len() - 1].id;
    let others = reading
        .all_files
        .iter()
        .copied()
        .filter(|it| (FORMAT.claims)(it) && !own.contains(&it.id));
    let ((scripts, unreadable), (others, _)) =
        (outline(files), outline(&others.collect::<Vec<_>>()));
    let mut records = templates(&scripts, &others, reading.options.era.unwrap_or(Era::Ej));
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
