//! Odds as whole weights, and as plain lists in which a repeat adds weight.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Content, Definition, Graphic, Kind, TableMode, Target, Text, Weighted, limits,
};

use super::{Catalog, Item, definition, reference};

/// The most that weights made from probabilities add up to, unless there are more options than
/// that.
const FINEST: f64 = 1000.0;

/// Whole weights for some probabilities.
pub(crate) struct WholeWeights {
    pub weights: Vec<u32>,
    /// Whether they are in exactly that proportion, rather than rounded to thousandths.
    pub is_exact: bool,
}

impl WholeWeights {
    pub fn of(shares: &[f64]) -> WholeWeights {
        WholeWeights::rounded_to(FINEST, shares)
    }

    /// The weights alone, for code: where they cannot be small, they are millionths.
    pub fn finely(shares: &[f64]) -> Vec<u32> {
        WholeWeights::rounded_to(1e6, shares).weights
    }

    /// For loot, where a rare drop must stay rare: millionths at worst. They count as exact if no
    /// player could tell.
    pub fn of_loot(shares: &[f64]) -> WholeWeights {
        let mut weights = WholeWeights::finely(shares);
        for factor in [2, 5] {
            while !weights.is_empty() && weights.iter().all(|weight| weight % factor == 0) {
                weights.iter_mut().for_each(|weight| *weight /= factor);
            }
        }
        let scale =
            weights.iter().copied().map(f64::from).sum::<f64>() / shares.iter().sum::<f64>();
        let is_exact = (weights.iter().zip(shares))
            .all(|(&weight, share)| (f64::from(weight) / (share * scale) - 1.0).abs() < 2e-5);
        WholeWeights { weights, is_exact }
    }

    fn rounded_to(finest: f64, shares: &[f64]) -> WholeWeights {
        let total: f64 = shares.iter().sum();
        let exact = exact_scale(shares, total);
        let scale = exact.unwrap_or(finest / total);
        WholeWeights {
            weights: shares
                .iter()
                .map(|share| ((share * scale).round() as u32).max(1))
                .collect(),
            is_exact: exact.is_some(),
        }
    }
}

/// The least factor that makes every share whole. It tries those that give the least share a weight
/// of 1, then of 2, and so on.
fn exact_scale(shares: &[f64], total: f64) -> Option<f64> {
    let least = shares.iter().copied().fold(f64::INFINITY, f64::min);
    let most = FINEST.max(shares.len() as f64) + 0.5;
    (1..)
        .map(|weight| f64::from(weight) / least)
        .take_while(|scale| total > 0.0 && total * scale < most)
        .find(|scale| shares.iter().all(|share| is_whole(share * scale)))
}

fn is_whole(number: f64) -> bool {
    (number - number.round()).abs() < 1e-6
}

/// The items that a target can give.
#[derive(Default)]
pub(super) struct Options {
    pub items: Vec<Item>,
    /// The probability of each.
    shares: Vec<f64>,
    positions: FxHashMap<Text, usize>,
    /// Whether it can also give nothing, several things, or something that is not written.
    pub has_other_outcomes: bool,
    /// How many targets were looked at. Lists within lists can multiply without end.
    steps: u32,
}

/// Items, each as often as its odds call for.
pub(super) struct PlainList<'a> {
    pub items: Vec<&'a Item>,
    /// Whether one even pick from them is all that the options say.
    pub is_exact: bool,
}

impl Options {
    /// The probability that it gives any of the items.
    pub fn total_share(&self) -> f64 {
        self.shares.iter().sum()
    }

    pub fn plain_list(&self) -> PlainList<'_> {
        let whole = WholeWeights::of(&self.shares);
        let mut items = Vec::new();
        for (item, times) in self.items.iter().zip(whole.weights) {
            items.extend(std::iter::repeat_n(item, times as usize));
        }
        PlainList {
            items,
            is_exact: whole.is_exact && !self.has_other_outcomes,
        }
    }

    fn add(&mut self, item: Item, share: f64) {
        let position = *self
            .positions
            .entry(item.id.clone())
            .or_insert(self.items.len());
        if position == self.items.len() {
            self.items.push(item);
            self.shares.push(0.0);
        }
        self.shares[position] += share;
    }
}

impl Catalog<'_> {
    pub(super) fn options(&mut self, target: &Target) -> Options {
        let mut options = Options::default();
        self.add_options(target, 1.0, 0, &mut options);
        options
    }

    pub(super) fn add_options(
        &mut self,
        target: &Target,
        share: f64,
        depth: usize,
        options: &mut Options,
    ) {
        let content = self.content;
        options.steps += 1;
        if depth > limits::ROLL_DEPTH || options.steps > limits::COUNT {
            options.has_other_outcomes = true;
            return;
        }
        match (target, definition(target, content)) {
            (Target::Graphic(graphic @ Graphic(1..)), _) => {
                options.add(self.graphic_item(*graphic), share)
            }
            (Target::Tagged(tag), _) => {
                self.add_options(&tagged(tag, content), share, depth + 1, options)
            }
            (Target::OneOf(choices), _) => {
                let weighted = choices
                    .iter()
                    .map(|choice| (choice.weight.into(), &choice.value));
                self.add_weighted(weighted.collect(), share, depth, options);
            }
            (_, Some(Definition::Template(template))) => {
                if let Some(item) = self.item(template) {
                    options.add(item.clone(), share);
                } else if let Some(pick) = content.pick_of(template) {
                    self.add_options(&pick, share, depth + 1, options);
                } else {
                    options.has_other_outcomes = true;
                }
            }
            (_, Some(Definition::Table(table))) => {
                let entries = table.entries.iter();
                let is_plain = table.mode == TableMode::Pick(1)
                    && entries
                        .clone()
                        .all(|entry| entry.chance.is_none() && entry.amount.is_none());
                options.has_other_outcomes |= !is_plain;
                let weighted = entries.map(|entry| {
                    (
                        content.weight_of(entry.weight, &entry.target),
                        &entry.target,
                    )
                });
                self.add_weighted(weighted.collect(), share, depth, options);
            }
            _ => options.has_other_outcomes = true,
        }
    }

    /// Divides a share between targets, by their weights.
    fn add_weighted(
        &mut self,
        targets: Vec<(u64, &Target)>,
        share: f64,
        depth: usize,
        options: &mut Options,
    ) {
        let total: f64 = targets.iter().map(|(weight, _)| *weight as f64).sum();
        options.has_other_outcomes |= total == 0.0;
        for (weight, target) in targets {
            if weight > 0 {
                self.add_options(target, share * weight as f64 / total, depth + 1, options);
            }
        }
    }
}

/// The even pick between the items that have a tag.
pub(crate) fn tagged(tag: &str, content: &Content) -> Target {
    let items = content.tagged(tag);
    Target::OneOf(
        items
            .map(|item| Weighted::even(reference(Kind::Item, &item.key)))
            .collect(),
    )
}
