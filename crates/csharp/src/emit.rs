//! Makes the template of one class.

use std::rc::Rc;

use shardwright_content::{
    Action, Diagnostic, Era, Field, Graphic, Kind, Part, Reference, Slot, Target, Template, Text,
    codes, snake_case,
};

use crate::eval::{Added, Evaluator, MAIN, MOST_STEPS, Property};
use crate::fields::{ESSENTIAL, is_shown, layer_named};
use crate::program::{ClassId, Found, Program, Site};
use crate::value::Value;
use crate::variants::{self, Output, Shape};

/// What to make a template of.
#[derive(Clone)]
pub struct Recipe<'p> {
    pub class: ClassId,
    /// None where the class declares none.
    pub constructor: Option<Found<'p>>,
    /// The constructor's first argument, as an enum and the position of a member in it.
    pub argument: Option<(ClassId, usize)>,
}

pub struct Emitted {
    pub template: Template,
    pub diagnostics: Vec<Diagnostic>,
    /// The classes of its parts.
    pub uses: Vec<ClassId>,
}

pub fn emit<'p>(program: &'p Program<'p>, era: Era, recipe: &Recipe<'p>) -> Emitted {
    let class = program.class(recipe.class);
    let mut template = Template::new(
        class.kind.unwrap_or(Kind::Item),
        class.name,
        program.span(class.site),
    );
    let mut evaluator = Evaluator::new(program, era, recipe.class);
    let argument = recipe.argument.and_then(|(group, position)| {
        let (name, number) = program.enum_values(group)?.nth(position)?;
        template.key = format!("{}({}={name})", class.name, program.class(group).name).into();
        template.id = snake_case(&format!("{} {name}", class.name));
        Some(Value::symbol(group, name, number))
    });
    take_attributes(&mut evaluator, recipe, &mut template);
    evaluator.construct_main(recipe.class, recipe.constructor, argument);
    evaluator.describe(MAIN);
    evaluator.keep_constant_overrides(recipe.class);

    let mut collector = Collector {
        evaluator,
        outputs: Vec::new(),
        uses: Vec::new(),
    };
    collector.take_fields();
    collector.take_parts(MAIN, None, &Value::TRUE);
    let Collector {
        mut evaluator,
        outputs,
        uses,
    } = collector;
    let diagnostics = warnings(&evaluator, recipe, &template);
    template.statements = variants::statements(program, outputs).into();
    evaluator.unclear.sort_unstable();
    evaluator.unclear.dedup();
    for &site in &evaluator.unclear {
        template.push(
            Action::NotUnderstood(program.excerpt(site)),
            program.span(site),
        );
    }
    template.statements.shrink_to_fit();
    Emitted {
        template,
        diagnostics,
        uses,
    }
}

fn take_attributes(evaluator: &mut Evaluator, recipe: &Recipe, template: &mut Template) {
    let (program, class) = (evaluator.program, recipe.class);
    for alias in evaluator
        .attribute(class, "TypeAlias")
        .filter(|_| recipe.argument.is_none())
        .unwrap_or_default()
    {
        if let Value::Text(alias) = alias {
            template
                .aliases
                .extend(alias.rsplit('.').next().map(Text::from));
        }
    }
    if let Some([name]) = program
        .chain(class)
        .find_map(|class| evaluator.attribute(class, "CorpseName"))
        .as_deref()
    {
        evaluator.set(Field::CorpseName, name);
    }
    let graphics = ["Flipable", "Flippable"]
        .into_iter()
        .find_map(|name| evaluator.attribute(class, name));
    if let Some(graphics) = graphics.filter(|graphics| !graphics.is_empty()) {
        evaluator.set(Field::Flippable, &Value::array(graphics, false));
    }
}

fn warnings<'p>(
    evaluator: &Evaluator<'p>,
    recipe: &Recipe<'p>,
    template: &Template,
) -> Vec<Diagnostic> {
    let (program, name) = (evaluator.program, &template.key);
    if evaluator.is_exhausted() {
        let message = format!(
            "constructing `{name}` takes more than {MOST_STEPS} steps, so its template is incomplete"
        );
        return vec![Diagnostic::new(codes::LIMIT_EXCEEDED, template.span, message).as_warning()];
    }
    // What a constructor needs to be told is up to its caller.
    let is_standalone = |found: Found<'p>| {
        found.member.modifiers.is_marked && program.required_arguments(found) == 0
    };
    let essential = evaluator.objects[MAIN]
        .properties
        .iter()
        .filter(|it| ESSENTIAL.contains(&it.field));
    let unknown = essential
        .filter(|it| it.value.can_be_unknown() && recipe.constructor.is_some_and(is_standalone));
    let warn = |property: &Property| {
        let message = format!(
            "the {} of `{name}` cannot be known without running the script",
            property.field
        );
        Diagnostic::new(
            codes::SCRIPT_VALUE_UNKNOWN,
            program.span(property.last_site),
            message,
        )
    };
    unknown.map(warn).collect()
}

struct Collector<'p> {
    evaluator: Evaluator<'p>,
    outputs: Vec<Output>,
    uses: Vec<ClassId>,
}

impl Collector<'_> {
    fn take_fields(&mut self) {
        let mut rolled: Vec<&Property> = Vec::new();
        for property in self.evaluator.objects[MAIN]
            .properties
            .iter()
            .filter(|it| is_shown(&it.field))
        {
            let Property {
                field,
                value,
                sites,
                last_site,
                ..
            } = property;
            // One range in two fields, such as the hue of hair and beard, is rolled once.
            let twin = rolled.iter().find(|earlier| earlier.value == *value);
            let (shape, values) = match twin {
                Some(twin) => (Shape::Same(field.clone(), twin.field.clone()), Vec::new()),
                None => (Shape::Field(field.clone()), vec![value.clone()]),
            };
            if twin.is_none() && matches!(value, Value::Drawn(..)) && *field != Field::TameSkill {
                rolled.push(property);
            }
            self.outputs.push(Output {
                shape: Rc::new(shape),
                values,
                sites: sites.clone(),
                last_site: *last_site,
            });
        }
    }

    /// Takes the parts of the main object, or those that it put into one of its containers.
    fn take_parts(&mut self, owner: usize, container: Option<(&Slot, bool)>, is_there: &Value) {
        for Added {
            slot,
            what,
            amount,
            site,
            is_later,
        } in std::mem::take(&mut self.evaluator.objects[owner].parts)
        {
            let slot = match container {
                Some((_, has_template)) if has_template && !is_later => continue,
                Some((inside, _)) => inside.clone(),
                None => slot,
            };
            for leaf in what.leaves() {
                let is_there = is_there.and(&what.is(leaf));
                let name = match leaf {
                    &Value::Object(item) if slot != Slot::Sells => {
                        self.take_item(item, &slot, is_there, site);
                        continue;
                    }
                    Value::Object(list) => &self.evaluator.objects[*list].type_name,
                    Value::Symbol(pack) => &pack.name,
                    _ => continue,
                };
                let part = Part::new(slot.clone(), Target::Opaque(name.clone()));
                self.push(
                    Shape::Part(part, Vec::new()),
                    vec![is_there, amount.clone()],
                    site,
                );
            }
        }
    }

    fn take_item(&mut self, item: usize, slot: &Slot, is_there: Value, site: Site) {
        let (program, object) = (self.evaluator.program, &self.evaluator.objects[item]);
        let has_template = object
            .class
            .is_none_or(|class| program.class(class).is_nameable());
        let needs_all = object.has_arguments || !has_template;
        if object.has_arguments && object.class.is_none() {
            self.evaluator.unclear.push(site);
        } else if needs_all {
            self.evaluator.describe(item);
        }
        let object = &self.evaluator.objects[item];
        let mut own: Vec<&Property> = object
            .properties
            .iter()
            .filter(|it| needs_all || it.is_later)
            .collect();
        own.retain(|property| is_shown(&property.field) && property.value != Value::Null);
        let value_of = |field| own.iter().find(|it| it.field == field).map(|it| &it.value);
        // A vendor's packs for the client's trade windows are on layers that only the server has.
        let is_hidden = |layer: &Value| matches!(layer, Value::Symbol(layer) if layer_named(&layer.name).is_none());
        if *slot == Slot::Worn
            && value_of(Field::Layer).is_some_and(|layer| layer.can_be(&is_hidden))
        {
            return;
        }
        let graphic =
            value_of(Field::Graphic).and_then(|it| it.leaves().into_iter().find_map(Value::roll));
        let target = match graphic.and_then(|graphic| u16::try_from(graphic.bounds().0).ok()) {
            _ if has_template => {
                Target::Reference(Reference::new(Kind::Item, object.type_name.clone()))
            }
            Some(graphic) => Target::Graphic(Graphic(graphic)),
            None => return self.evaluator.unclear.push(site),
        };
        if value_of(Field::Graphic).is_some_and(Value::can_be_unknown) {
            self.evaluator.unclear.push(site);
        }
        self.uses.extend(object.class.filter(|_| has_template));
        let has_contents = object
            .parts
            .iter()
            .any(|part| part.is_later || !has_template);
        let label =
            has_contents.then(|| Text::from(format!("{}{item}", snake_case(&object.type_name))));
        let fields = own.iter().map(|it| it.field.clone()).collect();
        let values = [is_there.clone(), Value::Null]
            .into_iter()
            .chain(own.iter().map(|it| it.value.clone()))
            .collect();
        // Only a part of the main object itself can be named as a container.
        let inside = label
            .clone()
            .filter(|_| !matches!(slot, Slot::In(_)))
            .map(Slot::In);
        self.push(
            Shape::Part(
                Part {
                    label,
                    ..Part::new(slot.clone(), target)
                },
                fields,
            ),
            values,
            site,
        );
        if let Some(inside) = inside {
            self.take_parts(item, Some((&inside, has_template)), &is_there);
        } else if has_contents {
            self.evaluator.unclear.push(site);
        }
    }

    fn push(&mut self, shape: Shape, values: Vec<Value>, site: Site) {
        self.outputs.push(Output {
            shape: Rc::new(shape),
            values,
            sites: Value::Unset,
            last_site: site,
        });
    }
}
