//! Loot packs: their entries, and the lists of items that those draw from.
//!
//! The servers and their forks give `LootPackEntry` different parameters, in the same order of
//! kinds. So its constructor is not run, and its arguments are told apart by what they are.

use shardwright_content::{Operator, Roll, Span, Text};

use super::calls::Purpose;
use super::overloads::Passed;
use super::scope::View;
use super::{Evaluator, Odds, Outcome};
use crate::program::{ClassId, MemberRef};
use crate::script::outline::MemberKind;
use crate::syntax::EnumValue;
use crate::value::{ObjectId, Value};

/// One line of a pack.
pub struct PackEntry {
    /// Whether it is given when the creature spawns, rather than when it dies.
    pub is_at_spawn: bool,
    /// An array of `LootPackItem`s, or the name of one.
    pub items: Value,
    /// From 0 to 1.
    pub chance: f64,
    pub quantity: Roll,
    /// The most magic properties, and their least and greatest intensity.
    pub magic: Option<[i64; 3]>,
    pub span: Span,
}

/// One line of a list of items.
pub struct PackItems {
    pub weight: u32,
    pub odds: Odds,
    pub span: Span,
}

impl<'p> Evaluator<'p> {
    /// Many creatures share a pack, and many packs a list. So one that a static member holds is
    /// only named, and becomes a table by itself.
    pub(super) fn name_of_table(&self, found: MemberRef<'p>) -> Option<Value> {
        let is_table = match self.lookup.variable(found)?.type_name.as_str() {
            "LootPack" => !self.opens_packs,
            "LootPackItem[]" => true,
            _ => false,
        };
        if !is_table || self.lookup.class(found.class).is_engine() {
            return None;
        }
        let name = EnumValue {
            name: found.member.name.clone(),
            number: None,
        };
        Some(Value::symbol(found.class, &name))
    }

    /// What the static member of a table holds, and where it is. One pack may stand for another,
    /// according to the era.
    pub fn open_table(&mut self, class: ClassId, name: &str) -> Option<(Value, Span)> {
        let found = self.first_variable(class, name)?;
        let opened_packs = std::mem::replace(&mut self.opens_packs, true);
        let value = self.evaluate_static(found);
        self.opens_packs = opened_packs;
        Some((value, found.span()))
    }

    pub fn is_loot_pack(&self, leaf: &Value) -> bool {
        match leaf {
            Value::Symbol(_) => true,
            Value::Object(object) => self.objects[*object].type_name == "LootPack",
            _ => false,
        }
    }

    /// The entries of a pack, with none for each that cannot be known.
    pub fn pack_entries(&self, pack: &Value) -> Vec<Option<PackEntry>> {
        let entries = match self.arguments_of(pack) {
            Some(
                [
                    Passed {
                        value: Value::Array(entries),
                        ..
                    },
                ],
            ) => &entries.elements,
            _ => return vec![None],
        };
        entries.iter().map(|entry| self.pack_entry(entry)).collect()
    }

    /// The arguments of an object whose constructor has not been run.
    fn arguments_of(&self, object: &Value) -> Option<&[Passed]> {
        self.objects[object.as_object()?].pending.as_deref()
    }

    fn pack_entry(&self, entry: &Value) -> Option<PackEntry> {
        let arguments = self.arguments_of(entry)?.iter().map(|passed| &passed.value);
        let is_flag = |value: &&Value| matches!(value, Value::Flag(_));
        let (flags, others): (Vec<&Value>, Vec<&Value>) = arguments.partition(is_flag);
        let [items, percent, quantity, magic @ ..] = others.as_slice() else {
            return None;
        };
        let percent = match percent {
            Value::Integer(percent) => *percent as f64,
            Value::Real(percent) => *percent,
            _ => return None,
        };
        let magic: Option<Vec<i64>> = magic.iter().map(|number| number.as_integer()).collect();
        let magic = magic.and_then(|numbers| <[i64; 3]>::try_from(numbers).ok());
        Some(PackEntry {
            is_at_spawn: flags.first() == Some(&&Value::TRUE),
            items: Value::clone(items),
            // The servers count in hundredths of a percent, and cut off the rest.
            chance: ((100.0 * percent).trunc() / 10_000.0).clamp(0.0, 1.0),
            quantity: self.quantity(quantity)?,
            magic: magic.filter(|[most, ..]| *most > 0),
            span: self.objects[entry.as_object()?].span,
        })
    }

    /// A number, dice as a text, or a `LootPackDice` of either.
    fn quantity(&self, quantity: &Value) -> Option<Roll> {
        if let Value::Text(dice) = quantity {
            return written_dice(dice);
        }
        let Some(arguments) = self.arguments_of(quantity) else {
            return quantity.roll();
        };
        match arguments {
            [
                Passed {
                    value: Value::Text(dice),
                    ..
                },
            ] => written_dice(dice),
            [count, sides, bonus] => {
                let dice = super::builtin::dice(&count.value, &sides.value);
                let dice = dice.and_then(|dice| dice.roll()).unwrap_or(Roll::Fixed(0));
                Some(dice.combine(Operator::Add, bonus.value.roll()?))
            }
            _ => None,
        }
    }

    /// The `LootPackItem`s of an array, or of the one that a name stands for.
    pub fn list_elements(&mut self, items: &Value) -> Option<Vec<Value>> {
        let mut items = items.clone();
        // One list can be declared as another, and a circle of them has to end.
        for _ in 0..shardwright_content::limits::NESTING {
            match items {
                Value::Symbol(name) => (items, _) = self.open_table(name.class, &name.name)?,
                Value::Array(list) => return Some(list.elements.clone()),
                _ => break,
            }
        }
        None
    }

    /// What one `LootPackItem` makes.
    pub fn pack_items(&mut self, item: &Value) -> Option<PackItems> {
        let [class, weight] = self.arguments_of(item)?.to_vec().try_into().ok()?;
        let object = item.as_object()?;
        let arguments = self.objects[object].pending.clone();
        let made = self.quietly(|evaluator| evaluator.construct_pack_item(object));
        let made = made.unwrap_or_else(|| self.make_one_of(&class.value, Vec::new()));
        // A list can be read again, by another entry.
        self.objects[object].pending = arguments;
        let mut odds = Odds::default();
        self.add_items(&made, 1.0, &mut odds);
        Some(PackItems {
            weight: weight.value.as_integer()?.try_into().ok()?,
            odds,
            span: self.objects[object].span,
        })
    }

    /// Runs the script's `Construct`, in which `BaseWeapon` stands for any weapon, and so on.
    fn construct_pack_item(&mut self, item: ObjectId) -> Option<Value> {
        let class = self.objects[item].class?;
        let methods = self.visible(class, View::Outside, MemberKind::Method, "Construct");
        let function = self.lookup.function(*methods.first()?)?;
        let mut passed = Vec::new();
        for parameter in &function.parameters {
            passed.push(Passed::by_position(self.is_in_land(&parameter.name)));
        }
        self.construct(item);
        self.invoke(&methods, Some(item), &passed)
    }

    /// The argument for a parameter such as `inTokuno` or `isStygian`. The entry's class has a test
    /// for each, which is put to a mobile that is nowhere.
    fn is_in_land(&mut self, parameter: &str) -> Value {
        let land = parameter.trim_start_matches(char::is_lowercase);
        let mobile = self.lookup.program.engine_class("Mobile");
        let mobile = Value::Object(self.allocate(Some(mobile), &Text::default(), None));
        let passed = [Passed::by_position(mobile)];
        let answer = self.class_named("LootPackEntry").and_then(|entry| {
            self.call_static(entry, &format!("Is{land}"), &passed, Purpose::Result)
        });
        answer
            .filter(|answer| !answer.can_be_unknown())
            .unwrap_or(Value::FALSE)
    }

    /// Whether the items of some odds stack, as far as can be told without constructing many.
    pub fn may_stack(&mut self, odds: &Odds) -> bool {
        let [(Outcome::Item(only), _)] = odds.weighted()[..] else {
            return true;
        };
        let item = self.allocate(only.class, &only.name, Some(Vec::new()));
        self.read_property(item, View::Outside, "Stackable") != Value::FALSE
    }
}

/// Dice as the servers write them: `3d100`, with `+400` or `-5` after it or not.
fn written_dice(text: &str) -> Option<Roll> {
    let (count, rest) = text.split_once('d')?;
    let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    let dice = Roll::dice(count.trim().parse().ok()?, sides.trim().parse().ok()?);
    let bonus = match bonus {
        "" => 0,
        signed => signed.replace(' ', "").parse().ok()?,
    };
    Some(
        dice.unwrap_or(Roll::Fixed(0))
            .combine(Operator::Add, Roll::Fixed(bonus)),
    )
}
