//! Client files that change while they are in use give an error, and work again when they are
//! whole.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use shardwright::content::Rect;
use shardwright::terrain::ClientBuilder;

use crate::support::Scratch;

fn write_client(scratch: &Scratch) {
    let mut client = ClientBuilder::new(Rect::between(0, 0, 255, 255));
    client.map(0);
    client.write(&scratch.path("client")).unwrap();
}

fn shard() -> Scratch {
    let scratch = Scratch::with(&[("shard/Data/signs.cfg", "1 3026 20 20 0 Forge\n")]);
    write_client(&scratch);
    scratch.ok(&["generate", "shard", "--client", "client"]);
    scratch
}

/// Empties the map under a running console, whose next command must then fail and name it.
fn assert_fails_once_the_map_is_cut(next_command: &str) {
    let scratch = shard();
    let mut command = scratch.command(&["console"]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut console = command.spawn().unwrap();
    let mut input = console.stdin.take().unwrap();
    let mut output = BufReader::new(console.stdout.take().unwrap());
    writeln!(input, "look Felucca 3 3").unwrap();
    let mut first = String::new();
    output.read_line(&mut first).unwrap();
    assert!(first.contains("one can stand at z 0"), "{first}");

    scratch.write("client/map0.mul", "");
    writeln!(input, "{next_command}").unwrap();
    drop(input);
    let ended = console.wait_with_output().unwrap();
    let message = String::from_utf8_lossy(&ended.stderr);
    assert_eq!(ended.status.code(), Some(1), "{message}");
    assert!(message.contains("map0.mul"), "{message}");
}

#[test]
fn look_reports_a_map_that_was_cut_short() {
    assert_fails_once_the_map_is_cut("look Felucca 200 200");
}

#[test]
fn nobody_is_placed_blindly_on_a_map_that_was_cut_short() {
    assert_fails_once_the_map_is_cut("player Bo Felucca 200 200");
}

struct Map {
    process: Child,
    address: String,
}

impl Map {
    fn start(scratch: &Scratch) -> Map {
        let mut command = scratch.command(&["map", "--port", "0"]);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut greeting)
            .unwrap();
        let address = greeting.split('/').nth(2).unwrap().to_owned();
        Map { process, address }
    }

    fn get(&self, path: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(
            stream,
            "GET /api/{path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into_owned()
    }

    fn wait_for(&self, path: &str, wanted: &str) {
        for _ in 0..300 {
            if self.get(path).contains(wanted) {
                return;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        panic!("{path} never gave {wanted}: {}", self.get(path));
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn the_map_reports_a_patch_and_recovers() {
    const TILE: &str = "tile.png?facet=Felucca&zoom=3&x=0&y=0";
    let scratch = shard();
    let map = Map::start(&scratch);
    let whole = map.get(TILE);
    assert!(whole.starts_with("HTTP/1.1 200"));

    // Until the map has noticed, the tile is refused. From then on it is a grid, with a notice.
    scratch.write("client/map0.mul", "half");
    let meanwhile = map.get(TILE);
    let is_refused = meanwhile.starts_with("HTTP/1.1 503") && meanwhile.contains("map0.mul");
    assert!(
        is_refused || map.get("overview").contains("map0.mul"),
        "{meanwhile}"
    );
    map.wait_for("overview", "map0.mul");

    write_client(&scratch);
    let (_, picture) = whole.split_once("\r\n\r\n").unwrap();
    map.wait_for(TILE, picture);
    map.wait_for("overview", r#""notices":[]"#);
    map.wait_for("status", r#""fault":null"#);
}
