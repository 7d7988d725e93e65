//! The console at a terminal: history and completion.

use std::path::PathBuf;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use shardwright::Shard;
use shardwright::world::EntityKind;

use super::Flow;
use super::vocabulary::{self, COMMANDS, GROUP, command_names};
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
        let world = shard.world();
        let content = shard.content();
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

    /// All that the argument at the end of a line could be. The words before it are taken off
    /// `rest`.
    fn candidates(&self, rest: &mut &str) -> Vec<&str> {
        let name = match take_word(rest) {
            None => return command_names().chain([GROUP]).collect(),
            Some(GROUP) => match take_word(rest) {
                Some(name) => name,
                None => {
                    let in_group = COMMANDS.iter().filter(|command| command.is_in_group());
                    return in_group.map(|command| command.name).collect();
                }
            },
            Some(name) => name,
        };
        let Ok(command) = vocabulary::find(name) else {
            return Vec::new();
        };
        for argument in command.arguments.split(' ') {
            // These are one word each. Any other argument takes the rest of the line.
            let is_typed = matches!(argument, "NAME" | "TEMPLATE") && take_word(rest).is_some();
            if !is_typed {
                return self.values_of(argument);
            }
        }
        Vec::new()
    }

    /// The values of an argument, which is named as in a command's usage.
    fn values_of(&self, argument: &str) -> Vec<&str> {
        let lists: &[&Vec<String>] = match argument {
            "NAME" => &[&self.players],
            "TEMPLATE" => &[&self.templates],
            "[FACET]" => &[&self.facets],
            "PLACE" | "TARGET" => &[&self.facets, &self.locations],
            "[COMMAND]" => return command_names().collect(),
            _ => &[],
        };
        lists
            .iter()
            .copied()
            .flatten()
            .map(String::as_str)
            .collect()
    }
}

/// Takes the first word off a text, if a space shows that it is finished.
fn take_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (word, after) = rest.split_once(' ')?;
    *rest = after.trim_start();
    Some(word)
}

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let mut rest = line[..cursor].trim_start();
        let mut names = self.candidates(&mut rest);
        let start = cursor - rest.len();
        let typed = rest.to_lowercase();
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
pub fn run_interactively(shard: &mut Shard) -> Result<(), Failure> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .build();
    let mut editor: Editor<Names, FileHistory> =
        Editor::with_config(config).map_err(terminal_failure)?;
    let history = PathBuf::from(format!(
        "{}.history",
        shard.settings().world_file().display()
    ));
    // History is a convenience: the console works without the file, and in a folder where it cannot
    // be written.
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
            line => line.map_err(terminal_failure)?,
        };
        let _ = editor.append_history(&history);
        for line in line.lines() {
            match vocabulary::execute(shard, line) {
                Ok(Flow::Continue) => {}
                Ok(Flow::Quit) | Err(Failure::OutputClosed) => return Ok(()),
                Err(failure) => {
                    failure.report();
                }
            }
        }
    }
}

fn terminal_failure(cause: ReadlineError) -> Failure {
    Failure::Failed(format!("cannot use the terminal: {cause}"))
}
