//! Parses one member with tree-sitter, and lowers its declaration and statements into our own syntax.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

use shardwright_content::{Text, limits};
use tree_sitter::{Node, Parser};

use super::syntax::{
    Declaration, Expression, Function, Initializer, Operator, Parameter, Statement, StatementKind,
    Variable,
};
use super::{Fault, Member, MemberKind, Parsed};

thread_local! {
    static PARSER: RefCell<Parser> = {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_c_sharp::LANGUAGE.into()).expect("the grammar suits this tree-sitter");
        RefCell::new(parser)
    };
}

pub fn parse(member: &Member, text: &str) -> Parsed {
    let (before, after) = match member.kind {
        MemberKind::Attribute => ("class C{C():base", "{}}"),
        MemberKind::Enum => ("class C{enum E", "}"),
        _ => ("class C{", "}"),
    };
    let (start, end) = (member.at.start as usize, member.at.end as usize);
    let source = [before, &text[start..end], after].concat();
    let tree = PARSER
        .with_borrow_mut(|parser| parser.parse(&source, None))
        .expect("parsing is never cancelled");
    let lowerer = Lowerer {
        source: &source,
        prefix: before.len(),
        extent: member.at.clone(),
        depth: Cell::new(0),
        result_type: OnceCell::new(),
    };
    let node = tree
        .root_node()
        .named_child(0)
        .and_then(|class| class.child_by_field_name("body")?.named_child(0));
    Parsed {
        declaration: node
            .and_then(|node| lowerer.declaration(node, member))
            .unwrap_or(Declaration::Other),
        fault: lowerer.fault(tree.root_node()),
    }
}

pub struct Lowerer<'s> {
    source: &'s str,
    /// The bytes that were put before the member to make a file of it.
    prefix: usize,
    extent: Range<u32>,
    depth: Cell<usize>,
    /// The type of the member, which is that of a returned `new()`.
    result_type: OnceCell<Text>,
}

pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

pub fn named_children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

pub fn child_of_kind<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk())
        .find(|child| child.kind() == kind)
}

/// What follows a node's own `=`.
fn assigned(node: Node<'_>) -> Option<Node<'_>> {
    node.children(&mut node.walk())
        .skip_while(|child| child.kind() != "=")
        .nth(1)
}

impl<'s> Lowerer<'s> {
    pub fn text(&self, node: Node) -> &'s str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The last name in a node, without type arguments: `List` for `Generic.List<int>`, `int[]` for `int[]`.
    pub fn name(&self, node: Node) -> Text {
        let text = self.text(node).split('<').next().unwrap_or_default();
        text.rsplit(['.', ':'])
            .next()
            .unwrap_or_default()
            .trim()
            .trim_matches(['@', '?'])
            .into()
    }

    pub fn field_name(&self, node: Node, field: &str) -> Option<Text> {
        node.child_by_field_name(field)
            .map(|child| self.name(child))
    }

    /// Lowers one level further down, unless that is too deep.
    pub fn nested<T>(&self, lower: impl FnOnce() -> Option<T>) -> Option<T> {
        let depth = self.depth.replace(self.depth.get() + 1);
        let lowered = (depth < limits::NESTING).then(lower).flatten();
        self.depth.set(depth);
        lowered
    }

    fn at(&self, node: Node) -> Range<u32> {
        let in_file = |byte: usize| {
            (self.extent.start + byte.saturating_sub(self.prefix) as u32).min(self.extent.end)
        };
        in_file(node.start_byte())..in_file(node.end_byte())
    }

    fn fault(&self, root: Node) -> Option<Fault> {
        let mut node = Some(root).filter(Node::has_error)?;
        while let Some(inner) = children(node).into_iter().find(Node::has_error) {
            node = inner;
        }
        let message = match node.is_missing() {
            true => format!("`{}` is missing here", node.kind()),
            false => "this is not valid C#".to_owned(),
        };
        let at = self.at(node);
        Some(Fault::new(at.start as usize..at.end as usize, message))
    }

    fn declaration(&self, node: Node, member: &Member) -> Option<Declaration> {
        self.result_type.get_or_init(|| {
            self.field_name(node, "returns")
                .or(self.field_name(node, "type"))
                .unwrap_or_default()
        });
        Some(match node.kind() {
            _ if member.kind == MemberKind::Attribute => {
                Declaration::Arguments(self.initializer(node)?.arguments)
            }
            "method_declaration" | "constructor_declaration" => Declaration::Function(Function {
                parameters: self.parameters(node.child_by_field_name("parameters")?),
                initializer: self.initializer(node),
                body: node.child_by_field_name("body").map(|body| {
                    let returns = node
                        .child_by_field_name("returns")
                        .is_some_and(|it| self.text(it) != "void");
                    self.body(body, returns)
                }),
            }),
            "property_declaration" => Declaration::Variable(self.property(node)?),
            "field_declaration" => {
                let declaration = child_of_kind(node, "variable_declaration")?;
                let type_name = self.field_name(declaration, "type")?;
                let mut declarators = named_children(declaration).into_iter().skip(1);
                let declarator = declarators
                    .find(|it| self.field_name(*it, "name").as_ref() == Some(&member.name))?;
                let initial = assigned(declarator).map(|value| self.returning(value, &type_name));
                Declaration::Variable(Variable {
                    type_name,
                    initial,
                    getter: None,
                    setter: None,
                })
            }
            "enum_declaration" => {
                let value = |it: Node| {
                    it.child_by_field_name("value")
                        .map(|value| self.expression(value))
                };
                let values = named_children(node.child_by_field_name("body")?).into_iter();
                Declaration::Enum(
                    values
                        .filter_map(|it| Some((self.field_name(it, "name")?, value(it))))
                        .collect(),
                )
            }
            _ => return None,
        })
    }

    fn initializer(&self, constructor: Node) -> Option<Initializer> {
        let node = child_of_kind(constructor, "constructor_initializer")?;
        let arguments = self.arguments(child_of_kind(node, "argument_list"));
        Some(Initializer {
            is_this: child_of_kind(node, "this").is_some(),
            arguments,
            at: self.at(node),
        })
    }

    fn parameters(&self, list: Node) -> Vec<Parameter> {
        let parameter = |node: Node, is_params| {
            let (name, type_name) = (
                self.field_name(node, "name")?,
                self.field_name(node, "type")?,
            );
            Some(Parameter {
                name,
                type_name,
                default: assigned(node).map(|it| self.expression(it)),
                is_params,
            })
        };
        let plain = named_children(list)
            .into_iter()
            .filter(|node| node.kind() == "parameter");
        // The grammar puts the name and type of a `params` array on the list itself.
        plain
            .filter_map(|node| parameter(node, false))
            .chain(parameter(list, true))
            .collect()
    }

    fn property(&self, node: Node) -> Option<Variable> {
        let mut variable = Variable {
            type_name: self.field_name(node, "type")?,
            initial: None,
            getter: None,
            setter: None,
        };
        match node.child_by_field_name("value") {
            Some(arrow) if arrow.kind() == "arrow_expression_clause" => {
                variable.getter = Some(self.body(arrow, true))
            }
            value => {
                variable.initial = value.map(|value| self.returning(value, &variable.type_name))
            }
        }
        for accessor in node
            .child_by_field_name("accessors")
            .map(named_children)
            .unwrap_or_default()
        {
            let is_getter = self
                .field_name(accessor, "name")
                .is_some_and(|name| name == "get");
            let body = accessor
                .child_by_field_name("body")
                .map(|body| self.body(body, is_getter));
            *if is_getter {
                &mut variable.getter
            } else {
                &mut variable.setter
            } = body;
        }
        Some(variable)
    }

    fn result_type(&self) -> &str {
        self.result_type.get().map_or("", Text::as_str)
    }

    fn returning(&self, value: Node, type_name: &str) -> Statement {
        Statement {
            kind: StatementKind::Return(self.value_of_type(value, type_name)),
            at: self.at(value),
        }
    }

    /// A block, or `=> expression`.
    fn body(&self, node: Node, returns: bool) -> Statement {
        match node
            .named_child(0)
            .filter(|_| node.kind() == "arrow_expression_clause")
        {
            Some(value) if returns => self.returning(value, self.result_type()),
            Some(value) => Statement {
                kind: StatementKind::Evaluate(self.expression(value)),
                at: self.at(value),
            },
            None => self.statement(node),
        }
    }

    fn statement(&self, node: Node) -> Statement {
        Statement {
            kind: self
                .nested(|| self.statement_kind(node))
                .unwrap_or(StatementKind::Other),
            at: self.at(node),
        }
    }

    fn statement_kind(&self, node: Node) -> Option<StatementKind> {
        use StatementKind::*;
        let expression = |field| Some(self.expression(node.child_by_field_name(field)?));
        let statement = |field| Some(Box::new(self.statement(node.child_by_field_name(field)?)));
        Some(match node.kind() {
            "block" => Block(
                named_children(node)
                    .into_iter()
                    .map(|inner| self.statement(inner))
                    .collect(),
            ),
            // What error recovery makes of a broken statement is a guess.
            _ if node.has_error() => Other,
            "empty_statement" | "local_function_statement" => Block(Box::default()),
            "expression_statement" => Evaluate(self.expression(node.named_child(0)?)),
            "local_declaration_statement" => {
                let mut locals = self.locals(child_of_kind(node, "variable_declaration")?);
                if locals.len() == 1 {
                    locals.pop()?.kind
                } else {
                    Block(locals.into())
                }
            }
            "if_statement" => If(
                expression("condition")?,
                statement("consequence")?,
                statement("alternative"),
            ),
            "switch_statement" => Switch(
                expression("value")?,
                self.sections(node.child_by_field_name("body")?),
            ),
            "while_statement" => Loop(expression("condition")?, statement("body")?, Box::default()),
            "for_statement" => {
                let each = |field| {
                    node.children_by_field_name(field, &mut node.walk())
                        .collect::<Vec<_>>()
                        .into_iter()
                };
                let mut block = Vec::new();
                for first in each("initializer").filter(Node::is_named) {
                    match first.kind() {
                        "variable_declaration" => block.extend(self.locals(first)),
                        _ => block.push(Statement {
                            kind: Evaluate(self.expression(first)),
                            at: self.at(first),
                        }),
                    }
                }
                let steps = each("update")
                    .filter(Node::is_named)
                    .map(|step| self.expression(step))
                    .collect();
                let kind = Loop(
                    expression("condition").unwrap_or(Expression::Flag(true)),
                    statement("body")?,
                    steps,
                );
                block.push(Statement {
                    kind,
                    at: self.at(node),
                });
                Block(block.into())
            }
            "foreach_statement" => ForEach(
                self.field_name(node, "left")?,
                expression("right")?,
                statement("body")?,
            ),
            "try_statement" => statement("body")?.kind,
            "return_statement" => Return(node.named_child(0).map_or(Expression::Null, |it| {
                self.value_of_type(it, self.result_type())
            })),
            "throw_statement" => Return(Expression::Other),
            "break_statement" => Break,
            "continue_statement" => Continue,
            _ => Other,
        })
    }

    fn locals(&self, declaration: Node) -> Vec<Statement> {
        let type_name = self.field_name(declaration, "type").unwrap_or_default();
        let local = |node: Node| {
            let value = assigned(node).map_or(Expression::Other, |value| {
                self.value_of_type(value, &type_name)
            });
            let kind =
                StatementKind::Declare(self.field_name(node, "name")?, type_name.clone(), value);
            Some(Statement {
                kind,
                at: self.at(node),
            })
        };
        named_children(declaration)
            .into_iter()
            .skip(1)
            .filter_map(local)
            .collect()
    }

    /// The grammar makes a section of each label, so labels without statements join the next.
    fn sections(&self, body: Node) -> Box<[(Expression, Statement)]> {
        let (mut sections, mut default) = (Vec::new(), None);
        let (mut tests, mut has_default) = (Vec::new(), false);
        for section in named_children(body) {
            let parts = children(section);
            let (label, statements) =
                parts.split_at(parts.iter().position(|it| it.kind() == ":").unwrap_or(0));
            match label {
                [_, test @ ..] if !test.is_empty() => tests.push(self.guarded_pattern(test)),
                _ => has_default = true,
            }
            if statements.len() > 1 {
                let block = statements[1..]
                    .iter()
                    .map(|&inner| self.statement(inner))
                    .collect();
                let block = Statement {
                    kind: StatementKind::Block(block),
                    at: self.at(section),
                };
                let test = any_of(std::mem::take(&mut tests));
                match std::mem::take(&mut has_default) {
                    true => default = Some((Expression::Flag(true), block)),
                    false => sections.push((test, block)),
                }
            }
        }
        sections.into_iter().chain(default).collect()
    }
}

/// Joins tests with `||` as a balanced tree, since a section can have any number of labels.
fn any_of(mut tests: Vec<Expression>) -> Expression {
    if tests.len() < 2 {
        return tests.pop().unwrap_or(Expression::Flag(false));
    }
    let later = tests.split_off(tests.len() / 2);
    Expression::binary(Operator::Or, any_of(tests), any_of(later))
}
