//! A block as a template, and the tags that items and NPCs share.

use shardwright_content::{
    Action, Content, ContentSettings, Era, Field, Kind, Part, Records, Reference, Roll, Slot,
    Statement, Target, Template, Text, Value, Weighted, codes,
};

use super::dfn::{Block, Tag};
use super::{lists, tags};
use crate::reader::Context;

/// The resistances, in the order in which `elementresist` gives them.
const ELEMENTS: [&str; 4] = ["fire", "cold", "energy", "poison"];

/// A template whose lines are being read.
pub(super) struct Draft<'r> {
    template: Template,
    pub records: &'r mut Records,
}

impl Draft<'_> {
    /// Reads a block. `own_tag` takes the tags of its kind, and says whether it did.
    pub fn read(
        kind: Kind,
        block: &Block,
        records: &mut Records,
        mut own_tag: impl FnMut(&mut Draft, &Tag) -> bool,
    ) -> Template {
        let mut draft = Draft {
            template: Template::new(kind, &block.header, block.span),
            records,
        };
        for tag in block.tags() {
            if tags::TEMPLATE.admits(&tag, draft.records) && !own_tag(&mut draft, &tag) {
                draft.shared_tag(&tag);
            }
        }
        draft.template.statements.shrink_to_fit();
        draft.template
    }

    pub fn push(&mut self, tag: &Tag, action: Action) {
        self.template.push(action, tag.span());
    }

    pub fn set(&mut self, tag: &Tag, field: Field, value: Value) {
        self.push(tag, Action::Set(field, value));
    }

    /// Sets a field to what the tag's number stands for.
    pub fn set_with<T: TryFrom<i64>>(
        &mut self,
        tag: &Tag,
        field: Field,
        meaning: impl FnOnce(T) -> Value,
    ) {
        if let Some(number) = tag.number(self.records) {
            self.set(tag, field, meaning(number));
        }
    }

    pub fn set_range(&mut self, tag: &Tag, field: Field) {
        if let Some(roll) = tag.range(self.records) {
            self.set(tag, field, roll.into());
        }
    }

    /// Keeps a line that the model has no place for.
    pub fn keep_raw(&mut self, tag: &Tag) {
        let (name, value) = tag.property(self.records);
        self.set(tag, Field::Raw(name), Value::Text(value));
    }

    pub fn add(&mut self, tag: &Tag, part: Part) {
        self.push(tag, Action::Add(Box::new(part)));
    }

    /// The graphics or bodies of an `id` line.
    pub fn looks(&mut self, tag: &Tag) -> Vec<u16> {
        tag.words()
            .filter_map(|word| tag.line.bounded(word, self.records))
            .collect()
    }

    fn shared_tag(&mut self, tag: &Tag) {
        let resistance = |element: usize| Field::Resistance(Text::new_static(ELEMENTS[element]));
        let kind = self.template.kind;
        match &*tag.name {
            "get" => self.template.statements.push(inheritance(kind, tag)),
            "str" | "st" | "strength" => self.set_range(tag, Field::Strength),
            "dex" | "dx" | "dexterity" => self.set_range(tag, Field::Dexterity),
            "int" | "in" | "intelligence" => self.set_range(tag, Field::Intelligence),
            "hp" => self.set_range(tag, Field::Hits),
            "def" => self.set_range(tag, Field::Armor),
            "lodamage" => self.set_range(tag, Field::MinDamage),
            "hidamage" => self.set_range(tag, Field::MaxDamage),
            "damage" | "att" => {
                let ends = tag.line.ends(tag.value, self.records);
                self.set_both(tag, [Field::MinDamage, Field::MaxDamage], ends);
            }
            "value" => {
                let prices = tag.line.pair(tag.value, self.records);
                self.set_both(tag, [Field::BuyPrice, Field::SellPrice], prices);
            }
            "resistfire" => self.set_range(tag, resistance(0)),
            "resistcold" => self.set_range(tag, resistance(1)),
            "resistlightning" => self.set_range(tag, resistance(2)),
            "resistpoison" => self.set_range(tag, resistance(3)),
            "elementresist" => {
                for (element, percent) in tag
                    .numbers::<4>(self.records)
                    .into_iter()
                    .flatten()
                    .enumerate()
                {
                    self.set(tag, resistance(element), Value::number(percent));
                }
            }
            "packitem" => self.add_contents(tag, Kind::Item),
            "loot" => self.add_contents(tag, Kind::Loot),
            "custominttag" | "customstringtag" => self.custom_tag(tag),
            "script" | "defbonus" | "erbonus" => {
                let (name, value) = tag.property(self.records);
                self.push(tag, Action::Append(Field::Raw(name), Value::Text(value)));
            }
            name => match name
                .strip_prefix("get")
                .and_then(|era| Era::ALL.into_iter().find(|it| it.name() == era))
            {
                Some(Era::Ej) | None => self.keep_raw(tag),
                Some(era) => {
                    if era == Era::Uo && kind == Kind::Item {
                        let message = "UOX3 ignores `getuo` on an item";
                        self.records.report(tag.line.fault(
                            codes::SERVER_DIFFERS,
                            tag.written,
                            message,
                        ));
                    }
                    self.push(tag, Action::InEra(era, vec![inheritance(kind, tag)]));
                }
            },
        }
    }

    fn set_both(&mut self, tag: &Tag, [first, second]: [Field; 2], values: Option<(i64, i64)>) {
        if let Some(values) = values {
            self.set(tag, first, Value::number(values.0));
            self.set(tag, second, Value::number(values.1));
        }
    }

    fn add_contents(&mut self, tag: &Tag, kind: Kind) {
        let slot = if self.template.kind == Kind::Mobile {
            Slot::Pack
        } else {
            Slot::Inside
        };
        let (name, amount) = lists::with_amount(&tag.line, tag.value, self.records);
        let part = Part {
            amount,
            ..Part::new(slot, named(kind, name))
        };
        self.template
            .push(Action::Add(Box::new(part)), tag.line.at(name));
    }

    fn custom_tag(&mut self, tag: &Tag) {
        let Some((name, value)) = tag.value.split_once(char::is_whitespace) else {
            let message = format!("`{}` takes a name and a value", tag.written);
            return self
                .records
                .report(tag.line.fault(codes::BAD_VALUE, tag.value, message));
        };
        let tag = Tag {
            value: value.trim_start(),
            ..tag.clone()
        };
        if tag.name == "custominttag" {
            self.set_range(&tag, Field::Param(name.into()));
        } else {
            let text = tag.text(self.records);
            self.set(&tag, Field::Param(name.into()), Value::Text(text));
        }
    }
}

/// Some templates on their own, to see what they inherit. Their headers differ, so all stay, in order.
pub(super) fn with_bases(templates: Vec<Template>, context: &Context) -> Content {
    let settings = ContentSettings {
        era: context.options.era,
        ..ContentSettings::default()
    };
    Content::new(
        Records {
            templates,
            ..Records::default()
        },
        settings,
    )
}

/// The block of a kind with this header or name.
pub(super) fn named(kind: Kind, name: &str) -> Target {
    Target::Reference(Reference::literal(kind, name))
}

/// One of some numbers, evenly.
pub(super) fn one_of(numbers: &[u16]) -> Value {
    let option = |&number: &u16| Weighted {
        weight: 1,
        value: Roll::Fixed(number.into()),
    };
    Roll::choice(numbers.iter().map(option).collect()).into()
}

/// One of some lists of statements, evenly.
pub(super) fn choose(arms: impl Iterator<Item = Vec<Statement>>) -> Action {
    Action::Choose(arms.map(|value| Weighted { weight: 1, value }).collect())
}

fn inheritance(kind: Kind, tag: &Tag) -> Statement {
    let inherit = |name| Statement {
        action: Action::Inherit(Reference::literal(kind, name)),
        span: tag.line.at(name),
    };
    if !tag.value.contains(char::is_whitespace) {
        return inherit(tag.value);
    }
    Statement {
        action: choose(tag.value.split_whitespace().map(|name| vec![inherit(name)])),
        span: tag.span(),
    }
}
