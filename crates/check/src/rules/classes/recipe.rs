//! The branches of `Decorate` that one class goes through.

use shardwright_content::classes::{Branch, ClassTest, Condition, Decorator, HeaderParameter};

use super::lineage::Lineage;
use super::server::Server;

pub struct Recipe<'d, 'a> {
    pub lineage: Lineage<'a>,
    /// Whether the class is known to exist.
    pub is_found: bool,
    /// The branch that makes it. None if that cannot be told.
    pub building: Option<&'d Branch>,
    /// The parameters of every branch that it may go through.
    pub parameters: Vec<&'d HeaderParameter>,
}

impl<'d, 'a> Recipe<'d, 'a> {
    /// One for each class that the server may take for a name, or else one for an unknown class.
    pub fn all(
        server: &Server<'a>,
        decorator: &'d Decorator,
        name: &str,
        has_parameters: bool,
    ) -> Vec<Recipe<'d, 'a>> {
        let mut lineages = server.find(name);
        let is_found = !lineages.is_empty();
        if !is_found {
            lineages.push(Lineage::of_unknown(name));
        }
        let recipe = |lineage| Recipe {
            is_found,
            ..Recipe::new(decorator, lineage, has_parameters)
        };
        lineages.into_iter().map(recipe).collect()
    }

    fn new(decorator: &'d Decorator, lineage: Lineage<'a>, has_parameters: bool) -> Self {
        let mut parameters = Vec::new();
        // The first branch that may make it, and whether it surely does.
        let mut first_building = None;
        for stage in &decorator.stages {
            for branch in stage {
                let applies = applies(&branch.condition, &lineage);
                if applies == Some(false) || (branch.needs_parameters && !has_parameters) {
                    continue;
                }
                parameters.extend(&branch.parameters);
                let is_sure = applies == Some(true);
                if branch.construction.is_some() {
                    first_building = first_building.or(Some((branch, is_sure)));
                }
                if is_sure {
                    break;
                }
            }
        }
        Recipe {
            lineage,
            is_found: true,
            building: first_building.and_then(|(branch, is_sure)| is_sure.then_some(branch)),
            parameters,
        }
    }
}

/// None if it cannot be told.
fn applies(condition: &Condition, lineage: &Lineage) -> Option<bool> {
    let tests = match condition {
        Condition::Always => return Some(true),
        Condition::Unknown => return None,
        Condition::AnyOf(tests) => tests,
    };
    let mut answer = Some(false);
    for test in tests {
        let passes = match test {
            ClassTest::Is(class) => Some(lineage.name().eq_ignore_ascii_case(class)),
            ClassTest::DerivesFrom(base) => lineage.derives_from(base),
        };
        match passes {
            Some(true) => return Some(true),
            Some(false) => {}
            None => answer = None,
        }
    }
    answer
}
