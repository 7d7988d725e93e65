//! Picks as Moongate can say them: whole weights, and plain lists in which a repeat adds weight.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Definition, Graphic, Kind, TableMode, Target, Template, Text, Weighted, limits,
};

use super::catalog::{Catalog, Item, reference};

/// The most that weights made from probabilities add up to.
const FINEST: f64 = 1000.0;

/// The smallest whole weights in the proportion of `shares`, and whether they are exactly that.
pub(super) fn weights(shares: &[f64]) -> (Vec<u32>, bool) {
    let least = shares.iter().copied().fold(f64::INFINITY, f64::min);
    let total: f64 = shares.iter().sum();
    let scaled = |by: f64| shares.iter().map(move |share| share * by);
    let scales = (1..).map(|times| f64::from(times) / least);
    let most = FINEST.max(shares.len() as f64) + 0.5;
    let exact = scales
        .take_while(|by| total * by < most && total > 0.0)
        .find(|&by| scaled(by).all(|it| (it - it.round()).abs() < 1e-6));
    (
        scaled(exact.unwrap_or(FINEST / total))
            .map(|weight| (weight.round() as u32).max(1))
            .collect(),
        exact.is_some(),
    )
}

/// The items that a target can give.
#[derive(Default)]
pub(super) struct Options {
    pub items: Vec<(Item, f64)>,
    positions: FxHashMap<Text, usize>,
    /// Whether it can also give nothing, several things, or something that is not written.
    pub is_more: bool,
    steps: u32,
}

impl Options {
    /// Each item as often as its odds call for, and whether that is exact.
    pub fn repeated(&self) -> (Vec<&Item>, bool) {
        let (weights, is_exact) =
            weights(&self.items.iter().map(|option| option.1).collect::<Vec<_>>());
        let repeats = self
            .items
            .iter()
            .zip(weights)
            .flat_map(|((item, _), times)| std::iter::repeat_n(item, times as usize));
        (repeats.collect(), is_exact && !self.is_more)
    }

    fn add(&mut self, item: Item, share: f64) {
        let position = *self
            .positions
            .entry(item.id.clone())
            .or_insert(self.items.len());
        match self.items.get_mut(position) {
            Some(known) => known.1 += share,
            None => self.items.push((item, share)),
        }
    }
}

impl Catalog<'_> {
    pub fn options(&mut self, target: &Target) -> Options {
        let mut options = Options::default();
        self.add_options(target, 1.0, 0, &mut options);
        options
    }

    pub fn add_options(
        &mut self,
        target: &Target,
        share: f64,
        depth: usize,
        options: &mut Options,
    ) {
        let content = self.content;
        options.steps += 1;
        let weighted: Vec<(u64, &Target)> = match (target, self.definition(target)) {
            _ if depth > limits::ROLL_DEPTH || options.steps > limits::COUNT => Vec::new(),
            (Target::Graphic(graphic @ Graphic(1..)), _) => {
                return options.add(self.graphic_item(graphic.0), share);
            }
            (Target::OneOf(all), _) => all
                .iter()
                .map(|option| (option.weight.into(), &option.value))
                .collect(),
            (Target::Tagged(tag), _) => {
                return self.add_options(&self.tagged(tag), share, depth + 1, options);
            }
            (_, Some(Definition::Template(template))) => {
                match (
                    self.items.get(&std::ptr::from_ref(template)),
                    content.pick_of(template),
                ) {
                    (Some(item), _) => return options.add(item.clone(), share),
                    (_, Some(pick)) => return self.add_options(&pick, share, depth + 1, options),
                    _ => Vec::new(),
                }
            }
            (_, Some(Definition::Table(table))) => {
                let is_plain = table
                    .entries
                    .iter()
                    .all(|it| it.chance.is_none() && it.amount.is_none());
                options.is_more |= !is_plain || table.mode != TableMode::Pick(1);
                table
                    .entries
                    .iter()
                    .map(|it| (content.weight_of(it.weight, &it.target), &it.target))
                    .collect()
            }
            _ => Vec::new(),
        };
        let total: f64 = weighted.iter().map(|option| option.0 as f64).sum();
        options.is_more |= total == 0.0;
        for (weight, target) in weighted.into_iter().filter(|option| option.0 > 0) {
            self.add_options(target, share * weight as f64 / total, depth + 1, options);
        }
    }

    /// The pick between the items that have a tag.
    pub fn tagged(&self, tag: &str) -> Target {
        let option = |item: &Template| Weighted {
            weight: 1,
            value: reference(Kind::Item, &item.key),
        };
        Target::OneOf(self.content.tagged(tag).map(option).collect())
    }
}
