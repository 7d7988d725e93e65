//! A game server's use of shardwright: start up with a step of its own, move a player, tick, and
//! hear what happened.
//!
//! `cargo run --example embed [WORLD]`

use std::path::PathBuf;

use shardwright::content::Offset;
use shardwright::world::{Entity, EntityKind, Event, Pipeline, Planned, Step, StepContext};
use shardwright::{Generate, Settings, Shard};

/// Puts a lamp post beside every named location.
struct LampPosts;

impl Step for LampPosts {
    fn name(&self) -> &str {
        "lamp_posts"
    }

    fn after(&self) -> &[&str] {
        &["decorations"]
    }

    fn run(&self, context: &mut StepContext) {
        let lamp_posts = context.content().locations.iter().map(|location| {
            let lamp_post = Entity::new(
                EntityKind::Item,
                location.place.moved(Offset::new(1, 1, 0)),
                0x0B20,
            );
            Planned::new(
                &format!("{}/{}", location.category_path(), location.name),
                lamp_post,
            )
            .declared_at(location.span)
        });
        context.place(lamp_posts);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = Settings {
        world: std::env::args_os().nth(1).map(PathBuf::from),
        ..Settings::for_sample()
    };
    let shard = if settings.world.is_some() {
        Shard::new(settings)
    } else {
        Shard::in_memory(settings)
    };
    let mut shard = shard.with_pipeline(Pipeline::standard().step(LampPosts).build()?);
    for step in shard.generate(&Generate::default())?.steps {
        println!("{}: {} added, {} kept", step.step, step.added, step.kept);
    }

    let mut world = shard.simulate()?;
    let square = world
        .content()
        .location("Village Square")
        .ok_or("the sample has no square")?
        .place;
    let player = match world.player("Ada").map(|player| player.serial) {
        Some(known) => known,
        None => world.add_player("Ada", square)?,
    };
    for second in 0..10 {
        world.move_player(player, square.moved(Offset::new(second % 3, 0, 0)))?;
        if second == 5 {
            world.say(player, "Hello, Orione")?;
        }
        world.tick();
        for event in world.take_events() {
            if let Event::Spoke { serial, text } = event {
                println!("{}: {text}", world.entity(serial)?.label());
            }
        }
    }
    shard.save()?;
    Ok(())
}
