//! Finding things by tile and by range.

use rustc_hash::FxHashMap;
use shardwright_content::{FacetId, Place, Rect};
use smallvec::SmallVec;

use crate::Serial;

/// Sectors are 16 tiles square, as in the servers.
const SECTOR_BITS: u32 = 4;

/// A serial and its tile.
#[derive(Debug, Clone, Copy)]
struct Pin {
    serial: Serial,
    x: i32,
    y: i32,
}

/// A facet, and the column and row of a sector on it.
pub(crate) type Sector = (FacetId, i32, i32);

pub(crate) fn sector_of(place: Place) -> Sector {
    (place.facet, place.x >> SECTOR_BITS, place.y >> SECTOR_BITS)
}

/// Serials by position, in a grid of sectors. Heights are ignored.
#[derive(Debug, Clone, Default)]
pub struct SpatialIndex {
    sectors: FxHashMap<Sector, SmallVec<[Pin; 2]>>,
    len: usize,
}

impl SpatialIndex {
    /// How many serials it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a serial.
    pub fn insert(&mut self, serial: Serial, place: Place) {
        self.sectors.entry(sector_of(place)).or_default().push(Pin {
            serial,
            x: place.x,
            y: place.y,
        });
        self.len += 1;
    }

    /// Removes a serial from where it was put. In a crowded sector the newest go quickest.
    pub fn remove(&mut self, serial: Serial, place: Place) {
        if let Some(pins) = self.sectors.get_mut(&sector_of(place))
            && let Some(index) = pins.iter().rposition(|pin| pin.serial == serial)
        {
            pins.remove(index);
            self.len -= 1;
        }
    }

    /// Moves a serial.
    pub fn relocate(&mut self, serial: Serial, from: Place, to: Place) {
        self.remove(serial, from);
        self.insert(serial, to);
    }

    /// All its serials, in no particular order.
    pub fn serials(&self) -> impl Iterator<Item = Serial> {
        self.sectors.values().flatten().map(|pin| pin.serial)
    }

    /// The serials on a tile.
    pub fn at(&self, place: Place) -> impl Iterator<Item = Serial> {
        self.pins_in(sector_of(place))
            .iter()
            .filter(move |pin| pin.x == place.x && pin.y == place.y)
            .map(|pin| pin.serial)
    }

    /// The serials in the sector of a tile.
    pub(crate) fn in_sector(&self, place: Place) -> impl ExactSizeIterator<Item = Serial> {
        self.pins_in(sector_of(place)).iter().map(|pin| pin.serial)
    }

    fn pins_in(&self, sector: Sector) -> &[Pin] {
        self.sectors.get(&sector).map_or(&[], SmallVec::as_slice)
    }

    /// The serials at most `range` tiles from a place, in no particular order.
    pub fn near(&self, place: Place, range: u32) -> impl Iterator<Item = Serial> {
        self.within(place.facet, Rect::around(place.x, place.y, range))
    }

    /// The serials in a rectangle, in no particular order.
    pub fn within(&self, facet: FacetId, area: Rect) -> impl Iterator<Item = Serial> {
        let [x1, y1, x2, y2] = [area.x1, area.y1, area.x2, area.y2].map(|edge| edge >> SECTOR_BITS);
        // Where the rectangle has more sectors than are in use, going through those in use is
        // quicker.
        let is_vast = Rect { x1, y1, x2, y2 }.tiles() > self.sectors.len() as u64;
        let in_use = self
            .sectors
            .iter()
            .filter(move |((own_facet, _, _), _)| *own_facet == facet)
            .map(|(_, pins)| pins);
        let covered = (x1..=x2)
            .flat_map(move |x| (y1..=y2).filter_map(move |y| self.sectors.get(&(facet, x, y))));
        // The two iterators differ in type, so both are chained and one of them is empty.
        let in_use = is_vast.then_some(in_use).into_iter().flatten();
        let covered = (!is_vast).then_some(covered).into_iter().flatten();
        let sectors = in_use.chain(covered);
        sectors
            .flatten()
            .filter(move |pin| area.contains(pin.x, pin.y))
            .map(|pin| pin.serial)
    }

    /// Whether a tile is taken, or lies in a sector with more serials than tiles.
    pub(crate) fn is_crowded(&self, place: Place) -> bool {
        const TILES_IN_SECTOR: usize = 1 << (2 * SECTOR_BITS);
        self.pins_in(sector_of(place)).len() > TILES_IN_SECTOR || self.at(place).next().is_some()
    }
}
