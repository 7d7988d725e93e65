//! A block as a template, and the tags that items and NPCs share.

use shardwright_content::{
    Action, Diagnostic, Era, Field, Kind, Part, Records, Reference, Severity, Slot, Statement,
    Target, Template, Text, Value, Weighted, codes,
};

use super::dfn::Block;
use super::line::Tag;
use super::{lists, tags, verdicts};
use crate::diagnostics::{Parsed, Recover};

/// A template whose lines are being read.
pub(super) struct Draft<'r> {
    kind: Kind,
    statements: Vec<Statement>,
    pub records: &'r mut Records,
}

impl Draft<'_> {
    /// Reads a block. A tag whose value cannot be read costs only its line.
    pub fn read(
        kind: Kind,
        block: &Block,
        records: &mut Records,
        mut read_tag: impl FnMut(&mut Draft, &Tag) -> Parsed<()>,
    ) -> Template {
        let mut draft = Draft {
            kind,
            statements: Vec::new(),
            records,
        };
        let mut empty_tags = Vec::new();
        for tag in block.tags() {
            if tags::TEMPLATE.admits(&tag, draft.records) {
                let reported = draft.records.diagnostics.len();
                read_tag(&mut draft, &tag).or_report(draft.records);
                // The item or NPC is made all the same, unless the verdict says otherwise.
                for diagnostic in &mut draft.records.diagnostics[reported..] {
                    diagnostic.severity = diagnostic.severity.min(Severity::Warning);
                }
                verdicts::judge_template_tag(kind, &tag, draft.records);
            } else {
                empty_tags.push(tag);
            }
        }
        verdicts::judge_empty_tags(&empty_tags, draft.records);
        draft.statements.shrink_to_fit();
        let mut template = Template::new(kind, &block.header.text, block.header.span);
        template.statements = draft.statements.into();
        template
    }

    pub fn push(&mut self, tag: &Tag, action: Action) {
        let span = tag.value_span();
        self.statements.push(Statement { action, span });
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
    ) -> Parsed<()> {
        let number = tag.number(self.records)?;
        self.set(tag, field, meaning(number));
        Ok(())
    }

    pub fn set_range(&mut self, tag: &Tag, field: Field) -> Parsed<()> {
        let roll = tag.range(self.records)?;
        self.set(tag, field, roll.into());
        Ok(())
    }

    pub fn set_text(&mut self, tag: &Tag, field: Field) {
        let text = tag.text(self.records);
        self.set(tag, field, Value::Text(text));
    }

    /// Keeps a line that the model has no place for.
    pub fn keep_raw(&mut self, tag: &Tag) {
        self.set_text(tag, Field::Raw(Text::new(&tag.name)));
    }

    pub fn add(&mut self, tag: &Tag, part: Part) {
        self.push(tag, Action::Add(Box::new(part)));
    }

    /// The graphics or bodies of an `id` line, as far as they can be read.
    pub fn looks(&mut self, tag: &Tag) -> Vec<u16> {
        tag.words()
            .filter_map(|word| tag.line.number(word, self.records).or_report(self.records))
            .collect()
    }

    /// Reads a tag that means the same on an item and on an NPC, or keeps it as it is written.
    pub fn shared_tag(&mut self, tag: &Tag) -> Parsed<()> {
        match &*tag.name {
            "get" => self.statements.push(inheritance(self.kind, tag)),
            "str" | "st" | "strength" => self.set_range(tag, Field::Strength)?,
            "dex" | "dx" | "dexterity" => self.set_range(tag, Field::Dexterity)?,
            "int" | "in" | "intelligence" => self.set_range(tag, Field::Intelligence)?,
            "hp" => self.set_range(tag, Field::Hits)?,
            "def" => self.set_range(tag, Field::Armor)?,
            "lodamage" => self.set_range(tag, Field::MinDamage)?,
            "hidamage" => self.set_range(tag, Field::MaxDamage)?,
            "damage" | "att" => {
                let [min, max] = tag.line.range_ends(tag.value, self.records)?;
                self.set(tag, Field::MinDamage, Value::number(min));
                self.set(tag, Field::MaxDamage, Value::number(max));
            }
            "value" => self.set_prices(tag)?,
            "resistfire" => self.set_range(tag, resistance("fire"))?,
            "resistcold" => self.set_range(tag, resistance("cold"))?,
            "resistlightning" => self.set_range(tag, resistance("energy"))?,
            "resistpoison" => self.set_range(tag, resistance("poison"))?,
            "elementresist" => {
                let elements = ["fire", "cold", "energy", "poison"];
                let percents = tag.numbers::<4>(self.records)?;
                for (element, percent) in elements.into_iter().zip(percents) {
                    self.set(tag, resistance(element), Value::number(percent));
                }
            }
            "packitem" => self.add_contents(tag, Kind::Item),
            "loot" => self.add_contents(tag, Kind::Loot),
            "custominttag" | "customstringtag" => self.custom_tag(tag)?,
            "script" | "defbonus" | "erbonus" => {
                let (name, value) = tag.property(self.records);
                self.push(tag, Action::Append(Field::Raw(name), Value::Text(value)));
            }
            name => match era_of_get(name) {
                Some(era) => self.inherit_in_era(tag, era),
                None => self.keep_raw(tag),
            },
        }
        Ok(())
    }

    fn set_prices(&mut self, tag: &Tag) -> Parsed<()> {
        let [buy, mut sell] = tag.line.pair(tag.value, self.records)?;
        if sell == 0 && buy > 0 && self.kind == Kind::Item {
            sell = buy;
            let message = format!("UOX3 takes a selling price of 0 for none, and pays {buy}");
            let diagnostic = tag.diagnostic(codes::SERVER_DIFFERS, message);
            let hint = "to keep vendors from buying it, take it off their `rshopitem` lines";
            self.records.report(diagnostic.with_hint(hint));
        }
        self.set(tag, Field::BuyPrice, Value::number(buy));
        self.set(tag, Field::SellPrice, Value::number(sell));
        Ok(())
    }

    fn inherit_in_era(&mut self, tag: &Tag, era: Era) {
        let kind = self.kind;
        if era == Era::Uo && kind == Kind::Item {
            let message = "UOX3 ignores `getuo` on an item";
            let diagnostic = Diagnostic::new(codes::SERVER_DIFFERS, tag.name_span(), message);
            self.records.report(diagnostic);
        }
        self.push(tag, Action::InEra(era, vec![inheritance(kind, tag)]));
    }

    fn add_contents(&mut self, tag: &Tag, kind: Kind) {
        let slot = match self.kind {
            Kind::Mobile => Slot::Pack,
            _ => Slot::Inside,
        };
        let (name, amount) = lists::name_and_amount(&tag.line, tag.value, self.records);
        let part = Part {
            amount,
            ..Part::new(slot, named(kind, name))
        };
        self.statements.push(Statement {
            action: Action::Add(Box::new(part)),
            span: tag.line.span_of(name),
        });
    }

    fn custom_tag(&mut self, tag: &Tag) -> Parsed<()> {
        let Some((name, value)) = tag.value.split_once(char::is_whitespace) else {
            let message = format!("`{}` takes a name and a value", tag.written_name);
            return Err(tag.diagnostic(codes::BAD_VALUE, message));
        };
        let field = Field::Param(name.into());
        let without_name = Tag {
            value: value.trim_start(),
            ..tag.clone()
        };
        if tag.name == "custominttag" {
            return self.set_range(&without_name, field);
        }
        self.set_text(&without_name, field);
        Ok(())
    }
}

fn resistance(element: &'static str) -> Field {
    Field::Resistance(Text::new_static(element))
}

/// The era of a tag such as `getlbr`. The server has none for the latest era.
fn era_of_get(tag_name: &str) -> Option<Era> {
    let era_name = tag_name.strip_prefix("get")?;
    Era::ALL
        .into_iter()
        .find(|&era| era != Era::Ej && era.name() == era_name)
}

/// The block of a kind with this header or name.
pub(super) fn named(kind: Kind, name: &str) -> Target {
    Target::Reference(Reference::literal(kind, name))
}

/// One of some lists of statements, evenly.
pub(super) fn choose_evenly(arms: impl Iterator<Item = Vec<Statement>>) -> Action {
    Action::Choose(arms.map(Weighted::even).collect())
}

/// What a `get` line does. With several names it picks one of them.
fn inheritance(kind: Kind, tag: &Tag) -> Statement {
    let inherit = |name| Statement {
        action: Action::Inherit(Reference::literal(kind, name)),
        span: tag.line.span_of(name),
    };
    if !tag.value.contains(char::is_whitespace) {
        return inherit(tag.value);
    }
    // A name that is repeated to make it likelier is followed only once.
    let names = Vec::from_iter(tag.value.split_whitespace());
    let arms = names
        .chunk_by(|one, next| one == next)
        .map(|same| Weighted {
            weight: same.len() as u32,
            value: vec![inherit(same[0])],
        });
    Statement {
        action: Action::Choose(arms.collect()),
        span: tag.value_span(),
    }
}
