//! The names of blocks, and the helper blocks that several others may share.

use rustc_hash::FxHashMap;
use shardwright_content::{Content, Definition, Kind, Text};
use shardwright_formats::print::uox3::{Block, BlockKind, OWN};

use crate::aspect::DefinitionId;
use crate::flatten::{UniqueNames, WholeWeights};

/// The server reads 2,046 bytes of a line, so a `get` has room for this many of the longest names.
const MOST_IN_A_LINE: u32 = 30;
const LONGEST_NAME: usize = 56;

/// The lines of one outcome, and its probability.
pub(super) type Outcome = (f64, Vec<String>);

#[derive(Default)]
pub(super) struct Library {
    blocks: Vec<Block>,
    taken: FxHashMap<BlockKind, UniqueNames>,
    reserved: FxHashMap<DefinitionId, Text>,
    /// The name of each helper block, by what it holds.
    helpers: FxHashMap<(BlockKind, Vec<String>), Text>,
}

impl Library {
    /// A saved world knows things by their blocks' names, so every definition has its own before
    /// any helper takes one.
    pub fn new(content: &Content) -> Library {
        let mut library = Library::default();
        for definition in content.definitions() {
            let kind = match definition.kind() {
                Kind::Item => BlockKind::Item,
                Kind::Mobile => BlockKind::Npc,
                Kind::Loot | Kind::ItemList => BlockKind::ItemList,
                Kind::MobileList => BlockKind::NpcList,
                Kind::Shop | Kind::Overlay | Kind::Names | Kind::Hues => continue,
            };
            let is_own = definition.key().starts_with(OWN);
            let wanted = if is_own {
                definition.key()
            } else {
                definition.id()
            };
            let name = library.claim(kind, wanted);
            library.reserved.insert(definition.into(), name);
        }
        library
    }

    pub fn name_of(&self, definition: Definition) -> Text {
        let reserved = self.reserved.get(&definition.into());
        reserved.unwrap_or(definition.id()).clone()
    }

    /// A name that no stock block has, and no other of its kind.
    fn claim(&mut self, kind: BlockKind, wanted: &str) -> Text {
        let wanted = wanted.to_ascii_lowercase();
        let words = wanted.split(|letter: char| !letter.is_ascii_alphanumeric());
        let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        if words.first() != Some(&OWN) {
            words.insert(0, OWN);
        }
        let mut name = words.join("_");
        name.truncate(LONGEST_NAME);
        // A table keeps one name, whichever of the two headers it is needed under.
        let kind = match kind {
            BlockKind::LootList => BlockKind::ItemList,
            other => other,
        };
        self.taken
            .entry(kind)
            .or_default()
            .claim(name.trim_end_matches('_'))
    }

    /// Adds the block of a definition, under the name that was set aside for it.
    pub fn add(&mut self, kind: BlockKind, name: Text, lines: Vec<String>) {
        self.blocks.push(Block { kind, name, lines });
    }

    /// As [`Library::add`], for a list that may have been needed before, or that others may share.
    pub fn add_list(&mut self, kind: BlockKind, name: &Text, lines: &[String]) {
        let key = (kind, vec![format!("[{name}]")]);
        if self.helpers.insert(key, name.clone()).is_none() {
            self.add(kind, name.clone(), lines.to_vec());
        }
    }

    /// The name of a block with these lines. A new one is named after `wanted`.
    pub fn helper(&mut self, kind: BlockKind, wanted: &str, lines: Vec<String>) -> Text {
        let key = (kind, lines);
        if let Some(name) = self.helpers.get(&key) {
            return name.clone();
        }
        let name = self.claim(kind, wanted);
        self.add(kind, name.clone(), key.1.clone());
        self.helpers.insert(key, name.clone());
        name
    }

    /// As [`Library::helper`], for lines that any block may come to share. A new one is named after
    /// the first block that they name, as in `imported_one_of_dagger`.
    pub fn shared(&mut self, kind: BlockKind, start: &str, lines: Vec<String>) -> Text {
        let mut words = lines
            .iter()
            .flat_map(|line| line.split(['=', '|', ',', ' ', '\n']));
        let mut first = words
            .find_map(|word| word.strip_prefix(OWN))
            .unwrap_or_default();
        while let Some(rest) = ["_with", "_one_of"]
            .iter()
            .find_map(|own| first.strip_prefix(own))
        {
            first = rest;
        }
        self.helper(kind, &format!("{start}{first}"), lines)
    }

    /// Lines that apply one of some outcomes. The server picks evenly between the names of a
    /// `get`, so a likelier outcome is named more often.
    pub fn choose(&mut self, kind: BlockKind, owner: &str, outcomes: Vec<Outcome>) -> Vec<String> {
        let mut merged: Vec<Outcome> = Vec::new();
        for (share, lines) in outcomes.into_iter().filter(|(share, _)| *share > 0.0) {
            match merged.iter_mut().find(|(_, known)| *known == lines) {
                Some((sum, _)) => *sum += share,
                None => merged.push((share, lines)),
            }
        }
        if merged.len() <= 1 {
            return merged.pop().unwrap_or_default().1;
        }
        let mut named = Vec::new();
        for (share, lines) in merged {
            let is_variant = lines.iter().any(|line| line.starts_with("id="));
            let name = match &lines[..] {
                [] => self.helper(kind, "nothing", lines),
                _ if is_variant => self.helper(kind, owner, lines),
                _ => self.shared(kind, "with", lines),
            };
            named.push((share, name));
        }
        vec![self.get_line(kind, named, 0)]
    }

    fn get_line(&mut self, kind: BlockKind, named: Vec<(f64, Text)>, level: u32) -> String {
        const MOST_UNEVEN: usize = 6;
        const LAST_LEVEL: u32 = 2;
        let shares = Vec::from_iter(named.iter().map(|(share, _)| *share));
        let whole = WholeWeights::of(&shares);
        let mut counts = whole.weights;
        let mut names = Vec::new();
        if !whole.is_exact || counts.iter().sum::<u32>() > MOST_IN_A_LINE {
            if named.len() > MOST_UNEVEN {
                let mut groups = Vec::new();
                for group in named.chunks(named.len().div_ceil(MOST_UNEVEN)) {
                    let share = group.iter().map(|(share, _)| share).sum();
                    groups.push((share, self.nested(kind, group.to_vec(), level)));
                }
                return self.get_line(kind, groups, level);
            }
            // Each gets the slots that it fills, and what is left over is picked at the next level.
            let slots = if named.len() == 2 { 10 } else { 20 };
            let total: f64 = shares.iter().sum();
            let mut rest = Vec::new();
            for ((share, name), count) in named.iter().zip(&mut counts) {
                let exact = share / total * f64::from(slots);
                let filled = (exact + 1e-9).floor();
                *count = if level == LAST_LEVEL {
                    exact.round().max(1.0)
                } else {
                    filled
                } as u32;
                if exact - filled > 1e-6 {
                    rest.push((exact - filled, name.clone()));
                }
            }
            if level < LAST_LEVEL && !rest.is_empty() {
                let left = slots - counts.iter().sum::<u32>();
                let rest = self.nested(kind, rest, level + 1);
                names.extend(std::iter::repeat_n(rest, left as usize));
            }
        }
        for ((_, name), count) in named.into_iter().zip(counts) {
            names.extend(std::iter::repeat_n(name, count as usize));
        }
        format!("get={}", names.join(" "))
    }

    fn nested(&mut self, kind: BlockKind, named: Vec<(f64, Text)>, level: u32) -> Text {
        if let [(_, only)] = &named[..] {
            return only.clone();
        }
        let line = self.get_line(kind, named, level);
        self.shared(kind, "one_of", vec![line])
    }

    pub fn into_blocks(self) -> Vec<Block> {
        self.blocks
    }
}

/// Takes off the lines that all outcomes start with, and those that they all end with.
pub(super) fn take_common_ends(outcomes: &mut [Outcome]) -> (Vec<String>, Vec<String>) {
    let mut first = outcomes
        .first()
        .map(|(_, lines)| lines.clone())
        .unwrap_or_default();
    let mut start = first.len();
    for (_, lines) in &*outcomes {
        start = start.min(
            first
                .iter()
                .zip(lines)
                .take_while(|(one, other)| one == other)
                .count(),
        );
    }
    let mut end = first.len() - start;
    for (_, lines) in &*outcomes {
        let pairs = first.iter().rev().zip(lines[start..].iter().rev());
        end = end.min(pairs.take_while(|(one, other)| one == other).count());
    }
    for (_, lines) in outcomes {
        lines.truncate(lines.len() - end);
        lines.drain(..start);
    }
    let last = first.split_off(first.len() - end);
    first.truncate(start);
    (first, last)
}
