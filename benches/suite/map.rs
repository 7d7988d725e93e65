//! Asks the map's server what its page asks.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::ChildStdout;
use std::time::{Duration, Instant};

use crate::Result;

/// The pixels of a tile's side, and of the browser's window.
const SIDE: i32 = 512;
const WINDOW: (i32, i32) = (1280, 800);
/// The zoom at which a whole facet fits the window. Zoom 0 is one pixel a tile.
const WHOLE_FACET: i32 = -3;
const CONNECTIONS: usize = 6;
/// The middle of the facet, its largest town and its most crowded dungeons.
const PLACES: [(i32, i32); 3] = [(3584, 2048), (1500, 1620), (5450, 600)];

/// `first` gives the time from `start` to a drawn facet, and `slowest` the worst time for a whole
/// window of new tiles.
pub fn browse(what: &str, output: ChildStdout, start: Instant) -> Result<Duration> {
    let mut greeting = String::new();
    let mut output = BufReader::new(output);
    output.read_line(&mut greeting)?;
    let address = greeting.split('/').nth(2).ok_or("the map did not start")?;
    for path in ["", "api/status", "api/overview"] {
        get(address, path)?;
    }
    view(address, WHOLE_FACET, PLACES[0])?;
    if what == "first" {
        return Ok(start.elapsed());
    }
    let mut slowest = Duration::ZERO;
    for zoom in WHOLE_FACET..=5 {
        for place in PLACES {
            slowest = slowest.max(view(address, zoom, place)?);
        }
    }
    Ok(slowest)
}

/// The time to fetch all that a window shows, over as many connections as a browser opens.
fn view(address: &str, zoom: i32, centre: (i32, i32)) -> Result<Duration> {
    let paths = paths_of_view(zoom, centre);
    let start = Instant::now();
    std::thread::scope(|scope| {
        let threads: Vec<_> = paths
            .chunks(paths.len().div_ceil(CONNECTIONS))
            .map(|share| scope.spawn(|| get_all(address, share)))
            .collect();
        for thread in threads {
            thread.join().expect("a request does not panic")?;
        }
        Ok(start.elapsed())
    })
}

/// The labels and the pictures of a window.
fn paths_of_view(zoom: i32, (x, y): (i32, i32)) -> Vec<String> {
    let scale = 2f64.powi(zoom);
    let [x1, x2] = visible_tiles(x, WINDOW.0, scale, 7168.0);
    let [y1, y2] = visible_tiles(y, WINDOW.1, scale, 4096.0);
    let far = zoom < 0;
    let mut paths = vec![format!(
        "api/labels?facet=Felucca&area={x1:.0},{y1:.0},{x2:.0},{y2:.0}&far={far}"
    )];
    let [left, top, right, bottom] = [x1, y1, x2, y2].map(|edge| (edge * scale) as i32 / SIDE);
    for x in left..=right {
        for y in top..=bottom {
            paths.push(format!(
                "api/tile.png?facet=Felucca&zoom={zoom}&x={x}&y={y}"
            ));
        }
    }
    paths
}

/// The first and the last tile that a window shows, along a side of the facet that has `size`.
fn visible_tiles(centre: i32, pixels: i32, scale: f64, size: f64) -> [f64; 2] {
    let centre = f64::from(centre);
    let half = f64::from(pixels) / scale / 2.0;
    [centre - half, centre + half].map(|edge| edge.clamp(0.0, size - 1.0))
}

fn get_all(address: &str, paths: &[String]) -> io::Result<()> {
    for path in paths {
        get(address, path)?;
    }
    Ok(())
}

fn get(address: &str, path: &str) -> io::Result<()> {
    let request = format!("GET /{path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    let mut stream = TcpStream::connect(address)?;
    stream.write_all(request.as_bytes())?;
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer)?;
    if answer.starts_with(b"HTTP/1.1 200") {
        Ok(())
    } else {
        Err(io::Error::other(format!("/{path} was refused")))
    }
}
