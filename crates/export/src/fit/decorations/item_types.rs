//! UOX3's objects have no class. A number says what each does, and another how it shines.

use shardwright_content::{Engine, Hue, Object, Placement, Role, Text, parse_integer};
use shardwright_servers::{ItemSort, Loaders, StockItem};

use crate::Keyed;
use crate::aspect::Aspect;
use crate::canonical::property;
use crate::losses::Fitting;

/// Plain, locked, and the three that also spawn what they hold.
const CONTAINERS: [i64; 5] = [1, 8, 63, 64, 65];
const LOCKED_CONTAINERS: [i64; 2] = [8, 64];
const TRASH: i64 = 87;
const TRASH_CLASS: &str = "TrashBarrel";

/// Gives an object of UOX3 the stock class and the parameters that do what its numbers say.
pub(super) fn translate(object: &mut Object, fitting: &mut Fitting) {
    let item_type = number(object, "type").unwrap_or_default();
    if let Some(class) = container_class(object, item_type) {
        object.type_name = Text::new_static(class);
        take(object, "type", fitting);
        fitting.follows(Aspect::Type);
        // That class has a hue of its own.
        if class == TRASH_CLASS && object.hue.is_none() {
            object.hue = Some(Hue::NONE);
            fitting.follows(Aspect::Hue);
        }
        if LOCKED_CONTAINERS.contains(&item_type) {
            fitting.lose(Aspect::Type, "a container's lock is left out");
        }
    } else if object.role != Role::Item {
        take(object, "type", fitting);
    }
    if matches!(object.role, Role::Door { .. }) && take(object, "locked", fitting) {
        take(object, "more", fitting);
    }
    // The client is sent a light's shape in place of its direction.
    if let Some(shape) = number(object, "dir").and_then(light_named) {
        take(object, "dir", fitting);
        object.properties.push(("Light".into(), shape.into()));
        fitting.follows(Aspect::property("Light"));
    }
}

/// The lock of a door that its source says is locked.
pub(crate) fn lock_of(Placement { object, place, .. }: &Placement) -> Option<Keyed> {
    let is_door = matches!(object.role, Role::Door { .. });
    (is_door && object.stacks && property(&object.properties, "locked").is_some()).then(|| Keyed {
        place: *place,
        number: number(object, "more").unwrap_or_default() as u32,
    })
}

/// Whether a class is one that [`translate`] gives.
pub(super) fn is_container_class(class: &str) -> bool {
    let mut items = StockItem::all().iter();
    class == TRASH_CLASS
        || items.any(|item| item.sort == ItemSort::Container && item.class == class)
}

fn container_class(object: &Object, item_type: i64) -> Option<&'static str> {
    if item_type == TRASH {
        return Some(TRASH_CLASS);
    }
    if !CONTAINERS.contains(&item_type) {
        return None;
    }
    // The servers go by the graphic for the picture of an open container, so any class will do.
    let mut lookalikes = StockItem::with_graphic(object.graphic);
    let lookalike = lookalikes.find(|item| item.sort == ItemSort::Container);
    let container = lookalike.or(StockItem::plainest(ItemSort::Container, None))?;
    Some(container.class)
}

fn light_named(shape: i64) -> Option<&'static str> {
    let mut enums = Loaders::of(Engine::RunUo).naming?.stock.enums.iter();
    let (_, names) = enums.find(|(name, _)| *name == "LightType")?;
    names.get(usize::try_from(shape).ok()?).copied()
}

fn number(object: &Object, name: &str) -> Option<i64> {
    parse_integer(property(&object.properties, name)?)
}

/// Removes a property that is said in another way, and tells whether the object had it.
fn take(object: &mut Object, name: &str, fitting: &mut Fitting) -> bool {
    let had = property(&object.properties, name).is_some();
    if had {
        object.properties.retain(|(own, _)| own != name);
        let what = "UOX3's numbers for containers, doors and lights become the server's own terms";
        fitting.adapt(&[Aspect::property(name)], what);
    }
    had
}
