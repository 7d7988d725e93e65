//! `server.txt`, which says what part of the world the map files beside it hold.

use shardwright_content::Rect;

use crate::TerrainError;
use crate::facet::BLOCK_SIDE;
use crate::file::ClientFile;

pub(crate) const FILE: &str = "server.txt";
const MOST_BYTES: usize = 1 << 20;

/// The tiles that the file names; none if it is some other `server.txt`, with no such line at all.
pub(crate) fn read(file: &ClientFile) -> Result<Option<Rect>, TerrainError> {
    let bytes = file.read_start(MOST_BYTES)?;
    let text = String::from_utf8_lossy(&bytes);
    let written = |name: &str| {
        let mut tags = text
            .split('<')
            .skip(1)
            .filter_map(|tag| tag.split_once('>')?.0.trim().split_once([' ', '\t']));
        tags.find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
    };
    let names = ["x", "y", "width", "height"];
    if names.iter().all(|name| written(name).is_none()) {
        return Ok(None);
    }
    let [x, y, width, height] = names.map(|name| {
        let number = written(name)
            .and_then(|value| value.parse::<u16>().ok())
            .map(i32::from);
        number.ok_or_else(|| {
            file.damaged(format!(
                "it needs a line `<{name} N>`, with N from 0 to 65535"
            ))
        })
    });
    let (x, y, width, height) = (x?, y?, width?, height?);
    if [width, height]
        .iter()
        .any(|&side| side == 0 || side % BLOCK_SIDE != 0)
    {
        return Err(file.damaged(format!(
            "its size is {width}x{height}, but maps are made of blocks of 8x8 tiles"
        )));
    }
    Ok(Some(Rect {
        x1: x,
        y1: y,
        x2: x + width - 1,
        y2: y + height - 1,
    }))
}

pub(crate) fn write(rect: Rect) -> String {
    let (width, height) = (rect.x2 - rect.x1 + 1, rect.y2 - rect.y1 + 1);
    format!(
        "<x {}>\n<y {}>\n<width {width}>\n<height {height}>\n",
        rect.x1, rect.y1
    )
}
