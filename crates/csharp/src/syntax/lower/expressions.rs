//! Lowers expressions.

use shardwright_content::{Text, limits};
use tree_sitter::Node;

use super::{Lowerer, child_of_kind, children, literals, named_children};
use crate::syntax::{Argument, Arm, Call, Creation, Expression, Match, Operator};

impl Lowerer<'_> {
    pub(super) fn expression(&self, node: Node) -> Expression {
        self.value_of_type(node, "")
    }

    /// The expression in one of a node's fields.
    pub(super) fn expression_in(&self, node: Node, field: &str) -> Option<Expression> {
        Some(self.expression(node.child_by_field_name(field)?))
    }

    /// An expression whose type is declared, which `new()` and `{ … }` need.
    pub(super) fn value_of_type(&self, node: Node, type_name: &str) -> Expression {
        self.nested(|| self.lower_expression(node, type_name))
            .unwrap_or(Expression::Other)
    }

    fn lower_expression(&self, node: Node, type_name: &str) -> Option<Expression> {
        let text = self.text(node);
        Some(match node.kind() {
            "predefined_type" if text == "string" => Expression::Name("String".into()),
            "identifier" | "generic_name" | "predefined_type" => Expression::Name(self.name(node)),
            // The `int count` of `out int count`.
            "declaration_expression" => Expression::Name(self.name_in(node, "name")?),
            "integer_literal" => Expression::Integer(literals::integer(text)?),
            "real_literal" => Expression::Real(literals::real(text)?),
            "string_literal" | "character_literal" => Expression::Text(literals::quoted(text)?),
            "verbatim_string_literal" => Expression::Text(literals::verbatim(text)?),
            "interpolated_string_expression" => self.interpolation(node)?,
            "boolean_literal" => Expression::Flag(text == "true"),
            "null_literal" => Expression::Null,
            "typeof_expression" => Expression::TypeOf(self.name_in(node, "type")?),
            "this" => Expression::This,
            "base" => Expression::Base,
            "parenthesized_expression"
            | "checked_expression"
            | "collection_element"
            | "expression_element" => self.value_of_type(node.named_child(0)?, type_name),
            "member_access_expression" if text == "int.MaxValue" => {
                Expression::Integer(i32::MAX.into())
            }
            "member_access_expression" => Expression::member(
                self.expression_in(node, "expression")?,
                self.name_in(node, "name")?,
            ),
            "conditional_access_expression" => self.conditional_access(node)?,
            "element_access_expression" => Expression::Index {
                list: Box::new(self.expression_in(node, "expression")?),
                indices: self.arguments(node.child_by_field_name("subscript")),
            },
            "invocation_expression" => self.call(self.expression_in(node, "function")?, node)?,
            "object_creation_expression" => self.creation(node, self.name_in(node, "type")?),
            "implicit_object_creation_expression" if !type_name.is_empty() => {
                self.creation(node, type_name.into())
            }
            "array_creation_expression" | "implicit_array_creation_expression" => {
                let own_type = self.name_in(node, "type");
                let elements = child_of_kind(node, "initializer_expression")?;
                self.value_of_type(elements, own_type.as_deref().unwrap_or(type_name))
            }
            "initializer_expression" | "collection_expression" => self.array(node, type_name),
            "prefix_unary_expression" => self.prefixed(node)?,
            "postfix_unary_expression" => self.postfixed(node)?,
            "binary_expression" => Expression::binary(
                Operator::written(self.operator_of(node)?)?,
                self.expression_in(node, "left")?,
                self.expression_in(node, "right")?,
            ),
            "assignment_expression" => Expression::assignment(
                self.expression_in(node, "left")?,
                Operator::written(self.operator_of(node)?.strip_suffix('=')?),
                self.expression_in(node, "right")?,
            ),
            "conditional_expression" => Expression::conditional(
                self.expression_in(node, "condition")?,
                self.expression_in(node, "consequence")?,
                self.expression_in(node, "alternative")?,
            ),
            "cast_expression" => Expression::Cast {
                type_name: self.name_in(node, "type")?,
                value: Box::new(self.expression_in(node, "value")?),
            },
            "as_expression" => {
                let test = Expression::is_of_type(self.name_in(node, "right")?, None);
                let result = Expression::conditional(test, Expression::Subject, Expression::Null);
                Expression::with_subject(self.expression_in(node, "left")?, result)
            }
            "is_expression" => {
                let test = Expression::is_of_type(self.name_in(node, "right")?, None);
                Expression::with_subject(self.expression_in(node, "left")?, test)
            }
            "is_pattern_expression" => {
                let test = self.pattern(node.child_by_field_name("pattern")?);
                Expression::with_subject(self.expression_in(node, "expression")?, test)
            }
            "switch_expression" => self.switch(node, type_name)?,
            _ => return None,
        })
    }

    fn operator_of(&self, node: Node) -> Option<&str> {
        Some(self.text(node.child_by_field_name("operator")?))
    }

    fn prefixed(&self, node: Node) -> Option<Expression> {
        use Expression::Integer;
        let operand = self.expression(node.named_child(0)?);
        Some(match (self.text(node.child(0)?), operand) {
            ("!", operand) => Expression::Not(Box::new(operand)),
            ("+", operand) => operand,
            ("-", Integer(number)) => Integer(number.checked_neg()?),
            ("-", operand) => Expression::binary(Operator::Subtract, Integer(0), operand),
            ("~", operand) => Expression::binary(Operator::BitXor, Integer(-1), operand),
            ("++", target) => Expression::assignment(target, Some(Operator::Add), Integer(1)),
            ("--", target) => Expression::assignment(target, Some(Operator::Subtract), Integer(1)),
            _ => return None,
        })
    }

    fn postfixed(&self, node: Node) -> Option<Expression> {
        let operand = self.expression(node.child(0)?);
        let by = match self.text(node.child(1)?) {
            "++" => 1,
            "--" => -1,
            // `x!` only tells the compiler that `x` is not null.
            _ => return Some(operand),
        };
        let target = Box::new(operand);
        Some(Expression::Step { target, by })
    }

    fn array(&self, node: Node, type_name: &str) -> Expression {
        let element_type = type_name.split('[').next().unwrap_or_default();
        let elements = named_children(node);
        Expression::Array {
            is_grid: elements
                .first()
                .is_some_and(|row| row.kind() == "initializer_expression"),
            elements: elements
                .into_iter()
                .map(|element| self.value_of_type(element, element_type))
                .collect(),
        }
    }

    fn switch(&self, node: Node, type_name: &str) -> Option<Expression> {
        let parts = named_children(node);
        let (subject, arms) = parts.split_first()?;
        let arms = arms.iter().map(|&arm| self.switch_arm(arm, type_name));
        Some(Expression::Match(Box::new(Match {
            subject: self.expression(*subject),
            arms: arms.collect::<Option<_>>()?,
        })))
    }

    fn switch_arm(&self, node: Node, type_name: &str) -> Option<Arm<Expression>> {
        let parts = named_children(node);
        let (result, test) = parts.split_last()?;
        Some(Arm {
            test: self.guarded_pattern(test),
            then: self.value_of_type(*result, type_name),
        })
    }

    /// A call of what `function` names, with the arguments of `invocation`.
    fn call(&self, function: Expression, invocation: Node) -> Option<Expression> {
        let (receiver, name) = match function {
            Expression::Name(name) => (None, name),
            Expression::Member { owner, name } => (Some(*owner), name),
            _ => return None,
        };
        Some(Expression::Call(Box::new(Call {
            type_arguments: self.type_arguments(invocation),
            receiver,
            name,
            arguments: self.arguments(invocation.child_by_field_name("arguments")),
        })))
    }

    fn type_arguments(&self, invocation: Node) -> Box<[Text]> {
        let function = invocation.named_child(0);
        // Few calls have any, and the text tells that sooner than the tree does.
        let Some(function) = function.filter(|&node| self.text(node).ends_with('>')) else {
            return Box::default();
        };
        let name = function.child_by_field_name("name").unwrap_or(function);
        self.type_names(child_of_kind(name, "type_argument_list"))
    }

    pub(super) fn arguments(&self, list: Option<Node>) -> Box<[Argument]> {
        let arguments = list.map(named_children).unwrap_or_default().into_iter();
        arguments.map(|node| self.argument(node)).collect()
    }

    /// `value`, `out value` or `name: value`.
    fn argument(&self, node: Node) -> Argument {
        let mut before_value = children(node);
        let value = before_value.pop();
        // Looking for a field is slow, and only `name` and `:` make two.
        let may_be_named = before_value.len() >= 2;
        Argument {
            name: may_be_named.then(|| self.name_in(node, "name")).flatten(),
            value: value.map_or(Expression::Other, |value| self.expression(value)),
            is_written: before_value
                .iter()
                .any(|&part| matches!(self.text(part), "out" | "ref")),
        }
    }

    /// `a?.B` is `a switch { null => null, _ => a.B }`.
    fn conditional_access(&self, node: Node) -> Option<Expression> {
        let parts = named_children(node);
        let subject = self.expression(*parts.first()?);
        let access = self.access_to_subject(*parts.last()?)?;
        let is_null = Expression::binary(Operator::Equal, Expression::Subject, Expression::Null);
        let result = Expression::conditional(is_null, Expression::Null, access);
        Some(Expression::with_subject(subject, result))
    }

    /// What follows the `?` of `a?.B.C()`, applied to the subject.
    fn access_to_subject(&self, node: Node) -> Option<Expression> {
        let inner =
            |field| self.nested(|| self.access_to_subject(node.child_by_field_name(field)?));
        let owner = match node.kind() {
            "member_binding_expression" => Expression::Subject,
            "member_access_expression" => inner("expression")?,
            "invocation_expression" => return self.call(inner("function")?, node),
            _ => return None,
        };
        Some(Expression::member(owner, self.name_in(node, "name")?))
    }

    fn creation(&self, node: Node, type_name: Text) -> Expression {
        let initializer = child_of_kind(node, "initializer_expression");
        // A list that is given its elements at once is as good as an array.
        if let Some(elements) = initializer.filter(|_| type_name == "List") {
            return self.array(elements, "");
        }
        let assignments = initializer.map(named_children).unwrap_or_default();
        Expression::New(Box::new(Creation {
            at: self.at(node),
            type_name,
            arguments: self.arguments(child_of_kind(node, "argument_list")),
            properties: assignments
                .into_iter()
                .filter_map(|assignment| self.initialized_property(assignment))
                .collect(),
        }))
    }

    /// The `Hue = 5` of `new Robe { Hue = 5 }`.
    fn initialized_property(&self, assignment: Node) -> Option<(Text, Expression)> {
        let name = assignment.child_by_field_name("left")?;
        if name.kind() != "identifier" {
            return None;
        }
        Some((self.name(name), self.expression_in(assignment, "right")?))
    }

    /// `$"a{b}"` is `"" + "a" + b`.
    fn interpolation(&self, node: Node) -> Option<Expression> {
        let pieces = named_children(node);
        // Each piece makes the tree one level deeper.
        if pieces.len() >= limits::NESTING {
            return None;
        }
        let mut joined = Expression::Text(Text::default());
        for piece in pieces {
            let piece = match (piece.kind(), named_children(piece).as_slice()) {
                ("string_content" | "escape_sequence", _) => {
                    Expression::Text(literals::interpolated(self.text(piece))?)
                }
                ("interpolation", [_open, value, _close]) => self.expression(*value),
                // It has a width or a format.
                ("interpolation", _) => return None,
                _ => continue,
            };
            joined = Expression::binary(Operator::Add, joined, piece);
        }
        Some(joined)
    }
}
