//! The rules, one family a file.

mod art;
mod classes;
mod client;
mod cycles;
mod dead_ends;
mod definitions;
mod dfn_blocks;
mod dfn_lists;
mod doors;
mod footing;
mod ground;
mod jumps;
mod kept;
mod money_pumps;
mod names;
mod pad_floors;
mod regions;
mod scripts;
mod server;
mod shared_tiles;
mod spawner_heights;
mod spawners;
mod strays;
mod suggestions;
mod support;
mod teleporters;
mod templates;
mod twin_facets;
mod twins;
mod unchecked;
mod walls;

use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{
    Content, Definition, Diagnostic, Mention, Miss, Place, Placement, Span, SpawnRule,
};
use shardwright_terrain::Terrain;

pub(crate) use self::definitions::weigh;
use self::ground::Ground;
use self::jumps::Jumps;
pub use self::suggestions::Suggestions;

/// A family of rules.
type Rule = fn(&Survey) -> Vec<Diagnostic>;

/// The rules that look at nothing that is placed. What they find is kept: see [`kept`].
const OVER_DEFINITIONS: &[Rule] = &[
    money_pumps::check,
    dfn_blocks::check,
    templates::check_definitions,
    cycles::check,
    scripts::check_definitions,
];

/// The other rules that need only the content.
const OVER_CONTENT: &[Rule] = &[
    classes::check,
    names::check,
    definitions::check,
    dfn_lists::check,
    templates::check,
    doors::check,
    teleporters::check,
    regions::check,
    strays::check,
    spawners::check,
    shared_tiles::check,
    twins::check,
    scripts::check,
    server::check,
];

/// The rules that need client files.
const OVER_TERRAIN: &[fn(&Content, &Ground) -> Vec<Diagnostic>] = &[
    footing::check,
    support::check,
    dead_ends::check,
    art::check,
    client::check,
];

/// The content, with what several rules need to know of it.
struct Survey<'a> {
    content: &'a Content,
    /// Uses of names, in the order of [`Content::for_each_mention`]. The rules over definitions get
    /// all. The others get those of what is placed, and of the [doubtful](kept::Kept::doubtful)
    /// definitions.
    uses: Vec<NameUse<'a>>,
    /// See [`classes::names_are_classes`].
    names_are_classes: bool,
    suggestions: &'a Suggestions,
    jumps: OnceLock<Jumps>,
}

impl<'a> Survey<'a> {
    fn new(content: &'a Content, uses: Vec<NameUse<'a>>, suggestions: &'a Suggestions) -> Self {
        Survey {
            content,
            uses,
            names_are_classes: classes::names_are_classes(content),
            suggestions,
            jumps: OnceLock::new(),
        }
    }

    fn apply(&self, rules: &[Rule]) -> Vec<Diagnostic> {
        // A few rules take most of the time, so a core takes one rule at a time.
        let one_by_one = rules.par_iter().with_max_len(1);
        one_by_one.flat_map_iter(|rule| rule(self)).collect()
    }

    fn jumps(&self) -> &Jumps {
        self.jumps.get_or_init(|| Jumps::of(self.content))
    }
}

/// A use of a name, and what the name stands for.
struct NameUse<'a> {
    mention: Mention<'a>,
    found: Result<Definition<'a>, Miss<Definition<'a>>>,
}

/// What all the rules find.
pub(crate) fn apply(
    content: &Content,
    terrain: Option<&Terrain>,
    suggestions: &mut Suggestions,
) -> Vec<Diagnostic> {
    suggestions.start_run();
    suggestions.kept.start_run(content);
    let suggestions = &*suggestions;
    let kept = &suggestions.kept;
    let all_uses = match kept.diagnostics.get() {
        Some(_) => Vec::new(),
        None => uses_of_names(content, &Vec::from_iter(content.definitions())),
    };
    let doubtful_uses = uses_of_names(content, &kept.doubtful(content, &all_uses));
    let of_definitions = Survey::new(content, all_uses, suggestions);
    let of_content = Survey::new(content, doubtful_uses, suggestions);
    let ground = terrain.map(|terrain| Ground::new(content, terrain));

    let over_definitions = || {
        kept.diagnostics
            .get_or_init(|| of_definitions.apply(OVER_DEFINITIONS))
    };
    let over_terrain = OVER_TERRAIN.par_iter().flat_map_iter(|rule| match &ground {
        Some(ground) => rule(content, ground),
        None => Vec::new(),
    });
    let (in_definitions, (mut found, on_terrain)) = rayon::join(over_definitions, || {
        rayon::join(
            || of_content.apply(OVER_CONTENT),
            || over_terrain.collect::<Vec<_>>(),
        )
    });
    found.extend_from_slice(in_definitions);
    found.extend(on_terrain);
    found
}

/// Each use of a name in some definitions, and then in what is placed.
fn uses_of_names<'a>(content: &'a Content, definitions: &[Definition<'a>]) -> Vec<NameUse<'a>> {
    const DEFINITIONS_AT_ONCE: usize = 1024;
    // The last batch stands for what is placed.
    let batches = definitions
        .par_chunks(DEFINITIONS_AT_ONCE)
        .map(Some)
        .chain([None]);
    let uses = batches.with_max_len(1).flat_map_iter(|batch| {
        // Most names are used many times over, and a lookup tries several spellings.
        let mut found = FxHashMap::default();
        let mut uses = Vec::new();
        let mut visit = |mention: Mention<'a>| {
            let known = found.entry(mention.name);
            let found = known
                .or_insert_with(|| content.mentioned(mention.name))
                .clone();
            uses.push(NameUse { mention, found });
        };
        match batch {
            Some(definitions) => {
                for definition in definitions {
                    definition.for_each_mention(&mut visit);
                }
            }
            None => content.for_each_placed_mention(visit),
        }
        uses
    });
    uses.collect()
}

/// Two things that clash, in the order in which they are written.
fn in_file_order<T>(one: T, other: T, span_of: fn(&T) -> Span) -> [T; 2] {
    if span_of(&one) <= span_of(&other) {
        [one, other]
    } else {
        [other, one]
    }
}

/// The decorations and the single doors.
fn placements(content: &Content) -> impl Iterator<Item = &Placement> {
    content.decorations.iter().chain(&content.doors)
}

/// Every spawner, those among the decorations included.
fn all_spawners(content: &Content) -> impl Iterator<Item = (&SpawnRule, Place, Span)> {
    let spawners = content.all_spawners();
    spawners.map(|spawner| (spawner.rule, spawner.place, spawner.span))
}

/// A spawner as messages call it. Most are not named, so its place is part of that.
fn spawner_called(content: &Content, rule: &SpawnRule, place: Place) -> String {
    match rule.name.as_str() {
        "" | "Spawner" => format!("the spawner at {}", content.facets().describe(place)),
        name => format!(
            "the spawner `{name}` at {}",
            content.facets().describe(place)
        ),
    }
}
