//! One C# file. It is outlined at once, which is cheap. A member is parsed only when evaluation
//! reaches it, and most never are.

mod directives;
pub(crate) mod outline;
pub(crate) mod tokens;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use shardwright_content::classes::ClassFile;
use shardwright_content::{Diagnostic, FileId, Span, Text, codes};
use shardwright_text::SourceText;

use crate::syntax::{self, ParsedMember};
use outline::{Member, Outline};

/// Some bytes of a script.
pub(crate) type Bytes = Range<u32>;

/// One C# file, with its classes and the extent of their members.
pub struct Script {
    file: FileId,
    text: Arc<SourceText>,
    /// The comments, the directives and the code that `#if` turns off, in order.
    ignored: Box<[Bytes]>,
    pub(crate) outline: Outline,
    /// What it declares, once that has been asked.
    pub(crate) described: OnceLock<Arc<ClassFile>>,
}

impl Script {
    /// Finds the classes of a file and their members.
    pub fn new(file: FileId, text: Arc<SourceText>) -> Script {
        let tokens = tokens::tokenize(text.as_str().as_bytes());
        let outline = Outline::new(text.as_str(), &tokens.tokens, tokens.errors);
        Script {
            file,
            text,
            ignored: tokens.ignored.into(),
            outline,
            described: OnceLock::new(),
        }
    }

    /// The file that it was read from.
    pub fn file(&self) -> FileId {
        self.file
    }

    /// Whether this is `engine.cs`.
    pub(crate) fn is_engine(&self) -> bool {
        self.file == Span::BUILT_IN.file
    }

    pub(crate) fn text(&self) -> &str {
        self.text.as_str()
    }

    pub(crate) fn has_attributes(&self, member: &Member) -> bool {
        self.text().as_bytes().get(member.start as usize) == Some(&b'[')
    }

    pub(crate) fn span(&self, bytes: &Bytes) -> Span {
        Span::new(self.file, bytes.start as usize..bytes.end as usize)
    }

    /// Some of the text, with spaces in place of all that the compiler ignores. It can be parsed
    /// alone, and offsets into it stay true.
    pub(crate) fn code(&self, bytes: &Bytes) -> Cow<'_, str> {
        let range = bytes.start as usize..bytes.end as usize;
        let mut code = Cow::Borrowed(self.text.as_str().get(range).unwrap_or_default());
        let first = self.ignored.partition_point(|gap| gap.end <= bytes.start);
        let gaps = self.ignored[first..]
            .iter()
            .take_while(|gap| gap.start < bytes.end);
        for gap in gaps {
            let start = (gap.start.max(bytes.start) - bytes.start) as usize;
            let end = (gap.end.min(bytes.end) - bytes.start) as usize;
            if code.get(start..end).is_some() {
                let spaces = " ".repeat(end - start);
                code.to_mut().replace_range(start..end, &spaces);
            }
        }
        code
    }

    /// The start of some code, on one line.
    pub(crate) fn excerpt(&self, bytes: &Bytes) -> Text {
        const LONGEST: usize = 120;
        let code = self.code(bytes);
        let mut characters = code
            .split_whitespace()
            .flat_map(|word| " ".chars().chain(word.chars()))
            .skip(1);
        let mut excerpt: String = characters.by_ref().take(LONGEST).collect();
        if characters.next().is_some() {
            excerpt.push('…');
        }
        excerpt.into()
    }

    /// The syntax of one of its members, which is parsed the first time.
    pub(crate) fn parse<'s>(&'s self, member: &'s Member) -> &'s ParsedMember {
        member
            .parsed
            .get_or_init(|| Box::new(syntax::parse(member, &self.code(&member.at))))
    }

    /// The name that `name` stands for, if the file has `using name = …;`, and otherwise itself.
    pub(crate) fn unalias<'s>(&'s self, name: &'s str) -> &'s str {
        let alias = self.outline.aliases.iter().find(|alias| alias.name == name);
        alias.map_or(name, |alias| &alias.meant)
    }

    pub(crate) fn diagnostic(&self, error: &SyntaxError) -> Diagnostic {
        Diagnostic::new(codes::SCRIPT_SYNTAX, self.span(&error.at), &error.message)
    }
}

/// Text that is not C#.
pub(crate) struct SyntaxError {
    at: Bytes,
    message: String,
}

impl SyntaxError {
    pub fn new(at: Bytes, message: impl Into<String>) -> SyntaxError {
        SyntaxError {
            at,
            message: message.into(),
        }
    }
}
