//! Shops: the lists that a vendor has, and the wares on each.
//!
//! Both are kept in .NET's own collections, whose code is in no source. So they are recognised
//! where a call of `Add` cannot be followed, by what is being added.

use shardwright_content::{Field, Slot, Span, Text};

use super::overloads::Passed;
use super::scope::View;
use super::{Added, Evaluator, MAIN};
use crate::program::MemberRef;
use crate::value::{ObjectId, Value};

/// One line of a shop's list.
pub struct Ware {
    /// [`Slot::Sells`] or [`Slot::Buys`].
    pub trade: Slot,
    pub class: Value,
    pub price: Value,
    /// How many the vendor has.
    pub stock: Value,
    /// Whether ServUO's economy trades it, and so pays a share of its selling price for it.
    pub is_in_economy: bool,
    /// The condition under which it is on the list.
    pub is_there: Value,
    pub span: Span,
}

impl<'p> Evaluator<'p> {
    /// Takes a call of `Add` as adding a list to a vendor or a ware to a list. False if it is not.
    pub(super) fn add_to_trade(&mut self, method: &str, passed: &[Passed]) -> bool {
        let is_of_class = |value: &Value, base| value.can_be(&|leaf| self.is_like(leaf, base));
        let is_shop = self.is_like(&Value::Object(MAIN), "SBInfo");
        match (method, passed) {
            ("Add", [list]) if is_of_class(&list.value, "SBInfo") => self.add_list(&list.value),
            ("Add", [ware]) if is_shop && is_of_class(&ware.value, "GenericBuyInfo") => {
                self.add_ware(Slot::Sells, &ware.value, Value::Null);
            }
            ("Add", [class, price]) if is_shop => {
                self.add_ware(Slot::Buys, &class.value, price.value.clone());
            }
            _ => return false,
        }
        true
    }

    fn add_list(&mut self, list: &Value) {
        let Some(vendor) = self.frame.this else {
            return;
        };
        // A constructor may call `InitSBInfo` itself, before the engine does.
        let is_the_same = |known: &Added| known.slot == Slot::Sells && known.span == self.blamed;
        if !self.objects[vendor].parts.iter().any(is_the_same) {
            self.add(vendor, Slot::Sells, list, Value::Null);
            self.unconditionally(|evaluator| evaluator.store(vendor, Field::Vendor, &Value::TRUE));
        }
    }

    /// The collections belong to nested objects, but the list as a whole is the main object.
    fn add_ware(&mut self, slot: Slot, ware: &Value, price: Value) {
        let blamed = std::mem::replace(&mut self.blamed, self.frame.statement);
        self.add_to_slot(MAIN, slot, ware, price);
        self.blamed = blamed;
    }

    /// Whether an object derives from `SBInfo` or `GenericBuyInfo`. It goes by names, as that class
    /// and the object's own may both be in no source.
    fn is_like(&self, leaf: &Value, base: &str) -> bool {
        let Some(object) = leaf.as_object().map(|object| &self.objects[object]) else {
            return false;
        };
        let Some(class) = object.class else {
            return match base {
                "SBInfo" => object.type_name.starts_with("SB"),
                _ => object.type_name.ends_with("BuyInfo"),
            };
        };
        let mut chain = self.lookup.chain(class).map(|id| self.lookup.class(id));
        chain.any(|class| class.name == base || class.base_name().is_some_and(|name| name == base))
    }

    /// Constructs the main object, which is an `SBInfo`, and gives its wares: first what is sold.
    pub fn wares(&mut self, constructor: Option<MemberRef<'p>>) -> Vec<Ware> {
        let vendor = constructor.and_then(|found| self.vendor_for(found));
        self.construct_main(constructor, vendor);
        for half in ["BuyInfo", "SellInfo"] {
            let list = self.read_property(MAIN, View::Outside, half);
            if let Some(list) = list.as_object() {
                self.construct(list);
            }
        }
        let mut wares = Vec::new();
        for added in std::mem::take(&mut self.objects[MAIN].parts) {
            for leaf in added.what.leaves() {
                let mut ware = Ware {
                    trade: added.slot.clone(),
                    class: leaf.clone(),
                    price: added.amount.clone(),
                    stock: Value::Null,
                    is_in_economy: false,
                    is_there: added.what.is(leaf),
                    span: added.span,
                };
                match leaf {
                    Value::Unset => continue,
                    Value::Object(line) => self.read_buy_info(*line, &mut ware),
                    _ => {}
                }
                wares.push(ware);
            }
        }
        wares
    }

    /// Some lists ask their vendor where it stands. It stands nowhere, as when it is constructed.
    fn vendor_for(&mut self, constructor: MemberRef<'p>) -> Option<Value> {
        let parameter = self.lookup.function(constructor)?.parameters.first()?;
        let lookup = self.lookup;
        let class =
            lookup.find_class(&parameter.type_name, constructor.class, constructor.script)?;
        lookup.kind(class)?;
        Some(Value::Object(self.allocate(
            Some(class),
            &Text::default(),
            None,
        )))
    }

    fn read_buy_info(&mut self, line: ObjectId, ware: &mut Ware) {
        // Without the class, or where its code cannot be followed, the usual order has to do.
        let arguments = self.objects[line].pending.clone().unwrap_or_default();
        let values = arguments.into_iter().map(|passed| passed.value);
        let is_class = |value: &Value| value.can_be(&|leaf| matches!(leaf, Value::Type(_)));
        let mut from_class = values.skip_while(|value| !is_class(value));
        let class = from_class.next();
        let mut numbers = from_class.filter(|value| value.can_be(&|leaf| leaf.roll().is_some()));
        ware.class = self.known_property(line, "Type", class);
        ware.price = self.known_property(line, "Price", numbers.next());
        ware.stock = self.known_property(line, "MaxAmount", numbers.next());
        ware.is_in_economy = self.known_property(line, "EconomyItem", None) == Value::TRUE;
    }

    fn known_property(&mut self, object: ObjectId, name: &str, written: Option<Value>) -> Value {
        let value = self.read_property(object, View::Outside, name);
        match written {
            Some(written) if value.can_be_unknown() => written,
            _ => value,
        }
    }
}
