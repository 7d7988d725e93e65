//! Reads `DecorationList.Construct`, where a server decides how to build a decoration and which of
//! its parameters to read.
//!
//! The method is a few chains of `if` and `else if` over the class. What is not understood errs on
//! the side of silence: its parameters count for every class, and it makes items by its own code.

mod conditions;
mod parameters;

use shardwright_content::Text;
use shardwright_content::classes::{Branch, ClassTest, Condition, Construction, Decorator};

use self::conditions::TypeFields;
use super::code::{Code, Tokens};
use crate::Script;
use crate::script::outline::{MemberKind, TypeOutline};

/// The calls by which code sets a property of any name.
const REFLECTION: [&str; 4] = [
    "GetProperty",
    "GetProperties",
    "SetValue",
    "InternalSetValue",
];

/// A branch as it is written.
struct Arm {
    /// None for `else`, and for a statement that stands alone.
    condition: Option<Tokens>,
    body: Tokens,
}

pub fn read(script: &Script, class: &TypeOutline) -> Option<Decorator> {
    let mut members = class.members.iter();
    let construct = members.find(|member| member.name == "Construct")?;
    let code = Code::new(script, &construct.at);
    let body = code.inside(code.find(code.all(), &["{"])?);
    let fields = TypeFields::of(script, class);
    let mut decorator = Decorator {
        stages: chains(&code, body)
            .iter()
            .map(|chain| stage(&code, chain, &fields))
            .collect(),
        takes_any_parameter: uses_reflection(&code),
    };

    // Other members read parameters too, such as the `ID` by which a switch finds its wall.
    let mut others: Vec<_> = class.members.iter().collect();
    others.retain(|member| member.kind != MemberKind::Attribute && member.at != construct.at);
    others.sort_by_key(|member| member.at.start);
    others.dedup_by_key(|member| member.at.start);
    for member in others {
        let code = Code::new(script, &member.at);
        decorator.takes_any_parameter |= uses_reflection(&code);
        decorator.stages.push(vec![Branch {
            parameters: parameters::read(&code, code.all()),
            ..Branch::default()
        }]);
    }

    let does_anything =
        |branch: &Branch| branch.construction.is_some() || !branch.parameters.is_empty();
    decorator
        .stages
        .retain(|stage| stage.iter().any(does_anything));
    Some(decorator)
}

fn uses_reflection(code: &Code) -> bool {
    code.all().any(|at| REFLECTION.contains(&code.text(at)))
}

/// The statements of a body, each as its arms. A `try` is looked into.
fn chains(code: &Code, body: Tokens) -> Vec<Vec<Arm>> {
    let mut chains = Vec::new();
    let mut at = body.start;
    while at < body.end {
        if matches!(code.text(at), "try" | "{" | "}") {
            at += 1;
            continue;
        }
        let mut arms = Vec::new();
        loop {
            let condition = (code.text(at) == "if").then(|| code.inside(at + 1));
            let start = condition.as_ref().map_or(at, |_| code.after(at + 1));
            at = statement_end(code, start, body.end);
            let goes_on = condition.is_some() && code.text(at) == "else";
            let body = start..at;
            arms.push(Arm { condition, body });
            if !goes_on {
                break;
            }
            at += 1;
        }
        chains.push(arms);
    }
    chains
}

/// The position after the statement that starts at `at`.
fn statement_end(code: &Code, mut at: usize, limit: usize) -> usize {
    let mut open_ifs = 0;
    while at < limit {
        match code.text(at) {
            word @ ("if" | "for" | "foreach" | "while" | "switch" | "catch" | "using" | "lock")
                if code.text(at + 1) == "(" =>
            {
                open_ifs += usize::from(word == "if");
                at = code.after(at + 1);
                continue;
            }
            "catch" | "finally" => {
                at += 1;
                continue;
            }
            "{" => at = code.after(at),
            _ => at = code.find(at..limit, &[";"]).map_or(limit, |end| end + 1),
        }
        if open_ifs == 0 || code.text(at) != "else" {
            break;
        }
        open_ifs -= 1;
        at += 1;
    }
    at
}

fn stage(code: &Code, arms: &[Arm], fields: &TypeFields) -> Vec<Branch> {
    let is_building = arms
        .iter()
        .any(|arm| !creations(code, &arm.body).is_empty());
    let mut branches = Vec::new();
    for arm in arms {
        let mut branch = match &arm.condition {
            Some(condition) => conditions::read(code, condition.clone(), fields),
            None => Branch::default(),
        };
        if branch.condition == Condition::Unknown {
            let tested = arm.condition.clone().unwrap_or_default();
            branch.parameters = parameters::read(code, tested);
        }
        branch
            .parameters
            .extend(parameters::read(code, arm.body.clone()));
        if is_building || makes_tested_class(code, &arm.body, &branch.condition) {
            let singled_out = classes_by_name(code, &arm.body);
            branch.construction = Some(construction(code, &arm.body, !singled_out.is_empty()));
            if !singled_out.is_empty() {
                branches.push(Branch {
                    condition: Condition::AnyOf(singled_out),
                    construction: Some(Construction::OwnCode),
                    ..branch.clone()
                });
            }
        }
        branches.push(branch);
    }
    branches
}

/// Whether a body has `new` for a class that its condition names.
fn makes_tested_class(code: &Code, body: &Tokens, condition: &Condition) -> bool {
    let Condition::AnyOf(tests) = condition else {
        return false;
    };
    let mut made = body.clone().filter(|&at| code.text(at) == "new");
    made.any(|at| tests.contains(&ClassTest::Is(code.dotted_name(at + 1).0.into())))
}

/// The labels of a `switch` over the name of the class.
fn classes_by_name(code: &Code, body: &Tokens) -> Vec<ClassTest> {
    if !body.clone().any(|at| code.has(at, &["Name", ")", "{"])) {
        return Vec::new();
    }
    let labels = body.clone().filter(|&at| code.text(at) == "case");
    labels
        .filter_map(|at| code.string(at + 1))
        .map(|name| ClassTest::Is(name.into()))
        .collect()
}

/// The arguments of each `CreateInstance`, without the class itself.
fn creations(code: &Code, body: &Tokens) -> Vec<Vec<Tokens>> {
    let mut creations = Vec::new();
    let mut at = body.start;
    while at < body.end {
        let is_generic = code.has(at, &["CreateInstance", "<"]);
        if !is_generic && !code.has(at, &["CreateInstance", "("]) {
            at += 1;
            continue;
        }
        let list = if is_generic { at + 4 } else { at + 1 };
        let mut arguments = code.split(code.inside(list), ",");
        if code.has(at.saturating_sub(2), &["Activator", "."]) && !arguments.is_empty() {
            arguments.remove(0);
        }
        // `new object[] { facing }` stands for its elements.
        if let [array] = arguments.as_slice()
            && let Some(elements) = code.find(array.clone(), &["{"])
        {
            arguments = code.split(code.inside(elements), ",");
        }
        creations.push(arguments);
        at = code.after(list);
    }
    creations
}

fn construction(code: &Code, body: &Tokens, has_singled_out: bool) -> Construction {
    let has_own_code = body.clone().any(|at| code.has(at, &["=", "new"]));
    if has_own_code && !has_singled_out {
        return Construction::OwnCode;
    }
    let mut creations = creations(code, body);
    creations.sort_by_key(Vec::len);
    let type_of = |arguments: &[Tokens]| match arguments {
        [only] if only.len() == 1 => type_of_local(code, body, code.text(only.start)),
        _ => None,
    };
    let understood = match creations.as_slice() {
        [plain] if plain.is_empty() => Some(Construction::Plain),
        [only] => type_of(only).map(Construction::With),
        [plain, other] if plain.is_empty() => type_of(other).map(Construction::WithIfGiven),
        _ => None,
    };
    understood.unwrap_or(Construction::OwnCode)
}

/// `DoorFacing`, from `DoorFacing facing = …` or `var facing = DoorFacing.WestCW`.
fn type_of_local(code: &Code, body: &Tokens, name: &str) -> Option<Text> {
    let mut tokens = body.clone();
    let at = tokens.find(|&at| code.is_word(at) && code.has(at + 1, &[name, "="]))?;
    if code.text(at) != "var" {
        return Some(code.text(at).into());
    }
    let is_enum_value = code.text(at + 4) == "." && code.text(at + 6) == ";";
    is_enum_value.then(|| code.text(at + 3).into())
}
