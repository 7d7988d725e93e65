//! Decorations, doors, signs and pads, as the objects of world templates.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    FacetId, Field, Graphic, Hue, Instance, Object, Offset, Place, Placement, Properties, Records,
    Rng, Role, Sign, Slot, Span, Subject, Teleporter, Text, Value, loose_key, parse_integer,
    same_key,
};
use shardwright_formats::print::uox3::{self, LABEL_TAG, SCRIPT_NUMBER, SECTION_TAG};
use shardwright_servers::Server;

use super::item_fields::light_number;
use super::teleporters::fit_link;
use super::{Drafter, Owner, is_on_a_map};
use crate::aspect::Aspect;
use crate::canonical::{STATIC, property};
use crate::fit::decorations::is_from_uox3;
use crate::fit::{Fitted, Ground, text};
use crate::losses::Fitting;
use crate::objects::{ObjectKey, grouped};

// The server's item types.
const CONTAINER: u16 = 1;
const DOOR: u16 = 12;
const LOCKED_DOOR: u16 = 13;
/// The visibility of what only staff see.
pub(super) const HIDDEN: u8 = 3;

/// The graphic that the client does not draw.
const NO_PICTURE: Graphic = Graphic(1);

/// The objects that one becomes, each with its distance from that one's place.
type Pieces = Vec<(Offset, Arc<Object>)>;

pub(super) fn set(object: &mut Object, name: &str, value: impl ToString) {
    object.properties.retain(|(known, _)| known != name);
    object
        .properties
        .push((name.into(), value.to_string().into()));
}

impl Drafter<'_> {
    pub(super) fn fit_objects(
        &mut self,
        selected: &Records,
        server: &Server,
        ground: Ground,
        fitted: &mut Fitted,
    ) {
        let sources = Vec::from_iter(selected.decorations.iter().chain(&selected.doors));
        let mut pieces_of = FxHashMap::default();
        // Whether a teleporter leaves its facet depends on where it stands.
        for same in grouped(sources.iter().copied(), |placed| {
            (ObjectKey(&placed.object), placed.place.facet)
        }) {
            let spans = Vec::from_iter(same.iter().map(|placed| placed.span));
            let Placement { object, place, .. } = same[0];
            pieces_of.insert(
                (ObjectKey(object), place.facet),
                self.pieces(object, place.facet, &spans),
            );
        }
        for source in sources {
            let fitting = &mut self.losses.of(Subject::Decorations, source.span);
            let pieces = &pieces_of[&(ObjectKey(&source.object), source.place.facet)];
            let placed = pieces.iter().map(|(offset, object)| {
                placement(object.clone(), source.place.moved(*offset), source.span)
            });
            let placed = Vec::from_iter(placed);
            if placed.is_empty() || !placed.iter().all(|piece| is_on_a_map(piece.place, fitting)) {
                continue;
            }
            if source.rest.is_some() {
                fitting.lose(Aspect::Rest, "the text after the coordinates is left out");
            }
            fitted.records.decorations.push(placed[0].clone());
            self.dfn.decorations.extend(placed);
        }
        self.fit_signs(selected, fitted);
        self.fit_pads(selected, server, ground, fitted);

        // An object that equals another in every way adds nothing.
        let mut seen = FxHashSet::default();
        for objects in [
            &mut self.dfn.decorations,
            &mut self.dfn.signs,
            &mut self.dfn.pads,
        ] {
            objects.retain(|Placement { object, place, .. }| {
                let Object {
                    graphic,
                    hue,
                    name,
                    properties,
                    ..
                } = &**object;
                seen.insert((
                    *place,
                    *graphic,
                    *hue,
                    name.clone(),
                    properties.clone(),
                    object.role == Role::Sign,
                ))
            });
        }
    }

    fn fit_signs(&mut self, selected: &Records, fitted: &mut Fitted) {
        for source in &selected.signs {
            let fitting = &mut self.losses.of(Subject::Signs, source.span);
            if !is_on_a_map(source.place, fitting) {
                continue;
            }
            let mut sign = source.clone();
            let mut object = Object {
                graphic: sign.graphic,
                hue: Some(sign.hue),
                span: sign.span,
                ..Object::default()
            };
            match sign
                .label_number()
                .filter(|&label| i32::try_from(label).is_ok())
            {
                Some(label) => show_label(&mut object, label.into()),
                None => {
                    let nearest = nearest_name(&sign.text).unwrap_or_default();
                    fitting.set(Aspect::Text, &mut sign.text, nearest, text::CLEANED);
                    object.name = Some(sign.text.clone());
                }
            }
            fitting.adapt(&[Aspect::Type], "a sign becomes an object with a name");
            let Sign { place, span, .. } = sign;
            self.dfn.signs.extend(
                uox3::as_read(&object, true).map(|object| placement(object.into(), place, span)),
            );
            fitted.records.signs.push(sign);
        }
    }

    /// There are none if the object is left out.
    fn pieces(&mut self, source: &Object, facet: FacetId, spans: &[Span]) -> Pieces {
        let mut pieces = Vec::new();
        if let Role::Spawner(_) = source.role {
            let what = "a spawner becomes a spawn region";
            self.losses
                .of_placements(spans)
                .adapt(&[Aspect::Record], what);
            return Vec::new();
        } else if is_from_uox3(source, self.content) {
            pieces.push((Offset::default(), self.native_object(source, spans)));
        } else {
            pieces = self.foreign_pieces(source, facet, spans);
        }
        let fitting = &mut self.losses.of_placements(spans);
        let mut read = Vec::new();
        for (offset, mut object) in pieces {
            let name = object.name.as_deref().and_then(nearest_name);
            fitting.set(Aspect::Name, &mut object.name, name, text::CLEANED);
            let object = uox3::as_read(&object, false)
                .filter(|object| !matches!(object.role, Role::Spawner(_)));
            read.extend(object.map(|object| (offset, Arc::new(object))));
        }
        if read.is_empty() {
            fitting.leave_out(
                "an object without a graphic, or one that no line can hold, is left out",
            );
        }
        read
    }

    fn native_object(&mut self, source: &Object, spans: &[Span]) -> Object {
        let mut object = source.clone();
        let fitting = &mut self.losses.of_placements(spans);
        fitting.keep(&mut object.properties, uox3::object_can_hold);
        let setting = |name| {
            property(&source.properties, name)
                .cloned()
                .unwrap_or_default()
        };
        let spawned = setting("spawnobj");
        if !spawned.is_empty() {
            self.owner = Owner::placed(Subject::Decorations, spans[0]);
            let name = self.spawned_name(
                &setting("type"),
                setting("spawnobj_is_list") == "1",
                &spawned,
            );
            // What no source defines keeps its name, since the server may have it.
            if let Some(name) = name {
                set(&mut object, "spawnobj", name);
            }
        }
        object
    }

    /// What the source's server would make of a type, which here is no more than looks and tags.
    fn foreign_pieces(
        &mut self,
        source: &Object,
        facet: FacetId,
        spans: &[Span],
    ) -> Vec<(Offset, Object)> {
        let content = self.content;
        let template = content.decoration_template(source);
        let instance = template.and_then(|template| {
            content
                .instantiate(template, &mut Rng::new(0))
                .instances
                .pop()
        });
        let instance = instance.unwrap_or_else(|| Instance::of_graphic(Graphic::OF_TYPE));
        let fitting = &mut self.losses.of_placements(spans);
        if !source.type_name.is_empty() {
            let what = "an object has no class; it does what the server does for its graphic";
            fitting.adapt(&[Aspect::Type], what);
        }
        let mut object = look_of(&instance, source);
        let mut pieces = Vec::new();
        for (slot, part) in &instance.parts {
            if let Slot::Component(offset) = slot {
                let mut piece = look_of(part, source);
                piece.name = part.text(&Field::Name).cloned();
                if *offset != Offset::default() {
                    piece.graphic = Graphic(part.look().unwrap_or(0));
                }
                pieces.push((*offset, piece));
            }
        }
        if !pieces.is_empty() {
            // Most add-ons are seen only through their pieces, but an ankh is one of its own halves.
            object.graphic = Graphic(instance.look().unwrap_or(0));
            if object.graphic > NO_PICTURE && property(&object.properties, "visible").is_none() {
                pieces.insert(0, (Offset::default(), object));
            }
            let aspects = [Aspect::Graphic, Aspect::Place, Aspect::Name, Aspect::Role];
            fitting.adapt(&aspects, "an add-on becomes its pieces");
            return pieces;
        }

        let is_locked = take_parameters(&source.properties, &mut object, fitting);
        match &source.role {
            Role::Door { .. } => {
                (object.graphic, _, _) = content.hang_door(source);
                object.graphic = object.graphic.or(Graphic(instance.look().unwrap_or(0)));
                set(
                    &mut object,
                    "type",
                    if is_locked { LOCKED_DOOR } else { DOOR },
                );
                if is_locked {
                    fitting.lose(
                        Aspect::property("locked"),
                        "a locked door has no key until staff make one",
                    );
                }
            }
            Role::Teleporter(link) => {
                object.graphic = object.graphic.or(Teleporter::GRAPHIC);
                fit_link(link, facet, &mut object, fitting);
            }
            _ if same_key(&source.type_name, "PublicMoongate") => {
                set(&mut object, "script", self.files.moongate_script);
                fitting.lose(
                    Aspect::Type,
                    "a public moongate leads to the server's own list of towns",
                );
            }
            _ => {
                let is_class = !source.type_name.is_empty() && !same_key(&source.type_name, STATIC);
                if is_class && (self.files.opens)(object.graphic) {
                    set(&mut object, "type", CONTAINER);
                    let holds = instance.parts.iter().any(|(slot, _)| slot.is_held());
                    let block = template.and_then(|template| self.dfn.names.get(&template.into()));
                    if let Some(block) = block.filter(|_| holds) {
                        set(&mut object, SECTION_TAG, block);
                    }
                }
            }
        }
        if is_locked && !matches!(source.role, Role::Door { .. }) {
            fitting.lose(Aspect::property("locked"), "`Locked` is left out");
        }
        if object.graphic == Graphic::OF_TYPE {
            return Vec::new();
        }
        if object.name != source.name {
            fitting.adapt(
                &[Aspect::Name],
                "an object without a name gets that of its type",
            );
        }
        vec![(Offset::default(), object)]
    }
}

pub(super) fn placement(object: Arc<Object>, place: Place, span: Span) -> Placement {
    Placement {
        object,
        place,
        rest: None,
        span,
    }
}

fn nearest_name(name: &str) -> Option<Text> {
    let name = uox3::nearest_text(&name.replace(['|', '@'], " "));
    Some(name).filter(|name| !name.is_empty() && name != "#")
}

/// An instance, with what the object's own line says over that.
fn look_of(instance: &Instance, source: &Object) -> Object {
    let hue = instance
        .integer(&Field::Hue)
        .and_then(|hue| hue.try_into().ok());
    let mut object = Object {
        graphic: source.graphic.or(Graphic(instance.look().unwrap_or(0))),
        hue: source.hue.or(hue.map(Hue)),
        name: source.name.clone().or(instance.text(&Field::Name).cloned()),
        span: source.span,
        ..Object::default()
    };
    if let Some(light) = instance.get(&Field::Light).and_then(light_number) {
        set(&mut object, "dir", light);
    }
    let seen_by = instance.text(&Field::Visibility);
    if instance.get(&Field::Raw("Visible".into())) == Some(&Value::Flag(false))
        || seen_by.is_some_and(|seen_by| seen_by != "regular")
    {
        set(&mut object, "visible", HIDDEN);
    }
    object
}

/// Takes over the parameters that the server has a field for, and says whether they lock it.
fn take_parameters(parameters: &Properties, object: &mut Object, fitting: &mut Fitting) -> bool {
    let mut is_locked = false;
    for (name, value) in parameters {
        let number = parse_integer(value);
        let light = light_number(&Value::Text(value.clone()));
        match (loose_key(name).as_str(), number, light) {
            ("light", _, Some(light)) => set(object, "dir", light),
            ("amount", Some(amount @ 1..=0xFFFF), _) => set(object, "amount", amount),
            ("labelnumber", Some(label @ 1..=0x3FFF_FFFF), _) => show_label(object, label),
            ("locked", ..) => is_locked = !value.eq_ignore_ascii_case("false"),
            _ => fitting.lose(Aspect::property(name), format!("`{name}` is left out")),
        }
    }
    is_locked
}

fn show_label(object: &mut Object, label: i64) {
    set(object, "script", SCRIPT_NUMBER);
    set(object, LABEL_TAG, label);
}
