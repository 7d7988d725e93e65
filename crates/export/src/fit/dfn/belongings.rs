//! What an NPC wears, and what it or a container holds.

use shardwright_content::{Field, Instance, Layer, Part, Slot, Target, Value};
use shardwright_formats::print::uox3::BlockKind;

use super::Drafter;
use super::picks::{Fields, Single, shares};
use super::variants::Belonging;
use crate::aspect::Aspect;

/// The lines of one block.
#[derive(Default)]
struct Lines {
    /// Those of a backpack that is more than the server's plain one.
    own_backpack: Vec<String>,
    worn: Vec<String>,
    /// The hue of the hair, once a line has rolled it.
    hair: Option<Value>,
    has_backpack: bool,
    others: Vec<String>,
}

impl<'c> Drafter<'c> {
    /// The lines for the belongings of an NPC or of an item.
    pub(super) fn contents(&mut self, holder: BlockKind, belongings: &[Belonging]) -> Vec<String> {
        let mut lines = Lines::default();
        for belonging in belongings {
            match belonging {
                Belonging::Part(part) => self.add_part(holder, part, belongings, &mut lines),
                Belonging::Choice(arms) => {
                    let outcomes =
                        shares(arms).map(|(share, arm)| (share, self.contents(holder, arm)));
                    let outcomes = outcomes.collect();
                    lines
                        .others
                        .extend(self.library.choose(holder, &self.owner.name, outcomes));
                }
            }
        }
        // A hue belongs to the line above it, and a hair's lasts only within its block, so the
        // lines of the clothes must not be parted.
        let as_one = |lines: &[String]| (!lines.is_empty()).then(|| lines.join("\n"));
        let mut all = Vec::from_iter(as_one(&lines.own_backpack));
        let is_packed = |line: &String| !line.starts_with("shoplist=");
        let needs_backpack = !lines.worn.is_empty() || lines.others.iter().any(is_packed);
        if holder == BlockKind::Npc && (lines.has_backpack || needs_backpack) {
            // Without one the server crashes at a second item for one layer. It makes none if the
            // NPC has one.
            all.push("backpack".to_owned());
        }
        all.extend(as_one(&lines.worn));
        all.extend(lines.others);
        all
    }

    fn add_part(&mut self, holder: BlockKind, part: &Part, all: &[Belonging], lines: &mut Lines) {
        let is_npc = holder == BlockKind::Npc;
        if part.required {
            self.change("what needs a part is made even where that part is not");
        }
        let inner = Vec::from_iter(parts_of(all).filter(|inner| is_within(inner, part)));
        match &part.slot {
            Slot::Sells | Slot::Buys if is_npc => lines.others.extend(self.shop_line(part)),
            Slot::Sells | Slot::Buys => self.lose(Aspect::Shop, "what an item trades is left out"),
            Slot::Beside(_) => self.lose(
                Aspect::Parts,
                "what appears beside it, such as the members of a camp, is left out",
            ),
            Slot::Component(_) => self.lose(
                Aspect::Parts,
                "an add-on has its pieces only where the export places it",
            ),
            Slot::In(_) if parts_of(all).any(|outer| is_within(part, outer)) => {}
            Slot::Worn if is_npc && inner.is_empty() && is_plain_backpack(part) => {
                lines.has_backpack = true
            }
            slot => {
                if *slot == Slot::Loot && is_npc {
                    let what = "loot is in the backpack from the start, where it can be stolen";
                    self.lose(Aspect::Parts, what);
                }
                if !(is_npc && *slot == Slot::Worn && self.wear(part, &inner, lines)) {
                    lines.others.extend(self.carry(holder, part, &inner));
                }
            }
        }
    }

    /// The part as one thing, with what other parts put into it.
    fn filled(&mut self, part: &Part, fields: &Fields, inner: &[&Part]) -> Option<Single> {
        let mut single = self.single(&part.target, part.amount.as_ref(), fields)?;
        if let Single::Stack(container, _) = &mut single
            && !inner.is_empty()
        {
            let contents = self.give_all(BlockKind::Item, inner);
            *container = self.adjusted(container.clone(), &[], &contents);
        }
        Some(single)
    }

    fn give_all(&mut self, holder: BlockKind, parts: &[&Part]) -> Vec<String> {
        let mut lines = Vec::new();
        for part in parts {
            lines.extend(self.give(
                holder,
                &part.target,
                part.amount.as_ref(),
                part.chance,
                &part.fields,
            ));
        }
        lines
    }

    fn carry(&mut self, holder: BlockKind, part: &Part, inner: &[&Part]) -> Vec<String> {
        if inner.is_empty() {
            return self.give_all(holder, &[part]);
        }
        if let Some(container @ Single::Stack(..)) = self.filled(part, &part.fields, inner) {
            // Where the container is missing, its contents are lost with it.
            self.changes += usize::from(part.chance.is_some());
            let single = self.pick(vec![(part.chance.unwrap_or(1.0), container)]);
            return Vec::from_iter(self.line_of(holder, &single));
        }
        self.lose(
            Aspect::Parts,
            "what goes into a container that is left to chance lies beside it",
        );
        self.give_all(holder, &[&[part], inner].concat())
    }

    /// It is false if the part cannot be worn.
    fn wear(&mut self, part: &Part, inner: &[&Part], lines: &mut Lines) -> bool {
        let (hues, fields): (Vec<_>, Vec<_>) = part
            .fields
            .iter()
            .cloned()
            .partition(|(field, _)| *field == Field::Hue);
        let single = match self.filled(part, &fields, inner) {
            Some(Single::Nothing) => return inner.is_empty(),
            Some(single @ Single::Stack(..)) if single.layer().is_some() => single,
            Some(single) if single.layer().is_some() && inner.is_empty() => single,
            _ => {
                self.lose(
                    Aspect::Equipment,
                    "what has no layer to be worn on goes into the backpack",
                );
                return false;
            }
        };
        self.changes += usize::from(part.chance.is_some() && !inner.is_empty());
        let is_backpack = single.layer() == Some(Layer::Backpack);
        let is_hair = matches!(single.layer(), Some(Layer::Hair | Layer::FacialHair));
        let single = self.pick(vec![(part.chance.unwrap_or(1.0), single)]);
        let Some(name) = self.block_of(&single) else {
            return true;
        };
        let worn = if is_backpack {
            &mut lines.own_backpack
        } else {
            &mut lines.worn
        };
        worn.push(format!("equipitem={name}"));
        let Some((_, hue)) = hues.last() else {
            return true;
        };
        let line = match hue {
            Value::Unset | Value::Client => return true,
            Value::MatchHair => lines.hair.as_ref().map(|_| "colormatchhair".to_owned()),
            _ if is_hair && lines.hair.is_none() => {
                let list = self.hue_list(hue);
                lines.hair = list.as_ref().map(|_| hue.clone());
                list.map(|list| format!("haircolor={list}"))
            }
            _ => self.hue_line("color", hue),
        };
        if line.is_none() {
            self.lose(
                Aspect::Parts,
                "a hue of equipment that the server cannot roll is left out",
            );
        }
        worn.extend(line);
        true
    }
}

fn parts_of(belongings: &[Belonging]) -> impl Iterator<Item = &Part> {
    belongings.iter().filter_map(|belonging| match belonging {
        Belonging::Part(part) => Some(&**part),
        Belonging::Choice(_) => None,
    })
}

/// Whether a part goes into another. What would go into that in turn lies beside it.
fn is_within(inner: &Part, outer: &Part) -> bool {
    let is_container = outer.slot.is_held() && !matches!(outer.slot, Slot::In(_));
    is_container && matches!(&inner.slot, Slot::In(label) if outer.label.as_ref() == Some(label))
}

fn is_plain_backpack(part: &Part) -> bool {
    let mut fields = part.fields.iter();
    part.target == Target::Graphic(Instance::BACKPACK)
        && fields.all(|(field, _)| *field == Field::Layer)
}
