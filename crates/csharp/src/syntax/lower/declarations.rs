//! Lowers methods, constructors, properties, fields and enums.

use tree_sitter::Node;

use super::{Lowerer, assigned, child_of_kind, named_children};
use crate::script::outline::{Member, MemberKind};
use crate::syntax::{
    Declaration, EnumValue, Expression, Function, Initializer, Parameter, Statement, StatementKind,
    Variable,
};

impl Lowerer<'_> {
    pub(super) fn declaration(&self, node: Node, member: &Member) -> Option<Declaration> {
        if member.kind == MemberKind::Attribute {
            // They were parsed as the arguments of a `base(…)`.
            return Some(Declaration::Arguments(self.initializer(node)?.arguments));
        }
        Some(match node.kind() {
            "method_declaration" | "constructor_declaration" => {
                Declaration::Function(self.function(node)?)
            }
            "property_declaration" => Declaration::Variable(self.property(node)?),
            "field_declaration" => Declaration::Variable(self.field(node, &member.name)?),
            "enum_declaration" => {
                Declaration::Enum(self.enum_values(node.child_by_field_name("body")?))
            }
            _ => return None,
        })
    }

    fn function(&self, node: Node) -> Option<Function> {
        let result_type = node.child_by_field_name("returns");
        let returns = result_type.is_some_and(|result_type| self.text(result_type) != "void");
        let body = node.child_by_field_name("body");
        let type_parameters = node.child_by_field_name("type_parameters");
        Some(Function {
            type_parameters: self.type_names(type_parameters),
            parameters: self.parameters(node.child_by_field_name("parameters")?),
            initializer: self.initializer(node),
            body: body.map(|body| self.body(body, returns)),
        })
    }

    fn initializer(&self, constructor: Node) -> Option<Initializer> {
        let node = child_of_kind(constructor, "constructor_initializer")?;
        Some(Initializer {
            is_this: child_of_kind(node, "this").is_some(),
            arguments: self.arguments(child_of_kind(node, "argument_list")),
            at: self.at(node),
        })
    }

    fn parameters(&self, list: Node) -> Box<[Parameter]> {
        named_children(list)
            .into_iter()
            .filter(|node| node.kind() == "parameter")
            .filter_map(|node| self.parameter(node, false))
            // The grammar puts the name and type of a `params` array on the list itself.
            .chain(self.parameter(list, true))
            .collect()
    }

    fn parameter(&self, node: Node, is_params: bool) -> Option<Parameter> {
        Some(Parameter {
            name: self.name_in(node, "name")?,
            type_name: self.name_in(node, "type")?,
            default: assigned(node).map(|default| self.expression(default)),
            is_params,
        })
    }

    fn property(&self, node: Node) -> Option<Variable> {
        let mut variable = Variable {
            type_name: self.name_in(node, "type")?,
            initial: None,
            getter: None,
            setter: None,
        };
        match node.child_by_field_name("value") {
            Some(arrow) if arrow.kind() == "arrow_expression_clause" => {
                variable.getter = Some(self.body(arrow, true));
            }
            Some(value) => variable.initial = Some(self.returning(value, &variable.type_name)),
            None => {}
        }
        let accessors = node.child_by_field_name("accessors");
        for accessor in accessors.map(named_children).unwrap_or_default() {
            let body = accessor.child_by_field_name("body");
            if self.name_in(accessor, "name").as_deref() == Some("get") {
                variable.getter = body.map(|body| self.body(body, true));
            } else {
                variable.setter = body.map(|body| self.body(body, false));
            }
        }
        Some(variable)
    }

    /// One of the fields that a declaration such as `int a = 1, b;` declares.
    fn field(&self, node: Node, name: &str) -> Option<Variable> {
        let declaration = child_of_kind(node, "variable_declaration")?;
        let type_name = self.name_in(declaration, "type")?;
        let declarator = declarators(declaration)
            .find(|&declarator| self.name_in(declarator, "name").as_deref() == Some(name))?;
        Some(Variable {
            initial: assigned(declarator).map(|value| self.returning(value, &type_name)),
            type_name,
            getter: None,
            setter: None,
        })
    }

    fn enum_values(&self, body: Node) -> Box<[EnumValue]> {
        let mut values = Vec::new();
        let mut next_number = Some(0);
        for node in named_children(body) {
            let Some(name) = self.name_in(node, "name") else {
                continue;
            };
            let number = match self.expression_in(node, "value") {
                None => next_number,
                Some(Expression::Integer(stated)) => Some(stated),
                Some(_) => None,
            };
            next_number = number.and_then(|number| number.checked_add(1));
            values.push(EnumValue { name, number });
        }
        values.into()
    }

    fn returning(&self, value: Node, type_name: &str) -> Statement {
        Statement {
            kind: StatementKind::Return(self.value_of_type(value, type_name)),
            at: self.at(value),
        }
    }

    /// A block, or `=> expression`.
    fn body(&self, node: Node, returns: bool) -> Statement {
        let is_arrow = node.kind() == "arrow_expression_clause";
        match node.named_child(0) {
            Some(value) if is_arrow && returns => self.returning(value, &self.result_type),
            Some(value) if is_arrow => self.evaluating(value),
            _ => self.statement(node),
        }
    }
}

/// What follows the type in `int a = 1, b`.
pub(super) fn declarators(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    named_children(declaration).into_iter().skip(1)
}
