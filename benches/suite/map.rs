//! Asks the map's server what its page asks.

use std::io::{BufRead, BufReader, Read, Write};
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

/// `first` gives the time from `start` to a drawn facet, and `slowest` the worst time for a whole window of new tiles.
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
    let mut views = (WHOLE_FACET..=5).flat_map(|zoom| PLACES.map(|place| (zoom, place)));
    views.try_fold(Duration::ZERO, |slowest, (zoom, place)| {
        Ok(slowest.max(view(address, zoom, place)?))
    })
}

fn view(address: &str, zoom: i32, (x, y): (i32, i32)) -> Result<Duration> {
    let scale = 2f64.powi(zoom);
    let ends = |centre: i32, pixels: i32, size: f64| {
        [-0.5, 0.5].map(|side| {
            (f64::from(centre) + side * f64::from(pixels) / scale).clamp(0.0, size - 1.0)
        })
    };
    let ([x1, x2], [y1, y2]) = (ends(x, WINDOW.0, 7168.0), ends(y, WINDOW.1, 4096.0));
    let tile = |at: f64| (at * scale) as i32 / SIDE;
    let mut paths = vec![format!(
        "api/labels?facet=Felucca&area={x1:.0},{y1:.0},{x2:.0},{y2:.0}&far={}",
        zoom < 0
    )];
    for x in tile(x1)..=tile(x2) {
        paths.extend(
            (tile(y1)..=tile(y2))
                .map(|y| format!("api/tile.png?facet=Felucca&zoom={zoom}&x={x}&y={y}")),
        );
    }
    let start = Instant::now();
    std::thread::scope(|scope| {
        let shares = paths.chunks(paths.len().div_ceil(CONNECTIONS));
        let threads: Vec<_> = shares
            .map(|it| scope.spawn(|| it.iter().try_for_each(|path| get(address, path))))
            .collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().expect("a request does not panic"))
    })?;
    Ok(start.elapsed())
}

fn get(address: &str, path: &str) -> std::io::Result<()> {
    let (mut stream, mut answer) = (TcpStream::connect(address)?, Vec::new());
    stream.write_all(
        format!("GET /{path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    stream.read_to_end(&mut answer)?;
    if answer.starts_with(b"HTTP/1.1 200") {
        Ok(())
    } else {
        Err(std::io::Error::other(format!("/{path} was refused")))
    }
}
