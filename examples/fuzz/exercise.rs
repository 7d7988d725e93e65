//! What is done with each input. A target's name says what it is: `client…`, `rolls`, `lsp`,
//! or else content.

use std::hint::black_box;
use std::path::Path;
use std::sync::LazyLock;

use shardwright::content::{Content, Diagnostic, FacetId, Facets, Rect, Rng, Role, Roll};
use shardwright::export::{ExportOptions, Selection, Server, export};
use shardwright::formats::{ReadOptions, Source, read};
use shardwright::terrain::{Movement, Terrain};
use shardwright::world::{Client, Pipeline, Run, Scope, StandardStep, World, find_doors};
use shardwright_check::check;

use crate::seeds::Files;

static GROUND: LazyLock<Terrain> = LazyLock::new(shardwright::sample::terrain);

/// Runs the files, which are also in `folder`, and names the kinds of outcome.
pub fn run(target: &str, folder: &Path, files: &Files, rng: &mut Rng) -> Vec<String> {
    match target {
        "rolls" => files
            .values()
            .flat_map(|bytes| rolls(&String::from_utf8_lossy(bytes)))
            .collect(),
        "lsp" => crate::language_server::run(folder, files, rng),
        _ if target.starts_with("client") => vec![client(folder)],
        _ => content(files, rng),
    }
}

fn content(files: &Files, rng: &mut Rng) -> Vec<String> {
    let source = Source::embedded(
        "fuzz",
        files.iter().map(|(name, bytes)| (name.as_str(), bytes)),
    );
    let content = read(&[source], &ReadOptions::default()).expect("a source in memory opens");
    // An export reads itself back, which finds what a writer and a reader disagree on. It is too
    // slow for every input.
    if rng.chance(0.25) {
        let folder = tempfile::tempdir().unwrap();
        let target = *rng.one_of(Server::ALL).unwrap();
        let options = ExportOptions {
            target,
            out: folder.path().into(),
            selection: Selection::default(),
            force: false,
        };
        if let Err(cause) = export(&content, &options) {
            panic!("export to {}: {cause}", target.name);
        }
    }
    resolve_and_roll(&content, rng);
    if rng.chance(0.25) {
        generate_twice(&content, rng);
    }
    check(&content, Some(&GROUND)).iter().map(outcome).collect()
}

/// Resolves and rolls all that can be. Only a panic matters, so the results are dropped.
fn resolve_and_roll(content: &Content, rng: &mut Rng) {
    for template in &content.templates {
        for field in content.resolve(template).fields {
            for value in field.value.alternatives().iter() {
                black_box(value.bounds());
            }
        }
        for mut instance in content.instantiate(template, rng).instances {
            instance.dress(&|graphic| GROUND.layer_of(graphic));
        }
    }
    for table in &content.tables {
        black_box(content.roll_table(table, rng));
    }
    for spawner in &content.spawners {
        black_box(content.spawn_bounds(spawner.place, &spawner.rule.area));
        for entry in spawner.rule.entries() {
            black_box(content.make(&entry.target, rng));
        }
    }
}

/// Builds a world, to which a second run must add nothing.
fn generate_twice(content: &Content, rng: &mut Rng) {
    if has_large_spawner(content) {
        return;
    }
    let mut world = World::default();
    world.header.facets = content.facets().clone();
    let client = if rng.chance(0.5) {
        Client::Open(&GROUND)
    } else {
        Client::Absent
    };
    let run = Run {
        content,
        client,
        scope: &Scope::default(),
        absent_sources: &[],
        new_sources: &[],
        options_changed: false,
        list_changes: false,
    };
    let pipeline = Pipeline::default();
    pipeline.run(&mut world, run, &mut |_| {});
    let second = pipeline.run(&mut world, run, &mut |_| {});
    // An entry that made nothing, or found no room, gets another try.
    let changed = second
        .steps
        .into_iter()
        .find(|report| report.step != StandardStep::Spawn.name() && report.differences() > 0);
    assert!(changed.is_none(), "a second run changes {changed:?}");
}

/// The largest counts that are allowed take long to fill, and that is no finding.
fn has_large_spawner(content: &Content) -> bool {
    const LARGE: u64 = 1000;
    let is_among_spawners = content
        .spawners
        .iter()
        .any(|spawner| spawner.rule.capacity() > LARGE);
    is_among_spawners
        || content
            .decorations
            .iter()
            .any(|placement| match &placement.object.role {
                Role::Spawner(rule) => rule.capacity() > LARGE,
                _ => false,
            })
}

/// A diagnostic without the names and numbers that differ from one input to the next.
fn outcome(diagnostic: &Diagnostic) -> String {
    let outside_quotes = diagnostic.message.split('`').step_by(2).take(2);
    let letters = outside_quotes
        .flat_map(str::chars)
        .filter(char::is_ascii_lowercase);
    diagnostic
        .code
        .name
        .chars()
        .chain(letters.take(24))
        .collect()
}

fn rolls(text: &str) -> Vec<String> {
    text.lines().map(roll).collect()
}

/// A roll must stay within its bounds, and mean the same when it is written and read again.
fn roll(line: &str) -> String {
    let roll: Roll = match line.parse() {
        Ok(roll) => roll,
        Err(cause) => return cause.to_string(),
    };
    let (min, max) = roll.bounds();
    let rolled = roll.roll(&mut Rng::new(1));
    assert!((min..=max).contains(&rolled), "{roll} gave {rolled}");
    let again = roll.to_string().parse::<Roll>();
    assert_eq!(again.map(|again| again.bounds()), Ok((min, max)), "{roll}");
    String::new()
}

fn client(folder: &Path) -> String {
    let terrain = match Terrain::open(folder, &Facets::default()) {
        Ok(terrain) => terrain,
        Err(cause) => {
            return cause
                .to_string()
                .chars()
                .filter(char::is_ascii_lowercase)
                .collect();
        }
    };
    let Some(ground) = terrain.facet(FacetId::FELUCCA) else {
        return String::new();
    };
    let area = Rect::around(ground.rect().x1 + 8, ground.rect().y1 + 8, 9);
    for (x, y) in (area.x1..=area.x2).flat_map(|x| (area.y1..=area.y2).map(move |y| (x, y))) {
        let footings = ground
            .footings(x, y, Movement::Both, &[])
            .unwrap_or_default();
        for z in footings.into_iter().chain(ground.ground(x, y)) {
            black_box(ground.is_roofed(x, y, z));
            black_box(ground.is_walled(x, y, z));
        }
        if let Some(land) = ground.land(x, y) {
            black_box(terrain.land_tile(land.id));
            black_box(terrain.land_colour(land.id));
        }
    }
    for item in ground.statics_in(area) {
        black_box(terrain.item(item.graphic));
        black_box(terrain.layer_of(item.graphic));
        black_box(terrain.item_colour(item.graphic, item.hue));
    }
    find_doors(
        &Content::default(),
        &terrain,
        FacetId::FELUCCA,
        Some(area),
        0,
    );
    format!(
        "{} graphics beyond",
        terrain.graphics_beyond_tile_data().len()
    )
}
