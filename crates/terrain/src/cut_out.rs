//! `server.txt`, which says what part of the world the map files beside it hold.

use shardwright_content::Rect;

use crate::TerrainError;
use crate::file::ClientFile;
use crate::grid::BLOCK_SIDE;

pub(crate) const FILE: &str = "server.txt";
const MOST_BYTES: usize = 1 << 20;

/// The tiles that the file names; none if it is some other `server.txt`, with no such line at all.
pub(crate) fn read(file: &ClientFile) -> Result<Option<Rect>, TerrainError> {
    let bytes = file.read_start(MOST_BYTES)?;
    let text = String::from_utf8_lossy(&bytes);
    let names = ["x", "y", "width", "height"];
    if names.iter().all(|name| value_of(name, &text).is_none()) {
        return Ok(None);
    }
    let x = number_of("x", &text, file)?;
    let y = number_of("y", &text, file)?;
    let width = number_of("width", &text, file)?;
    let height = number_of("height", &text, file)?;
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

/// The value of the first tag `<name value>`.
fn value_of<'t>(name: &str, text: &'t str) -> Option<&'t str> {
    text.split('<').skip(1).find_map(|rest| {
        let (tag, _) = rest.split_once('>')?;
        let (key, value) = tag.trim().split_once([' ', '\t'])?;
        key.eq_ignore_ascii_case(name).then_some(value.trim())
    })
}

fn number_of(name: &str, text: &str, file: &ClientFile) -> Result<i32, TerrainError> {
    match value_of(name, text).map(str::parse::<u16>) {
        Some(Ok(number)) => Ok(number.into()),
        _ => Err(file.damaged(format!(
            "it needs a line `<{name} N>`, with N from 0 to 65535"
        ))),
    }
}

pub(crate) fn write(rect: Rect) -> String {
    let width = rect.x2 - rect.x1 + 1;
    let height = rect.y2 - rect.y1 + 1;
    format!(
        "<x {}>\n<y {}>\n<width {width}>\n<height {height}>\n",
        rect.x1, rect.y1
    )
}
