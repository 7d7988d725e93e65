//! Going through a file as a C# server's loader does.
//!
//! Readers forgive much that the servers do not. So each such file is gone through a second time,
//! by the rules in its server's [`Syntax`]. What that finds changes no record: it becomes verdicts,
//! which only `check` shows.

mod files;
mod values;
mod verdicts;

use shardwright_content::{
    Cure, Engine, EnumWord, Facets, Format, Records, Remedy, Severity, Span, Text, nearest,
    parse_integer,
};
use shardwright_servers::{Failure, Lack, Loaders, Syntax};

pub(crate) use self::values::FacetName;
use self::verdicts::Finding;
use crate::file::FoundFile;
use crate::reader::Context;

/// One server's reading of one file.
pub(crate) struct Loading<'a> {
    pub syntax: &'static Syntax,
    pub file: &'a FoundFile,
    pub context: &'a Context<'a>,
    server: Engine,
    /// Whether the server is known for certain, so that its paths can be held against the file.
    is_sure: bool,
    findings: Vec<Finding>,
    /// What a script would have in it if the shard read this file by other rules.
    unless_in_scripts: Vec<Text>,
}

/// Something that a server does not read as it was meant.
pub(crate) struct Fault {
    span: Span,
    problem: String,
    hint: String,
    remedy: Option<Remedy>,
    /// The key that the entry at `span` lacks, if that is the fault.
    absent_key: Option<&'static str>,
    /// As [`Loading::unless_in_scripts`], for this fault alone.
    unless_in_scripts: Option<Text>,
    unless_added: Option<EnumWord>,
}

impl Fault {
    pub fn new(span: Span, problem: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault {
            span,
            problem: problem.into(),
            hint: hint.into(),
            remedy: None,
            absent_key: None,
            unless_in_scripts: None,
            unless_added: None,
        }
    }

    /// The entry at `span` lacks a key.
    pub fn absent(key: &'static str, entry: Span) -> Fault {
        Fault {
            absent_key: Some(key),
            ..Fault::new(entry, format!("`{key}` is missing"), format!("add `{key}`"))
        }
    }

    /// A name differs from the server's in its letter case or its separators.
    pub fn misspelt(written: &str, wanted: &str, span: Span) -> Fault {
        let problem = format!("`{written}` is not spelt exactly `{wanted}`");
        let respelling = Remedy::respelling(Some(span), written, wanted);
        Fault::new(span, problem, format!("write `{wanted}`")).with_remedy(respelling)
    }

    /// A value is not what its key takes.
    pub fn bad_value(name: &str, wanted: &str, span: Span) -> Fault {
        let problem = format!("`{name}` is not {wanted}");
        Fault::new(span, problem, format!("write {wanted}"))
    }

    /// A value is none of the `words` of its enum.
    pub fn unknown_word(
        name: &str,
        written: &str,
        words: &'static [&'static str],
        span: Span,
    ) -> Fault {
        let near = nearest(written, words.iter().copied());
        let hint = match near {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("write a word such as `{}`", words.last().unwrap_or(&"")),
        };
        let problem = format!("`{name}` cannot be `{written}`");
        Fault::new(span, problem, hint)
            .unless_added(written, words)
            .with_remedy(near.map(|near| Remedy::respelling(Some(span), written, near)))
    }

    pub fn with_remedy(mut self, remedy: impl Into<Option<Remedy>>) -> Fault {
        self.remedy = remedy.into();
        self
    }

    /// For a value that is `written` in a way that the server does not take. If it is plain which is
    /// `meant`, the fix is to write that.
    pub fn meaning(self, written: &str, meant: Option<impl ToString>) -> Fault {
        let respelling = meant.map(|meant| Cure::Respell {
            within: Some(self.span),
            written: written.into(),
            meant: meant.to_string().into(),
        });
        self.with_remedy(respelling.map(Cure::surely))
    }

    /// As [`Fault::meaning`], for a whole number that has to be in decimal.
    pub fn in_decimal(self, written: &str) -> Fault {
        let digits = written.trim();
        let number = parse_integer(digits.strip_suffix(".0").unwrap_or(digits));
        self.meaning(digits, number.and_then(|number| i32::try_from(number).ok()))
    }

    /// For a word that an enum of these `stock` words lacks, and that a shard may have added.
    pub fn unless_added(mut self, word: &str, stock: &'static [&'static str]) -> Fault {
        let word = word.trim().into();
        self.unless_added = Some(EnumWord { word, stock });
        self
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Fault {
        self.hint = hint.into();
        self
    }

    /// For what the stock server lacks, and a shard would have added if a script had this text.
    pub fn unless_in_scripts(mut self, text: &str) -> Fault {
        self.unless_in_scripts = Some(text.into());
        self
    }
}

impl<'a> Loading<'a> {
    /// The reading of a file by the server that judges it, with what `loader` finds in that server's
    /// table. There is none if that is no C# server. If it has no such loader, that is reported.
    pub fn start<L>(
        file: &'a FoundFile,
        format: Format,
        context: &'a Context<'a>,
        records: &mut Records,
        loader: impl Fn(&'static Syntax) -> Option<L>,
    ) -> Option<(Loading<'a>, L)> {
        Loaders::of(context.engine_for(format)?).syntax?;
        let has_syntax = |engine: &Engine| Loaders::of(*engine).syntax.is_some();
        let sure: Vec<Engine> = context.judges.sure().filter(has_syntax).collect();
        // Data alone does not say which server it is for, so it goes to one that can load it.
        let recognised = context.judges.0.iter().map(|judge| judge.engine);
        let candidates = match sure[..] {
            [] => recognised.chain(Engine::ALL).collect(),
            _ => sure.clone(),
        };
        for server in candidates {
            if let Some(syntax) = Loaders::of(server).syntax
                && let Some(found) = loader(syntax)
            {
                let loading = Loading {
                    syntax,
                    file,
                    context,
                    server,
                    is_sure: !sure.is_empty(),
                    findings: Vec::new(),
                    unless_in_scripts: Vec::new(),
                };
                return Some((loading, found));
            }
        }
        files::report_no_loader(file, *sure.first()?, records);
        None
    }

    pub fn facets(&self) -> &'a Facets {
        self.context.facets
    }

    /// Makes all that is found void on a shard whose scripts have this in them.
    pub fn unless_in_scripts(&mut self, text: &str) {
        self.unless_in_scripts.push(text.into());
    }

    /// The server makes nothing of an entry. Here and below, `consequence` follows its name.
    pub fn refuses(&mut self, fault: Fault, consequence: &str) {
        self.find(fault, Severity::Error, consequence);
    }

    /// The server makes something other than what was meant.
    pub fn misreads(&mut self, fault: Fault, consequence: &str) {
        self.find(fault, Severity::Warning, consequence);
    }

    /// The server stumbles, and no harm comes of it.
    pub fn shrugs(&mut self, fault: Fault, consequence: &str) {
        self.find(fault, Severity::Note, consequence);
    }

    /// The loader cannot go on.
    pub fn fails(&mut self, fault: Fault, failure: Failure) {
        self.refuses(fault, consequence_of(failure));
    }

    /// The server does not get a value. `otherwise` is what to say where it can do without.
    pub fn lacks(&mut self, fault: Fault, lack: Lack, otherwise: &str) {
        match lack {
            Lack::Harmless => self.misreads(fault, otherwise),
            Lack::Noticed(consequence) => self.misreads(fault, consequence),
            Lack::Fatal(consequence) => self.refuses(fault, consequence),
            Lack::Fails(failure) => self.fails(fault, failure),
        }
    }

    fn find(&mut self, fault: Fault, severity: Severity, consequence: &str) {
        self.findings.push(Finding {
            fault,
            severity,
            consequence: format!("{} {consequence}", self.server),
        });
    }
}

fn consequence_of(failure: Failure) -> &'static str {
    match failure {
        Failure::SkipsEntry => "skips the entry",
        Failure::DropsFile => "loads nothing from this file",
        Failure::StopsHere => "throws, and its command loads nothing from here on",
        Failure::StopsCommand => {
            "throws, and its command loads nothing from this file or from any after it"
        }
        Failure::DoesNotStart => "throws, and does not start",
    }
}
