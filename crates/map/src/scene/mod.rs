//! One state of a world, arranged for drawing and searching.

mod problems;
mod spawners;

use std::collections::BTreeMap;
use std::sync::Arc;

use shardwright_content::{Content, Diagnostic, Facet, FacetId, Facets, Location, Place, Rect};
use shardwright_terrain::{FacetTerrain, Terrain, TerrainError};
use shardwright_world::{Entity, EntityKind, Serial, World};

pub(crate) use self::problems::Problem;
pub(crate) use self::spawners::SpawnerFacts;
use crate::draw::Palette;
use crate::layer::Symbol;

/// What a [`Scene`] is made of.
pub struct SceneParts<'a> {
    /// What to call the shard.
    pub title: String,
    /// What the viewer should know of this state, such as that it is not saved.
    pub notices: Vec<String>,
    /// The world.
    pub world: World,
    /// Its content, which has the named locations.
    pub content: &'a Content,
    /// The diagnostics of that content.
    pub problems: &'a [Diagnostic],
    /// The client's files.
    pub terrain: Option<Arc<Terrain>>,
}

/// One unchanging state of a world, with its terrain, named locations and problems.
pub struct Scene {
    pub(crate) title: String,
    pub(crate) notices: Vec<String>,
    pub(crate) world: World,
    pub(crate) palette: Option<Palette>,
    pub(crate) locations: Vec<NamedLocation>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) spawners: BTreeMap<Serial, SpawnerFacts>,
    /// By facet id.
    marks: Vec<FacetMarks>,
}

/// A location, with the file and line that declare it.
pub(crate) struct NamedLocation {
    pub location: Location,
    pub source: String,
}

/// All that is drawn over one facet's ground. Going through them all is quick enough for every tile
/// of the page.
#[derive(Default)]
pub(crate) struct FacetMarks {
    /// In the order of drawing.
    pub marks: Vec<Mark>,
    /// The rectangles in which spawners spawn.
    pub ranges: Vec<Rect>,
    /// The two ends of teleporters that stay on the facet.
    pub links: Vec<[(i32, i32); 2]>,
}

impl FacetMarks {
    /// How many marks have a symbol.
    pub fn count(&self, symbol: Symbol) -> usize {
        let first = self.marks.partition_point(|mark| mark.symbol < symbol);
        self.marks[first..].partition_point(|mark| mark.symbol == symbol)
    }

    fn add(&mut self, Place { x, y, .. }: Place, symbol: Symbol, subject: Subject) {
        self.marks.push(Mark {
            x,
            y,
            symbol,
            subject,
        });
    }

    /// Puts the marks in the order of drawing. Ranges and lines are translucent, so each must be
    /// drawn only once.
    fn arrange(&mut self) {
        self.marks.sort_by_key(|mark| mark.symbol);
        self.ranges
            .sort_unstable_by_key(|rect| (rect.x1, rect.y1, rect.x2, rect.y2));
        self.ranges.dedup();
        self.links.sort_unstable();
        self.links.dedup();
    }
}

/// A symbol on a tile.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub x: i32,
    pub y: i32,
    pub symbol: Symbol,
    pub subject: Subject,
}

/// What a mark stands for. The numbers index the scene's lists.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Entity(Serial),
    Location(u32),
    Problem(u32),
}

impl Scene {
    /// Arranges a world.
    pub fn new(parts: SceneParts) -> Scene {
        let SceneParts {
            title,
            notices,
            world,
            content,
            problems,
            terrain,
        } = parts;
        let mut scene = Scene {
            title,
            notices,
            palette: terrain.map(|terrain| Palette::new(terrain, content.facets())),
            locations: content
                .locations
                .iter()
                .map(|location| NamedLocation {
                    location: location.clone(),
                    source: content.locate(location.span),
                })
                .collect(),
            problems: problems::place(problems, content),
            spawners: spawners::describe(&world, content),
            world,
            marks: Vec::new(),
        };
        scene.marks = scene.collect_marks();
        scene
    }

    fn collect_marks(&self) -> Vec<FacetMarks> {
        let mut facets: Vec<FacetMarks> = (0..=u8::MAX).map(|_| FacetMarks::default()).collect();
        for entity in self.world.entities().filter(|entity| !entity.held) {
            let subject = Subject::Entity(entity.serial);
            marks_at(&mut facets, entity.place).add(entity.place, self.symbol_of(entity), subject);
        }
        for (index, NamedLocation { location, .. }) in (0..).zip(&self.locations) {
            let place = location.place;
            marks_at(&mut facets, place).add(place, Symbol::Location, Subject::Location(index));
        }
        for (index, problem) in (0..).zip(&self.problems) {
            for &place in &problem.places {
                marks_at(&mut facets, place).add(place, problem.symbol, Subject::Problem(index));
            }
        }
        for spawner in spawners::with_own_ranges(&self.spawners) {
            marks_at(&mut facets, spawner.place)
                .ranges
                .extend(&*spawner.ranges);
        }
        for pad in self.world.of_kind(EntityKind::Teleporter) {
            if let Some(destination) = self.world.header.destination_of(pad)
                && destination.facet == pad.place.facet
            {
                // With the ends in order, the way there and the way back are one line.
                let mut ends = [(pad.place.x, pad.place.y), (destination.x, destination.y)];
                ends.sort_unstable();
                marks_at(&mut facets, pad.place).links.push(ends);
            }
        }
        for facet in &mut facets {
            facet.arrange();
        }
        facets
    }

    pub(crate) fn symbol_of(&self, entity: &Entity) -> Symbol {
        match entity.kind {
            EntityKind::Item | EntityKind::Key => Symbol::Decoration,
            EntityKind::Door if entity.door_lock().is_some() => Symbol::LockedDoor,
            EntityKind::Door => Symbol::Door,
            EntityKind::Sign => Symbol::Sign,
            EntityKind::Teleporter => match self.world.header.destination_of(entity) {
                Some(destination) if destination.facet != entity.place.facet => Symbol::Gate,
                _ => Symbol::Teleporter,
            },
            EntityKind::Spawner => Symbol::Spawner,
            EntityKind::Mobile => Symbol::Mobile,
            EntityKind::Player => Symbol::Player,
        }
    }

    pub(crate) fn facets(&self) -> &Facets {
        &self.world.header.facets
    }

    /// The first facet that has something on it or, if none has, the first of all.
    pub(crate) fn first_facet(&self) -> &Facet {
        let first = self
            .facets()
            .iter()
            .min_by_key(|facet| self.marks_on(facet.id).marks.is_empty());
        first.expect("the stock facets are always there")
    }

    pub(crate) fn marks_on(&self, facet: FacetId) -> &FacetMarks {
        &self.marks[usize::from(facet.0)]
    }

    pub(crate) fn terrain(&self) -> Option<&Terrain> {
        self.palette.as_ref().map(|palette| &*palette.terrain)
    }

    /// Fails if the client's files have changed, so that nothing drawn from them can be trusted.
    pub(crate) fn check_terrain(&self) -> Result<(), TerrainError> {
        self.terrain().map_or(Ok(()), Terrain::check)
    }

    pub(crate) fn terrain_of(&self, facet: FacetId) -> Option<&FacetTerrain> {
        self.terrain()?.facet(facet)
    }

    /// The smallest rectangle around all that is on a facet.
    pub(crate) fn used_area(&self, facet: FacetId) -> Option<Rect> {
        self.marks_on(facet)
            .marks
            .iter()
            .map(|mark| Rect::around(mark.x, mark.y, 0))
            .reduce(Rect::union)
    }

    /// The whole facet or, if nothing lies outside it, the known terrain.
    pub(crate) fn extent(&self, facet: &Facet) -> Rect {
        let Some(known) = self.terrain_of(facet.id).map(FacetTerrain::rect) else {
            return facet.rect();
        };
        match self.used_area(facet.id) {
            Some(used) if used.union(known) != known => facet.rect(),
            _ => known,
        }
    }
}

fn marks_at(facets: &mut [FacetMarks], place: Place) -> &mut FacetMarks {
    &mut facets[usize::from(place.facet.0)]
}
