//! A creature's numbers: stats, damage, resistances, skills and taming.

use shardwright_content::{Field, Format, Roll, pascal_case};
use shardwright_formats::print::csharp::{Expression, Statement};
use shardwright_servers::SKILL_NAMES;

use super::Scribe;
use super::values::{Sheet, number_or_ends};

/// A creature without a stat would be born dead, or unable to move.
const USUAL_STAT: i64 = 50;
/// No player has more of a skill, in tenths. Sources keep a creature wild by asking for more.
const BEST_TAMING: i64 = 1200;

const STATS: [(Field, &str); 3] = [
    (Field::Strength, "SetStr"),
    (Field::Dexterity, "SetDex"),
    (Field::Intelligence, "SetInt"),
];

const PLAIN: [(Field, &str); 4] = [
    (Field::Fame, "Fame"),
    (Field::Karma, "Karma"),
    (Field::Armor, "VirtualArmor"),
    (Field::ControlSlots, "ControlSlots"),
];

fn call(method: &str, first: Option<String>, numbers: Vec<Expression>) -> Statement {
    let arguments = first.map(Expression::code).into_iter().chain(numbers);
    Statement::Call(method.into(), arguments.collect())
}

impl<'c> Scribe<'c> {
    pub(super) fn stats(&mut self, sheet: &mut Sheet<'c>, code: &mut Vec<Statement>) {
        for (field, method) in STATS {
            let stat = sheet.take_roll(&field).unwrap_or_else(|| {
                let what = format!("is {USUAL_STAT} where the source gives none");
                self.change(sheet.owner, &field, sheet.owner.span(), &what);
                USUAL_STAT.into()
            });
            code.push(call(method, None, number_or_ends(stat, Expression::Number)));
        }
        // `SetHits` would scale the number before Age of Shadows.
        if let Some(hits) = self.most(Field::MaxHits, Field::Hits, sheet) {
            code.push(Statement::Assign("HitsMaxSeed", hits));
            code.push(Statement::Assign("Hits", Expression::code("HitsMax")));
        }
        let pools = [
            (Field::MaxStamina, Field::Stamina, "SetStam"),
            (Field::MaxMana, Field::Mana, "SetMana"),
        ];
        for (most, at_first, method) in pools {
            if let Some(pool) = self.most(most, at_first, sheet) {
                let arguments = match pool {
                    Expression::Number(roll) => number_or_ends(roll, Expression::Number),
                    stat => vec![stat],
                };
                code.push(call(method, None, arguments));
            }
        }
        code.extend(self.damage(sheet));
        elements(sheet, code);
        for (skill, name) in Field::SKILLS.into_iter().zip(SKILL_NAMES) {
            if let Some(tenths) = sheet.take_roll(&Field::Skill(skill.into())) {
                let points = number_or_ends(tenths, Expression::Tenths);
                code.push(call("SetSkill", Some(format!("SkillName.{name}")), points));
            }
        }
        self.assign(&PLAIN, sheet, code);
        // A class in C# has a skill for taming whether it can be tamed or not.
        let is_tamable = sheet.take_flag(&Field::Raw("Tamable".into()));
        let is_script = self.content.format_of(sheet.owner.span()) == Some(Format::CSharp);
        if let Some(tenths) = self.taming(sheet)
            && is_tamable.unwrap_or(!is_script)
            && tenths.bounds().0 <= BEST_TAMING
        {
            let needed = Expression::Tenths(tenths);
            code.push(Statement::Assign("Tamable", Expression::flag(true)));
            code.push(Statement::Assign("MinTameSkill", needed));
        }
    }

    /// Origin has the difficulty of taming in a variable for its scripts, in whole points.
    fn taming(&self, sheet: &mut Sheet) -> Option<Roll> {
        let is_origins = self.content.format_of(sheet.owner.span()) == Some(Format::Origin);
        if is_origins && let Some(points) = sheet.take_integer(&Field::Param("petCanTame".into())) {
            return Some((10 * points.clamp(0, BEST_TAMING)).into());
        }
        sheet.take_roll(&Field::TameSkill)
    }

    /// The size of a pool. A new creature has it full, so a lower start stays on the sheet.
    fn most(&mut self, most: Field, at_first: Field, sheet: &mut Sheet<'c>) -> Option<Expression> {
        let field = match sheet.values.get(&most) {
            Some(_) => &most,
            None => &at_first,
        };
        let span = sheet.values.get(field)?.span;
        let size = sheet.take_roll(field)?;
        sheet.take(&at_first, |value| {
            value.as_roll().filter(|own| *own == size)
        });
        if size.bounds().0 < 1 {
            let what = "of 0 is as much as the stat that it goes with";
            self.change(sheet.owner, field, span, what);
        }
        let stat = match sheet.copies.get(field) {
            Some(Field::Strength) => "RawStr",
            Some(Field::Dexterity) => "RawDex",
            Some(Field::Intelligence) => "RawInt",
            _ => return Some(Expression::Number(size)),
        };
        sheet.copies.remove(field);
        Some(Expression::code(stat))
    }

    fn damage(&mut self, sheet: &mut Sheet<'c>) -> Option<Statement> {
        let span = sheet.values.get(&Field::Damage).map(|damage| damage.span);
        let ends = if let Some((dice, span)) = sheet.take_roll(&Field::Damage).zip(span) {
            let (least, most) = dice.bounds();
            if dice != Roll::range(least, most) {
                let what = "in dice becomes the range that they span";
                self.change(sheet.owner, &Field::Damage, span, what);
            }
            [least.into(), most.into()]
        } else {
            let least = sheet.take_roll(&Field::MinDamage);
            let most = sheet.take_roll(&Field::MaxDamage);
            [least.clone().or(most.clone())?, most.or(least)?]
        };
        Some(call("SetDamage", None, ends.map(Expression::Number).into()))
    }
}

fn elements(sheet: &mut Sheet, code: &mut Vec<Statement>) {
    let mut is_mixed = false;
    // The servers start at all physical damage, so that is set last, to 0 if there are others.
    for element in Field::ELEMENTS.into_iter().rev() {
        let share = sheet.take_roll(&Field::DamageType(element.into()));
        is_mixed |= share.is_some();
        let none = (is_mixed && element == Field::ELEMENTS[0]).then_some(0.into());
        code.extend(
            share
                .or(none)
                .map(|share| of_element("SetDamageType", element, share)),
        );
    }
    for element in Field::ELEMENTS {
        let percent = sheet.take_roll(&Field::Resistance(element.into()));
        code.extend(percent.map(|percent| of_element("SetResistance", element, percent)));
    }
}

fn of_element(method: &str, element: &str, percent: Roll) -> Statement {
    let element = format!("ResistanceType.{}", pascal_case(element));
    call(
        method,
        Some(element),
        number_or_ends(percent, Expression::Number),
    )
}
