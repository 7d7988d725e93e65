//! Which constructors of a class are run, and with what.

use shardwright_content::{Template, Text, snake_case};

use crate::program::{ClassId, Lookup, MemberRef};
use crate::syntax::{EnumValue, Function, Parameter};
use crate::value::Value;

/// An enum with more values gives no forms. Each form takes as long as a class does.
const MOST_FORMS: usize = 64;

/// How to make one template.
pub struct Recipe<'p> {
    pub class: ClassId,
    /// None where the class declares none.
    pub constructor: Option<MemberRef<'p>>,
    /// None for the class's own template.
    pub form: Option<Form<'p>>,
}

/// A value for the only parameter of a constructor, as a decoration can give it.
pub enum Form<'p> {
    /// `Cannon (CannonDirection=North)`.
    Enum {
        class: ClassId,
        type_name: &'p str,
        value: &'p EnumValue,
    },
    /// `AnkhWest (Bloodied)`, for the parameter `bool bloodied`.
    Flag { parameter: &'p str, is_set: bool },
}

impl<'p> Recipe<'p> {
    /// The class's own template comes from a constructor that needs no argument, or else from the
    /// marked one that needs the least.
    pub fn plain(lookup: &Lookup<'p>, class: ClassId) -> Self {
        let rank = |&found: &MemberRef<'p>| {
            let function = lookup.function(found);
            let modifiers = found.member.modifiers;
            let is_plain =
                (modifiers.is_public || modifiers.is_marked) && needs_nothing(lookup, found);
            (
                !is_plain,
                !modifiers.is_marked,
                function.map_or(0, Function::required_arguments),
                function.map_or(0, |function| function.parameters.len()),
            )
        };
        Recipe {
            class,
            constructor: lookup.constructors(class).min_by_key(rank),
            form: None,
        }
    }

    /// For each constructor that has forms, a recipe for each of them.
    pub fn forms(lookup: &Lookup<'p>, class: ClassId) -> Vec<Vec<Self>> {
        let mut all = Vec::new();
        for found in lookup.constructors(class) {
            let modifiers = found.member.modifiers;
            let parameters = lookup.function(found).map(|function| &*function.parameters);
            if let Some([only]) = parameters
                && (modifiers.is_public || modifiers.is_marked)
            {
                let forms = Form::all(lookup, found, only).into_iter();
                let recipes = forms.map(|form| Recipe {
                    class,
                    constructor: Some(found),
                    form: Some(form),
                });
                all.push(recipes.collect());
            }
        }
        all
    }

    /// Whether an unknown value is worth a warning. What a constructor needs to be told is up to
    /// its caller, and a form would only repeat its class's warnings.
    pub fn must_be_complete(&self, lookup: &Lookup<'p>) -> bool {
        let can_be_spawned =
            |found: MemberRef<'p>| found.member.modifiers.is_marked && needs_nothing(lookup, found);
        self.form.is_none() && self.constructor.is_some_and(can_be_spawned)
    }
}

impl<'p> Form<'p> {
    fn all(lookup: &Lookup<'p>, found: MemberRef<'p>, parameter: &'p Parameter) -> Vec<Self> {
        if parameter.type_name == "bool" {
            let parameter = &parameter.name;
            return Vec::from([true, false].map(|is_set| Form::Flag { parameter, is_set }));
        }
        let Some(class) = lookup.find_class(&parameter.type_name, found.class, found.script) else {
            return Vec::new();
        };
        let values = lookup.enum_values(class).unwrap_or_default();
        if values.len() > MOST_FORMS {
            return Vec::new();
        }
        let form = |value| Form::Enum {
            class,
            type_name: &lookup.class(class).name,
            value,
        };
        values.iter().map(form).collect()
    }

    pub fn argument(&self) -> Value {
        match *self {
            Form::Enum { class, value, .. } => Value::symbol(class, value),
            Form::Flag { is_set, .. } => Value::Flag(is_set),
        }
    }

    /// Turns the key and id of the class's own template into those of this form. The key is what
    /// `Content::decoration_template` looks for.
    pub fn name(&self, template: &mut Template) {
        let class = template.key.clone();
        match *self {
            Form::Enum {
                type_name, value, ..
            } => {
                template.key = format!("{class}({type_name}={})", value.name).into();
                template.id = snake_case(&format!("{class} {}", value.name));
            }
            Form::Flag { parameter, is_set } => {
                let name = capitalised(parameter);
                template.key = format!("{class}({name}={is_set})").into();
                let not = if is_set { "" } else { "not" };
                template.id = snake_case(&format!("{class} {not} {name}"));
                if is_set {
                    // A decoration sets a flag by naming it, with no value.
                    template.aliases.push(format!("{class}({name}=)").into());
                }
            }
        }
    }
}

fn capitalised(name: &str) -> Text {
    let mut characters = name.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

/// Whether a class has a public constructor that needs no argument.
pub fn has_plain_constructor(lookup: &Lookup, class: ClassId) -> bool {
    let mut constructors = lookup.constructors(class);
    constructors.any(|found| found.member.modifiers.is_public && needs_nothing(lookup, found))
}

/// A constructor that cannot be parsed counts as needing nothing, so that its class is not lost.
fn needs_nothing<'p>(lookup: &Lookup<'p>, constructor: MemberRef<'p>) -> bool {
    let function = lookup.function(constructor);
    function.is_none_or(|function| function.required_arguments() == 0)
}
