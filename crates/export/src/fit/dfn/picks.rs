//! What gives at most one stack, and so fits one line or one entry of a list.

use std::collections::BTreeMap;
use std::rc::Rc;

use shardwright_content::{
    Definition, Field, Graphic, Kind, Layer, Operator, Reference, Roll, Table, TableMode, Target,
    Text, Value, Weighted,
};
use shardwright_formats::print::uox3::BlockKind;

use super::Drafter;
use super::items::Item;
use super::sheet::span_text;
use crate::aspect::Aspect;
use crate::flatten::{WholeWeights, definition, tagged};

/// The server makes copies of what does not pile. More than this become a pile all the same.
const MOST_COPIES: i64 = 20;
const LARGEST_PILE: i64 = 0xFFFF;

pub(super) type Fields = [(Field, Value)];

#[derive(Clone)]
pub(super) enum Single {
    Nothing,
    /// An item, with the ends of its amount.
    Stack(Item, Option<(i64, i64)>),
    Pick(Rc<Pick>),
}

/// The entries of a list. It becomes a block when something names it.
#[derive(Clone)]
pub(super) struct Pick {
    /// The name of the table that it is, if it is one.
    name: Option<Text>,
    lines: Vec<String>,
    pub can_be_blank: bool,
    /// The layer of its first item, if they can all be worn.
    layer: Option<Layer>,
}

impl Single {
    pub fn layer(&self) -> Option<Layer> {
        match self {
            Single::Nothing => None,
            Single::Stack(item, _) => item.layer,
            Single::Pick(pick) => pick.layer,
        }
    }
}

/// `name`, or `name,a b`.
pub(super) fn with_amount(name: &str, amount: Option<(i64, i64)>) -> String {
    match amount {
        None | Some((1, 1)) => name.to_owned(),
        Some(ends) => format!("{name},{}", span_text(ends)),
    }
}

/// Each option that can be picked, with its probability.
pub(crate) fn shares<T>(options: &[Weighted<T>]) -> impl Iterator<Item = (f64, &T)> {
    let total: f64 = options.iter().map(|option| f64::from(option.weight)).sum();
    Weighted::possible(options).map(move |option| (f64::from(option.weight) / total, &option.value))
}

/// Whether the mean of a roll is that of its ends.
fn is_symmetric(roll: &Roll) -> bool {
    match roll {
        Roll::Fixed(_) | Roll::Range(..) => true,
        Roll::Dice(dice) => dice.shape().0 == dice.shape().2,
        Roll::Math(Operator::Add | Operator::Subtract, sides) => {
            is_symmetric(&sides.0) && is_symmetric(&sides.1)
        }
        Roll::Math(..) | Roll::Choice(_) => false,
    }
}

impl<'c> Drafter<'c> {
    /// What a target gives, with other values for some fields. None if that can be several things.
    pub(super) fn single(
        &mut self,
        target: &Target,
        amount: Option<&Roll>,
        fields: &Fields,
    ) -> Option<Single> {
        let content = self.content;
        let item = match (target, definition(target, content)) {
            (Target::Nothing | Target::Graphic(Graphic::OF_TYPE), _) => {
                return Some(Single::Nothing);
            }
            (Target::Graphic(graphic), _) => self.graphic_item(*graphic),
            (Target::Tagged(tag), _) => return self.single(&tagged(tag, content), amount, fields),
            (Target::OneOf(options), _) => {
                let mut singles = Vec::new();
                for (share, option) in shares(options) {
                    singles.push((share, self.single(option, amount, fields)?));
                }
                return Some(self.pick(singles));
            }
            (_, Some(named @ Definition::Table(table))) if table.kind != Kind::MobileList => {
                let is_once = amount.is_none_or(|rolls| rolls.fixed() == Some(1));
                let key = format!("{fields:?}");
                return is_once.then(|| {
                    self.remembered(named, key, |drafter| drafter.table_single(table, fields))
                })?;
            }
            (_, Some(named @ Definition::Template(template))) if template.kind == Kind::Item => {
                if let Some(pick) = self.pick_of(template) {
                    let key = format!("{amount:?} {fields:?}");
                    return self
                        .remembered(named, key, |drafter| drafter.single(&pick, amount, fields));
                }
                let Some(item) = self.item(template) else {
                    self.change("an item without a graphic is left out");
                    return Some(Single::Nothing);
                };
                item
            }
            _ => {
                self.change("what is no item, or what no source defines, is left out");
                return Some(Single::Nothing);
            }
        };
        let item = self.adjusted(item, fields, &[]);
        Some(self.stack(item, amount))
    }

    fn remembered(
        &mut self,
        named: Definition,
        key: String,
        work: impl FnOnce(&mut Self) -> Option<Single>,
    ) -> Option<Single> {
        let key = (named.into(), key);
        if !self.singles.contains_key(&key) && !self.is_too_deep() {
            self.singles.insert(key.clone(), None);
            self.dfn.used.insert(named.into());
            let known = self.on_behalf_of(named, work);
            self.singles.insert(key.clone(), Some(known));
        }
        let known = self.singles.get(&key).cloned().flatten();
        self.recall(known).unwrap_or(Some(Single::Nothing))
    }

    fn table_single(&mut self, table: &Table, fields: &Fields) -> Option<Single> {
        let is_single = match table.mode {
            TableMode::Pick(picks) => picks == 1,
            TableMode::Each => table.entries.len() <= 1,
        };
        if !is_single {
            return None;
        }
        let mut singles = Vec::new();
        for (entry, percent) in table
            .entries
            .iter()
            .zip(self.content.odds_in_percent(table))
        {
            if percent > 0.0 {
                singles.push((
                    percent / 100.0,
                    self.single(&entry.target, entry.amount.as_ref(), fields)?,
                ));
            }
        }
        self.name_lost_properties(table);
        let mut single = self.pick(singles);
        if let Single::Pick(pick) = &mut single
            && fields.is_empty()
        {
            Rc::make_mut(pick).name = Some(self.owner.name.clone());
        }
        Some(single)
    }

    pub(super) fn name_lost_properties(&mut self, table: &Table) {
        let of_entries = table.entries.iter().flat_map(|entry| &entry.properties);
        let names = table
            .properties
            .iter()
            .chain(of_entries)
            .map(|(name, _)| name);
        for name in std::collections::BTreeSet::from_iter(names) {
            self.lose(Aspect::EntryProperties, format!("`{name}` is left out"));
        }
    }

    fn stack(&mut self, mut item: Item, amount: Option<&Roll>) -> Single {
        let own = item.amount.clone();
        let Some(amount) = amount.or(own.as_ref().filter(|own| own.fixed().is_none())) else {
            return Single::Stack(item, None);
        };
        if let Roll::Choice(options) = amount {
            let stacks = shares(options)
                .map(|(share, amount)| (share, self.stack(item.clone(), Some(amount))));
            let stacks = stacks.collect();
            return self.pick(stacks);
        }
        let (least, most) = amount.bounds();
        if most <= 0 {
            return Single::Nothing;
        }
        if *amount != Roll::range(least, most) {
            self.changes += usize::from(!is_symmetric(amount) || least < 0);
            let what = "an amount in dice becomes the range that they span";
            self.fitting(self.owner.span)
                .adapt(&[Aspect::Amounts], what);
        }
        if most > LARGEST_PILE {
            self.change("an amount is cut to 65535");
        }
        // The server leaves an item its own amount where it is told to make one.
        let mut lines = Vec::new();
        if own.is_some() && least <= 1 {
            lines.push("amount=1".to_owned());
        }
        if !item.piles && (most > MOST_COPIES || own.is_some()) {
            lines.push("pileable=1".to_owned());
        }
        if !lines.is_empty() {
            item.name = self.derived(&item, lines);
        }
        let [low, high] = [least, most].map(|end| end.clamp(1, LARGEST_PILE));
        // It also makes one where it is told to make none.
        let chance = most as f64 / (most as f64 - least.min(1) as f64 + 1.0);
        self.pick(vec![(chance, Single::Stack(item, Some((low, high))))])
    }

    /// One of some things, each with its probability, or nothing if those leave room.
    pub(super) fn pick(&mut self, mut singles: Vec<(f64, Single)>) -> Single {
        // Sums of shares are a little off.
        const NEGLIGIBLE: f64 = 1e-9;
        singles.retain(|(share, single)| *share > NEGLIGIBLE && !matches!(single, Single::Nothing));
        let blank = 1.0 - singles.iter().map(|(share, _)| share).sum::<f64>();
        if singles.is_empty() || (singles.len() == 1 && blank <= NEGLIGIBLE) {
            return singles.pop().map_or(Single::Nothing, |(_, only)| only);
        }
        let mut can_be_blank = blank > NEGLIGIBLE;
        let mut entries: BTreeMap<String, f64> = BTreeMap::new();
        if can_be_blank {
            entries.insert("blank".to_owned(), blank);
        }
        for (share, single) in &singles {
            let entry = match single {
                Single::Nothing => continue,
                Single::Stack(item, amount) => with_amount(&item.name, *amount),
                Single::Pick(inner) => {
                    can_be_blank |= inner.can_be_blank;
                    format!("ITEMLIST={}", self.list(BlockKind::ItemList, inner))
                }
            };
            *entries.entry(entry).or_default() += share;
        }
        let layers: Option<Vec<Layer>> = singles.iter().map(|(_, single)| single.layer()).collect();
        Single::Pick(Rc::new(Pick {
            name: None,
            lines: self.list_lines(entries),
            can_be_blank,
            layer: layers.map(|layers| layers[0]),
        }))
    }

    /// The server picks rightly from a list without weights, and from one whose weights all differ.
    /// Among equal weights it favours the later entries, so those go into a list of their own.
    fn list_lines(&mut self, entries: BTreeMap<String, f64>) -> Vec<String> {
        let weights = WholeWeights::finely(&Vec::from_iter(entries.values().copied()));
        let mut entries = Vec::from_iter(weights.into_iter().zip(entries.into_keys()));
        loop {
            let count = entries.len();
            let mut by_weight: BTreeMap<u32, Vec<String>> = BTreeMap::new();
            for (weight, entry) in entries {
                by_weight.entry(weight).or_default().push(entry);
            }
            if by_weight.len() == 1 {
                return by_weight.into_values().flatten().collect();
            }
            if by_weight.len() == count {
                let weighted = by_weight.into_iter().rev();
                return weighted
                    .map(|(weight, entry)| format!("{weight}|{}", entry[0]))
                    .collect();
            }
            entries = Vec::new();
            for (weight, mut equal) in by_weight {
                let sum = weight * equal.len() as u32;
                if equal.len() > 1 {
                    let name = self.library.shared(BlockKind::ItemList, "one_of", equal);
                    equal = vec![format!("ITEMLIST={name}")];
                }
                entries.extend(equal.pop().map(|entry| (sum, entry)));
            }
        }
    }

    /// The name of a pick, as an `ITEMLIST` or as a `LOOTLIST`.
    pub(super) fn list(&mut self, kind: BlockKind, pick: &Pick) -> Text {
        let Some(name) = &pick.name else {
            return self.library.shared(kind, "one_of", pick.lines.clone());
        };
        self.library.add_list(kind, name, &pick.lines);
        name.clone()
    }

    /// The block that makes a single, for a tag that names only an item.
    pub(super) fn block_of(&mut self, single: &Single) -> Option<Text> {
        let list = match single {
            Single::Nothing => return None,
            Single::Stack(item, None | Some((1, 1))) => return Some(item.name.clone()),
            Single::Stack(item, amount) => {
                let lines = vec![with_amount(&item.name, *amount)];
                self.library.helper(BlockKind::ItemList, &item.name, lines)
            }
            Single::Pick(pick) => self.list(BlockKind::ItemList, pick),
        };
        Some(
            self.library
                .helper(BlockKind::Item, &list, vec![format!("itemlist={list}")]),
        )
    }

    /// Writes a table under its own name, for the owner's own blocks, if it is one pick.
    pub(super) fn write_item_list(&mut self, table: &'c Table) {
        let named = Definition::Table(table);
        let lines = match self.remembered(named, "[]".to_owned(), |drafter| {
            drafter.table_single(table, &[])
        }) {
            Some(Single::Pick(pick)) => pick.lines.clone(),
            Some(Single::Stack(item, amount)) => vec![with_amount(&item.name, amount)],
            Some(Single::Nothing) | None => return,
        };
        let kind = if table.kind == Kind::Loot {
            BlockKind::LootList
        } else {
            BlockKind::ItemList
        };
        let name = self.library.name_of(named);
        self.library.add_list(kind, &name, &lines);
        self.dfn.names.insert(table.into(), name);
    }

    /// The export's name for what one of the server's own spawners or spawn containers makes.
    pub(super) fn spawned_name(
        &mut self,
        item_type: &str,
        is_list: bool,
        name: &str,
    ) -> Option<Text> {
        let item_type = shardwright_content::parse_integer(item_type);
        let kind = match (item_type, is_list) {
            (Some(61 | 63..=65), true) => Kind::ItemList,
            (Some(61 | 63..=65), false) => Kind::Item,
            (_, true) => Kind::MobileList,
            (_, false) => Kind::Mobile,
        };
        let content = self.content;
        Some(
            match content.follow(&Reference::literal(kind, name)).ok()? {
                Definition::Table(table) if matches!(item_type, Some(63..=65)) => {
                    self.whole_list(table)
                }
                named => self.library.name_of(named),
            },
        )
    }

    /// A list of which a spawn container makes every line.
    fn whole_list(&mut self, table: &Table) -> Text {
        let mut lines = Vec::new();
        for entry in &table.entries {
            let is_table = matches!(
                definition(&entry.target, self.content),
                Some(Definition::Table(_))
            );
            let amount = entry.amount.as_ref();
            let rolls = amount.filter(|_| is_table).map(Roll::bounds);
            match self.single(&entry.target, amount.filter(|_| !is_table), &[]) {
                Some(Single::Stack(item, amount)) => {
                    lines.push(with_amount(&item.name, amount.or(rolls)))
                }
                Some(Single::Pick(pick)) => {
                    let list = self.list(BlockKind::LootList, &pick);
                    lines.push(format!("LOOTLIST={}", with_amount(&list, rolls)));
                }
                Some(Single::Nothing) => {}
                None => self.change("a list within a spawn container's list must be one pick"),
            }
        }
        self.dfn.used.insert(table.into());
        self.library
            .helper(BlockKind::ItemList, &format!("{}_whole", table.id), lines)
    }
}
