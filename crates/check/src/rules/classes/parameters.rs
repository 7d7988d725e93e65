//! What `Decorate` makes of one parameter of a header.
//!
//! The reader knows the stock parameters, and judges their letter case and their plain values. What
//! takes the scripts is judged here: whether the class has a use for a parameter, the values of
//! enums, and all about the parameters that a shard has added.

use shardwright_content::classes::{Decorator, HeaderParameter};
use shardwright_content::{Diagnostic, Severity, codes, nearest};

use super::recipe::Recipe;
use super::server::Server;
use super::verdict::unplaced;

pub struct ParameterReading<'s, 'a> {
    pub server: &'s Server<'a>,
    pub decorator: &'s Decorator,
    /// The one that the server comes with.
    pub stock: &'s Decorator,
    /// As [`Usage::outcome`](super::server::Usage).
    pub outcome: &'s str,
}

impl ParameterReading<'_, '_> {
    pub fn judge(&self, recipe: &Recipe, written: &str) -> Option<Diagnostic> {
        let mut taken = recipe.parameters.iter();
        let Some(parameter) = taken.find(|own| takes(own, written)) else {
            return self.ignored(recipe, written);
        };
        let (_, value) = written.split_once('=')?;
        let type_name = parameter.parsed_as.as_ref()?;
        let is_enum = self.server.is_enum(type_name) && type_name != "DoorFacing";
        if !is_enum && self.is_stock(parameter) {
            return None;
        }
        let misfit = self.server.read_value(type_name, value).err()?;
        let message = format!(
            "`{}` is `{value}`, but must be {}, so {}",
            parameter.name, misfit.expected, self.outcome
        );
        Some(unplaced(codes::BAD_PARAMETER, message).with_suggestion(value, misfit.near.as_deref()))
    }

    fn is_stock(&self, parameter: &HeaderParameter) -> bool {
        all_parameters(self.stock).any(|own| own.name == parameter.name)
    }

    fn ignored(&self, recipe: &Recipe, written: &str) -> Option<Diagnostic> {
        if self.decorator.takes_any_parameter {
            return None;
        }
        let engine = self.server.engine;
        let name = written.split('=').next()?.trim();
        let mut taken = recipe.parameters.iter();
        let mut severity = Severity::Warning;
        let message = match taken.find(|own| own.name.eq_ignore_ascii_case(name)) {
            Some(own) if own.name == name => {
                format!("`{name}` counts only without a value, so {engine} ignores it")
            }
            Some(own) if self.is_stock(own) => return None,
            _ if all_parameters(self.decorator).any(|own| own.name == name) => {
                let class = recipe.lineage.name();
                // Whoever turns a thing into scenery leaves its parameters behind.
                if class == "Static" {
                    severity = Severity::Note;
                }
                format!("{engine} ignores the parameter `{name}` on a `{class}`")
            }
            _ => format!("{engine} has no parameter `{name}`, and ignores it"),
        };
        let known = recipe.parameters.iter().map(|own| own.name.as_str());
        let near = nearest(name, known).filter(|near| *near != name);
        let diagnostic = unplaced(codes::IGNORED_PARAMETER, message);
        Some(
            diagnostic
                .with_severity(severity)
                .with_suggestion(name, near),
        )
    }
}

fn all_parameters(decorator: &Decorator) -> impl Iterator<Item = &HeaderParameter> {
    let branches = decorator.stages.iter().flatten();
    branches.flat_map(|branch| &branch.parameters)
}

/// Whether a parameter as it is written is taken for one that a branch reads.
pub fn takes(parameter: &HeaderParameter, written: &str) -> bool {
    let name = parameter.name.as_str();
    let compared = match written.get(..name.len()) {
        Some(start) if !parameter.is_flag => start,
        _ => written,
    };
    compared == name || (parameter.ignores_case && compared.eq_ignore_ascii_case(name))
}
