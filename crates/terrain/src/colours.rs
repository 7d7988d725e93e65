//! `hues.mul` and `radarcol.mul`: the colours of the client's own overview map.

use shardwright_content::{Graphic, Hue};

use crate::TerrainError;
use crate::file::bytes_at;
use crate::folder::Folder;
use crate::tile_data::LAND_KINDS;

pub(crate) const RADAR_FILE: &str = "radarcol.mul";
pub(crate) const RADAR_BYTES: usize = 0x1_0000;
const HUES_IN_GROUP: usize = 8;
const HUE_BYTES: usize = 88;
const GROUP_HEADER: usize = 4;
const GROUP_BYTES: usize = GROUP_HEADER + HUES_IN_GROUP * HUE_BYTES;
/// As much of each file as a hue or a graphic can refer to.
const MOST_HUE_BYTES: usize = 0x4000 / HUES_IN_GROUP * GROUP_BYTES;
const MOST_RADAR_BYTES: usize = (LAND_KINDS + (1 << 16)) * 2;

/// Red, green and blue.
pub type Rgb = [u8; 3];

#[derive(Default)]
pub(crate) struct Colours {
    hues: Option<Vec<u8>>,
    radar: Option<Vec<u8>>,
    pub hue_count: Option<usize>,
}

impl Colours {
    pub fn open(folder: &Folder) -> Result<Colours, TerrainError> {
        let mut colours = Colours::default();
        if let Some(file) = folder.open("hues.mul")? {
            // The client reads whole groups, and ignores what is left over.
            let groups = file.len() / GROUP_BYTES;
            colours.hue_count = (groups > 0).then_some(groups * HUES_IN_GROUP);
            colours.hues = Some(file.read_start(MOST_HUE_BYTES)?);
        }
        // Only the overview map needs this file, and it has other colours for what the file lacks.
        if let Some(file) = folder.open(RADAR_FILE)? {
            colours.radar = Some(file.read_start(MOST_RADAR_BYTES)?);
        }
        Ok(colours)
    }

    fn radar(&self, index: usize) -> Option<u16> {
        bytes_at(self.radar.as_ref()?, index * 2).map(u16::from_le_bytes)
    }

    /// One of a hue's 32 shades.
    fn shade(&self, hue: Hue, shade: u16) -> Option<u16> {
        // The two highest bits are flags, and hue 1 is the first in the file.
        let index = usize::from(hue.0 & 0x3FFF).checked_sub(1)?;
        let record = (index / HUES_IN_GROUP + 1) * GROUP_HEADER + index * HUE_BYTES;
        bytes_at(self.hues.as_ref()?, record + usize::from(shade) * 2).map(u16::from_le_bytes)
    }

    pub fn land(&self, id: u16) -> Option<Rgb> {
        self.radar(usize::from(id) % LAND_KINDS).map(from_rgb555)
    }

    pub fn item(&self, graphic: Graphic, hue: Hue) -> Option<Rgb> {
        let plain = self.radar(LAND_KINDS + usize::from(graphic.0))?;
        // As in the client, how red the art is picks the shade.
        let red = (plain >> 10) & 31;
        Some(from_rgb555(self.shade(hue, red).unwrap_or(plain)))
    }
}

/// The files have five bits for each of red, green and blue. Repeating the highest bits makes white
/// come out as 255.
fn from_rgb555(rgb555: u16) -> Rgb {
    [10, 5, 0]
        .map(|shift| ((rgb555 >> shift) & 31) as u8)
        .map(|five| (five << 3) | (five >> 2))
}

pub(crate) fn to_rgb555(colour: Rgb) -> u16 {
    colour
        .into_iter()
        .fold(0, |packed, eight| (packed << 5) | u16::from(eight >> 3))
}
