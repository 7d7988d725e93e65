//! What creatures drop, and who drops an item.

use rustc_hash::FxHashMap;

use super::TooManySteps;
use super::calculator::{Calculator, Counting, Focus};
use super::outcome::Outcome;
use crate::{
    Content, Field, Graphic, Instance, Kind, Layer, Market, Part, Table, Template, Thing, Value,
    is_left_on_corpse,
};

/// How often one thing drops.
#[derive(Debug, Clone, PartialEq)]
pub struct DropChance<'a> {
    /// What drops.
    pub thing: Thing<'a>,
    /// Its graphic, which may be left to chance.
    pub graphic: Option<Value>,
    /// The probability of at least one, from 0 to 1.
    pub chance: f64,
    /// The mean amount.
    pub mean: f64,
}

/// All that a death or a roll can give, with what is in its containers.
#[derive(Debug, Clone, PartialEq)]
pub struct Haul<'a> {
    /// Commonest first.
    pub drops: Vec<DropChance<'a>>,
    /// Whether some of it was sampled or simplified, for dice or variants too many to go through.
    pub is_estimate: bool,
}

impl DropChance<'_> {
    /// Whether it is gold coins.
    pub fn is_gold(&self) -> bool {
        self.graphic.as_ref().and_then(fixed_graphic) == Some(Instance::GOLD)
    }
}

impl<'a> Haul<'a> {
    /// The mean amount of gold.
    pub fn mean_gold(&self) -> f64 {
        let piles = self.drops.iter().filter(|drop| drop.is_gold());
        piles.fold(0.0, |sum, pile| sum + pile.mean)
    }

    /// The mean gold, and what the rest fetches from the vendors who pay most for it.
    pub fn worth(&self, market: &Market<'a>) -> f64 {
        let mut worth = self.mean_gold();
        for drop in self.drops.iter().filter(|drop| !drop.is_gold()) {
            if let Some((price, _)) = market.best_buyer(drop.thing) {
                worth += drop.mean * price as f64;
            }
        }
        worth
    }
}

/// Works out what drops. It remembers each table, so one of these should serve for many questions.
pub struct DropOdds<'a> {
    calculator: Calculator<'a>,
    looks: Looks<'a>,
}

impl<'a> DropOdds<'a> {
    /// The odds of a content.
    pub fn new(content: &'a Content) -> DropOdds<'a> {
        DropOdds::with_focus(content, Focus::Everything)
    }

    fn with_focus(content: &'a Content, focus: Focus<'a>) -> DropOdds<'a> {
        DropOdds {
            calculator: Calculator::new(content, Counting::Belongings, focus),
            looks: Looks {
                content,
                known: FxHashMap::default(),
            },
        }
    }

    /// What a mobile leaves: its loot, its gold, and all that it carries and wears but hair and a
    /// mount. One that only stands for others leaves nothing.
    pub fn of_death(&mut self, mobile: &'a Template) -> Result<Haul<'a>, TooManySteps> {
        let looks = &mut self.looks;
        let mut undress =
            |worn: &Part, outcome: &mut Outcome<'a>| looks.keep_lootable(worn, outcome);
        let made = self.calculator.answer(&mobile.id, |calculator| {
            calculator.apply_statements(mobile, 1, Some(&mut undress))
        })?;
        let is_ever_made = made.probability > 0.0;
        Ok(self.haul(&if is_ever_made {
            made.parts
        } else {
            Outcome::default()
        }))
    }

    /// The items that one roll on a table gives.
    pub fn of_roll(&mut self, table: &'a Table) -> Result<Haul<'a>, TooManySteps> {
        let outcome = self
            .calculator
            .answer(&table.id, |calculator| calculator.table(table, 1))?;
        Ok(self.haul(&outcome))
    }

    fn haul(&mut self, outcome: &Outcome<'a>) -> Haul<'a> {
        let mut drops = Vec::new();
        for (&thing, share) in &outcome.shares {
            if share.chance > 0.0 {
                drops.push(DropChance {
                    thing,
                    graphic: self.looks.of(thing).graphic.clone(),
                    chance: share.chance,
                    mean: share.mean(),
                });
            }
        }
        drops.sort_by_key(commonest_first);
        Haul {
            drops,
            is_estimate: outcome.is_estimate,
        }
    }
}

/// Chances that are equal but for the last bits of their arithmetic stay in load order.
fn commonest_first(drop: &DropChance) -> std::cmp::Reverse<u32> {
    std::cmp::Reverse((drop.chance as f32).to_bits())
}

impl Content {
    /// The mobiles that drop an item, the likeliest first.
    pub fn droppers_of<'a>(
        &'a self,
        item: &'a Template,
    ) -> Result<Vec<(&'a Template, DropChance<'a>)>, TooManySteps> {
        let mut odds = DropOdds::with_focus(self, Focus::Only(Thing::Template(item)));
        let mut droppers = Vec::new();
        for mobile in self.templates_of(Kind::Mobile) {
            let drops = odds.of_death(mobile)?.drops;
            droppers.extend(drops.into_iter().map(|drop| (mobile, drop)));
        }
        droppers.sort_by_key(|(_, drop)| commonest_first(drop));
        Ok(droppers)
    }
}

struct Looks<'a> {
    content: &'a Content,
    known: FxHashMap<Thing<'a>, Look>,
}

#[derive(Default)]
struct Look {
    graphic: Option<Value>,
    layer: Option<Layer>,
}

impl<'a> Looks<'a> {
    fn of(&mut self, thing: Thing<'a>) -> &Look {
        self.known.entry(thing).or_insert_with(|| match thing {
            Thing::Template(item) => {
                let resolved = self.content.resolve(item);
                Look {
                    graphic: resolved.get(&Field::Graphic).cloned(),
                    layer: resolved.get(&Field::Layer).and_then(Layer::of),
                }
            }
            Thing::Graphic(graphic) => Look {
                graphic: Some(Value::number(graphic)),
                layer: None,
            },
            Thing::Opaque(_) => Look::default(),
        })
    }

    fn keep_lootable(&mut self, worn: &Part, outcome: &mut Outcome<'a>) {
        let given = worn
            .fields
            .iter()
            .rfind(|(field, _)| *field == Field::Layer);
        let given = given.and_then(|(_, layer)| Layer::of(layer));
        outcome.shares.retain(|&thing, _| {
            let look = self.of(thing);
            // Where the graphic is a pick, it is one between styles.
            let first = look.graphic.as_ref().and_then(Value::bounds);
            let first = first.and_then(|(least, _)| u16::try_from(least).ok());
            is_left_on_corpse(first.map(Graphic), given.or(look.layer))
        });
    }
}

fn fixed_graphic(value: &Value) -> Option<Graphic> {
    u16::try_from(value.as_integer()?).ok().map(Graphic)
}
