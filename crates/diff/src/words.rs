//! Values and targets in words. Two that mean the same have the same words, so words can be compared.

use std::collections::BTreeMap;

use shardwright_content::canonical::plain_value;
use shardwright_content::{
    Content, Definition, Field, FieldType, Graphic, Operator, Reference, Roll, Target, Text, Value,
    Weighted, loose_key, snake_case,
};

use crate::sheet::in_words;

/// A number to five digits, without the noise of arithmetic in another order.
pub(crate) fn figure(number: f64) -> f64 {
    let rounded = |number: f64, decimals| format!("{number:.decimals$e}").parse().unwrap_or(number);
    rounded(rounded(number, 9), 4)
}

pub(crate) fn percent(probability: f64) -> String {
    format!("{}%", figure(100.0 * probability))
}

/// What people call a definition: its name as written, unless that is only a number.
pub(crate) fn name_of(definition: Definition<'_>) -> &Text {
    if definition.key().bytes().all(|byte| byte.is_ascii_digit()) {
        definition.id()
    } else {
        definition.key()
    }
}

/// The id of what a reference names, or else its name.
fn named(content: &Content, reference: &Reference) -> String {
    match content.follow(reference) {
        Ok(definition) => definition.id().to_string(),
        Err(_) => snake_case(&reference.name).to_string(),
    }
}

/// The options of a choice, and of the choices within it, each with its probability.
fn options<'a, T>(
    value: &'a T,
    share: f64,
    inner: fn(&'a T) -> Option<&'a [Weighted<T>]>,
    leaves: &mut Vec<(f64, &'a T)>,
) {
    let Some(choices) = inner(value) else {
        return leaves.push((share, value));
    };
    let total: f64 = choices.iter().map(|choice| f64::from(choice.weight)).sum();
    for choice in choices.iter().filter(|choice| choice.weight > 0) {
        let share = share * f64::from(choice.weight) / total;
        options(&choice.value, share, inner, leaves);
    }
}

/// A target as a head and details. Only a pick has details: its options, with their weights
/// against the least.
pub(crate) fn target(content: &Content, target: &Target) -> (String, Vec<String>) {
    let mut leaves = Vec::new();
    options(target, 1.0, inner_targets, &mut leaves);
    let mut shares: BTreeMap<String, f64> = BTreeMap::new();
    for (share, leaf) in leaves {
        *shares.entry(single_target(content, leaf)).or_default() += share;
    }
    if shares.len() <= 1 {
        let only = shares.into_keys().next();
        return (only.unwrap_or(Target::Nothing.to_string()), Vec::new());
    }
    let least = shares.values().copied().fold(1.0, f64::min);
    let weighted = |(name, share): (String, f64)| match figure(share / least) {
        1.0 => name,
        weight => format!("{name} ×{weight}"),
    };
    let details = shares.into_iter().map(weighted).collect();
    ("one of".to_owned(), details)
}

pub(crate) fn whole_target(content: &Content, what: &Target) -> String {
    let (head, details) = target(content, what);
    in_words(&head, &details)
}

fn inner_targets(target: &Target) -> Option<&[Weighted<Target>]> {
    match target {
        Target::OneOf(options) => Some(options),
        _ => None,
    }
}

fn single_target(content: &Content, target: &Target) -> String {
    match target {
        Target::Reference(reference) => named(content, reference),
        Target::Named(name) => match content.spawnable(name) {
            Ok(template) => template.id.to_string(),
            // The servers ignore its case, so `DireWolf` must be `direwolf`.
            Err(_) => name.to_lowercase(),
        },
        Target::Tagged(tag) => Target::Tagged(loose_key(tag)).to_string(),
        other => other.to_string(),
    }
}

/// What a value can be, and how often.
#[derive(Default)]
struct Outcomes {
    /// How the probability of each integer differs from that of the one before it.
    steps: BTreeMap<i128, f64>,
    others: BTreeMap<String, f64>,
    is_graphic: bool,
}

impl Outcomes {
    fn add_roll(&mut self, roll: &Roll, share: f64) {
        let mut leaves = Vec::new();
        options(roll, share, inner_rolls, &mut leaves);
        for (share, leaf) in leaves {
            let (least, most) = leaf.bounds();
            match Sum::of(leaf).filter(|_| least < most).map(|sum| sum.dice()) {
                None if least < most => self.add_dice(leaf, &leaf.expression(), share),
                Some(Some(dice)) => self.add_dice(leaf, &dice, share),
                _ => {
                    let (start, end) = (i128::from(least), i128::from(most) + 1);
                    let each = share / (end - start) as f64;
                    *self.steps.entry(start).or_default() += each;
                    *self.steps.entry(end).or_default() -= each;
                }
            }
        }
    }

    fn add_dice(&mut self, roll: &Roll, dice: &str, share: f64) {
        let (least, most) = roll.bounds();
        self.add_other(format!("{least}..{most} ({dice})"), share);
    }

    fn add_other(&mut self, words: String, share: f64) {
        *self.others.entry(words).or_default() += share;
    }

    /// The runs of integers that are equally likely: the first, the last, and the probability of each.
    fn runs(&self) -> Vec<(i128, i128, f64)> {
        let mut runs: Vec<(i128, i128, f64)> = Vec::new();
        let mut each = 0.0;
        for ((&start, step), &end) in self.steps.iter().zip(self.steps.keys().skip(1)) {
            let before: f64 = each;
            each += step;
            // What is left of a run that has ended is only the noise of arithmetic.
            if each <= before * 1e-9 {
                each = 0.0;
                continue;
            }
            match runs.last_mut() {
                Some((_, last, known)) if *last + 1 == start && figure(*known / each) == 1.0 => {
                    *last = end - 1;
                }
                _ => runs.push((start, end - 1, each)),
            }
        }
        runs
    }

    fn number(&self, number: i128) -> String {
        match u16::try_from(number) {
            Ok(graphic) if self.is_graphic => Graphic(graphic).to_string(),
            _ => number.to_string(),
        }
    }

    /// As `5`, `5..10`, `12|59`, or `12 (75%)|59 (25%)` if the outcomes are not equally likely.
    fn into_words(self) -> String {
        // Each with its whole probability, and that of one outcome of it.
        let mut all: Vec<(String, f64, f64)> = Vec::new();
        for (first, last, each) in self.runs() {
            let mut words = self.number(first);
            if last > first {
                words = format!("{words}..{}", self.number(last));
            }
            all.push((words, each * (last - first + 1) as f64, each));
        }
        let others = self.others.into_iter();
        all.extend(others.map(|(words, share)| (words, share, share)));
        let is_even = all.iter().all(|(.., each)| figure(each / all[0].2) == 1.0);
        let shown = all.into_iter().map(|(words, share, _)| {
            if is_even {
                words
            } else {
                format!("{words} ({})", percent(share))
            }
        });
        shown.collect::<Vec<_>>().join("|")
    }
}

fn inner_rolls(roll: &Roll) -> Option<&[Weighted<Roll>]> {
    match roll {
        Roll::Choice(options) => Some(options),
        _ => None,
    }
}

fn inner_values(value: &Value) -> Option<&[Weighted<Value>]> {
    match value {
        Value::Choice(options) => Some(options),
        _ => None,
    }
}

/// Dice that are added up, and a constant. `1d25+95` and the range from 96 to 120 are the same one.
#[derive(Default)]
struct Sum {
    /// How many dice have each number of sides.
    counts: BTreeMap<i128, u64>,
    constant: i128,
}

impl Sum {
    fn of(roll: &Roll) -> Option<Sum> {
        let mut sum = Sum::default();
        sum.add(roll, 1)?;
        Some(sum)
    }

    fn add(&mut self, roll: &Roll, sign: i128) -> Option<()> {
        match roll {
            Roll::Fixed(number) => self.constant += sign * i128::from(*number),
            Roll::Range(least, most) => {
                self.add_dice(1, i128::from(*most) - i128::from(*least) + 1, sign);
                self.constant += sign * (i128::from(*least) - 1);
            }
            Roll::Dice(dice) => match dice.shape() {
                (count, sides, kept) if kept == count => self.add_dice(count, sides.into(), sign),
                _ => return None,
            },
            Roll::Math(operator @ (Operator::Add | Operator::Subtract), sides) => {
                self.add(&sides.0, sign)?;
                self.add(
                    &sides.1,
                    if *operator == Operator::Add {
                        sign
                    } else {
                        -sign
                    },
                )?;
            }
            Roll::Math(..) | Roll::Choice(_) => return None,
        }
        Some(())
    }

    fn add_dice(&mut self, count: u32, sides: i128, sign: i128) {
        // A die that is taken away is one that is added, less its sides and 1.
        if sign < 0 {
            self.constant -= i128::from(count) * (sides + 1);
        }
        if sides == 1 {
            self.constant += i128::from(count);
        } else if count > 0 {
            *self.counts.entry(sides).or_default() += u64::from(count);
        }
    }

    /// Its text, unless it is a plain range.
    fn dice(&self) -> Option<String> {
        if self.counts.values().sum::<u64>() <= 1 {
            return None;
        }
        let counts = self.counts.iter();
        let dice: Vec<String> = counts
            .map(|(sides, count)| format!("{count}d{sides}"))
            .collect();
        Some(match self.constant {
            0 => dice.join("+"),
            constant => format!("{}{constant:+}", dice.join("+")),
        })
    }
}

pub(crate) fn roll(roll: &Roll) -> String {
    let mut outcomes = Outcomes::default();
    outcomes.add_roll(roll, 1.0);
    outcomes.into_words()
}

/// The value of a field.
pub(crate) fn value(content: &Content, field: &Field, whole: &Value) -> String {
    let value_type = field.value_type();
    let mut outcomes = Outcomes {
        is_graphic: matches!(
            value_type,
            FieldType::Graphic | FieldType::List(FieldType::Graphic)
        ),
        ..Outcomes::default()
    };
    let mut leaves = Vec::new();
    options(whole, 1.0, inner_values, &mut leaves);
    for (share, leaf) in leaves {
        let words = match leaf {
            Value::Number(roll) => {
                outcomes.add_roll(roll, share);
                continue;
            }
            // Adding 0 turns -0 into 0.
            Value::Decimal(number) => (number + 0.0).to_string(),
            Value::Text(text) if value_type == FieldType::Any && !text.is_empty() => {
                plain_value(text).to_string()
            }
            Value::Text(text) => text.to_string(),
            Value::Flag(flag) => flag.to_string(),
            Value::List(members) => {
                let members = members.iter().map(|member| value(content, field, member));
                let mut members: Vec<String> = members.collect();
                members.sort();
                members.join(", ")
            }
            Value::Draw(list) => format!("@{}", named(content, list)),
            Value::Same(other) => format!("as {other}"),
            Value::MatchHair => "match_hair".to_owned(),
            Value::Client | Value::Unset | Value::Choice(_) => "unset".to_owned(),
        };
        outcomes.add_other(words, share);
    }
    outcomes.into_words()
}

/// Properties as details, such as `price 5`, in order.
pub(crate) fn properties(properties: &[(Text, Text)]) -> Vec<String> {
    let in_words =
        |(name, value): &(Text, Text)| format!("{} {}", snake_case(name), plain_value(value));
    let mut details: Vec<String> = properties.iter().map(in_words).collect();
    details.sort();
    details
}
