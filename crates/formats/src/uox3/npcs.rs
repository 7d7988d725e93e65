//! The blocks of the `npc` folder.

use rustc_hash::FxHashSet;
use shardwright_content::{
    Action, Diagnostic, Field, Instance, Kind, Part, Records, Resolved, ResolvedPart, Slot, Span,
    Statement, Target, Template, Value, Weighted, codes,
};

use super::dfn::Tag;
use super::lists::{self, ValueLists};
use super::namespace::Namespace;
use super::npc_context::NpcContext;
use super::tags;
use super::template::{Draft, choose, named, with_bases};
use crate::reader::Context;

#[rustfmt::skip]
const BEHAVIOURS: [(i64, &str); 16] = [
    (0, "none"), (1, "healer"), (2, "evil"), (4, "guard"), (5, "fighter"), (6, "animal"), (7, "dummy"), (8, "banker"),
    (9, "stablemaster"), (10, "caster"), (11, "evil_caster"), (12, "timid"), (17, "player_vendor"), (32, "pet_guard"),
    (88, "chaotic"), (666, "evil_healer"),
];

pub(super) fn read(namespace: &Namespace, context: &NpcContext, reading: &Context) -> Records {
    let mut records = namespace.read(|block, records| {
        if let Some(name) = block.named("NPCLIST") {
            lists::read_table(Kind::MobileList, name, block, records);
        } else if let Some(name) = block.named("RANDOMNAME") {
            ValueLists::NpcNames.read(name, block, records, |line, records| {
                Some(context.text(line.text.into(), line.span, records))
            });
        } else {
            let npc = Draft::read(Kind::Mobile, block, records, |draft, tag| {
                npc_tag(draft, tag, context)
            });
            records.templates.push(npc);
        }
        true
    });
    apply_inheritance(&mut records, context, reading);
    if !context.has_dictionary() {
        name_missing_dictionary_once(&mut records.diagnostics);
    }
    records
}

fn npc_tag(draft: &mut Draft, tag: &Tag, context: &NpcContext) -> bool {
    match &*tag.name {
        "id" => {
            let bodies = draft.looks(tag);
            let actions = with_bodies(&bodies, tag.span(), |body| context.fields_of_body(body));
            actions
                .into_iter()
                .for_each(|statement| draft.push(tag, statement.action));
        }
        // The name depends on the body, which is only known once inheritance is applied.
        "name" if tag.value == "#" => draft.set(tag, Field::Name, Value::Client),
        name @ ("name" | "title") => {
            let text = context.text(tag.text(draft.records), tag.span(), draft.records);
            draft.set(
                tag,
                if name == "name" {
                    Field::Name
                } else {
                    Field::Title
                },
                text,
            );
        }
        "namelist" => draft.set(tag, Field::Name, ValueLists::NpcNames.draw(tag.value)),
        "npclist" => draft.push(tag, Action::Become(named(Kind::MobileList, tag.value))),
        "skin" => draft.set_with::<u16>(tag, Field::Hue, Value::number),
        "skinlist" => draft.set(tag, Field::Hue, ValueLists::Colors.draw(tag.value)),
        "hpmax" => draft.set_range(tag, Field::MaxHits),
        "mana" => draft.set_range(tag, Field::Mana),
        "manamax" => draft.set_range(tag, Field::MaxMana),
        "stamina" => draft.set_range(tag, Field::Stamina),
        "staminamax" => draft.set_range(tag, Field::MaxStamina),
        "fame" => draft.set_range(tag, Field::Fame),
        "karma" => draft.set_range(tag, Field::Karma),
        "totame" => draft.set_range(tag, Field::TameSkill),
        "controlslots" => draft.set_range(tag, Field::ControlSlots),
        "npcai" => draft.set_with(tag, Field::Ai, |code: i64| {
            BEHAVIOURS
                .iter()
                .find(|known| known.0 == code)
                .map_or(Value::number(code), |known| Value::text(known.1))
        }),
        "flag" => match tag.one_of(&["innocent", "neutral", "evil"], draft.records) {
            Some("neutral") => draft.set(tag, Field::Notoriety, Value::text("attackable")),
            Some("evil") => draft.set(tag, Field::Notoriety, Value::text("murderer")),
            Some(innocent) => draft.set(tag, Field::Notoriety, Value::text(innocent)),
            None => draft.keep_raw(tag),
        },
        "shopkeeper" => draft.set(tag, Field::Vendor, Value::Flag(true)),
        "skill" => numbered_skill(draft, tag),
        name => match tags::skill(name) {
            Some(skill) => named_skill(draft, tag, skill),
            None => return belongings_tag(draft, tag),
        },
    }
    true
}

fn belongings_tag(draft: &mut Draft, tag: &Tag) -> bool {
    match &*tag.name {
        "equipitem" => draft.add(tag, Part::new(Slot::Worn, named(Kind::Item, tag.value))),
        "color" => {
            if let Some(hue) = tag.number::<u16>(draft.records) {
                draft.push(tag, Action::TintLastWorn(Value::number(hue)));
            }
        }
        "colorlist" | "haircolor" => draft.push(
            tag,
            Action::TintLastWorn(ValueLists::Colors.draw(tag.value)),
        ),
        "colormatchhair" => draft.push(tag, Action::TintLastWorn(Value::MatchHair)),
        "backpack" => draft.add(tag, backpack()),
        // Gold lines add up, so each is a pile of its own.
        "gold" => {
            if let amount @ Some(_) = tag.range(draft.records) {
                draft.add(
                    tag,
                    Part {
                        amount,
                        ..Part::new(Slot::Pack, Target::Graphic(Instance::GOLD))
                    },
                );
            }
        }
        "shoplist" => draft.add(tag, Part::new(Slot::Sells, named(Kind::Shop, tag.value))),
        _ => match lists::trade(tag) {
            Some(slot) => draft.add(tag, Part::new(slot, named(Kind::Item, tag.value))),
            None => return false,
        },
    }
    true
}

fn backpack() -> Part {
    let fields = vec![(Field::Layer, Value::text("backpack"))];
    Part {
        fields,
        ..Part::new(Slot::Worn, Target::Graphic(Instance::BACKPACK))
    }
}

fn named_skill(draft: &mut Draft, tag: &Tag, skill: Field) {
    if matches!(&*tag.name, "lockpicking" | "itemid") && tag.value.contains(char::is_whitespace) {
        let message = format!("UOX3 reads only the first value of `{}`", tag.written);
        draft
            .records
            .report(tag.line.fault(codes::SERVER_DIFFERS, tag.value, message));
    }
    draft.set_range(tag, skill);
}

fn numbered_skill(draft: &mut Draft, tag: &Tag) {
    let Some([number, tenths]) = tag.numbers(draft.records) else {
        return;
    };
    match tags::numbered_skill(number.into()) {
        Some(skill) => draft.set(tag, skill, Value::number(tenths)),
        None => draft.records.report(tag.line.fault(
            codes::BAD_VALUE,
            tag.value,
            format!("no skill is {number}"),
        )),
    }
}

/// Statements that set one of some bodies, together with the fields that go with it.
fn with_bodies(
    bodies: &[u16],
    span: Span,
    mut fields: impl FnMut(u16) -> Vec<(Field, Value)>,
) -> Vec<Statement> {
    let mut arm = |&body: &u16| {
        let fields = [(Field::Body, Value::number(body))]
            .into_iter()
            .chain(fields(body));
        fields
            .map(|(field, value)| Statement {
                action: Action::Set(field, value),
                span,
            })
            .collect()
    };
    match bodies {
        [] => Vec::new(),
        [only] => arm(only),
        _ => vec![Statement {
            action: choose(bodies.iter().map(arm)),
            span,
        }],
    }
}

/// Settles what depends on an NPC's bases: the name that `#` stands for, and its one backpack.
fn apply_inheritance(records: &mut Records, context: &NpcContext, reading: &Context) {
    let mut npcs = std::mem::take(&mut records.templates);
    let content = with_bases(npcs.clone(), reading);
    let (backpack, mut reported) = (backpack(), FxHashSet::default());
    for (npc, unsettled) in npcs.iter_mut().zip(&content.templates) {
        let resolved = content.resolve(unsettled);
        npc.statements
            .extend(name_after_body(unsettled, &resolved, context, records));

        let mut packs: Vec<&ResolvedPart> = resolved
            .parts
            .iter()
            .filter(|it| *it.part == backpack)
            .collect();
        let is_own = |pack: &ResolvedPart| std::ptr::eq(pack.owner, unsettled);
        let kept = packs
            .iter()
            .position(|pack| !is_own(pack) && !pack.varies)
            .unwrap_or(0);
        if packs.get(kept).is_some_and(|pack| !pack.varies) {
            packs.remove(kept);
            let spare: FxHashSet<Span> = packs
                .iter()
                .filter(|pack| is_own(pack))
                .map(|pack| pack.span)
                .collect();
            npc.statements
                .retain(|statement| !spare.contains(&statement.span));
        }

        let first = resolved
            .parts
            .iter()
            .find(|it| *it.part == backpack || it.part.slot == Slot::Pack);
        let unpacked =
            first.filter(|it| it.part.slot == Slot::Pack && resolved.get(&Field::Body).is_some());
        if let Some(part) = unpacked.filter(|part| reported.insert(part.span)) {
            let message = format!(
                "UOX3 gives `{}` no gold, items or loot before a `backpack` line",
                npc.key
            );
            let fault = Diagnostic::new(codes::SERVER_DIFFERS, part.span, message);
            records.report(fault.with_hint("add a `backpack` line above this one"));
        }
    }
    records.templates = npcs;
}

/// The statements that turn `name=#` into a text, unless a base has them already.
fn name_after_body(
    npc: &Template,
    resolved: &Resolved,
    context: &NpcContext,
    records: &mut Records,
) -> Vec<Statement> {
    let (Some(name), Some(body)) = (resolved.field(&Field::Name), resolved.field(&Field::Body))
    else {
        return Vec::new();
    };
    if *name.value != Value::Client
        || (std::ptr::eq(name.owner, body.owner) && !std::ptr::eq(name.owner, npc))
    {
        return Vec::new();
    }
    let bodies: Vec<u16> = body
        .value
        .alternatives()
        .iter()
        .filter_map(|it| it.as_integer()?.try_into().ok())
        .collect();
    let names = bodies
        .iter()
        .map(|&body| context.name_of_body(body, name.span, records));
    match Value::choice(names.map(|value| Weighted { weight: 1, value }).collect()) {
        Value::Choice(names) if std::ptr::eq(body.owner, npc) => {
            let mut names = names.into_iter().map(|name| (Field::Name, name.value));
            with_bodies(&bodies, body.span, |body| {
                context
                    .fields_of_body(body)
                    .into_iter()
                    .chain(names.next())
                    .collect()
            })
        }
        Value::Choice(_) if !std::ptr::eq(name.owner, npc) => Vec::new(),
        value => vec![Statement {
            action: Action::Set(Field::Name, value),
            span: name.span,
        }],
    }
}

fn name_missing_dictionary_once(diagnostics: &mut Vec<Diagnostic>) {
    let missing = diagnostics
        .extract_if(.., |it| it.code == codes::UNKNOWN_TEXT)
        .map(|it| it.span)
        .min();
    diagnostics.extend(missing.map(|span| {
        let message = "this and other names come from dictionaries/dictionary.ENG, which is not in the source";
        Diagnostic::new(codes::UNKNOWN_TEXT, span, message)
            .with_hint("name the folder that holds both `dfndata` and `dictionaries` as the source")
    }));
}
