//! The console's commands, declared once for running, help and completion.

use std::io::{self, Write};

use shardwright::content::nearest;
use shardwright::world::{Refusal, Simulation};
use shardwright::{Generate, Shard};

use super::words::Words;
use super::{Flow, actions, narration};
use crate::failure::Failure;
use crate::output::{Format, printable};
use crate::summary;

/// The group that the world-generation commands are also under.
pub const GROUP: &str = "worldgen";

pub struct Command {
    pub name: &'static str,
    pub arguments: &'static str,
    about: &'static str,
    effect: Effect,
}

enum Effect {
    /// Runs a step of the pipeline.
    Step(&'static str),
    /// Acts on the living world, and gives lines to print.
    Act(fn(&mut Simulation, Words) -> Result<Vec<String>, Refusal>),
    /// Only reads, so it waits for no writer.
    Read(fn(&Shard, Words) -> Result<Vec<String>, Refusal>),
    Help,
    Quit,
}

macro_rules! commands {
    ($($name:literal $arguments:literal $effect:expr, $about:literal;)*) => {
        pub const COMMANDS: &[Command] = {
            use Effect::*;
            &[$(Command { name: $name, arguments: $arguments, about: $about, effect: $effect }),*]
        };
    };
}

commands! {
    "spawn_decorations" "[FACET]" Step("decorations"), "Place the decorations";
    "spawn_doors" "[FACET]" Step("doors"), "Hang doors in the door frames of the client's map";
    "spawn_signs" "[FACET]" Step("signs"), "Place the signs";
    "spawn_teleporters" "[FACET]" Step("teleporters"), "Place the teleporters";
    "create_spawners" "[FACET]" Step("spawners"), "Place the spawners";
    "initial_spawn" "[FACET]" Step("spawn"), "Fill every spawner";
    "lock_door" "TARGET" Act(actions::lock_door), "Lock a door and its other leaf, and make a key";
    "unlock_door" "TARGET" Act(actions::unlock_door), "Remove the lock from a door and its other leaf";
    "add" "TEMPLATE PLACE [FACING]" Act(actions::add), "Place a door, item or mobile that belongs to no source";
    "remove" "SERIAL" Act(actions::remove), "Remove an entity";
    "player" "NAME PLACE" Act(actions::player), "Put a player at a place, or move it there";
    "use" "NAME TARGET" Act(actions::use_target), "Have a player open or close a door, or use an item";
    "give" "NAME SERIAL" Act(actions::give), "Put a key or an item into a player's pack";
    "say" "NAME TEXT" Act(actions::say), "Have a player speak";
    "kill" "SERIAL" Act(actions::kill), "Kill a creature";
    "where" "NAME" Read(actions::locate), "Show where a player, creature or named location is";
    "look" "PLACE" Read(actions::look), "Show what is on a tile and around it, or what a serial holds";
    "wait" "TIME" Act(actions::wait), "Advance the world's clock, as in `wait 10m` or `wait 1h30m`";
    "lua" "CODE" Act(actions::lua), "Run Lua, or show the value of an expression";
    "help" "[COMMAND]" Help, "Show this";
    "quit" "" Quit, "Leave; every command is already saved";
}

const PLACES: &str = "\
A PLACE is FACET X Y [Z] or a named location, such as `Dungeons/Covetous/Entrance`. A TARGET is a serial or a PLACE.
The first eight commands also work after `worldgen`.";

impl Command {
    pub fn is_in_group(&self) -> bool {
        matches!(self.effect, Effect::Step(_)) || self.name.ends_with("lock_door")
    }

    fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments)
    }
}

/// Runs one line.
pub fn execute(shard: &mut Shard, line: &str) -> Result<Flow, Failure> {
    let mut words = Words::new(line, "");
    let Some(first) = words.next().filter(|word| !word.starts_with('#')) else {
        return Ok(Flow::Continue);
    };
    let in_group = first.eq_ignore_ascii_case(GROUP);
    let command = find(if in_group {
        words.next().unwrap_or("help")
    } else {
        first
    })?;
    if in_group && !command.is_in_group() && !matches!(command.effect, Effect::Help) {
        return Err(Failure::Failed(format!(
            "`{}` is not under `{GROUP}`; type it alone",
            command.name
        )));
    }
    let usage = command.usage();
    let words = Words::new(words.rest(), &usage);
    let lines = match command.effect {
        Effect::Step(step) => {
            let facet = Some(words.phrase())
                .filter(|facet| !facet.is_empty())
                .map(str::to_owned);
            let report = summary::generate(
                shard,
                &Generate {
                    only: vec![step.to_owned()],
                    facet,
                    ..Generate::default()
                },
                Format::Table,
            )?;
            if !report.is_complete {
                return Err(Failure::Failed(
                    "a file could not be read; the rest was done".to_owned(),
                ));
            }
            Vec::new()
        }
        Effect::Act(act) => {
            if let Ok(Some(terrain)) = shard.terrain()
                && terrain.check().is_err()
            {
                refresh(shard)?;
            }
            let (lines, events) = shard.transact(|simulation| act(simulation, words))?;
            narration::tell(lines, &events, shard.world())
        }
        Effect::Read(read) => {
            refresh(shard)?;
            read(shard, words).map_err(shardwright::Error::from)?
        }
        Effect::Help => help(words.phrase())?,
        Effect::Quit => return Ok(Flow::Quit),
    };
    let mut out = io::BufWriter::new(io::stdout().lock());
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    out.flush()?;
    Ok(Flow::Continue)
}

/// Notices what other processes have done. It fails if the client files have been damaged since the
/// last command, as the next would otherwise go on without the ground that its author counted on.
fn refresh(shard: &mut Shard) -> Result<(), Failure> {
    let had_terrain = shard.terrain().is_ok();
    shard.refresh()?;
    match shard.terrain() {
        Err(cause) if had_terrain => Err(Failure::Failed(cause.to_string())),
        _ => Ok(()),
    }
}

pub fn find(name: &str) -> Result<&'static Command, Failure> {
    let name = if name == "exit" { "quit" } else { name };
    COMMANDS
        .iter()
        .find(|command| command.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            let names = || COMMANDS.iter().map(|command| command.name).chain([GROUP]);
            Failure::Failed(
                match nearest(name, names()).or_else(|| names().find(|known| known.contains(name)))
                {
                    Some(near) => format!("there is no command `{name}`; did you mean `{near}`?"),
                    None => format!("there is no command `{name}`; `help` lists them"),
                },
            )
        })
}

fn help(topic: &str) -> Result<Vec<String>, Failure> {
    let commands = if topic.is_empty() || topic == GROUP {
        COMMANDS
    } else {
        std::slice::from_ref(find(topic)?)
    };
    let rows = commands
        .iter()
        .map(|command| format!("{:<29}{}", command.usage(), command.about));
    Ok(rows
        .chain([String::new()])
        .chain(PLACES.lines().map(str::to_owned))
        .collect())
}
