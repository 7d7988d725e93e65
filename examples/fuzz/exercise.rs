//! What is done with each input. A target's name says what it is: `client…`, `rolls`, or else content.

use std::path::Path;
use std::sync::LazyLock;

use shardwright::content::{
    Content, Diagnostic, FacetId, Facets, Placement, Rect, Rng, Role, Roll, SpawnRule,
};
use shardwright::export::{ExportOptions, ExportTarget, Selection, export};
use shardwright::formats::{ReadOptions, Source, read};
use shardwright::terrain::{Movement, Terrain};
use shardwright::world::{Client, Pipeline, Run, Scope, World, find_doors};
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
    // An export reads itself back, which finds what a writer and a reader disagree on. It is too slow for every input.
    if rng.chance(0.25) {
        let (folder, target) = (
            tempfile::tempdir().unwrap(),
            *rng.one_of(ExportTarget::ALL).unwrap(),
        );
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
    for template in &content.templates {
        for field in content.resolve(template).fields {
            field
                .value
                .alternatives()
                .iter()
                .for_each(|value| _ = value.bounds());
        }
        content
            .instantiate(template, rng)
            .instances
            .iter_mut()
            .for_each(|it| it.dress(&|it| GROUND.layer_of(it)));
    }
    content
        .tables
        .iter()
        .for_each(|table| _ = content.roll_table(table, rng));
    for spawner in &content.spawners {
        content.spawn_bounds(spawner.place, &spawner.rule.area);
        spawner
            .rule
            .entries()
            .for_each(|entry| _ = content.make(&entry.target, rng));
    }
    if rng.chance(0.25) {
        generate_twice(&content, rng);
    }
    check(&content, Some(&GROUND)).iter().map(outcome).collect()
}

/// Builds a world, to which a second run must add nothing.
fn generate_twice(content: &Content, rng: &mut Rng) {
    // The largest counts that are allowed take long, and honestly so.
    let is_large = |rule: &SpawnRule| rule.capacity() > 1000;
    let large_among =
        |it: &Placement| matches!(&it.object.role, Role::Spawner(rule) if is_large(rule));
    if content.spawners.iter().any(|it| is_large(&it.rule))
        || content.decorations.iter().any(large_among)
    {
        return;
    }
    let (mut world, scope) = (World::default(), Scope::default());
    world.header.facets = content.facets().clone();
    let client = if rng.chance(0.5) {
        Client::Open(&GROUND)
    } else {
        Client::Absent
    };
    let mut run = || {
        Pipeline::default().run(
            &mut world,
            Run {
                content,
                client,
                scope: &scope,
                absent_sources: &[],
                new_sources: &[],
                options_changed: false,
                list_changes: false,
            },
            &mut |_| {},
        )
    };
    run();
    // An entry that made nothing, or found no room, gets another try.
    let changed = run()
        .steps
        .into_iter()
        .find(|step| step.step != "spawn" && step.differences() > 0);
    assert!(changed.is_none(), "a second run changes {changed:?}");
}

/// A diagnostic without the names and numbers that differ from one input to the next.
fn outcome(fault: &Diagnostic) -> String {
    let unquoted = fault
        .message
        .split('`')
        .step_by(2)
        .take(2)
        .flat_map(str::chars);
    fault
        .code
        .name
        .chars()
        .chain(unquoted.filter(char::is_ascii_lowercase).take(24))
        .collect()
}

fn rolls(text: &str) -> Vec<String> {
    let try_one = |line: &str| match line.parse::<Roll>() {
        Ok(roll) => {
            let ((min, max), rolled) = (roll.bounds(), roll.roll(&mut Rng::new(1)));
            assert!((min..=max).contains(&rolled), "{roll} gave {rolled}");
            assert_eq!(
                roll.to_string().parse::<Roll>().map(|again| again.bounds()),
                Ok((min, max)),
                "{roll}"
            );
            String::new()
        }
        Err(cause) => cause.to_string(),
    };
    text.lines().map(try_one).collect()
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
        for z in ground
            .footings(x, y, Movement::Both, &[])
            .into_iter()
            .flatten()
            .chain(ground.ground(x, y))
        {
            _ = (ground.is_roofed(x, y, z), ground.is_walled(x, y, z));
        }
        _ = ground
            .land(x, y)
            .map(|land| (terrain.land_tile(land.id), terrain.land_colour(land.id)));
    }
    for item in ground.statics_in(area) {
        _ = (
            terrain.item(item.graphic),
            terrain.layer_of(item.graphic),
            terrain.item_colour(item.graphic, item.hue),
        );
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
