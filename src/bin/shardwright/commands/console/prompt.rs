//! The console at a terminal: history and completion.

use std::path::PathBuf;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use shardwright::Shard;
use shardwright::world::EntityKind;

use super::Flow;
use super::vocabulary::{self, COMMANDS, GROUP};
use crate::failure::Failure;
use crate::output::printable;

/// The names that can be completed, as of the last command.
#[derive(Default)]
struct Names {
    facets: Vec<String>,
    locations: Vec<String>,
    players: Vec<String>,
    templates: Vec<String>,
}

impl Names {
    fn of(shard: &Shard) -> Names {
        let (world, content) = (shard.world(), shard.content());
        let doors = content.all_door_kinds().iter().map(|kind| &kind.name);
        Names {
            facets: content
                .facets()
                .iter()
                .map(|facet| facet.name.to_string())
                .collect(),
            locations: content
                .locations
                .iter()
                .map(|location| location.name.to_string())
                .collect(),
            players: world
                .of_kind(EntityKind::Player)
                .map(|player| player.label().into())
                .collect(),
            templates: content
                .templates
                .iter()
                .map(|template| &template.id)
                .chain(doors)
                .map(|id| id.to_string())
                .collect(),
        }
    }

    /// Where the argument under the cursor starts, and all that it could be.
    fn expected(&self, line: &str) -> (usize, Vec<&str>) {
        let mut rest = line.trim_start();
        let mut take = || {
            rest.split_once(' ')
                .map(|(word, after)| (rest = after.trim_start(), word).1)
        };
        let (first, commands) = (take(), COMMANDS.iter());
        let in_group = first == Some(GROUP);
        let Some(name) = (if in_group { take() } else { first }) else {
            let names = commands
                .filter(|command| !in_group || command.is_in_group())
                .map(|command| command.name);
            return (
                line.len() - rest.len(),
                names.chain((!in_group).then_some(GROUP)).collect(),
            );
        };
        // These are one word each. Any other argument takes the rest of the line.
        let mut arguments = vocabulary::find(name)
            .map_or("", |command| command.arguments)
            .split(' ');
        let argument =
            arguments.find(|argument| !["NAME", "TEMPLATE"].contains(argument) || take().is_none());
        let lists: &[&Vec<String>] = match argument {
            Some("NAME") => &[&self.players],
            Some("TEMPLATE") => &[&self.templates],
            Some("[FACET]") => &[&self.facets],
            Some("PLACE" | "TARGET") => &[&self.facets, &self.locations],
            Some("[COMMAND]") => {
                return (
                    line.len() - rest.len(),
                    commands.map(|command| command.name).collect(),
                );
            }
            _ => &[],
        };
        (
            line.len() - rest.len(),
            lists
                .iter()
                .copied()
                .flatten()
                .map(String::as_str)
                .collect(),
        )
    }
}

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, mut names) = self.expected(&line[..cursor]);
        let typed = line[start..cursor].to_lowercase();
        names.retain(|name| name.to_lowercase().starts_with(&typed));
        names.sort_unstable();
        names.dedup();
        Ok((
            start,
            names
                .into_iter()
                .map(|name| printable(name).into_owned())
                .collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Names {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Names {}
impl rustyline::validate::Validator for Names {}
impl rustyline::Helper for Names {}

/// Reads commands until `quit` or Ctrl-D. One that fails ends nothing.
pub fn converse(shard: &mut Shard) -> Result<(), Failure> {
    let broken =
        |cause: ReadlineError| Failure::Failed(format!("cannot use the terminal: {cause}"));
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .build();
    let mut editor: Editor<Names, FileHistory> = Editor::with_config(config).map_err(broken)?;
    let history = PathBuf::from(format!(
        "{}.history",
        shard.settings().world_file().display()
    ));
    // History is a convenience: the console works without the file, and in a folder where it cannot be written.
    let _ = editor.load_history(&history);
    anstream::println!(
        "{} entities. `help` lists the commands, Tab completes, and Ctrl-D leaves.",
        shard.world().len()
    );
    loop {
        editor.set_helper(Some(Names::of(shard)));
        let line = match editor.readline("shardwright> ") {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            line => line.map_err(broken)?,
        };
        let _ = editor.append_history(&history);
        for line in line.lines() {
            match vocabulary::execute(shard, line) {
                Ok(Flow::Continue) => {}
                Ok(Flow::Quit) | Err(Failure::OutputClosed) => return Ok(()),
                Err(failure) => _ = failure.report(),
            }
        }
    }
}
