//! Lowers statements.

use tree_sitter::Node;

use super::declarations::declarators;
use super::{Lowerer, assigned, child_of_kind, children, named_children};
use crate::syntax::{
    Arm, Expression, ForEach, If, Local, Loop, Match, Operator, Statement, StatementKind,
};

impl Lowerer<'_> {
    pub(super) fn statement(&self, node: Node) -> Statement {
        let kind = self.nested(|| self.statement_kind(node));
        Statement {
            kind: kind.unwrap_or(StatementKind::Other),
            at: self.at(node),
        }
    }

    /// An expression as a statement.
    pub(super) fn evaluating(&self, expression: Node) -> Statement {
        Statement {
            kind: StatementKind::Evaluate(self.expression(expression)),
            at: self.at(expression),
        }
    }

    fn statement_in(&self, node: Node, field: &str) -> Option<Statement> {
        Some(self.statement(node.child_by_field_name(field)?))
    }

    fn block(&self, statements: &[Node]) -> StatementKind {
        let statements = statements.iter().map(|&node| self.statement(node));
        StatementKind::Block(statements.collect())
    }

    fn statement_kind(&self, node: Node) -> Option<StatementKind> {
        Some(match node.kind() {
            "block" => self.block(&named_children(node)),
            // What error recovery makes of a broken statement is a guess.
            _ if node.has_error() => return None,
            "empty_statement" | "local_function_statement" => self.block(&[]),
            "expression_statement" => {
                StatementKind::Evaluate(self.expression(node.named_child(0)?))
            }
            "local_declaration_statement" => {
                let mut locals = self.locals(child_of_kind(node, "variable_declaration")?);
                if locals.len() == 1 {
                    locals.pop()?.kind
                } else {
                    StatementKind::Block(locals.into())
                }
            }
            "if_statement" => StatementKind::If(Box::new(If {
                condition: self.expression_in(node, "condition")?,
                then: self.statement_in(node, "consequence")?,
                otherwise: self.statement_in(node, "alternative"),
            })),
            "switch_statement" => StatementKind::Switch(Box::new(Match {
                subject: self.expression_in(node, "value")?,
                arms: self.sections(node.child_by_field_name("body")?),
            })),
            "while_statement" => StatementKind::Loop(Box::new(Loop {
                condition: self.expression_in(node, "condition")?,
                body: self.statement_in(node, "body")?,
                steps: Box::default(),
                only_counts: false,
            })),
            "for_statement" => self.for_loop(node)?,
            "foreach_statement" => StatementKind::ForEach(Box::new(ForEach {
                name: self.name_in(node, "left")?,
                list: self.expression_in(node, "right")?,
                body: self.statement_in(node, "body")?,
            })),
            // A constructor is taken to succeed, so nothing is ever caught.
            "try_statement" => self.statement_in(node, "body")?.kind,
            "return_statement" => StatementKind::Return(match node.named_child(0) {
                Some(value) => self.value_of_type(value, &self.result_type),
                None => Expression::Null,
            }),
            "throw_statement" => StatementKind::Return(Expression::Other),
            "break_statement" => StatementKind::Break,
            "continue_statement" => StatementKind::Continue,
            _ => return None,
        })
    }

    /// A block of the initializers, and then the loop.
    fn for_loop(&self, node: Node) -> Option<StatementKind> {
        let mut block = Vec::new();
        for initializer in named_children_in(node, "initializer") {
            if initializer.kind() == "variable_declaration" {
                block.extend(self.locals(initializer));
            } else {
                block.push(self.evaluating(initializer));
            }
        }
        let condition = self.expression_in(node, "condition");
        let steps = named_children_in(node, "update").into_iter();
        let steps: Box<[Expression]> = steps.map(|step| self.expression(step)).collect();
        let kind = StatementKind::Loop(Box::new(Loop {
            only_counts: steps.iter().all(|step| counts_one_of(step, &block)),
            condition: condition.unwrap_or(Expression::Flag(true)),
            body: self.statement_in(node, "body")?,
            steps,
        }));
        let at = self.at(node);
        block.push(Statement { kind, at });
        Some(StatementKind::Block(block.into()))
    }

    fn locals(&self, declaration: Node) -> Vec<Statement> {
        let type_name = self.name_in(declaration, "type").unwrap_or_default();
        let mut locals = Vec::new();
        for declarator in declarators(declaration) {
            let Some(name) = self.name_in(declarator, "name") else {
                continue;
            };
            let value = assigned(declarator).map(|value| self.value_of_type(value, &type_name));
            let local = Local {
                name,
                type_name: type_name.clone(),
                value: value.unwrap_or(Expression::Other),
            };
            locals.push(Statement {
                kind: StatementKind::Declare(Box::new(local)),
                at: self.at(declarator),
            });
        }
        locals
    }

    /// The sections of a `switch`, with the default last, wherever it is written.
    fn sections(&self, body: Node) -> Box<[Arm<Statement>]> {
        let mut arms = Vec::new();
        let mut default = None;
        // The grammar makes a section of each label, so labels without statements join the next.
        let mut tests = Vec::new();
        let mut is_default = false;
        for section in named_children(body) {
            let parts = children(section);
            let colon = parts.iter().position(|part| part.kind() == ":");
            let colon = colon.unwrap_or(0);
            match &parts[..colon] {
                [_case, test @ ..] if !test.is_empty() => tests.push(self.guarded_pattern(test)),
                _ => is_default = true,
            }
            let statements = parts.get(colon + 1..).unwrap_or_default();
            if statements.is_empty() {
                continue;
            }
            let then = Statement {
                kind: self.block(statements),
                at: self.at(section),
            };
            let test = any_of(std::mem::take(&mut tests));
            if std::mem::take(&mut is_default) {
                let test = Expression::Flag(true);
                default = Some(Arm { test, then });
            } else {
                arms.push(Arm { test, then });
            }
        }
        arms.extend(default);
        arms.into()
    }
}

/// Whether a step is `i++`, `++i` or `i += 2`, for a local that some statements declare.
fn counts_one_of(step: &Expression, declarations: &[Statement]) -> bool {
    let counter = match step {
        Expression::Step { target, .. } => target,
        Expression::Assign(assignment) if matches!(assignment.value, Expression::Integer(_)) => {
            &assignment.target
        }
        _ => return false,
    };
    let Expression::Name(counter) = counter else {
        return false;
    };
    declarations.iter().any(|declaration| {
        matches!(&declaration.kind, StatementKind::Declare(local) if local.name == *counter)
    })
}

fn named_children_in<'t>(node: Node<'t>, field: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(field, &mut node.walk())
        .filter(Node::is_named)
        .collect()
}

/// Joins tests with `||` as a balanced tree, since a section can have any number of labels.
fn any_of(mut tests: Vec<Expression>) -> Expression {
    if tests.len() < 2 {
        return tests.pop().unwrap_or(Expression::Flag(false));
    }
    let later = tests.split_off(tests.len() / 2);
    Expression::binary(Operator::Or, any_of(tests), any_of(later))
}
