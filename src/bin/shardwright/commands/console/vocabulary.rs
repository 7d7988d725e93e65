//! The console's commands, declared once for running, help and completion.

use std::io::{self, Write};

use shardwright::content::nearest;
use shardwright::world::{Simulation, StandardStep};
use shardwright::{Generate, Shard};

use super::actions::{self, Answer};
use super::words::Words;
use super::{Flow, looking, narration};
use crate::failure::Failure;
use crate::output::{Format, printable};
use crate::summary;

/// The group that the world-generation commands are also under.
pub const GROUP: &str = "worldgen";

pub struct Command {
    pub name: &'static str,
    /// Its arguments as its usage shows them. Completion goes by these names.
    pub arguments: &'static str,
    about: &'static str,
    effect: Effect,
}

enum Effect {
    /// Runs a step of the pipeline.
    Step(StandardStep),
    /// Acts on the living world, and gives lines to print.
    Act(fn(&mut Simulation, Words) -> Answer),
    /// Only reads, so it waits for no writer.
    Read(fn(&Shard, Words) -> Answer),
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
    "spawn_decorations" "[FACET]" Step(StandardStep::Decorations),
        "Place the decorations";
    "spawn_doors" "[FACET]" Step(StandardStep::Doors),
        "Hang doors in the door frames of the client's map";
    "spawn_signs" "[FACET]" Step(StandardStep::Signs),
        "Place the signs";
    "spawn_teleporters" "[FACET]" Step(StandardStep::Teleporters),
        "Place the teleporters";
    "create_spawners" "[FACET]" Step(StandardStep::Spawners),
        "Place the spawners";
    "initial_spawn" "[FACET]" Step(StandardStep::Spawn),
        "Fill every spawner";
    "lock_door" "TARGET" Act(actions::lock_door),
        "Lock a door and its other leaf, and make a key";
    "unlock_door" "TARGET" Act(actions::unlock_door),
        "Remove the lock from a door and its other leaf";
    "add" "TEMPLATE PLACE [FACING]" Act(actions::add),
        "Place a door, item or mobile that belongs to no source";
    "remove" "SERIAL" Act(actions::remove),
        "Remove an entity";
    "player" "NAME PLACE" Act(actions::player),
        "Put a player at a place, or move it there";
    "use" "NAME TARGET" Act(actions::use_target),
        "Have a player open or close a door, or use an item";
    "give" "NAME SERIAL" Act(actions::give),
        "Put a key or an item into a player's pack";
    "say" "NAME TEXT" Act(actions::say),
        "Have a player speak";
    "kill" "SERIAL" Act(actions::kill),
        "Kill a creature";
    "where" "NAME" Read(looking::locate),
        "Show where a player, creature or named location is";
    "look" "PLACE" Read(looking::look),
        "Show what is on a tile and around it, or what a serial holds";
    "wait" "TIME" Act(actions::wait),
        "Advance the world's clock, as in `wait 10m` or `wait 1h30m`";
    "lua" "CODE" Act(actions::lua),
        "Run Lua, or show the value of an expression";
    "help" "[COMMAND]" Help,
        "Show this";
    "quit" "" Quit,
        "Leave; every command is already saved";
}

/// The lines under the list of commands.
const HELP_FOOTER: [&str; 3] = [
    "",
    "A PLACE is FACET X Y [Z] or a named location, such as `Dungeons/Covetous/Entrance`. \
     A TARGET is a serial or a PLACE.",
    "The first eight commands also work after `worldgen`.",
];

pub fn command_names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    COMMANDS.iter().map(|command| command.name)
}

impl Command {
    /// Whether it can also be typed after [`GROUP`].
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
    let name = if in_group {
        words.next().unwrap_or("help")
    } else {
        first
    };
    let command = find(name)?;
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
            run_step(shard, step, words.phrase())?;
            Vec::new()
        }
        Effect::Act(act) => run_action(shard, act, words)?,
        Effect::Read(read) => {
            refresh(shard)?;
            read(shard, words).map_err(shardwright::Error::from)?
        }
        Effect::Help => help(words.phrase())?,
        Effect::Quit => return Ok(Flow::Quit),
    };
    let mut out = io::BufWriter::new(io::stdout().lock());
    for line in &lines {
        writeln!(out, "{}", printable(line))?;
    }
    out.flush()?;
    Ok(Flow::Continue)
}

/// Runs one step on the facet of a name or, if that is empty, on all.
fn run_step(shard: &mut Shard, step: StandardStep, facet: &str) -> Result<(), Failure> {
    let request = Generate {
        only: vec![step.name().to_owned()],
        facet: (!facet.is_empty()).then(|| facet.to_owned()),
        ..Generate::default()
    };
    if summary::generate(shard, &request, Format::Table)?.is_complete {
        Ok(())
    } else {
        Err(Failure::Failed(
            "a file could not be read; the rest was done".to_owned(),
        ))
    }
}

/// Runs an action as one transaction, and gives what happened and then its own answer.
fn run_action(
    shard: &mut Shard,
    act: fn(&mut Simulation, Words) -> Answer,
    words: Words,
) -> Result<Vec<String>, Failure> {
    // Client files that have been patched since the last command are opened again.
    if let Ok(Some(terrain)) = shard.terrain()
        && terrain.check().is_err()
    {
        refresh(shard)?;
    }
    let (answer, events) = shard.transact(|simulation| act(simulation, words))?;
    let mut lines = narration::describe_events(&events, shard.world());
    lines.extend(answer);
    Ok(lines)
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
    if let Some(command) = COMMANDS
        .iter()
        .find(|command| command.name.eq_ignore_ascii_case(name))
    {
        return Ok(command);
    }
    let mut names = command_names().chain([GROUP]);
    let suggestion =
        nearest(name, names.clone()).or_else(|| names.find(|known| known.contains(name)));
    let message = match suggestion {
        Some(near) => format!("there is no command `{name}`; did you mean `{near}`?"),
        None => format!("there is no command `{name}`; `help` lists them"),
    };
    Err(Failure::Failed(message))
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
    Ok(rows.chain(HELP_FOOTER.map(str::to_owned)).collect())
}
