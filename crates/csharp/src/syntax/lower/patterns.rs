//! Lowers patterns into tests of [`Expression::Subject`].

use tree_sitter::Node;

use super::Lowerer;
use crate::syntax::{Expression, Operator};

impl Lowerer<'_> {
    /// A pattern and its `when` clause.
    pub(super) fn guarded_pattern(&self, parts: &[Node]) -> Expression {
        let tests = parts.iter().map(|&part| match part.named_child(0) {
            Some(condition) if part.kind() == "when_clause" => self.expression(condition),
            _ => self.pattern(part),
        });
        tests
            .reduce(|one, other| Expression::binary(Operator::And, one, other))
            .unwrap_or(Expression::Other)
    }

    pub(super) fn pattern(&self, node: Node) -> Expression {
        self.nested(|| self.lower_pattern(node))
            .unwrap_or(Expression::Other)
    }

    fn lower_pattern(&self, node: Node) -> Option<Expression> {
        Some(match node.kind() {
            "discard" => Expression::Flag(true),
            "constant_pattern" => self.comparison(Operator::Equal, node.named_child(0)?),
            "relational_pattern" => {
                let operator = Operator::written(self.text(node.child(0)?))?;
                self.comparison(operator, node.named_child(0)?)
            }
            "parenthesized_pattern" => self.pattern(node.named_child(0)?),
            "negated_pattern" => Expression::Not(Box::new(self.pattern(node.named_child(0)?))),
            "and_pattern" => self.joined_patterns(Operator::And, node)?,
            "or_pattern" => self.joined_patterns(Operator::Or, node)?,
            "declaration_pattern" | "type_pattern" => {
                Expression::is_of_type(self.name_in(node, "type")?, self.name_in(node, "name"))
            }
            _ => self.comparison(Operator::Equal, node),
        })
    }

    fn comparison(&self, operator: Operator, value: Node) -> Expression {
        Expression::binary(operator, Expression::Subject, self.expression(value))
    }

    fn joined_patterns(&self, operator: Operator, node: Node) -> Option<Expression> {
        let left = self.pattern(node.child_by_field_name("left")?);
        let right = self.pattern(node.child_by_field_name("right")?);
        Some(Expression::binary(operator, left, right))
    }
}
