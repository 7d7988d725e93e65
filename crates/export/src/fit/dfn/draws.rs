//! Graphics, hues and names, of which the server draws one evenly.

use std::collections::BTreeMap;

use shardwright_content::{Definition, Field, Roll, Sex, Text, Value, Weighted, limits};
use shardwright_formats::print::uox3::{self, BlockKind};

use super::Drafter;
use super::sheet::NEAREST;
use super::sheet::Sheet;
use crate::flatten::{Setting, WholeWeights};

impl Drafter<'_> {
    /// Takes a graphic or a body: each that it can be, as often as its odds call for.
    pub(super) fn looks(&mut self, sheet: &mut Sheet, field: &Field) -> Option<Vec<u16>> {
        /// That many fit on a line.
        const MOST: usize = 250;
        let span = sheet.values.get(field)?.span;
        let mut looks = sheet.take(field, |value| self.spread(value, &[]))?;
        let count = looks.len();
        if count > MOST {
            looks.dedup();
            looks.truncate(MOST);
        }
        looks.retain(|&look| look != 0);
        if looks.len() != count && !looks.is_empty() {
            self.changes += 1;
            self.change_field(field, span, NEAREST);
        }
        Some(looks).filter(|looks| !looks.is_empty())
    }

    /// The line that gives a hue. `tag` is the one for a single hue.
    pub(super) fn hue_line(&mut self, tag: &str, hue: &Value) -> Option<String> {
        match self.spread(hue, &[0])?[..] {
            [only] => Some(format!("{tag}=0x{only:04x}")),
            _ => Some(format!("{tag}list={}", self.hue_list(hue)?)),
        }
    }

    pub(super) fn hue_list(&mut self, hue: &Value) -> Option<Text> {
        let hues = self.spread(hue, &[0])?;
        let wanted = match hue {
            Value::Draw(list) => list.name.to_string(),
            _ => format!("hues_{:04x}", hues[0]),
        };
        let lines = hues.iter().map(|hue| format!("0x{hue:04x}")).collect();
        Some(self.library.helper(BlockKind::Colors, &wanted, lines))
    }

    /// The numbers that a value can be, of which the server takes one evenly.
    fn spread(&mut self, value: &Value, if_unset: &[u16]) -> Option<Vec<u16>> {
        let mut shares = BTreeMap::new();
        self.add_numbers(value, 1.0, if_unset, 0, &mut shares)?;
        let weights = WholeWeights::of(&Vec::from_iter(shares.values().copied())).weights;
        let weighted = shares.into_keys().zip(weights);
        let numbers =
            weighted.flat_map(|(number, times)| std::iter::repeat_n(number, times as usize));
        Some(Vec::from_iter(numbers)).filter(|numbers| !numbers.is_empty())
    }

    fn add_numbers(
        &mut self,
        value: &Value,
        share: f64,
        if_unset: &[u16],
        depth: usize,
        shares: &mut BTreeMap<u16, f64>,
    ) -> Option<()> {
        /// There are about 3,000 hues.
        const LONGEST_RUN: i64 = 4096;
        let options: Vec<Weighted<Value>> = match value {
            Value::Choice(options) => options.clone(),
            Value::Number(Roll::Choice(options)) => {
                let as_value = |option: &Weighted<Roll>| Weighted {
                    weight: option.weight,
                    value: option.value.clone().into(),
                };
                options.iter().map(as_value).collect()
            }
            Value::Draw(_) if depth < limits::ROLL_DEPTH => {
                let listed = self.listed(value, None)?;
                listed.into_iter().map(Weighted::even).collect()
            }
            Value::Number(roll) => {
                let (least, most) = roll.bounds();
                let run = u16::try_from(least).ok()?..=u16::try_from(most).ok()?;
                for number in Some(run).filter(|_| most - least < LONGEST_RUN)? {
                    *shares.entry(number).or_default() += share / (most - least + 1) as f64;
                }
                return Some(());
            }
            Value::Unset | Value::Client => {
                for &number in if_unset {
                    *shares.entry(number).or_default() += share;
                }
                return Some(());
            }
            _ => return None,
        };
        let total: f64 = options.iter().map(|option| f64::from(option.weight)).sum();
        for option in Weighted::possible(&options) {
            let share = share * f64::from(option.weight) / total;
            self.add_numbers(&option.value, share, if_unset, depth + 1, shares)?;
        }
        Some(())
    }

    /// The values that a draw can give to someone of a sex, or to anyone.
    fn listed(&mut self, draw: &Value, sex: Option<Sex>) -> Option<Vec<Value>> {
        let Value::Draw(list) = draw else {
            return None;
        };
        let Ok(Definition::Values(list)) = self.content.follow(list) else {
            return None;
        };
        self.dfn.used.insert(Definition::Values(list).into());
        let values = list.values.iter().filter(|listed| {
            let is_for_sex = listed
                .sex
                .as_ref()
                .zip(sex)
                .is_none_or(|(only, sex)| only == sex.name());
            is_for_sex && matches!(listed.value, Value::Number(_) | Value::Text(_))
        });
        Some(values.map(|listed| listed.value.clone()).collect())
    }

    /// Takes the name, or the list that it is drawn from.
    pub(super) fn name_line(
        &mut self,
        sheet: &mut Sheet,
        kind: BlockKind,
        sex: Option<Sex>,
    ) -> Option<String> {
        let Setting { value, span } = sheet.values.get(&Field::Name)?.clone();
        if value.as_text().is_some() {
            return Some(format!("name={}", self.text(sheet, &Field::Name)?));
        }
        let mut written = Vec::new();
        for option in value.alternatives() {
            written.extend(self.listed(&option, sex).unwrap_or_else(|| vec![option]));
        }
        let names = written
            .iter()
            .filter_map(Value::as_text)
            .map(|name| uox3::nearest_text(name));
        let names = Vec::from_iter(
            names
                .filter(|name| uox3::can_be_listed(name))
                .map(String::from),
        );
        if names.is_empty() {
            return None;
        }
        sheet.values.remove(&Field::Name);
        if !written
            .iter()
            .map(|name| name.as_text().map(Text::as_str))
            .eq(names.iter().map(|name| Some(name.as_str())))
        {
            self.change_field(
                &Field::Name,
                span,
                "loses the names that a list cannot hold",
            );
        }
        let wanted = match &*value {
            Value::Draw(list) => list.name.clone(),
            _ => self.owner.name.clone(),
        };
        Some(format!(
            "namelist={}",
            self.library.helper(kind, &wanted, names)
        ))
    }
}
