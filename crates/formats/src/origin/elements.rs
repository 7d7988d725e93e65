//! What each element of a template does.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Action, Diagnostic, Field, Kind, Records, Roll, Span, Statement, Target, Template, Text, Value,
    Weighted, codes, nearest,
};

use super::Kinds;
use super::arguments::Arguments;
use super::blocks::{self, Block, Element};
use super::defines::Defines;
use super::ecology::Habitat;

/// The bit of a hue that tints only the grey parts of a picture, such as skin.
const PARTIAL: u16 = 0x8000;

const TYPES: [&str; 5] = ["NORMAL", "SHOPKEEPER", "GUARD", "ITEM", "NONE"];
const SEXES: [&str; 4] = ["male", "female", "other", "random"];
const ALIGNMENTS: [&str; 4] = ["good", "neutral", "evil", "chaotic"];

/// How an element is read.
enum Form {
    /// Dice.
    Number(Field),
    /// The rest of the line.
    Text(Field),
    /// A word that joins the earlier ones of its key.
    Word,
    /// Dice, under the element's own key.
    Property,
    /// A maximum and a current value, and the stat that they usually follow.
    Pool(Field, Field, Field),
    /// A grammar of its own.
    Own(fn(&mut Draft, &mut Arguments) -> Option<()>),
}

const fn sound(name: &'static str) -> Form {
    Form::Number(Field::Sound(Text::new_static(name)))
}

const MOBILE: Option<Kind> = Some(Kind::Mobile);
const ITEM: Option<Kind> = Some(Kind::Item);

/// Every key, commonest first, with the only kind of template that can have it. An overlay can have any.
static KEYS: [(&str, Option<Kind>, Form); 48] = [
    ("eq", None, Form::Own(|draft, it| draft.equip(it, false))),
    ("resource", None, Form::Own(|draft, it| draft.resource(it))),
    ("sk", MOBILE, Form::Own(|draft, it| draft.skill(it))),
    ("convfrag", MOBILE, Form::Word),
    ("objvar", None, Form::Own(|draft, it| draft.variable(it))),
    ("type", None, Form::Own(|draft, it| draft.look(it))),
    ("script", None, Form::Own(|draft, it| draft.script(it))),
    (
        "frequency",
        None,
        Form::Own(|draft, it| draft.habitat.read_frequency(it).map(|()| draft.ecology(it))),
    ),
    (
        "region",
        None,
        Form::Own(|draft, it| draft.habitat.read_tags(it).map(|()| draft.ecology(it))),
    ),
    (
        "regionlimit",
        None,
        Form::Own(|draft, it| draft.habitat.read_limits(it).map(|()| draft.ecology(it))),
    ),
    ("sex", MOBILE, Form::Own(|draft, it| draft.sex(it))),
    ("strength", MOBILE, Form::Number(Field::Strength)),
    ("dexterity", MOBILE, Form::Number(Field::Dexterity)),
    ("intelligence", MOBILE, Form::Number(Field::Intelligence)),
    (
        "hp",
        MOBILE,
        Form::Pool(Field::MaxHits, Field::Hits, Field::Strength),
    ),
    (
        "mana",
        MOBILE,
        Form::Pool(Field::MaxMana, Field::Mana, Field::Intelligence),
    ),
    (
        "stamina",
        MOBILE,
        Form::Pool(Field::MaxStamina, Field::Stamina, Field::Dexterity),
    ),
    ("name", None, Form::Own(|draft, it| draft.name(it))),
    (
        "alignment",
        MOBILE,
        Form::Own(|draft, it| draft.property(Value::text(it.one_of(&ALIGNMENTS)?))),
    ),
    ("sfxwashit", MOBILE, sound("hurt")),
    ("sfxdie", MOBILE, sound("death")),
    (
        "notoriety",
        MOBILE,
        Form::Own(|draft, it| {
            it.roll()
                .and_then(|roll| draft.property(it.within(roll, -127..=127).into()))
        }),
    ),
    ("job", MOBILE, Form::Text(Field::Title)),
    (
        "partialhue",
        None,
        Form::Own(|draft, it| draft.hue(it, true)),
    ),
    ("attitude", MOBILE, Form::Property),
    ("immunities", None, Form::Word),
    ("resistances", None, Form::Word),
    (
        "corpsename",
        MOBILE,
        Form::Own(|draft, it| draft.corpse_name(it)),
    ),
    ("naturalwc", MOBILE, Form::Number(Field::Damage)),
    ("naturalac", MOBILE, Form::Number(Field::Armor)),
    ("sfxhit", MOBILE, sound("attack")),
    ("sfxnotice", MOBILE, sound("start_attack")),
    ("sfxidle", MOBILE, sound("idle")),
    ("hue", None, Form::Own(|draft, it| draft.hue(it, false))),
    ("friends", MOBILE, Form::Own(|draft, it| draft.friends(it))),
    (
        "movetype",
        MOBILE,
        Form::Own(|draft, it| draft.movement(it)),
    ),
    ("createsnpcs", ITEM, Form::Property),
    ("fleeval", MOBILE, Form::Property),
    (
        "quantity",
        ITEM,
        Form::Own(|draft, it| draft.set(Field::Amount, it.amount()?.into())),
    ),
    ("req", None, Form::Own(|draft, it| draft.equip(it, true))),
    ("skill", MOBILE, Form::Own(|draft, it| draft.skill(it))),
    ("realname", None, Form::Text(Field::Name)),
    ("fame", MOBILE, Form::Number(Field::Fame)),
    ("karma", MOBILE, Form::Number(Field::Karma)),
    ("multi", None, Form::Property),
    ("quality", None, Form::Property),
    ("height", None, Form::Property),
    ("weight", None, Form::Property),
];

/// The word after a template's last readable `type`.
fn type_of(block: &Block) -> Option<&'static str> {
    let words = block
        .elements
        .iter()
        .rev()
        .filter(|it| it.is("type"))
        .filter_map(|it| blocks::tokens(it.arguments).next());
    words
        .filter_map(|word| {
            TYPES
                .into_iter()
                .find(|known| known.eq_ignore_ascii_case(word))
        })
        .next()
}

pub(super) fn kind_of(block: &Block) -> Kind {
    match type_of(block) {
        Some("ITEM") => Kind::Item,
        Some("NONE") | None => Kind::Overlay,
        Some(_) => Kind::Mobile,
    }
}

/// A template being read, with what the rest of the bank needs to know of it.
pub(super) struct Draft<'a> {
    pub block: &'a Block<'a>,
    pub kinds: &'a Kinds,
    pub template: Template,
    pub is_shopkeeper: bool,
    pub habitat: Habitat,
    /// The templates that it can apply as overlays.
    pub overlays: Vec<u32>,
    /// The name lists that it draws from, each with the position of the statement.
    pub name_lists: Vec<(u32, usize)>,
    /// The key and line of the element being read.
    current: (&'static str, Span),
    skills: FxHashMap<usize, Span>,
    /// The positions of the statements that an overlay must not change.
    identity: Vec<usize>,
}

impl<'a> Draft<'a> {
    pub fn read(
        block: &'a Block<'a>,
        kinds: &'a Kinds,
        defines: &Defines,
        records: &mut Records,
    ) -> Draft<'a> {
        let mut draft = Draft {
            block,
            kinds,
            template: Template::new(kinds[&block.number], &block.number.to_string(), block.span),
            is_shopkeeper: type_of(block) == Some("SHOPKEEPER"),
            habitat: Habitat::default(),
            overlays: Vec::new(),
            name_lists: Vec::new(),
            current: ("", block.span),
            skills: FxHashMap::default(),
            identity: Vec::new(),
        };
        draft.template.statements.reserve(block.elements.len() + 3);
        if let Some(label) = block.label.as_ref().filter(|_| !draft.is_overlay()) {
            draft.set_own(Field::Description, Value::text(label));
        }
        if !block.elements.iter().any(|element| element.is("type")) {
            let message = format!(
                "template {} has no `type`, so it is only an overlay",
                block.number
            );
            records.report(Diagnostic::new(codes::NO_TYPE, block.span, message));
        }
        for element in &block.elements {
            draft.element(element, &mut Arguments::of(element, defines, records));
        }
        draft.habitat.check(records);
        if draft
            .overlays
            .iter()
            .any(|number| kinds.get(number).is_some_and(|&kind| kind != Kind::Overlay))
        {
            let again: Vec<Statement> = draft
                .identity
                .iter()
                .map(|&at| draft.template.statements[at].clone())
                .collect();
            draft.template.statements.extend(again);
        }
        draft
    }

    pub fn is_overlay(&self) -> bool {
        self.template.kind == Kind::Overlay
    }

    fn element(&mut self, element: &Element, arguments: &mut Arguments) {
        self.current.1 = element.span;
        let read = match KEYS.iter().find(|(key, ..)| element.is(key)) {
            None => {
                let fault = element.fault(
                    codes::UNKNOWN_FIELD,
                    element.key,
                    format!("there is no element `{}`", element.key),
                );
                arguments.records.report(
                    fault.with_suggestion(nearest(element.key, KEYS.iter().map(|it| it.0))),
                );
                self.push(Action::Append(
                    Field::Raw(element.key.into()),
                    Value::Text(arguments.text()),
                ))
            }
            Some((key, Some(only), _)) if !self.is_overlay() && *only != self.template.kind => {
                arguments.fail(
                    codes::MISPLACED_ELEMENT,
                    format!("`{key}` is only for {}s", only.noun()),
                )
            }
            Some((key, _, form)) => {
                self.current.0 = key;
                self.form(form, arguments)
            }
        };
        match read {
            Some(()) => arguments.finish(),
            None => self.keep_as_written(element),
        }
    }

    fn form(&mut self, form: &Form, arguments: &mut Arguments) -> Option<()> {
        match form {
            Form::Number(field) => self.set(field.clone(), arguments.roll()?.into()),
            Form::Text(field) => {
                let text = Some(arguments.text()).filter(|text| !text.is_empty());
                self.set(field.clone(), text.map_or(Value::Unset, Value::Text))
            }
            Form::Word => self.append(Value::text(arguments.word("a word")?)),
            Form::Property => self.property(arguments.roll()?.into()),
            Form::Pool(most, current, usual) => {
                let first = pool_value(arguments, usual)?;
                if arguments.peek().is_none() {
                    return self.set(current.clone(), first);
                }
                let second = pool_value(arguments, usual)?;
                self.set(most.clone(), first)
                    .and(self.set(current.clone(), second))
            }
            Form::Own(read) => read(self, arguments),
        }
    }

    /// Adds a statement for the current element. It never fails, and returns what an element that was read returns.
    pub fn push(&mut self, action: Action) -> Option<()> {
        self.template.push(action, self.current.1);
        Some(())
    }

    pub fn set(&mut self, field: Field, value: Value) -> Option<()> {
        self.push(Action::Set(field, value))
    }

    fn set_own(&mut self, field: Field, value: Value) {
        self.identity.push(self.template.statements.len());
        self.set(field, value);
    }

    fn property(&mut self, value: Value) -> Option<()> {
        self.set(Field::Raw(Text::new_static(self.current.0)), value)
    }

    fn append(&mut self, value: Value) -> Option<()> {
        self.push(Action::Append(
            Field::Raw(Text::new_static(self.current.0)),
            value,
        ))
    }

    fn keep_as_written(&mut self, element: &Element) {
        self.push(Action::NotUnderstood(spaced(element.line)));
    }

    fn ecology(&mut self, arguments: &Arguments) {
        if self.is_overlay() {
            return self.keep_as_written(arguments.element);
        }
        let written = spaced(arguments.element.arguments);
        let value = written
            .parse::<u32>()
            .map_or(Value::Text(written), Value::number);
        self.set_own(Field::Raw(Text::new_static(self.current.0)), value);
    }

    fn look(&mut self, arguments: &mut Arguments) -> Option<()> {
        let word = arguments.one_of(&TYPES)?;
        if word == "NONE" || self.is_overlay() {
            arguments.skip_rest();
            return Some(());
        } else if matches!(word, "SHOPKEEPER" | "GUARD") {
            self.set_own(
                Field::Raw("type".into()),
                Value::text(word.to_ascii_lowercase()),
            );
        }
        if word == "SHOPKEEPER" {
            self.set_own(Field::Vendor, Value::Flag(true));
        }
        let field = if self.template.kind == Kind::Item {
            Field::Graphic
        } else {
            Field::Body
        };
        let looks = arguments.pick(&mut |it| it.integer::<u16>("a body or graphic"));
        let looks = arguments.weighed(looks)?;
        if !looks.any(&|&look| look == 0) {
            self.set_own(
                field,
                looks
                    .build(&mut |look| Roll::Fixed(look.into()), &Roll::choice)
                    .into(),
            );
            return Some(());
        }
        let mut action = |look: u16| match look {
            0 => Action::Become(Target::Nothing),
            _ => Action::Set(field.clone(), Value::number(look)),
        };
        self.identity.push(self.template.statements.len());
        self.push(looks.build(&mut action, &choose(self.current.1)))
    }

    fn sex(&mut self, arguments: &mut Arguments) -> Option<()> {
        let value = match arguments.one_of(&SEXES)? {
            "random" => Value::choice(
                ["male", "female"]
                    .map(|sex| Weighted::even(Value::text(sex)))
                    .into(),
            ),
            sex => Value::text(sex),
        };
        self.set(Field::Sex, value)
    }

    fn hue(&mut self, arguments: &mut Arguments, is_partial: bool) -> Option<()> {
        let flag = if is_partial && self.template.kind != Kind::Item {
            PARTIAL
        } else {
            0
        };
        self.set(
            Field::Hue,
            arguments.hue(true)?.into_value(flag, &Value::number(0)),
        )
    }

    fn skill(&mut self, arguments: &mut Arguments) -> Option<()> {
        let id: usize = arguments.integer("a skill's number")?;
        let Some(name) = Field::SKILLS.get(id) else {
            return arguments.expected("a skill", Some(&id.to_string()));
        };
        let value = arguments.roll()?;
        if let Some(earlier) = self.skills.insert(id, self.current.1) {
            let message = format!("the skill {name} is set twice, and this line counts");
            let fault =
                Diagnostic::new(codes::DUPLICATE_DEFINITION, self.current.1, message).as_warning();
            arguments.records.report(
                fault
                    .with_related(earlier, "the earlier line")
                    .with_hint("remove one of the two"),
            );
        }
        self.set(Field::Skill(Text::new_static(name)), value.into())
    }

    fn variable(&mut self, arguments: &mut Arguments) -> Option<()> {
        let (kind, name) = (
            arguments.one_of(&["int", "string"])?,
            arguments.word("the variable's name")?,
        );
        let value = if kind == "int" {
            arguments.roll()?.into()
        } else {
            Value::Text(arguments.text())
        };
        self.set(Field::Param(name.into()), value)
    }

    fn script(&mut self, arguments: &mut Arguments) -> Option<()> {
        let script = Value::text(arguments.word("a script's name")?);
        let percent: u32 = if arguments.peek().is_some() {
            arguments.integer("a percentage")?
        } else {
            0
        };
        if !(1..100).contains(&percent) {
            return self.append(script);
        }
        let options = [(percent, script), (100 - percent, Value::Unset)];
        self.append(Value::Choice(
            options
                .map(|(weight, value)| Weighted { weight, value })
                .into(),
        ))
    }

    fn resource(&mut self, arguments: &mut Arguments) -> Option<()> {
        let kind = arguments.one_of(&["food", "shelter", "production", "desire"])?;
        let (amount, rate): (i32, i32) = (
            arguments.integer("an amount")?,
            arguments.integer("a rate")?,
        );
        if arguments.peek().is_none() {
            return arguments.expected("the resource's name", None);
        }
        self.append(Value::text(format!(
            "{kind} {amount} {rate} {}",
            arguments.text()
        )))
    }

    fn corpse_name(&mut self, arguments: &mut Arguments) -> Option<()> {
        let name = arguments.text();
        if name.contains(char::is_whitespace) && !arguments.element.arguments.starts_with('"') {
            arguments.warn(
                codes::FIRST_WORD_ONLY,
                format!("the engine keeps only the first word of `{name}`"),
            );
        }
        self.set(Field::CorpseName, Value::Text(name))
    }

    fn friends(&mut self, arguments: &mut Arguments) -> Option<()> {
        arguments.replace_symbol()?;
        let is_list = arguments.keyword("{");
        let mut friends = Vec::new();
        while if is_list {
            !arguments.keyword("}")
        } else {
            friends.is_empty() || arguments.peek().is_some()
        } {
            if is_list && !arguments.can_close() {
                return arguments.fail(codes::BAD_LINE, "the list is not closed with `}`");
            }
            let number: u32 = arguments.integer("a template's number")?;
            if !self.kinds.contains_key(&number) {
                arguments.warn(
                    codes::UNKNOWN_NAME,
                    format!("there is no template {number} to be a friend of"),
                );
            }
            if is_list {
                arguments.integer::<u32>("a weight")?;
            } else if friends.len() == 1 {
                arguments.warn(
                    codes::FIRST_WORD_ONLY,
                    "the engine keeps only the first of friends without braces",
                );
            }
            friends.push(number);
        }
        friends
            .into_iter()
            .try_for_each(|number| self.append(Value::number(number)))
    }

    fn movement(&mut self, arguments: &mut Arguments) -> Option<()> {
        let number: u8 = arguments.integer("a kind of movement")?;
        if number == 5 {
            self.set(Field::Movement, Value::text("both"));
        }
        let names = [(0, "still"), (2, "flying"), (5, "amphibious"), (6, "ghost")];
        let name = names.into_iter().find(|(known, _)| *known == number);
        self.property(name.map_or(Value::number(number), |(_, name)| Value::text(name)))
    }
}

fn pool_value(arguments: &mut Arguments, usual: &Field) -> Option<Value> {
    let stats = [
        ("STR", Field::Strength),
        ("DEX", Field::Dexterity),
        ("INT", Field::Intelligence),
    ];
    let Some((name, stat)) = stats.into_iter().find(|(name, _)| arguments.keyword(name)) else {
        return Some(arguments.roll()?.into());
    };
    if stat != *usual {
        arguments.warn(
            codes::CROSSED_STAT,
            format!("the engine reads `{} {name}` as 0", arguments.element.key),
        );
    }
    Some(Value::Same(Box::new(stat)))
}

/// Makes one action of a list of them.
pub(super) fn choose(span: Span) -> impl Fn(Vec<Weighted<Action>>) -> Action {
    move |options| {
        let arm = |Weighted { weight, value }| Weighted {
            weight,
            value: vec![Statement {
                action: value,
                span,
            }],
        };
        Action::Choose(options.into_iter().map(arm).collect())
    }
}

/// A text with one space between its words.
fn spaced(text: &str) -> Text {
    text.split_whitespace().collect::<Vec<_>>().join(" ").into()
}
