//! Parses one member with tree-sitter, and lowers the tree into our own syntax.
//!
//! A method here that gives `None` has met something that we have no syntax for. The nearest
//! statement or expression then becomes `Other`, and all around it is still understood.

mod declarations;
mod expressions;
mod literals;
mod patterns;
mod statements;

use std::cell::{Cell, RefCell};

use shardwright_content::{Text, limits};
use tree_sitter::{Node, Parser};

use super::{Declaration, ParsedMember};
use crate::script::outline::{Member, MemberKind};
use crate::script::{Bytes, SyntaxError};

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new(new_parser());
}

fn new_parser() -> Parser {
    let mut parser = Parser::new();
    parser
        .set_language(&tree_sitter_c_sharp::LANGUAGE.into())
        .expect("the grammar suits this tree-sitter");
    parser
}

/// The syntax of a member whose text, without comments, is `code`.
pub fn parse(member: &Member, code: &str) -> ParsedMember {
    // The grammar takes whole files, so the member is put into a class of its own.
    let (before, after) = match member.kind {
        MemberKind::Attribute => ("class C{C():base", "{}}"),
        MemberKind::Enum => ("class C{enum E", "}"),
        _ => ("class C{", "}"),
    };
    let source = [before, code, after].concat();
    let tree = PARSER
        .with_borrow_mut(|parser| parser.parse(&source, None))
        .expect("parsing is never cancelled");
    let mut lowerer = Lowerer {
        source: &source,
        prefix: before.len(),
        extent: member.at.clone(),
        depth: Cell::new(0),
        result_type: Text::default(),
    };
    let declaration = only_member(tree.root_node()).and_then(|node| {
        let result_type = lowerer.name_in(node, "returns");
        let result_type = result_type.or_else(|| lowerer.name_in(node, "type"));
        lowerer.result_type = result_type.unwrap_or_default();
        lowerer.declaration(node, member)
    });
    ParsedMember {
        declaration: declaration.unwrap_or(Declaration::Other),
        error: lowerer.first_error(tree.root_node()).map(Box::new),
    }
}

fn only_member(file: Node<'_>) -> Option<Node<'_>> {
    let class = file.named_child(0)?;
    class.child_by_field_name("body")?.named_child(0)
}

struct Lowerer<'s> {
    source: &'s str,
    /// The bytes that were put before the member to make a file of it.
    prefix: usize,
    /// The member's bytes in its script.
    extent: Bytes,
    depth: Cell<usize>,
    /// The type of the member, which is that of a returned `new()`.
    result_type: Text,
}

impl<'s> Lowerer<'s> {
    fn text(&self, node: Node) -> &'s str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The last name in a node, without type arguments: `List` for `Generic.List<int>`, and `int[]`
    /// for `int[]`.
    fn name(&self, node: Node) -> Text {
        let qualified = self.text(node).split('<').next().unwrap_or_default();
        let last = qualified.rsplit(['.', ':']).next().unwrap_or_default();
        last.trim().trim_matches(['@', '?']).into()
    }

    /// The name in one of a node's fields.
    fn name_in(&self, node: Node, field: &str) -> Option<Text> {
        Some(self.name(node.child_by_field_name(field)?))
    }

    /// The names between `<` and `>`.
    fn type_names(&self, list: Option<Node>) -> Box<[Text]> {
        let types = list.map(named_children).unwrap_or_default();
        types.into_iter().map(|node| self.name(node)).collect()
    }

    /// Lowers one level further down, unless that is too deep for the stack.
    fn nested<T>(&self, lower: impl FnOnce() -> Option<T>) -> Option<T> {
        let depth = self.depth.get();
        if depth >= limits::NESTING {
            return None;
        }
        self.depth.set(depth + 1);
        let lowered = lower();
        self.depth.set(depth);
        lowered
    }

    /// A node's bytes in the script. They never leave the member.
    fn at(&self, node: Node) -> Bytes {
        let in_script = |byte: usize| {
            let in_member = byte.saturating_sub(self.prefix) as u32;
            (self.extent.start + in_member).min(self.extent.end)
        };
        in_script(node.start_byte())..in_script(node.end_byte())
    }

    fn first_error(&self, root: Node) -> Option<SyntaxError> {
        if !root.has_error() {
            return None;
        }
        let mut node = root;
        while let Some(inner) = children(node).into_iter().find(Node::has_error) {
            node = inner;
        }
        let message = if node.is_missing() {
            format!("`{}` is missing here", node.kind())
        } else {
            "this is not valid C#".to_owned()
        };
        Some(SyntaxError::new(self.at(node), message))
    }
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

/// The children that are not keywords or punctuation.
fn named_children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

fn child_of_kind<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk())
        .find(|child| child.kind() == kind)
}

/// What follows a node's own `=`.
fn assigned(node: Node<'_>) -> Option<Node<'_>> {
    node.children(&mut node.walk())
        .skip_while(|child| child.kind() != "=")
        .nth(1)
}
