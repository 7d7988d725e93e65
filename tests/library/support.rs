//! A small shard in a scratch folder.

use std::fs;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use shardwright::content::{FacetId, Place};
use shardwright::world::{Entity, EntityKind, Event, Refusal, Serial, Simulation};
use shardwright::{Generate, Settings, Shard};

pub const SPAWNS: &str = "data/spawns/shared/felucca/test.json";
const TEMPLATES: [(&str, &str); 3] = [
    (
        "templates/mobiles/all.json",
        r#"[{"type": "mobile", "id": "wolf", "body": 25, "lootTables": ["remains"], "goldDrop": "dice(1d4+10)"},
            {"type": "mobile", "id": "rat", "body": 238}, {"type": "mobile", "id": "baker_npc", "body": 400},
            {"type": "mobile", "id": "cat", "body": 201, "brain": "cat"},
            {"type": "mobile", "id": "dog", "body": 217, "brain": "dog"}]"#,
    ),
    (
        "templates/items/all.json",
        r#"[{"type": "item", "id": "bone", "itemId": 3966, "scriptId": "items.bone"}]"#,
    ),
    (
        "templates/loot/all.json",
        r#"[{"type": "loot", "id": "remains", "entries": [{"itemTemplateId": "bone"}]}]"#,
    ),
];

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn felucca(x: i32, y: i32) -> Place {
    Place::new(FacetId::FELUCCA, x, y, 0)
}

/// A file with one spawner at 100, 100 that waits a minute, unless `fields` say otherwise.
pub fn spawner(fields: &str) -> String {
    let mut spawner = serde_json::json!({
        "guid": "00000000-0000-0000-0000-000000000001", "map": "Felucca", "location": [100, 100, 0],
        "minDelay": "00:01:00", "maxDelay": "00:01:00", "homeRange": 5,
    });
    let fields: serde_json::Map<_, _> = serde_json::from_str(&format!("{{{fields}}}")).unwrap();
    spawner.as_object_mut().unwrap().extend(fields);
    format!("[{spawner}]")
}

pub struct Fixture {
    pub shard: Shard,
    pub settings: Settings,
    folder: tempfile::TempDir,
}

impl Fixture {
    /// A started shard with these files and a few templates.
    pub fn with(files: &[(&str, &str)]) -> Fixture {
        let folder = tempfile::tempdir().unwrap();
        let world = Some(folder.path().join("world.db"));
        let settings = Settings {
            world,
            ..Settings::for_sources([folder.path().join("moongate_data")])
        };
        let mut fixture = Fixture {
            shard: Shard::new(settings.clone()),
            settings,
            folder,
        };
        for (path, text) in TEMPLATES.iter().chain(files) {
            fixture.write(path, text);
        }
        fixture.shard = Shard::start(fixture.settings.clone()).unwrap().0;
        fixture
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.folder.path().join("moongate_data").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn restart(&mut self) {
        self.shard = Shard::open(self.settings.clone()).unwrap();
    }

    /// Runs the pipeline, and gives the number of differences.
    pub fn regenerate(&mut self) -> usize {
        self.shard
            .generate(&Generate::default())
            .unwrap()
            .differences()
    }

    pub fn act<T>(
        &mut self,
        act: impl FnOnce(&mut Simulation) -> Result<T, Refusal>,
    ) -> (T, Vec<Event>) {
        self.shard.transact(act).unwrap()
    }

    pub fn wait(&mut self, seconds: u64) -> Vec<Event> {
        let ((), events) = self.act(|world| {
            world.wait(Duration::from_secs(seconds));
            Ok(())
        });
        events
    }

    pub fn player(&mut self, x: i32, y: i32) -> Serial {
        self.act(|world| world.add_player("Ada", felucca(x, y))).0
    }

    pub fn walk(&mut self, player: Serial, x: i32, y: i32) -> Place {
        self.act(|world| world.move_player(player, felucca(x, y))).0
    }

    pub fn all(&self, kind: EntityKind) -> Vec<Entity> {
        self.shard.world().of_kind(kind).cloned().collect()
    }

    pub fn alive(&self) -> usize {
        self.all(EntityKind::Mobile).len()
    }

    /// Kills the oldest creatures.
    pub fn kill(&mut self, count: usize) {
        for mobile in self.all(EntityKind::Mobile).iter().take(count) {
            self.act(|world| world.kill(mobile.serial, None));
        }
    }
}
