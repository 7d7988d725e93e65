//! The conditions by which `Construct` tells classes apart.

use rustc_hash::FxHashMap;
use shardwright_content::Text;
use shardwright_content::classes::{Branch, ClassTest, Condition};

use crate::Script;
use crate::describe::code::{Code, Tokens};
use crate::script::outline::{MemberKind, TypeOutline};

/// The fields such as `Type typeofBeverage = typeof(BaseBeverage)`, with their classes.
pub struct TypeFields(FxHashMap<Text, Text>);

impl TypeFields {
    pub fn of(script: &Script, class: &TypeOutline) -> TypeFields {
        let mut fields = FxHashMap::default();
        for member in &class.members {
            if member.kind != MemberKind::Variable {
                continue;
            }
            let code = Code::new(script, &member.at);
            let start = [member.name.as_str(), "=", "typeof", "("];
            if let Some(at) = code.all().find(|&at| code.has(at, &start)) {
                let (class, _) = code.dotted_name(at + start.len());
                fields.insert(member.name.clone(), class.into());
            }
        }
        TypeFields(fields)
    }

    /// The class that `typeof(…)` or one of the fields stands for.
    fn class_at(&self, code: &Code, at: usize) -> Option<Text> {
        if code.has(at, &["typeof", "("]) {
            return Some(code.dotted_name(at + 2).0.into());
        }
        self.0.get(code.text(at)).cloned()
    }
}

/// A branch that has this condition, and does nothing yet.
pub fn read(code: &Code, condition: Tokens, fields: &TypeFields) -> Branch {
    let mut parts = code.split(condition, "&");
    let count = parts.len();
    parts.retain(|part| !code.has(part.start + 1, &[".", "Length", ">", "0"]));
    let tests = match parts.as_slice() {
        [only] => alternatives(code, only.clone(), fields),
        _ => None,
    };
    Branch {
        condition: tests.map_or(Condition::Unknown, Condition::AnyOf),
        needs_parameters: parts.len() < count,
        ..Branch::default()
    }
}

fn alternatives(code: &Code, condition: Tokens, fields: &TypeFields) -> Option<Vec<ClassTest>> {
    let mut all = Vec::new();
    for alternative in code.split(condition, "|") {
        all.extend(tests(code, alternative, fields)?);
    }
    Some(all)
}

fn tests(code: &Code, tokens: Tokens, fields: &TypeFields) -> Option<Vec<ClassTest>> {
    let is_qualified = code.has(tokens.start, &["this", "."]);
    let second = tokens.start + if is_qualified { 3 } else { 1 };
    if code.has(second, &["=", "="]) {
        return Some(vec![ClassTest::Is(fields.class_at(code, second + 2)?)]);
    }
    if code.has(second, &[".", "IsSubclassOf", "("]) {
        let base = fields.class_at(code, second + 3)?;
        return Some(vec![ClassTest::DerivesFrom(base)]);
    }
    if code.text(second) != "is" || code.find(tokens.clone(), &["not", "and", "{"]).is_some() {
        return None;
    }
    let classes = code.split(second + 1..tokens.end, "or").into_iter();
    let tests = classes.flat_map(|class| {
        let name = Text::new(code.dotted_name(class.start).0);
        [ClassTest::Is(name.clone()), ClassTest::DerivesFrom(name)]
    });
    Some(tests.collect())
}
