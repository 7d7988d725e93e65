//! The lines that put what a target gives into a backpack or a container.

use shardwright_content::{Definition, Operator, Roll, Table, TableMode, Target};
use shardwright_formats::print::uox3::BlockKind;

use super::Drafter;
use super::items::Item;
use super::picks::{Fields, Single, shares, with_amount};
use super::sheet::span_text;
use crate::flatten::{definition, tagged};

/// A backpack takes 125 items.
const MOST_ROLLS: i64 = 125;

/// More lines than this for one roll of a table become a block that its users share.
const MOST_IN_PLACE: usize = 3;

impl Drafter<'_> {
    /// The lines that put what a target gives into a holder.
    pub(super) fn give(
        &mut self,
        holder: BlockKind,
        target: &Target,
        amount: Option<&Roll>,
        chance: Option<f64>,
        fields: &Fields,
    ) -> Vec<String> {
        let chance = chance.unwrap_or(1.0);
        if chance <= 0.0 {
            return Vec::new();
        }
        if let Some(lines) = self.thrown_gold(holder, target, amount, fields) {
            return self.by_chance(holder, chance, lines);
        }
        if let Some(single) = self.single(target, amount, fields) {
            let single = self.pick(vec![(chance, single)]);
            return Vec::from_iter(self.line_of(holder, &single));
        }
        let content = self.content;
        let lines = match (target, definition(target, content)) {
            (Target::OneOf(options), _) => {
                let outcomes = shares(options).map(|(share, option)| {
                    (share, self.give(holder, option, amount, None, fields))
                });
                let outcomes = outcomes.collect();
                self.library.choose(holder, &self.owner.name, outcomes)
            }
            (Target::Tagged(tag), _) => {
                self.give(holder, &tagged(tag, content), amount, None, fields)
            }
            (_, Some(named @ Definition::Table(table))) => {
                let once = self.single(target, None, fields);
                let rolls = amount.map_or((1, 1), Roll::bounds);
                self.changes += usize::from(
                    amount.is_some_and(|amount| *amount != Roll::range(rolls.0, rolls.1)),
                );
                let once = match once {
                    // The server stops rolling if the first roll is a blank.
                    Some(Single::Pick(pick))
                        if !pick.can_be_blank && rolls.0 >= 1 && rolls.1 <= MOST_ROLLS =>
                    {
                        let list = self.list(BlockKind::LootList, &pick);
                        let lines = vec![format!("loot={}", with_amount(&list, Some(rolls)))];
                        return self.by_chance(holder, chance, lines);
                    }
                    Some(single) => Vec::from_iter(self.line_of(holder, &single)),
                    None => self.shared(holder, named, format!("{fields:?}"), |drafter| {
                        drafter.roll_once(holder, table, fields)
                    }),
                };
                self.repeated(holder, &once, rolls)
            }
            (_, Some(named @ Definition::Template(template))) => {
                let pick = self.pick_of(template).unwrap_or(Target::Nothing);
                let key = format!("{amount:?} {fields:?}");
                self.shared(holder, named, key, |drafter| {
                    drafter.give(holder, &pick, amount, None, fields)
                })
            }
            _ => Vec::new(),
        };
        self.by_chance(holder, chance, lines)
    }

    /// Gold in dice, as a line for each die. The server adds them to one pile.
    fn thrown_gold(
        &mut self,
        holder: BlockKind,
        target: &Target,
        amount: Option<&Roll>,
        fields: &Fields,
    ) -> Option<Vec<String>> {
        let dice = dice_of(amount?).filter(|dice| dice.len() > 1)?;
        let Single::Stack(gold @ Item { is_gold: true, .. }, None) =
            self.single(target, None, fields)?
        else {
            return None;
        };
        let piles = dice
            .into_iter()
            .map(|ends| Single::Stack(gold.clone(), Some(ends)));
        piles.map(|pile| self.line_of(holder, &pile)).collect()
    }

    fn by_chance(&mut self, holder: BlockKind, chance: f64, lines: Vec<String>) -> Vec<String> {
        let outcomes = vec![(chance, lines), (1.0 - chance, Vec::new())];
        self.library.choose(holder, &self.owner.name, outcomes)
    }

    /// The lines for a definition, which are worked out once.
    fn shared(
        &mut self,
        holder: BlockKind,
        named: Definition,
        key: String,
        work: impl FnOnce(&mut Self) -> Vec<String>,
    ) -> Vec<String> {
        let key = (named.into(), format!("{holder:?} {key}"));
        if !self.rolls.contains_key(&key) && !self.is_too_deep() {
            self.rolls.insert(key.clone(), None);
            let known = self.on_behalf_of(named, |drafter| {
                let lines = work(drafter);
                if lines.len() <= MOST_IN_PLACE {
                    return lines;
                }
                vec![format!(
                    "get={}",
                    drafter.library.helper(holder, &drafter.owner.name, lines)
                )]
            });
            self.rolls.insert(key.clone(), Some(known));
        }
        let known = self.rolls.get(&key).cloned().flatten();
        self.recall(known).unwrap_or_default()
    }

    fn roll_once(&mut self, holder: BlockKind, table: &Table, fields: &Fields) -> Vec<String> {
        self.name_lost_properties(table);
        let mut outcomes = Vec::new();
        let odds = self.content.odds_in_percent(table);
        let TableMode::Pick(picks) = table.mode else {
            let entries = table.entries.iter();
            return entries
                .flat_map(|entry| {
                    self.give(
                        holder,
                        &entry.target,
                        entry.amount.as_ref(),
                        entry.chance,
                        fields,
                    )
                })
                .collect();
        };
        let mut singles = Some(Vec::new());
        for (entry, percent) in table
            .entries
            .iter()
            .zip(odds)
            .filter(|(_, percent)| *percent > 0.0)
        {
            let single = self.single(&entry.target, entry.amount.as_ref(), fields);
            singles = singles.zip(single).map(|(mut singles, single)| {
                singles.push((percent / 100.0, single));
                singles
            });
            outcomes.push((percent / 100.0, entry));
        }
        let once = if let Some(singles) = singles {
            let single = self.pick(singles);
            Vec::from_iter(self.line_of(holder, &single))
        } else {
            let blank = 1.0 - outcomes.iter().map(|(share, _)| share).sum::<f64>();
            let mut lines = vec![(if blank > 1e-9 { blank } else { 0.0 }, Vec::new())];
            for (share, entry) in outcomes {
                lines.push((
                    share,
                    self.give(holder, &entry.target, entry.amount.as_ref(), None, fields),
                ));
            }
            self.library.choose(holder, &self.owner.name, lines)
        };
        self.repeated(holder, &once, (picks.into(), picks.into()))
    }

    /// Some lines as often as a roll between two ends says.
    fn repeated(
        &mut self,
        holder: BlockKind,
        once: &[String],
        (least, most): (i64, i64),
    ) -> Vec<String> {
        if most > MOST_ROLLS {
            self.change("more rolls than a backpack has room for are left out");
        }
        let times = |count: i64| vec![once; count.max(0) as usize].concat();
        let [least, most] = [least, most].map(|end| end.clamp(-MOST_ROLLS, MOST_ROLLS));
        let sure = least.max(0);
        let outcomes = (least..=most)
            .map(|count| (1.0, times(count - sure)))
            .collect();
        let mut lines = times(sure);
        lines.extend(self.library.choose(holder, &self.owner.name, outcomes));
        lines
    }

    pub(super) fn line_of(&mut self, holder: BlockKind, single: &Single) -> Option<String> {
        Some(match single {
            Single::Nothing => return None,
            Single::Stack(item, Some(ends)) if item.is_gold && holder == BlockKind::Npc => {
                format!("gold={}", span_text(*ends))
            }
            Single::Stack(item, amount) => format!("packitem={}", with_amount(&item.name, *amount)),
            Single::Pick(pick) => format!("loot={}", self.list(BlockKind::LootList, pick)),
        })
    }
}

/// The ends of each of a few dice that add up to a roll. The first has the bonus.
fn dice_of(roll: &Roll) -> Option<Vec<(i64, i64)>> {
    const MOST_DICE: u32 = 25;
    let (dice, bonus) = match roll {
        Roll::Math(Operator::Add, sides) => (&sides.0, sides.1.fixed()?),
        dice => (dice, 0),
    };
    let Roll::Dice(dice) = dice else {
        return None;
    };
    let (count, sides, kept) = dice.shape();
    if count != kept || !(1..=MOST_DICE).contains(&count) || bonus < 0 || roll.bounds().1 > 0xFFFF {
        return None;
    }
    let mut ends = vec![(1, i64::from(sides)); count as usize];
    ends[0] = (1 + bonus, i64::from(sides) + bonus);
    Some(ends)
}
