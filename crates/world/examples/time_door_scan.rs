//! Times the search for doors over all of Felucca.
//!
//! `time_door_scan tile CUT_OUT DIR` fills a whole facet in `DIR` with copies of a cut-out, and
//! `time_door_scan scan DIR` opens and scans it. They are two runs, so that the scan's memory can be measured alone.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use shardwright_content::{Content, ContentSettings, DoorSearch, FacetId, Facets, Records, Rect};
use shardwright_terrain::{ClientBuilder, Static, Terrain};
use shardwright_world::find_doors;

const FELUCCA: Rect = Rect { x1: 0, y1: 0, x2: 7167, y2: 4095 };

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [verb, cut_out, dir] if verb == "tile" => tile(cut_out.as_ref(), dir.as_ref()),
        [verb, dir] if verb == "scan" => scan(dir.as_ref()),
        _ => Err("give `tile CUT_OUT DIR` or `scan DIR`".into()),
    }
}

fn tile(cut_out: &Path, dir: &Path) -> Result<(), Box<dyn Error>> {
    let terrain = Terrain::open(cut_out, &Facets::default())?;
    let original = terrain.facet(FacetId::FELUCCA).ok_or("the cut-out is not of Felucca")?;
    let known = original.rect();
    let (width, height) = (known.x2 - known.x1 + 1, known.y2 - known.y1 + 1);
    let mut client = ClientBuilder::new(FELUCCA);
    let map = client.map(0);
    for (x, y) in (0..=FELUCCA.x2).flat_map(|x| (0..=FELUCCA.y2).map(move |y| (x, y))) {
        let (from_x, from_y) = (known.x1 + x % width, known.y1 + y % height);
        map.set_land(x, y, original.land(from_x, from_y).unwrap_or_default());
        original.statics(from_x, from_y).for_each(|it| _ = map.add_static(Static { x, y, ..it }));
    }
    client.write(dir)?;
    Ok(std::fs::write(dir.join("tiledata.mul"), std::fs::read(cut_out.join("tiledata.mul"))?)?)
}

fn scan(dir: &Path) -> Result<(), Box<dyn Error>> {
    let everywhere = DoorSearch { areas: vec![FELUCCA], ..DoorSearch::default() };
    let records = Records { door_searches: vec![everywhere], ..Records::default() };
    let content = Content::new(records, ContentSettings::default());
    let start = Instant::now();
    let terrain = Terrain::open(dir, content.facets())?;
    let opened = start.elapsed();
    let doors = find_doors(&content, &terrain, FacetId::FELUCCA, None);
    println!("opened in {opened:.1?}; found {} doors in {:.1?}", doors.len(), start.elapsed() - opened);
    Ok(())
}
