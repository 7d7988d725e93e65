//! Whether a server finds a constructor to call.

use shardwright_content::classes::{Access, Class, Constructor};
use shardwright_content::{Diagnostic, codes};

use super::lineage::Lineage;
use super::server::Server;
use super::verdict::{Verdict, unplaced};

/// How a spawner calls a constructor.
#[derive(Clone, Copy)]
pub struct Call<'t> {
    pub arguments: &'t [&'t str],
    /// The rank that it has.
    pub access: Access,
    /// The classes that it can use, with their subclasses.
    pub makes: &'static [&'static str],
    /// As [`Usage::outcome`](super::server::Usage).
    pub outcome: &'t str,
}

/// What a spawner can make.
pub const SPAWNABLE: &[&str] = &["Item", "Mobile"];

/// A fault of a class, which shows its declaration.
pub fn cannot_make(lineage: &Lineage, reason: &str, outcome: &str) -> Diagnostic {
    let message = format!("`{}` {reason}, so {outcome}", lineage.name());
    let diagnostic = unplaced(codes::NOT_CONSTRUCTIBLE, message);
    match lineage.class() {
        Some(class) => diagnostic.with_related(class.heading().span, "the class"),
        None => diagnostic,
    }
}

/// The fault of a class that has no constructor for arguments of some types.
pub fn no_constructor(lineage: &Lineage, types: &[&str], outcome: &str) -> Diagnostic {
    let reason = match types {
        [] => "has no public constructor without arguments".to_owned(),
        _ => format!("has no public constructor for `({})`", types.join(", ")),
    };
    cannot_make(lineage, &reason, outcome).with_hint("add that constructor, or name another class")
}

/// The fault of a class that no constructor can mend.
pub fn unfit_class(lineage: &Lineage, wanted: &[&str], outcome: &str) -> Option<Verdict> {
    let class = lineage.class();
    let reason = if lineage.is_none_of(wanted) {
        format!("is no {}", wanted.join(" or ").to_lowercase())
    } else if class?.any_part(|part| part.is_abstract) {
        "is abstract".to_owned()
    } else {
        return None;
    };
    let fault = cannot_make(lineage, &reason, outcome);
    Some(Verdict::Fault(fault.with_hint("name another class")))
}

impl Server<'_> {
    /// Why a spawner cannot make a class from some arguments.
    pub fn construct(&self, lineage: &Lineage, call: Call) -> Option<Verdict> {
        if let Some(unfit) = unfit_class(lineage, call.makes, call.outcome) {
            return Some(unfit);
        }
        let class = lineage.class()?;
        let may_call = |own: &&Constructor| own.mark.is_some_and(|least| least <= call.access);
        let callable: Vec<&Constructor> = class.constructors().filter(may_call).collect();
        if callable.is_empty() {
            let fault = cannot_make(lineage, lacking_mark(class), call.outcome);
            let hint = "mark a public constructor of the class, or name another class";
            return Some(Verdict::Fault(fault.with_hint(hint)));
        }

        let mut fault = None;
        for constructor in &callable {
            if !self.takes_count(constructor, call.arguments.len()) {
                continue;
            }
            match self.first_misfit(constructor, lineage, call) {
                None => return None,
                misfit => fault = fault.or(misfit),
            }
        }
        Some(Verdict::Fault(fault.unwrap_or_else(|| {
            let reason = format!(
                "has no constructable constructor {}",
                with_arguments(call.arguments.len())
            );
            cannot_make(lineage, &reason, call.outcome).with_hint(signatures(class, &callable))
        })))
    }

    fn takes_count(&self, constructor: &Constructor, count: usize) -> bool {
        let parameters = &constructor.parameters;
        parameters.len() == count
            || (count == 0
                && self.naming.uses_defaults
                && parameters.iter().all(|parameter| parameter.is_optional))
    }

    /// The first argument that is no value of its parameter's type.
    fn first_misfit(
        &self,
        constructor: &Constructor,
        lineage: &Lineage,
        call: Call,
    ) -> Option<Diagnostic> {
        let mut pairs = constructor.parameters.iter().zip(call.arguments);
        pairs.find_map(|(parameter, argument)| {
            if parameter.is_optional && self.naming.uses_defaults {
                return None;
            }
            let misfit = self.read_argument(&parameter.type_name, argument).err()?;
            let reason = format!(
                "is given `{argument}` for its `{}`, which must be {}",
                parameter.name, misfit.expected
            );
            let fault = cannot_make(lineage, &reason, call.outcome);
            Some(fault.with_suggestion(argument, misfit.near.as_deref()))
        })
    }

    /// Whether reflection finds a public constructor for arguments of some types.
    pub fn has_constructor_for(&self, class: &Class, types: &[&str]) -> bool {
        let accepts = |taken: &str, given: &str| {
            taken == given
                || taken == "object"
                || (taken == "int" && self.naming.passes_enum_as_number && self.is_enum(given))
        };
        class.constructors().any(|constructor| {
            let Some((filled, rest)) = constructor.parameters.split_at_checked(types.len()) else {
                return false;
            };
            let mut pairs = filled.iter().zip(types);
            pairs.all(|(parameter, given)| accepts(&parameter.type_name, given))
                && rest
                    .iter()
                    .all(|parameter| parameter.is_optional && self.naming.uses_defaults)
        })
    }
}

fn lacking_mark(class: &Class) -> &'static str {
    if class.is_marked() {
        "is constructable only for a higher rank of staff than a spawner has"
    } else {
        "has no constructor that is marked as constructable"
    }
}

fn with_arguments(count: usize) -> String {
    match count {
        0 => "without arguments".to_owned(),
        1 => "for 1 argument".to_owned(),
        _ => format!("for {count} arguments"),
    }
}

fn signatures(class: &Class, constructors: &[&Constructor]) -> String {
    const SHOWN: usize = 4;
    let signature = |constructor: &&Constructor| {
        let parameters = constructor.parameters.iter();
        let written: Vec<String> = parameters
            .map(|parameter| format!("{} {}", parameter.type_name, parameter.name))
            .collect();
        format!("`{}({})`", class.name(), written.join(", "))
    };
    let written: Vec<String> = constructors.iter().take(SHOWN).map(signature).collect();
    format!("give the arguments of {}", written.join(" or "))
}
