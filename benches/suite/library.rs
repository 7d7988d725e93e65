//! Calls of the library. Each runs in a process of its own and times only its own work.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use shardwright::content::{
    Content, ContentSettings, DoorSearch, FacetId, Facets, Offset, Place, Records, Rect, Rng,
};
use shardwright::formats::{ReadOptions, Source, read};
use shardwright::terrain::{ClientBuilder, Static, Terrain};
use shardwright::world::{EntityKind, Serial, SpatialIndex, find_doors};
use shardwright::{Settings, Shard};

use crate::Result;

const FELUCCA: Rect = Rect {
    x1: 0,
    y1: 0,
    x2: 7167,
    y2: 4095,
};

pub fn call(name: &str, arguments: &[&str]) -> Result<Duration> {
    match (name, arguments) {
        ("start", ["--sample", world]) => timed(|| {
            Ok(Shard::start(Settings {
                world: Some(world.into()),
                ..Settings::for_sample()
            })?)
        }),
        ("resolve", [source]) => timed(|| {
            let content = content_of(source)?;
            for template in &content.templates {
                black_box(content.resolve(template));
            }
            Ok(content)
        }),
        ("roll", [source, name]) => roll(source, name),
        ("index", []) => index(),
        ("walk", [world]) => walk(world.as_ref()),
        ("tile", [cut_out, folder]) => timed(|| tile(cut_out.as_ref(), folder.as_ref())),
        ("doors", [client]) => doors(client.as_ref()),
        _ => Err(format!("there is no call `{name}` with these arguments").into()),
    }
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let start = Instant::now();
    let _kept_until_timed = black_box(work()?);
    Ok(start.elapsed())
}

fn content_of(source: &str) -> Result<Content> {
    Ok(read(
        &[Source::Path(source.into())],
        &ReadOptions::default(),
    )?)
}

fn roll(source: &str, name: &str) -> Result<Duration> {
    let content = content_of(source)?;
    let template = content
        .spawnable(name)
        .map_err(|_| format!("`{name}` is not one template"))?;
    let mut rng = Rng::new(1);
    timed(|| {
        for _ in 0..100_000 {
            black_box(content.instantiate(template, &mut rng));
        }
        Ok(())
    })
}

fn index() -> Result<Duration> {
    let mut rng = Rng::new(1);
    let mut mobiles = Vec::new();
    for serial in 1..=2000 {
        let x = rng.between(0, FELUCCA.x2.into()) as i32;
        let y = rng.between(0, FELUCCA.y2.into()) as i32;
        mobiles.push((Serial(serial), Place::new(FacetId::FELUCCA, x, y, 0)));
    }
    timed(|| {
        let mut index = SpatialIndex::default();
        for &(serial, place) in &mobiles {
            index.insert(serial, place);
        }
        Ok(index)
    })
}

/// The mean time of a tick in which each of 1,000 players, who start among the creatures, takes a
/// step.
fn walk(world: &Path) -> Result<Duration> {
    const PLAYERS: usize = 1000;
    const TICKS: u32 = 200;
    let mut shard = Shard::open(Settings {
        world: Some(world.into()),
        ..Settings::default()
    })?;
    let mobiles: Vec<Place> = shard
        .world()
        .of_kind(EntityKind::Mobile)
        .map(|mobile| mobile.place)
        .collect();
    let mut simulation = shard.simulate()?;
    let mut rng = Rng::new(1);
    let mut players = Vec::new();
    for number in 0..PLAYERS {
        let place = *rng.one_of(&mobiles).ok_or("the world has no mobiles")?;
        let player = simulation.add_player(&format!("Walker{number}"), place)?;
        players.push((player, place));
    }
    simulation.tick();
    let all = timed(|| {
        for _ in 0..TICKS {
            for (player, place) in &mut players {
                let step = Offset::new(rng.between(-1, 1) as i32, rng.between(-1, 1) as i32, 0);
                // A step off the facet's edge is refused, and the player stays.
                *place = simulation
                    .move_player(*player, place.moved(step))
                    .unwrap_or(*place);
            }
            simulation.tick();
            black_box(simulation.take_events());
        }
        Ok(())
    })?;
    Ok(all / TICKS)
}

/// Fills all of Felucca with copies of a cut-out.
fn tile(cut_out: &Path, folder: &Path) -> Result<()> {
    let terrain = Terrain::open(cut_out, &Facets::default())?;
    let original = terrain
        .facet(FacetId::FELUCCA)
        .ok_or("the cut-out is not of Felucca")?;
    let known = original.rect();
    let width = known.x2 - known.x1 + 1;
    let height = known.y2 - known.y1 + 1;
    let mut client = ClientBuilder::new(FELUCCA);
    let map = client.map(0);
    for (x, y) in (0..=FELUCCA.x2).flat_map(|x| (0..=FELUCCA.y2).map(move |y| (x, y))) {
        let from_x = known.x1 + x % width;
        let from_y = known.y1 + y % height;
        map.set_land(x, y, original.land(from_x, from_y).unwrap_or_default());
        for item in original.statics(from_x, from_y) {
            map.add_static(Static { x, y, ..item });
        }
    }
    client.write(folder)?;
    let tile_data = std::fs::read(cut_out.join("tiledata.mul"))?;
    Ok(std::fs::write(folder.join("tiledata.mul"), tile_data)?)
}

fn doors(client: &Path) -> Result<Duration> {
    let everywhere = DoorSearch {
        areas: vec![FELUCCA],
        ..DoorSearch::default()
    };
    let records = Records {
        door_searches: vec![everywhere],
        ..Records::default()
    };
    let content = Content::new(records, ContentSettings::default());
    timed(|| {
        let terrain = Terrain::open(client, content.facets())?;
        let doors = find_doors(&content, &terrain, FacetId::FELUCCA, None, 0);
        if doors.is_empty() {
            Err("no door was found".into())
        } else {
            Ok(doors)
        }
    })
}
