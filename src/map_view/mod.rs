//! What the map shows: a stored world, or the one that `generate` would make. Neither is ever
//! written.

mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use shardwright_content::Content;
use shardwright_map::{Publisher, Scene, SceneParts};
use shardwright_workspace::Workspace;
use shardwright_world::{StandardStep, Store, World};

use self::watch::{Change, Watch};
use crate::{Error, Generate, Settings, Shard};

const PREVIEW_NOTICE: &str =
    "The sources are ahead of the stored world. This is what generating would make.";

/// A shard as the map shows it, with what it takes to follow its changes.
pub struct MapView {
    settings: Settings,
    /// The world's file, which need not exist yet.
    file: Option<PathBuf>,
    /// Whether the sources may be ahead of the stored world.
    previews: bool,
    /// None only while a shard has it.
    workspace: Option<Workspace>,
    watch: Watch,
}

/// One state of a [`MapView`].
pub struct Loaded {
    /// What there is to draw.
    pub scene: Scene,
    /// The content that it was made from.
    pub content: Arc<Content>,
    /// The settings in force.
    pub settings: Settings,
    /// What is amiss with the settings and the client files.
    pub warnings: Vec<String>,
    /// Whether every file could be read.
    pub is_complete: bool,
}

impl MapView {
    /// A view of the world in `file`, or of the sources while there is none. With `previews`, it
    /// shows from the start what generating would make of that world.
    pub fn new(
        settings: Settings,
        file: Option<PathBuf>,
        previews: bool,
    ) -> Result<MapView, Error> {
        if let Some(file) = file.as_deref().filter(|file| file.exists()) {
            Store::open(file)?;
        }
        Ok(MapView {
            workspace: Some(settings.workspace()?),
            watch: Watch::of_world(file.clone()),
            settings,
            file,
            previews,
        })
    }

    /// Publishes a new scene after each change, for as long as the process lives.
    pub fn follow(mut self, publisher: &Publisher) {
        loop {
            match self.watch.wait() {
                Change::Sources => self.previews = true,
                Change::Generated => self.previews = false,
                Change::World | Change::Terrain => {}
            }
            if let Some(workspace) = &mut self.workspace {
                workspace.look_for_changes();
            }
            match self.load() {
                Ok(loaded) => publisher.publish(loaded.scene),
                Err(error) => publisher.report(error.to_string()),
            }
        }
    }

    /// The shard as it is now.
    pub fn load(&mut self) -> Result<Loaded, Error> {
        let has_world = self.watch.has_world();
        let settings = self.settings.clone();
        let mut workspace = self
            .workspace
            .take()
            .map_or_else(|| settings.workspace(), Ok)?;
        let shard = if has_world {
            Shard::new(settings)
        } else {
            Shard::in_memory(settings)
        };
        let mut shard = shard.with_workspace(workspace);
        let preview = match (has_world, self.previews) {
            (true, true) => preview(&mut shard),
            (true, false) => shard.refresh().map(|_| None),
            (false, _) => shard.generate(&Generate::default()).map(|_| None),
        };
        workspace = shard.take_workspace().expect("the shard was given one");
        let workspace = self.workspace.insert(workspace);
        let preview = preview?;
        self.watch.add_sources(&shard);

        let mut warnings = shard.warnings();
        warnings.extend(shard.terrain().err().map(ToString::to_string));
        let mut notices = warnings.clone();
        if preview.is_some() {
            notices.push(PREVIEW_NOTICE.to_owned());
        }
        let settings = shard.settings().clone();
        let mut problems = workspace.diagnostics(shard.terrain().ok().flatten())?;
        problems.retain(|problem| !settings.allows(problem));
        let is_complete = shard.terrain().is_ok() && !shard.content().has_unreadable_file();

        let (stored, content, terrain) = shard.into_parts();
        if let Some(terrain) = &terrain {
            terrain.check()?;
        }
        self.watch.terrain = terrain.map(Arc::new);
        let scene = Scene::new(SceneParts {
            title: title(&settings, self.file.as_deref().filter(|_| has_world)),
            notices,
            world: preview.unwrap_or(stored),
            content: &content,
            problems: &problems,
            terrain: self.watch.terrain.clone(),
        });
        Ok(Loaded {
            scene,
            content,
            settings,
            warnings,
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
    let mut steps = report.steps.iter();
    let differs =
        steps.any(|step| step.step != StandardStep::Spawn.name() && step.differences() > 0);
    Ok(report.world_after.filter(|_| differs))
}

fn title(settings: &Settings, world_file: Option<&Path>) -> String {
    let mut names = Vec::new();
    if settings.sample {
        names.push("the sample shard".to_owned());
    }
    for path in settings
        .sources
        .iter()
        .map(PathBuf::as_path)
        .chain(world_file)
    {
        if let Some(name) = shardwright_text::resolve_path(path).file_name() {
            names.push(name.to_string_lossy().into_owned());
        }
    }
    names.join(" · ")
}
