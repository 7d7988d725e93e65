//! What the map is of: a stored world, or the one that `generate` would make. Neither is ever written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use shardwright::content::Diagnostic;
use shardwright::world::{Store, World};
use shardwright::{Error, Generate, Settings, Shard};
use shardwright_map::{Publisher, Scene, SceneParts};

use super::watch::{Change, Watch};
use crate::arguments::{SourceArgs, WorldArgs};
use crate::diagnostics::{is_allowed, print_brief};
use crate::failure::Failure;
use crate::output::printable;
use crate::progress;

pub struct Subject {
    settings: Settings,
    /// The world's file, which need not exist yet. Named sources have none unless that is named too.
    file: Option<PathBuf>,
    /// Whether the sources may be ahead of the stored world.
    previews: bool,
}

pub struct Loaded {
    pub scene: Scene,
    pub watch: Watch,
    /// Whether every file could be read.
    pub is_complete: bool,
}

impl Subject {
    pub fn new(sources: SourceArgs, world: WorldArgs) -> Result<Subject, Failure> {
        let (names_sources, names_world) = (sources.names_sources(), world.names_world());
        let settings = world.applied_to(sources.settings()?);
        let file = (names_world || !names_sources).then(|| settings.world_file().to_owned());
        if let Some(file) = file.as_deref().filter(|file| names_world || file.exists()) {
            Store::open(file).map_err(Error::from)?;
        }
        Ok(Subject {
            settings,
            file,
            previews: names_sources,
        })
    }

    /// Loads for the first time, and says on standard error what is wrong.
    pub fn load_aloud(&self) -> Result<Loaded, Error> {
        let spinner = progress::spinner("Reading");
        self.load(|shard, warnings| {
            spinner.finish_and_clear();
            print_brief(
                shard.content(),
                &shard.content().diagnostics,
                shard.settings(),
            );
            warnings
                .iter()
                .for_each(|warning| anstream::eprintln!("warning: {}", printable(warning)));
        })
    }

    /// Publishes a new scene after each change, for as long as the process lives.
    pub fn follow(mut self, mut watch: Watch, publisher: &Publisher) {
        loop {
            match watch.wait() {
                Change::Sources => self.previews = true,
                Change::Generated => self.previews = false,
                Change::World | Change::Terrain => {}
            }
            match self.load(|_, _| {}) {
                Ok(loaded) => {
                    watch.extend(loaded.watch);
                    publisher.publish(loaded.scene);
                }
                Err(error) => publisher.report(error.to_string()),
            }
        }
    }

    fn load(&self, tell: impl FnOnce(&Shard, &[String])) -> Result<Loaded, Error> {
        let mut watch = Watch::of_world(self.file.clone());
        let settings = self.settings.clone();
        let mut shard = if watch.has_world() {
            Shard::new(settings)
        } else {
            Shard::in_memory(settings)
        };
        let preview = match (watch.has_world(), self.previews) {
            (true, true) => preview(&mut shard)?,
            (true, false) => shard.refresh().map(|_| None)?,
            (false, _) => shard.generate(&Generate::default()).map(|_| None)?,
        };
        watch.add_sources(&shard);

        let mut notices = shard.warnings();
        notices.extend(shard.terrain().err().map(ToString::to_string));
        tell(&shard, &notices);
        if preview.is_some() {
            notices.push(
                "The sources are ahead of the stored world. This is what generating would make."
                    .to_owned(),
            );
        }
        let is_complete = shard.terrain().is_ok() && !shard.content().has_unreadable_file();
        let mut problems: Vec<Diagnostic> =
            shardwright_check::check(shard.content(), shard.terrain().ok().flatten());
        problems.retain(|problem| !is_allowed(problem, shard.settings()));
        let title = title(
            shard.settings(),
            self.file.as_deref().filter(|_| watch.has_world()),
        );

        let (stored, content, terrain) = shard.into_parts();
        if let Some(terrain) = &terrain {
            terrain.check()?;
        }
        let world = preview.unwrap_or(stored);
        let terrain = terrain.map(Arc::new);
        watch.terrain = terrain.clone();
        let scene = Scene::new(SceneParts {
            title,
            notices,
            world,
            content: &content,
            problems: &problems,
            terrain,
        });
        Ok(Loaded {
            scene,
            watch,
            is_complete,
        })
    }
}

/// The world as `generate` would leave it; none if that would only refill its spawners.
fn preview(shard: &mut Shard) -> Result<Option<World>, Error> {
    let report = shard.generate(&Generate {
        dry_run: true,
        ..Generate::default()
    })?;
    let differs = report
        .steps
        .iter()
        .any(|step| step.step != "spawn" && step.differences() > 0);
    Ok(report.world_after.filter(|_| differs))
}

fn title(settings: &Settings, world_file: Option<&Path>) -> String {
    let name = |path: &Path| {
        Some(
            dunce::canonicalize(path)
                .ok()?
                .file_name()?
                .to_string_lossy()
                .into_owned(),
        )
    };
    let sources = settings.sources.iter().filter_map(|source| name(source));
    let sample = settings.sample.then(|| "the sample shard".to_owned());
    sample
        .into_iter()
        .chain(sources)
        .chain(world_file.and_then(name))
        .collect::<Vec<_>>()
        .join(" · ")
}
