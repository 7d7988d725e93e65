//! What people have done to a world that no source says, for an export to carry along.

use serde_json::{Value, json};
use shardwright_content::{
    Content, Graphic, Hue, Kind, Object, Place, Pool, Reference, Role, Span, SpawnArea, SpawnEntry,
    SpawnRule, Spawner, Target, Text,
};
use shardwright_export::Keyed;
use shardwright_formats::Source;
use shardwright_workspace::Workspace;
use shardwright_world::{Entity, EntityKind, keys};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Settings, Shard};

/// The graphic of an add-on, which is seen only through its pieces.
const ADD_ON_GRAPHIC: u16 = 1;
/// How far an added creature walks from its place.
const WALKING_RANGE: u32 = 4;

/// What was added to a world at its console, and what was locked there.
#[derive(Debug, Default)]
pub struct Additions {
    /// The locked doors, each by its doorway.
    pub locks: Vec<Keyed>,
    /// Their keys. One that is carried is where its holder stands.
    pub keys: Vec<Keyed>,
    /// The added objects, and the locked doors that were found from their frames.
    decorations: Vec<Value>,
    /// One for each added creature.
    spawners: Vec<Spawner>,
}

impl Additions {
    /// Those of a shard's world.
    pub fn of(shard: &Shard) -> Additions {
        let mut additions = Additions::default();
        for entity in shard.world().entities() {
            let (place, _) = entity.when_closed();
            let lock = entity.door_lock();
            additions.locks.extend(keyed(place, lock.as_ref()));
            let fitted_lock = entity.state.get(keys::KEY_LOCK_ID);
            additions.keys.extend(keyed(place, fitted_lock.as_ref()));

            // A server's own search may not find that doorway, and the lock must have its door.
            let is_found_door = lock.is_some() && entity.props.flag(keys::DOOR_GENERATED);
            if !is_added(entity) && !is_found_door {
                continue;
            }
            match entity.kind {
                EntityKind::Item | EntityKind::Door => {
                    let object = object_of(entity, shard.content());
                    let places = [json!([place.facet, place.x, place.y, place.z])];
                    let block = json!({ "object": object, "places": places });
                    additions.decorations.push(block);
                }
                EntityKind::Mobile => additions.spawners.extend(spawner_of(entity)),
                _ => {}
            }
        }
        additions
    }

    /// Reads the sources of some settings, with the added objects as one more.
    pub fn read_with(&self, settings: &Settings) -> Result<Content, Error> {
        let mut sources = settings.all_sources();
        if !self.decorations.is_empty() || !self.spawners.is_empty() {
            let file = json!({
                "shardwright": 1,
                "decorations": self.decorations,
                "spawners": self.spawners,
            });
            let name = settings.world_file().to_string_lossy();
            let files = [("added.json", format!("{file:#}"))];
            sources.push(Source::embedded(&name, files));
        }
        Ok(Workspace::new(sources, settings.read_options()?).into_content()?)
    }
}

fn is_added(entity: &Entity) -> bool {
    let has_owner = entity.step.is_some() || entity.spawner.is_some() || entity.parent.is_some();
    !has_owner && entity.props.get::<Value>(keys::CORPSE_OF).is_none()
}

/// The servers know a lock by a number, of which 0 is none.
fn keyed(place: Place, lock: Option<&Text>) -> Option<Keyed> {
    let number = (xxh3_64(lock?.as_bytes()) as u32).max(1);
    Some(Keyed { place, number })
}

fn object_of(entity: &Entity, content: &Content) -> Object {
    let (_, graphic) = entity.when_closed();
    let id = entity.template.as_ref();
    let template = id.and_then(|id| content.template_with_id(Kind::Item, id));
    let mut object = Object {
        type_name: template.map(|own| own.key.clone()).unwrap_or_default(),
        graphic: Graphic(graphic),
        hue: Some(Hue(entity.hue)).filter(|hue| *hue != Hue::NONE),
        ..Object::default()
    };
    if entity.kind == EntityKind::Door {
        let facing = entity.props.get(keys::DOOR_FACING);
        object.role = Role::Door { facing };
        object.type_name = entity
            .props
            .get(keys::DOOR_KIND)
            .unwrap_or(object.type_name);
    } else if graphic == ADD_ON_GRAPHIC {
        // On a decoration's line, a graphic would replace that of the middle piece.
        object.graphic = Graphic::OF_TYPE;
    }
    object
}

/// No server has a file of single creatures, so each comes back when it has been killed.
fn spawner_of(mobile: &Entity) -> Option<Spawner> {
    let template = mobile.template.clone()?;
    let entry = SpawnEntry {
        target: Target::Reference(Reference::literal(Kind::Mobile, template)),
        weight: None,
        cap: None,
        properties: Vec::new(),
        span: Span::BUILT_IN,
    };
    let pool = Pool {
        cap: 1,
        entries: vec![entry],
    };
    Some(Spawner {
        guid: Spawner::guid_of(&format!("added {}", mobile.serial)),
        place: mobile.place,
        rule: SpawnRule {
            name: mobile.label(),
            area: SpawnArea::Around(0),
            pools: vec![pool],
            walking_range: Some(WALKING_RANGE),
            ..SpawnRule::default()
        },
        span: Span::BUILT_IN,
    })
}
