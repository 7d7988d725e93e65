//! How an NPC behaves, in the nearest terms that the server has.

use shardwright_content::{Field, Format, Notoriety, Template, Text, Value, limits, same_key};

use super::Drafter;
use super::sheet::{Sheet, raw};
use crate::flatten::Setting;

/// The server's kinds of behaviour, by the names that the reader gives them.
#[rustfmt::skip]
const BEHAVIOURS: [(&str, i64); 16] = [
    ("none", 0), ("healer", 1), ("evil", 2), ("guard", 4), ("fighter", 5), ("animal", 6),
    ("dummy", 7), ("banker", 8), ("stablemaster", 9), ("caster", 10), ("evil_caster", 11),
    ("timid", 12), ("player_vendor", 17), ("pet_guard", 32), ("chaotic", 88), ("evil_healer", 666),
];

/// The C# classes and Origin's scripts that give a service, each with the behaviour for it.
const SERVICES: [(&str, &str); 5] = [
    ("Banker", "banker"),
    ("AnimalTrainer", "stablemaster"),
    ("Stables", "stablemaster"),
    ("BaseHealer", "healer"),
    ("Healer", "healer"),
];

/// The bodies of humans, elves and gargoyles.
const PEOPLE: [u16; 6] = [0x190, 0x191, 0x25D, 0x25E, 0x29A, 0x29B];

/// The tag of the highest circle of spells that an NPC casts.
const CIRCLE: &str = "spattack";

impl Drafter<'_> {
    /// Other servers let a creature cast what its magery allows.
    pub(super) fn spells(&mut self, sheet: &mut Sheet) -> Vec<String> {
        let format = self.content.format_of(self.owner.span);
        let is_mage = match sheet.get(&Field::Ai).and_then(Value::as_text) {
            Some(ai) => {
                format != Some(Format::Uox3)
                    && (ai.contains("Mage") || ai.contains("caster") || ai == "mage")
            }
            None => format == Some(Format::Origin),
        };
        let magery = sheet
            .get(&Field::Skill("magery".into()))
            .and_then(Value::bounds);
        let Some((_, tenths @ 1..)) = magery.filter(|_| is_mage) else {
            return Vec::new();
        };
        sheet.values.insert(
            raw(CIRCLE),
            Setting::new(Value::Flag(true), self.owner.span),
        );
        vec![
            format!("{CIRCLE}={}", (tenths / 125).clamp(1, 8)),
            "spadelay=7".to_owned(),
        ]
    }

    pub(super) fn conduct(
        &mut self,
        template: &Template,
        bodies: &[u16],
        trades: bool,
        sheet: &mut Sheet,
    ) -> Vec<String> {
        let is_native = self.is_native(template.span);
        let is_vendor = sheet.take_flag(&Field::Vendor) == Some(true) || (trades && !is_native);
        let mut behaviour = sheet.take(&Field::Ai, |ai| match ai {
            Value::Text(name) => number_of(name),
            number => number.as_integer().filter(|_| is_native),
        });
        let mut flag = sheet.take(&Field::Notoriety, |word| match Notoriety::of(word)? {
            Notoriety::Innocent | Notoriety::Ally => Some("innocent"),
            Notoriety::Attackable | Notoriety::Criminal | Notoriety::Enemy => Some("neutral"),
            Notoriety::Murderer => Some("evil"),
            Notoriety::Invulnerable => Some("invulnerable"),
        });
        let mut lines = Vec::new();
        if sheet.take_flag(&raw("IsInvulnerable")) == Some(true) || flag == Some("invulnerable") {
            lines.push("priv=4".to_owned());
            flag = Some("innocent");
        }
        if !is_native {
            let is_person = PEOPLE.contains(&bodies[0]);
            let name = self.behaviour(template, is_person, sheet);
            behaviour = behaviour.or(number_of(name));
            let is_townsman = is_vendor || (is_person && !name.starts_with("evil"));
            flag = flag.or(Some(if is_townsman { "innocent" } else { "neutral" }));
            let script = match name {
                "banker" => Some(self.files.banker_script),
                "stablemaster" => Some(self.files.stablemaster_script),
                _ => None,
            };
            lines.extend(script.map(|script| format!("script={script}")));
            // Origin has the difficulty of taming in a variable for its scripts, in whole points.
            let points = sheet.take(&Field::Param("petCanTame".into()), Value::as_integer);
            lines.extend(points.map(|points| format!("totame={}", 10 * points.clamp(0, 120))));
            // A spawn region lets it walk its whole area. This is for one that staff add.
            lines.extend(["npcwander=4", "fx2=10"].map(String::from));
        }
        lines.extend(behaviour.map(|number| format!("npcai={number}")));
        lines.extend(flag.map(|flag| format!("flag={flag}")));
        if is_vendor {
            lines.push("shopkeeper".to_owned());
        }
        lines
    }

    /// The behaviour that is nearest to that of another server's creature.
    fn behaviour(&self, template: &Template, is_person: bool, sheet: &mut Sheet) -> &'static str {
        let casts = sheet.take_flag(&raw(CIRCLE)).is_some();
        let is_one_of = |word: Option<Text>, words: &[&str]| {
            word.is_some_and(|word| words.iter().any(|known| same_key(known, &word)))
        };
        let kind = sheet.take_text(&Field::Ai);
        let attacks_anyone = is_one_of(
            sheet.take_text(&Field::FightMode),
            &["Closest", "Strongest", "Weakest"],
        );
        let is_evil = is_one_of(sheet.take_text(&raw("alignment")), &["evil", "chaotic"]);
        let scripts = match sheet.get(&raw("script")) {
            Some(Value::List(scripts)) => scripts.clone(),
            script => Vec::from_iter(script.cloned()),
        };
        let lineage = std::iter::successors(Some(template), |heir| self.content.base_of(heir));
        let classes = lineage.take(limits::NESTING).map(|class| &class.key);
        let mut names = classes.chain(scripts.iter().filter_map(Value::as_text));
        let service =
            names.find_map(|name| SERVICES.iter().find(|(known, _)| same_key(known, name)));
        match service {
            Some((_, behaviour)) if is_person => behaviour,
            _ if (attacks_anyone || is_evil) && casts => "evil_caster",
            _ if attacks_anyone || is_evil => "evil",
            _ if is_one_of(sheet.take_text(&raw("type")), &["guard"]) => "guard",
            _ if is_person || kind.is_some_and(|kind| !same_key(&kind, "Animal")) => "none",
            _ => "animal",
        }
    }
}

fn number_of(behaviour: &str) -> Option<i64> {
    let (_, number) = BEHAVIOURS.iter().find(|(name, _)| *name == behaviour)?;
    Some(*number)
}
