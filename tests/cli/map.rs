//! `map`: pictures, and the server without a browser. The page itself is tested in `tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Scratch, corpus};

const SIGNS: &str = "Data/signs.cfg";

struct Map {
    process: Child,
    address: String,
}

impl Map {
    fn serve(scratch: &Scratch, arguments: &[&str]) -> Map {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shardwright"));
        command
            .current_dir(scratch.path(""))
            .args(["map", "--port", "0"])
            .args(arguments)
            .stdout(Stdio::piped());
        let mut map = Map {
            process: command.stderr(Stdio::null()).spawn().unwrap(),
            address: String::new(),
        };
        let line = BufReader::new(map.process.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        map.address = line.split('/').nth(2).unwrap().to_owned();
        map
    }

    /// The status and body of the answer to a request.
    fn request(&self, request: &str, host: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(
                format!("{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")
                    .as_bytes(),
            )
            .unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        (
            text[9..12].parse().unwrap(),
            text.split_once("\r\n\r\n").unwrap().1.to_owned(),
        )
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.request(&format!("GET {path}"), &self.address)
    }

    fn ask(&self, question: &str) -> Value {
        serde_json::from_str(&self.get(&format!("/api/{question}")).1).unwrap()
    }

    fn search(&self, text: &str) -> Vec<String> {
        let found = self.ask(&format!(
            "search?facet=Felucca&text={}",
            text.replace(' ', "+")
        ));
        let line =
            |it: &Value| format!("{} {} {}", it["label"].as_str().unwrap(), it["x"], it["y"]);
        found["first"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    }

    #[track_caller]
    fn soon(&self, holds: impl Fn(&Map) -> bool) {
        let attempt = |_| {
            std::thread::sleep(Duration::from_millis(50));
            holds(self)
        };
        assert!((0..600).any(attempt), "the map did not follow");
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// The colour of each tile of a picture with one pixel a tile.
fn picture(scratch: &Scratch, arguments: &[&str]) -> impl Fn(usize, usize) -> [u8; 3] + use<> {
    scratch.ok(&[&["map", "--png", "out.png", "--scale", "1"], arguments].concat());
    let file = BufReader::new(std::fs::File::open(scratch.path("out.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut pixels).unwrap().line_size;
    move |x, y| *pixels[y * line + x * 4..].first_chunk().unwrap()
}

#[test]
fn a_picture_shows_terrain_and_marks_and_makes_no_world() {
    let scratch = Scratch::with(&[]);
    let at = picture(&scratch, &["--sample", "--area", "400,900,529,1029"]);
    assert_eq!(at(1, 129), [0x21, 0x5A, 0x8C], "the sea");
    assert!(
        matches!(at(72, 68), [0xF0..=0xFF, 0xB0..0xC0, 0..0x50]),
        "the smithy's door is amber"
    );
    assert!(!scratch.path("sample.db").exists());
    let wrote = scratch
        .ok(&["map", "--sample", "--png", "out.png", "--facet", "trammel"])
        .out;
    assert_eq!(wrote, "Wrote out.png, 1664x1280 pixels\n");
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn without_radar_colours_tiles_are_coloured_by_name() {
    let scratch = Scratch::with(&[(SIGNS, "1 3026 100 100 0 Far away\n")]);
    let at = picture(
        &scratch,
        &[
            "Data",
            "--client",
            &corpus("client/ocllo"),
            "--area",
            "3328,2304,3839,3071",
        ],
    );
    assert_eq!(at(3395 - 3328, 2527 - 2304), [0x1E, 0x46, 0x78], "the sea");
    let [red, green, blue] = at(3677 - 3328, 2476 - 2304);
    assert!(red > green + 40 && green > blue, "a roof");
}

#[test]
fn wrong_requests_name_their_cause() {
    let scratch = Scratch::with(&[("notes.txt", "mine")]);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (arguments, cause) in [
        (
            &["--port", &port][..],
            "is in use; name another with `--port`",
        ),
        (&["--world", "none.db"], "none.db"),
        (
            &["--png", "a.png", "--facet", "Narnia"],
            "there is no facet `Narnia`",
        ),
        (
            &["--png", "a.png", "--area", "-9,-9,-1,-1"],
            "the area lies outside Felucca",
        ),
        (&["--png", "a.png", "--scale", "3"], "the scale is 1, 2, 4"),
        (
            &["--png", "a.png", "--area", "0,0,7000,9", "--scale", "32"],
            "the limit is 65536",
        ),
        (&["--png", "no/such/a.png"], "cannot write"),
        (&["--png", "notes.txt"], "exists and is not a .png file"),
    ] {
        let ran = scratch.run(&[&["map", "--sample"], arguments].concat());
        assert!(
            ran.code == 2 && ran.err.contains(cause),
            "{arguments:?}: {ran:?}"
        );
    }
    assert!(!scratch.path("a.png").exists());
}

#[test]
fn the_server_gives_only_its_page_and_only_when_addressed() {
    let scratch = Scratch::with(&[("notes.txt", "mine")]);
    let map = Map::serve(&scratch, &["--sample"]);
    assert!(map.address.starts_with("127.0.0.1:"));
    assert_eq!(map.request("GET /", "localhost:8000").0, 200);
    assert_eq!(map.request("GET /api/overview", "localhost.example").0, 403);
    assert_eq!(map.request("POST /api/overview", &map.address).0, 405);
    for path in [
        "/notes.txt",
        "/../notes.txt",
        "/leaflet/../../Cargo.toml",
        "/leaflet",
    ] {
        assert_eq!(map.get(path).0, 404, "{path}");
    }
    for (question, cause) in [
        (
            "tile.png?facet=Felucca&zoom=9&x=0&y=0",
            "the zoom is from -5 to 5",
        ),
        (
            "tile.png?facet=Felucca&zoom=-5&x=65535&y=0",
            "lies outside every facet",
        ),
        (
            "tile.png?facet=Felucca&zoom=0&x=0&y=0&hide=cats",
            "unknown variant `cats`",
        ),
        ("inspect?facet=Narnia&x=1&y=1", "there is no facet `Narnia`"),
        ("labels?facet=Felucca", "missing field `area`"),
    ] {
        let (status, body) = map.get(&format!("/api/{question}"));
        assert!(
            status == 400 && body.contains(cause),
            "{question}: {status} {body}"
        );
    }
    for question in [
        "tile.png?facet=Felucca&zoom=5&x=4096&y=4096&dense=true",
        "tile.png?facet=Felucca&zoom=-5&x=0&y=0",
        "inspect?facet=Felucca&x=NaN&y=1e300&reach=inf",
        "labels?facet=Felucca&area=-2147483648,0,2147483647,0",
    ] {
        assert_eq!(map.get(&format!("/api/{question}")).0, 200, "{question}");
    }
}

#[test]
fn search_reads_questions_plurals_serials_and_coordinates() {
    let scratch = Scratch::with(&[]);
    let map = Map::serve(&scratch, &["--sample"]);
    assert_eq!(
        map.search("Where do the wolves spawn?")[..2],
        ["wolf 448 930", "wolf 504 972"]
    );
    assert_eq!(map.search("barrow crypt"), ["Crypt 494 924"]);
    assert_eq!(
        map.search("(470, 947, 0) Trammel"),
        ["Trammel 470, 947, 0 470 947"]
    );
    assert_eq!(map.search("unicorns"), [""; 0]);
    let tile = map.ask("inspect?facet=Felucca&x=467&y=968&reach=0");
    assert_eq!(tile["ground"]["footings"], json!([0]));
    let sign =
        &map.ask("inspect?facet=Felucca&x=445.7&y=967.2&reach=1")["things"]["first"][0]["entity"];
    assert_eq!(
        map.search(&sign["record"]["serial"].to_string()),
        ["<b>Fresh</b> Bread & Pies 446 967"]
    );
}

#[test]
fn a_stored_world_previews_edits_until_they_are_generated() {
    let scratch = Scratch::with(&[(SIGNS, "1 3026 100 100 0 Old sign\n")]);
    scratch.ok(&["generate", "Data"]);
    let map = Map::serve(&scratch, &[]);
    assert_eq!(map.search("sign"), ["Old sign 100 100"]);

    scratch.write(SIGNS, "1 3026 100 101 0 Newer sign\n");
    map.soon(|map| map.search("sign") == ["Newer sign 100 101"]);
    assert!(
        map.ask("overview")["notices"][0]
            .as_str()
            .unwrap()
            .contains("ahead of the stored world")
    );
    assert_eq!(scratch.records(&["query"])[0]["name"], "Old sign");

    scratch.ok(&["generate"]);
    map.soon(|map| map.ask("overview")["notices"] == json!([]));
    scratch.write(
        "Data/Locations/felucca.json",
        r#"{"locations": [{"name": "Quay", "location": [5, 6, 0]}]}"#,
    );
    map.soon(|map| map.search("quay") == ["Quay 5 6"]);
}

#[test]
fn a_source_that_vanishes_leaves_the_last_state_with_the_reason() {
    let scratch = Scratch::with(&[(SIGNS, "1 3026 100 100 0 Old sign\n")]);
    let map = Map::serve(&scratch, &["Data"]);
    std::fs::rename(scratch.path("Data"), scratch.path("Moved")).unwrap();
    map.soon(|map| {
        map.ask("status")["fault"]
            .as_str()
            .is_some_and(|fault| fault.contains("cannot open Data"))
    });
    assert_eq!(map.search("sign"), ["Old sign 100 100"]);
    std::fs::rename(scratch.path("Moved"), scratch.path("Data")).unwrap();
    map.soon(|map| map.ask("status")["fault"].is_null());
}

#[test]
fn a_world_among_its_sources_is_not_taken_for_an_edit() {
    let scratch = Scratch::with(&[(SIGNS, "1 3026 100 100 0 Old sign\n")]);
    scratch.ok(&["generate", ".", "--only", "teleporters"]);
    let map = Map::serve(&scratch, &[]);
    assert_eq!(
        scratch.pipe(&["console"], "player Ada Felucca 7 8\n").code,
        0
    );
    map.soon(|map| map.search("ada") == ["Ada 7 8"]);
    assert_eq!(
        scratch.pipe(&["console"], "player Ada Felucca 9 8\n").code,
        0
    );
    map.soon(|map| map.search("ada") == ["Ada 9 8"]);
    assert_eq!(
        map.search("sign"),
        [""; 0],
        "the stored world has no signs yet"
    );
}
