//! What holds for a file as a whole: whether a server finds it, and can decode it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use shardwright_content::{Cure, Diagnostic, Engine, Records, Span, Text, Verdict, codes};
use shardwright_servers::{Failure, PLACING_COMMAND};

use super::{Fault, Loading};
use crate::file::FoundFile;
use crate::syntax::xml;

/// Where an export puts what must not replace the server's own files.
const TO_MERGE: &str = "tomerge";

pub(super) fn report_no_loader(file: &FoundFile, server: Engine, records: &mut Records) {
    if file.folder() == TO_MERGE {
        return;
    }
    let message = format!("{server} has no loader for this kind of file, so nothing in it is made");
    let name = server.name().to_lowercase();
    let diagnostic = Diagnostic::new(codes::NOT_LOADED, Span::file(file.id), message).with_hint(
        format!("convert it with `export --to {name}`, or remove it"),
    );
    records.verdicts.push(Verdict {
        diagnostic,
        unless_in_scripts: vec![format!("{}\"", file_name(file)).into()],
        unless_added: None,
    });
}

fn file_name(file: &FoundFile) -> &str {
    file.relative.rsplit('/').next().unwrap_or_default()
}

impl Loading<'_> {
    /// The names from the server's `Data` folder to the file, if it is known to lie in there.
    fn path_in_data(&self) -> Option<Vec<String>> {
        let folders = self.file.folders_below("data").filter(|_| self.is_sure)?;
        let names = self.file.path.iter().rev().take(folders.len() + 1);
        let mut names: Vec<String> = names.map(|name| name.to_string_lossy().into()).collect();
        names.reverse();
        Some(names)
    }

    /// Reports a file that is at none of these paths. With no paths, any will do.
    pub fn check_path(&self, paths: &[&str], records: &mut Records) {
        let Some(path) = self.path_in_data().map(|names| names.join("/")) else {
            return;
        };
        let Some(usual) = paths.first() else {
            return;
        };
        if is_among(&path, paths) || self.file.folder() == TO_MERGE {
            return;
        }
        let hint = match paths {
            [_] => format!("move what it holds into `Data/{usual}`"),
            _ => format!("move what it holds into its facet's file, such as `Data/{usual}`"),
        };
        let mentions = vec![
            format!("{}\"", file_name(self.file)).into(),
            format!("LoadLocations(\"{}\"", self.file.stem).into(),
        ];
        let message = format!("{} never loads `Data/{path}`", self.server);
        self.report_unloaded(message, hint, mentions, records);
    }

    /// Reports a file that is directly in none of these folders.
    pub fn check_folder(&self, folders: &[&str], records: &mut Records) {
        let Some(mut names) = self.path_in_data() else {
            return;
        };
        names.pop();
        let folder = names.join("/");
        if is_among(&folder, folders) {
            return;
        }
        // The ways in which C# spells a path.
        let spellings = ["/", "\\", "\\\\", "\", \""].iter();
        let mentions = spellings
            .map(|separator| format!("{}\"", names.join(separator)).into())
            .chain([format!("{}\"", file_name(self.file)).into()])
            // An export's own command loads the folder of any facet.
            .chain([Text::new_static(PLACING_COMMAND)]);
        let message = format!("no command of {} loads `Data/{folder}`", self.server);
        let hint = "move the files to a folder that is loaded, or add this one to `Decorate.cs`";
        self.report_unloaded(message, hint.to_owned(), mentions.collect(), records);
    }

    fn report_unloaded(
        &self,
        message: String,
        hint: String,
        mentions: Vec<Text>,
        records: &mut Records,
    ) {
        let mut reported = records.diagnostics.iter();
        let diagnostic = match reported.find(|found| found.code == codes::UNKNOWN_FOLDER) {
            Some(unknown) => {
                let mut restated = unknown.clone().with_severity(codes::NOT_LOADED.severity);
                restated.message += &format!("; {message}");
                restated
            }
            None => Diagnostic::new(codes::NOT_LOADED, Span::file(self.file.id), message)
                .with_hint(hint),
        };
        records.verdicts.push(Verdict {
            diagnostic,
            unless_in_scripts: mentions,
            unless_added: None,
        });
    }

    /// Reports the line ends of a file that was converted twice, for a loader that minds blank lines.
    pub fn check_line_ends(&mut self, failure: Failure) {
        let Some(text) = self.file.loaded_text() else {
            return;
        };
        let bytes = text.bytes();
        // Such ends are shortened in the text, so most files need no search.
        if bytes.len() != text.as_str().len() && bytes.windows(3).any(|end| end == b"\r\r\n") {
            let problem = "lines end in CR CR LF, which puts a blank line after each";
            let hint = "save the file with plain line ends";
            let fault = Fault::new(self.first_character(), problem, hint);
            self.fails(fault.with_remedy(Cure::PlainLineEnds.surely()), failure);
        }
    }

    /// Reports what an XML parser that goes by the file's bytes refuses, and ours forgives.
    pub fn check_xml_file(&mut self, text: &str, failure: Failure, records: &Records) {
        self.fail_if_broken(failure, records);
        let mut reported = records.diagnostics.iter();
        if let Some(stray) = reported.find(|diagnostic| diagnostic.message == xml::AFTER_THE_ROOT) {
            let fault = Fault::new(stray.span, xml::AFTER_THE_ROOT, stray.hint());
            self.fails(fault, failure);
        }
        if let Some(fault) = self.encoding_fault(text) {
            self.fails(fault, failure);
        }
    }

    fn encoding_fault(&self, text: &str) -> Option<Fault> {
        let source = self.file.loaded_text()?;
        let label = xml::declared_encoding(text).unwrap_or_default();
        let declared = Encoding::for_label(label.as_bytes());
        let is_wide = |encoding| encoding == UTF_16LE || encoding == UTF_16BE;
        let (problem, cure) = match declared {
            Some(declared) if is_wide(declared) != is_wide(source.encoding()) => {
                let actual = if is_wide(declared) { "utf-8" } else { "utf-16" };
                (
                    "the file is not in the encoding that its first line declares",
                    Cure::write(Span::file(self.file.id).narrow(text, label), actual),
                )
            }
            Some(declared) if declared != UTF_8 => return None,
            _ if is_wide(source.encoding()) || text.is_ascii() => return None,
            _ if str::from_utf8(&source.bytes()).is_ok() => return None,
            _ => (
                "the file has bytes that are not UTF-8, and declares no other encoding",
                Cure::Recode,
            ),
        };
        let hint = "save the file as UTF-8, and declare `encoding=\"utf-8\"`";
        Some(Fault::new(self.first_character(), problem, hint).with_remedy(cure.surely()))
    }

    /// The place for a fault of the whole file. It takes in none of the reader's diagnostics.
    pub fn first_character(&self) -> Span {
        Span::new(self.file.id, 0..0)
    }
}

fn is_among(path: &str, paths: &[&str]) -> bool {
    paths.iter().any(|known| known.eq_ignore_ascii_case(path))
}
