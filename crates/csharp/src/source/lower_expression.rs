//! Lowers expressions, patterns and literals.

use shardwright_content::Text;
use tree_sitter::Node;

use super::lower::{Lowerer, child_of_kind, children, named_children};
use super::syntax::{Argument, Creation, Expression, Operator};

impl Lowerer<'_> {
    pub fn expression(&self, node: Node) -> Expression {
        self.value_of_type(node, "")
    }

    /// An expression whose type is declared, which `new()` and `{ … }` need.
    pub fn value_of_type(&self, node: Node, type_name: &str) -> Expression {
        self.nested(|| self.lower_expression(node, type_name))
            .unwrap_or(Expression::Other)
    }

    fn lower_expression(&self, node: Node, type_name: &str) -> Option<Expression> {
        use Expression as E;
        let field = |name| Some(self.expression(node.child_by_field_name(name)?));
        let operator = || Some(self.text(node.child_by_field_name("operator")?));
        let text = self.text(node);
        Some(match node.kind() {
            "predefined_type" if text == "string" => E::Name("String".into()),
            "identifier" | "generic_name" | "predefined_type" => E::Name(self.name(node)),
            "integer_literal" => E::Integer(integer(text)?),
            "real_literal" => E::Real(
                text.replace('_', "")
                    .trim_end_matches(char::is_alphabetic)
                    .parse()
                    .ok()?,
            ),
            "string_literal" | "character_literal" => {
                E::Text(unescape(text.get(1..text.len().checked_sub(1)?)?)?)
            }
            "verbatim_string_literal" => E::Text(
                text.get(2..text.len().checked_sub(1)?)?
                    .replace("\"\"", "\"")
                    .into(),
            ),
            "interpolated_string_expression" => self.interpolation(node)?,
            "boolean_literal" => E::Flag(text == "true"),
            "null_literal" => E::Null,
            "this" => E::This,
            "base" => E::Base,
            "parenthesized_expression"
            | "checked_expression"
            | "collection_element"
            | "expression_element" => self.value_of_type(node.named_child(0)?, type_name),
            "member_access_expression" => E::Member(
                Box::new(field("expression")?),
                self.field_name(node, "name")?,
            ),
            "conditional_access_expression" => self.conditional_access(node)?,
            "element_access_expression" => E::Index(
                Box::new(field("expression")?),
                self.arguments(node.child_by_field_name("subscript")),
            ),
            "invocation_expression" => call(
                field("function")?,
                self.arguments(node.child_by_field_name("arguments")),
            )?,
            "object_creation_expression" => self.creation(node, self.field_name(node, "type")?),
            "implicit_object_creation_expression" if !type_name.is_empty() => {
                self.creation(node, type_name.into())
            }
            "array_creation_expression" | "implicit_array_creation_expression" => {
                let own_type = self.field_name(node, "type");
                self.value_of_type(
                    child_of_kind(node, "initializer_expression")?,
                    own_type.as_deref().unwrap_or(type_name),
                )
            }
            "initializer_expression" | "collection_expression" => {
                let (elements, element_type) = (named_children(node), type_name.split('[').next()?);
                let is_grid = elements
                    .first()
                    .is_some_and(|row| row.kind() == "initializer_expression");
                E::Array(
                    elements
                        .into_iter()
                        .map(|it| self.value_of_type(it, element_type))
                        .collect(),
                    is_grid,
                )
            }
            "prefix_unary_expression" => match (
                self.text(node.child(0)?),
                self.expression(node.named_child(0)?),
            ) {
                ("!", operand) => E::Not(Box::new(operand)),
                ("+", operand) => operand,
                ("-", E::Integer(number)) => E::Integer(number.checked_neg()?),
                ("-", operand) => E::binary(Operator::Subtract, E::Integer(0), operand),
                ("~", operand) => E::binary(Operator::BitXor, E::Integer(-1), operand),
                ("++", operand) => {
                    E::Assign(Some(Operator::Add), Box::new([operand, E::Integer(1)]))
                }
                ("--", operand) => {
                    E::Assign(Some(Operator::Subtract), Box::new([operand, E::Integer(1)]))
                }
                _ => return None,
            },
            "postfix_unary_expression" => {
                match (self.expression(node.child(0)?), self.text(node.child(1)?)) {
                    (operand, "++") => E::Step(Box::new(operand), 1),
                    (operand, "--") => E::Step(Box::new(operand), -1),
                    (operand, _) => operand,
                }
            }
            "binary_expression" => E::binary(
                Operator::written(operator()?)?,
                field("left")?,
                field("right")?,
            ),
            "assignment_expression" => E::Assign(
                Operator::written(operator()?.strip_suffix('=')?),
                Box::new([field("left")?, field("right")?]),
            ),
            "conditional_expression" => E::Conditional(Box::new([
                field("condition")?,
                field("consequence")?,
                field("alternative")?,
            ])),
            "cast_expression" => E::Cast(self.field_name(node, "type")?, Box::new(field("value")?)),
            "as_expression" => {
                let test = E::IsOfType(Box::new((self.field_name(node, "right")?, None)));
                matching(
                    field("left")?,
                    E::Conditional(Box::new([test, E::Subject, E::Null])),
                )
            }
            "is_expression" => matching(
                field("left")?,
                E::IsOfType(Box::new((self.field_name(node, "right")?, None))),
            ),
            "is_pattern_expression" => matching(
                field("expression")?,
                self.pattern(node.child_by_field_name("pattern")?),
            ),
            "switch_expression" => {
                let parts = named_children(node);
                let (subject, arms) = parts.split_first()?;
                let arms = arms.iter().map(|&arm| {
                    let parts = named_children(arm);
                    let (result, test) = parts.split_last()?;
                    Some((
                        self.guarded_pattern(test),
                        self.value_of_type(*result, type_name),
                    ))
                });
                E::Match(
                    Box::new(self.expression(*subject)),
                    arms.collect::<Option<_>>()?,
                )
            }
            "declaration_expression" => E::Name(self.field_name(node, "name")?),
            _ => return None,
        })
    }

    pub fn arguments(&self, list: Option<Node>) -> Box<[Argument]> {
        let argument = |node: Node| {
            let parts = children(node);
            Argument {
                name: if parts.len() > 2 {
                    self.field_name(node, "name")
                } else {
                    None
                },
                value: parts
                    .last()
                    .map_or(Expression::Other, |&value| self.expression(value)),
                is_written: parts
                    .iter()
                    .rev()
                    .skip(1)
                    .any(|part| matches!(self.text(*part), "out" | "ref")),
            }
        };
        list.map(named_children)
            .unwrap_or_default()
            .into_iter()
            .map(argument)
            .collect()
    }

    /// `a?.B` is `a switch { null => null, _ => a.B }`.
    fn conditional_access(&self, node: Node) -> Option<Expression> {
        let parts = named_children(node);
        let access = self.bound_access(*parts.last()?)?;
        let is_null = Expression::binary(Operator::Equal, Expression::Subject, Expression::Null);
        let result = Expression::Conditional(Box::new([is_null, Expression::Null, access]));
        Some(matching(self.expression(*parts.first()?), result))
    }

    /// What follows `?`, applied to the subject.
    fn bound_access(&self, node: Node) -> Option<Expression> {
        let member = |owner| {
            Some(Expression::Member(
                Box::new(owner),
                self.field_name(node, "name")?,
            ))
        };
        let inner = |field| self.nested(|| self.bound_access(node.child_by_field_name(field)?));
        match node.kind() {
            "member_binding_expression" => member(Expression::Subject),
            "member_access_expression" => member(inner("expression")?),
            "invocation_expression" => call(
                inner("function")?,
                self.arguments(node.child_by_field_name("arguments")),
            ),
            _ => None,
        }
    }

    fn creation(&self, node: Node, type_name: Text) -> Expression {
        let assignments = child_of_kind(node, "initializer_expression")
            .map(named_children)
            .unwrap_or_default();
        let property = |node: Node| {
            let name = node
                .child_by_field_name("left")
                .filter(|name| name.kind() == "identifier")?;
            Some((
                self.name(name),
                self.expression(node.child_by_field_name("right")?),
            ))
        };
        let properties = assignments.into_iter().filter_map(property).collect();
        let arguments = self.arguments(child_of_kind(node, "argument_list"));
        Expression::New(Box::new(Creation {
            type_name,
            arguments,
            properties,
        }))
    }

    fn interpolation(&self, node: Node) -> Option<Expression> {
        let pieces = named_children(node);
        let mut joined = Expression::Text(Text::default());
        for &piece in pieces
            .get(..)
            .filter(|pieces| pieces.len() < shardwright_content::limits::NESTING)?
        {
            let piece = match (piece.kind(), named_children(piece).as_slice()) {
                ("string_content" | "escape_sequence", _) => Expression::Text(unescape(
                    &self.text(piece).replace("{{", "{").replace("}}", "}"),
                )?),
                ("interpolation", [_, value, _]) => self.expression(*value),
                ("interpolation", _) => return None,
                _ => continue,
            };
            joined = Expression::binary(Operator::Add, joined, piece);
        }
        Some(joined)
    }

    /// A pattern and its `when` clause, as a test of the subject.
    pub fn guarded_pattern(&self, parts: &[Node]) -> Expression {
        let test = |&part: &Node| match part.named_child(0) {
            Some(condition) if part.kind() == "when_clause" => self.expression(condition),
            _ => self.pattern(part),
        };
        parts
            .iter()
            .map(test)
            .reduce(|one, other| Expression::binary(Operator::And, one, other))
            .unwrap_or(Expression::Other)
    }

    fn pattern(&self, node: Node) -> Expression {
        let compare = |operator, value| {
            Expression::binary(operator, Expression::Subject, self.expression(value))
        };
        let both = |operator| {
            let side = |field| Some(self.pattern(node.child_by_field_name(field)?));
            Some(Expression::binary(operator, side("left")?, side("right")?))
        };
        let test = || match node.kind() {
            "discard" => Some(Expression::Flag(true)),
            "constant_pattern" => Some(compare(Operator::Equal, node.named_child(0)?)),
            "relational_pattern" => Some(compare(
                Operator::written(self.text(node.child(0)?))?,
                node.named_child(0)?,
            )),
            "parenthesized_pattern" => Some(self.pattern(node.named_child(0)?)),
            "negated_pattern" => Some(Expression::Not(Box::new(
                self.pattern(node.named_child(0)?),
            ))),
            "and_pattern" => both(Operator::And),
            "or_pattern" => both(Operator::Or),
            "declaration_pattern" | "type_pattern" => Some(Expression::IsOfType(Box::new((
                self.field_name(node, "type")?,
                self.field_name(node, "name"),
            )))),
            _ => Some(compare(Operator::Equal, node)),
        };
        self.nested(test).unwrap_or(Expression::Other)
    }
}

/// `result`, evaluated with `subject` as the subject.
fn matching(subject: Expression, result: Expression) -> Expression {
    Expression::Match(
        Box::new(subject),
        Box::new([(Expression::Flag(true), result)]),
    )
}

fn call(function: Expression, arguments: Box<[Argument]>) -> Option<Expression> {
    match function {
        Expression::Name(name) => Some(Expression::Call(None, name, arguments)),
        Expression::Member(receiver, name) => {
            Some(Expression::Call(Some(receiver), name, arguments))
        }
        _ => None,
    }
}

fn integer(text: &str) -> Option<i64> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    let prefixed = [("0x", 16), ("0b", 2)]
        .into_iter()
        .find_map(|(mark, radix)| Some((digits.strip_prefix(mark)?, radix)));
    let (digits, radix) = prefixed.unwrap_or((digits, 10));
    i64::from_str_radix(digits, radix).ok()
}

fn unescape(text: &str) -> Option<Text> {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        let mark = after.chars().next()?;
        let most = [('x', 4), ('u', 4), ('U', 8)]
            .into_iter()
            .find(|it| it.0 == mark)
            .map_or(0, |it| it.1);
        let after = &after[mark.len_utf8()..];
        let (digits, later) = after.split_at(
            after
                .bytes()
                .take(most)
                .take_while(u8::is_ascii_hexdigit)
                .count(),
        );
        plain.push_str(before);
        plain.push(match mark {
            'x' | 'u' | 'U' => char::from_u32(u32::from_str_radix(digits, 16).ok()?)?,
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            '"' | '\'' | '\\' => mark,
            _ => return None,
        });
        rest = later;
    }
    Some((plain + rest).into())
}
