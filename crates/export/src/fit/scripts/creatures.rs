//! The class of a creature. Its variants are branches of the constructor.

use shardwright_content::{
    Definition, Field, Resolved, Roll, Sex, Template, Text, Value, pascal_case,
};
use shardwright_formats::print::csharp::{Class, Expression, Override, Role, Statement};
use shardwright_formats::print::moongate_toml::is_female_body;

use super::items::overriding;
use super::picks::by_shares;
use super::temper::{Temper, standing};
use super::values::{Drawer, Sheet, number_or_ends};
use super::{Scribe, is_script, loot, pick_of, traits};
use crate::aspect::Aspect;

const LOOKS: [(Field, &str); 9] = [
    (Field::Body, "Body"),
    (Field::Name, "Name"),
    (Field::Title, "Title"),
    (Field::Hue, "Hue"),
    (Field::BaseSound, "BaseSoundID"),
    (Field::HairStyle, "HairItemID"),
    (Field::HairHue, "HairHue"),
    (Field::BeardStyle, "FacialHairItemID"),
    (Field::BeardHue, "FacialHairHue"),
];

/// The methods for [`Field::SOUNDS`].
const SOUND_METHODS: [&str; 5] = [
    "GetAngerSound()",
    "GetIdleSound()",
    "GetAttackSound()",
    "GetHurtSound()",
    "GetDeathSound()",
];

/// What both servers can cut from a corpse.
const YIELDS: [&str; 5] = ["meat", "hides", "feathers", "wool", "scales"];

/// What one variant asks of its class.
struct Variant {
    share: f64,
    constructor: Vec<Statement>,
    temper: Temper,
    body: Option<i64>,
    sounds: [Option<Roll>; 5],
    shared: Shared,
}

/// What a class has only once, for all its variants.
#[derive(PartialEq)]
struct Shared {
    role: Role,
    service: Option<&'static str>,
    corpse_name: Option<Text>,
    overrides: Vec<Override>,
    loot: Vec<Statement>,
}

impl<'c> Scribe<'c> {
    pub(super) fn write_creature(&mut self, mobile: &'c Template) {
        let content = self.content;
        let mut resolved = self.variants_of(mobile);
        let count = resolved.len();
        // Without a body, a template is only a base. A class in C# has one that we could not read.
        resolved.retain(|(_, variant)| {
            let has_body = variant.get(&Field::Body).and_then(Value::as_roll).is_some();
            (has_body || is_script(mobile, content)) && variant.becomes.is_none()
        });
        if resolved.is_empty() || pick_of(mobile, content).is_some() {
            return;
        }
        let chosen = self.server.chosen_for(mobile);
        if let Some(own) =
            chosen.or_else(|| self.server.creature_like(mobile, &content.resolve(mobile)))
        {
            let what = "a creature is the server's own of that name, with its stats and loot";
            return self.use_stock(mobile, &own.key, what);
        }
        let owner = Definition::Template(mobile);
        if resolved.len() < count {
            let what = "a variant without a body of its own is left out";
            self.fitting(owner, mobile.span)
                .lose(Aspect::Variants, what);
        }
        let total: f64 = resolved.iter().map(|(share, _)| share).sum();
        let mut variants = Vec::new();
        let shared_loot = loot::is_shared(&resolved).then(|| self.loot(mobile, &resolved[0].1));
        for (share, variant) in &resolved {
            variants.push(self.variant(mobile, share / total, variant, shared_loot.as_deref()));
        }
        let first = &variants[0].shared;
        if variants.iter().any(|variant| variant.shared != *first) {
            let what = "all variants have the shop, notoriety, yields and corpse of the first";
            self.fitting(owner, mobile.span)
                .lose(Aspect::Variants, what);
        }
        let sounds = self.sounds(mobile, &variants);
        let name = self.reserved[&mobile.into()].clone();
        self.add_class(mobile, class(name, variants, sounds));
    }

    /// `shared_loot` is the body of `GenerateLoot`, if that serves all variants.
    fn variant(
        &mut self,
        mobile: &'c Template,
        share: f64,
        resolved: &Resolved<'c>,
        shared_loot: Option<&[Statement]>,
    ) -> Variant {
        let mut sheet = Sheet::new(mobile, resolved);
        let body = resolved.get(&Field::Body).and_then(Value::as_integer);
        let mut code = Vec::new();
        // Variants mostly differ in their looks, so the numbers come first, and are written once.
        self.stats(&mut sheet, &mut code);
        self.looks(body, &mut sheet, &mut code);
        let mut belongings = self.belongings(mobile, resolved, shared_loot.is_none());
        let loot = shared_loot.unwrap_or_default().to_vec();
        if let Some(gold) = sheet.take_roll(&Field::Gold) {
            let amount = number_or_ends(gold, Expression::Number);
            belongings.push(Statement::Call("PackGold".into(), amount));
        }
        if !belongings.is_empty() || !loot.is_empty() {
            let stays = vec![("Movable", Expression::flag(false))];
            let backpack = Expression::New("Backpack".into(), stays);
            let add = Statement::Call("AddItem".into(), vec![backpack]);
            // The base's constructor may have called `GenerateLoot`, and a loot pack adds one.
            code.push(match loot[..] {
                [] | [Statement::If(..)] => add,
                _ => Statement::If("Backpack == null", vec![add]),
            });
            code.append(&mut belongings);
        }

        let temper = self.temper(resolved, &mut sheet);
        let shops = self.shops_of(mobile, resolved);
        let is_marked = sheet.take_flag(&Field::Vendor) == Some(true);
        let is_vendor = is_marked || !shops.is_empty() || temper.service.is_some();
        let mut overrides = Vec::from_iter(standing(&temper, &mut sheet));
        for cut in YIELDS {
            if let Some(amount) = sheet.take_roll(&Field::Yield(cut.into())) {
                let signature = format!("int {}", pascal_case(cut));
                overrides.push(overriding(&signature, Expression::Number(amount)));
            }
        }
        traits::of_creature(&mut sheet, &mut overrides);
        let base = temper.service.unwrap_or(if is_vendor {
            "BaseVendor"
        } else {
            "BaseCreature"
        });
        code.extend(self.further_properties(base, &mut sheet));
        let variant = Variant {
            share,
            constructor: code,
            body,
            sounds: Field::SOUNDS.map(|sound| sheet.take_roll(&Field::Sound(sound.into()))),
            shared: Shared {
                role: if is_vendor {
                    Role::Vendor(shops)
                } else {
                    Role::Creature
                },
                service: temper.service,
                corpse_name: sheet.take_text(&Field::CorpseName),
                overrides,
                loot,
            },
            temper,
        };
        self.leave_out_the_rest(sheet, resolved);
        variant
    }

    fn looks(&mut self, body: Option<i64>, sheet: &mut Sheet<'c>, code: &mut Vec<Statement>) {
        let yes = || Expression::flag(true);
        let said_sex = sheet.take(&Field::Sex, |sex| {
            (*sex == Sex::random() || Sex::of(sex).is_some()).then_some(())
        });
        let is_female = match said_sex {
            Some(()) => sheet.sex == Drawer::Always(Sex::Female),
            None => body.is_some_and(is_female_body),
        };
        if is_female {
            code.push(Statement::Assign("Female", yes()));
        } else if sheet.sex == Drawer::Either {
            let either = Expression::code("Utility.RandomBool()");
            code.push(Statement::Assign("Female", either));
        }
        // A title can stand in place of a name.
        if !sheet.values.contains_key(&Field::Name)
            && let Some(title) = sheet.values.remove(&Field::Title)
        {
            sheet.values.insert(Field::Name, title);
        }
        let has_matching_beard = sheet.copies.get(&Field::BeardHue) == Some(&Field::HairHue);
        if has_matching_beard {
            sheet.copies.remove(&Field::BeardHue);
            sheet.values.remove(&Field::BeardHue);
        }
        self.assign(&LOOKS, sheet, code);
        let sets = |code: &[Statement], property| {
            let mut steps = code.iter();
            steps.any(|step| matches!(step, Statement::Assign(own, _) if *own == property))
        };
        if !sets(code, "Body") {
            let what = "is a human's where only the running server knows it";
            self.change(sheet.owner, &Field::Body, sheet.owner.span(), what);
            code.push(Statement::Assign(
                "Body",
                Expression::code("Female ? 0x191 : 0x190"),
            ));
        }
        if has_matching_beard {
            code.push(Statement::Assign(
                "FacialHairHue",
                Expression::code("HairHue"),
            ));
        }
        if !sets(code, "Name") {
            let owner = sheet.owner;
            self.change(
                owner,
                &Field::Name,
                owner.span(),
                "is the id where the source gives none",
            );
            let name = Expression::Text(owner.id().replace('_', " ").into());
            code.push(Statement::Assign("Name", name));
        }
        let movement = sheet.take_text(&Field::Movement);
        if let Some("water" | "both") = movement.as_deref() {
            code.push(Statement::Assign("CanSwim", yes()));
        }
        if movement.as_deref() == Some("water") {
            code.push(Statement::Assign("CantWalk", yes()));
        }
    }

    /// Variants are told apart by their bodies.
    fn sounds(&mut self, mobile: &Template, variants: &[Variant]) -> Vec<Override> {
        let mut overrides = Vec::new();
        for (position, method) in SOUND_METHODS.into_iter().enumerate() {
            let spell = |variant: &Variant| match &variant.sounds[position] {
                Some(sound) => Expression::Hex(sound.clone()),
                None => Expression::code(format!("base.{method}")),
            };
            if variants
                .iter()
                .all(|variant| variant.sounds[position].is_none())
            {
                continue;
            }
            let usual = spell(&variants[0]);
            let mut value = usual.clone();
            for (earlier, variant) in variants.iter().enumerate() {
                let twin = variants[..earlier]
                    .iter()
                    .find(|twin| twin.body == variant.body);
                let own = spell(variant);
                if own == twin.map_or(usual.clone(), spell) {
                    continue;
                }
                if let (Some(body), None) = (variant.body, twin) {
                    let has_body = Expression::code(format!("(int)Body == 0x{body:X}"));
                    value = Expression::If(Box::new([has_body, own, value]));
                } else {
                    let field = Field::Sound(Field::SOUNDS[position].into());
                    let what = "is the same for all variants of one body";
                    self.change(Definition::Template(mobile), &field, mobile.span, what);
                }
            }
            overrides.push(overriding(&format!("int {method}"), value));
        }
        overrides
    }
}

fn class(name: Text, mut variants: Vec<Variant>, mut sounds: Vec<Override>) -> Class {
    let ai = |temper: &Temper| Expression::code(format!("AIType.AI_{}", temper.ai));
    let mode = |temper: &Temper| Expression::code(format!("FightMode.{}", temper.fight_mode));
    let usual = variants[0].temper.clone();
    let is_creature = variants[0].shared.role == Role::Creature;
    let mut arms = Vec::new();
    for variant in &mut variants {
        let mut code = std::mem::take(&mut variant.constructor);
        if is_creature && variant.temper != usual {
            code.push(Statement::Assign("AI", ai(&variant.temper)));
            code.push(Statement::Assign("FightMode", mode(&variant.temper)));
        }
        arms.push((variant.share, code));
    }
    let mut shared = variants.swap_remove(0).shared;
    shared.overrides.append(&mut sounds);
    let mut constructor = by_shares(arms);
    let (base, base_arguments) = match shared.service {
        _ if is_creature => ("BaseCreature", vec![ai(&usual), mode(&usual)]),
        Some(service) => {
            // The base has given it a title of its own.
            constructor.insert(0, Statement::Assign("Title", Expression::code("null")));
            (service, Vec::new())
        }
        None => ("BaseVendor", vec![Expression::code("null")]),
    };
    Class {
        name,
        base,
        base_arguments,
        role: shared.role,
        constructor,
        corpse_name: shared.corpse_name,
        overrides: shared.overrides,
        loot: shared.loot,
        methods_to_port: Vec::new(),
    }
}
