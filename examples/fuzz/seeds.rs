//! The sound inputs that mutation starts from.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use shardwright::content::{Graphic, Hue, Rect};
use shardwright::export::{ExportOptions, Selection, Server, export};
use shardwright::formats::{ReadOptions, read};
use shardwright::terrain::{ClientBuilder, Land, Static, TileFlags};

/// Files by their `/`-separated path.
pub type Files = BTreeMap<String, Arc<[u8]>>;

pub fn own() -> io::Result<BTreeMap<String, Files>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut targets = in_folder(&root.join("examples/fuzz/seeds"))?;
    targets.insert("sample".into(), files_in(&root.join("sample"))?);
    let of_every_format = targets.values().flat_map(Files::clone).collect();
    targets.insert("lsp".into(), of_every_format);
    targets.insert("client-mul".into(), client()?);
    targets.insert("client-uop".into(), packed(client()?));
    for &target in Server::ALL {
        targets.insert(format!("exported-{}", target.name), exported(target)?);
    }
    Ok(targets)
}

/// The sample as an export writes it, which has every kind of file of that layout.
fn exported(target: &'static Server) -> io::Result<Files> {
    let content = read(&[shardwright::sample::source()], &ReadOptions::default())
        .map_err(io::Error::other)?;
    let folder = tempfile::tempdir()?;
    let options = ExportOptions {
        target,
        out: folder.path().into(),
        selection: Selection::default(),
        force: false,
    };
    export(&content, &options).map_err(io::Error::other)?;
    files_in(folder.path())
}

/// A target for each subfolder, by its name.
pub fn in_folder(folder: &Path) -> io::Result<BTreeMap<String, Files>> {
    let mut targets = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        targets.insert(name, files_in(&entry.path())?);
    }
    Ok(targets)
}

fn files_in(folder: &Path) -> io::Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = entry.path();
        if path.is_dir() {
            for (inner, bytes) in files_in(&path)? {
                files.insert(format!("{name}/{inner}"), bytes);
            }
        } else {
            files.insert(name, fs::read(path)?.into());
        }
    }
    Ok(files)
}

fn client() -> io::Result<Files> {
    let mut client = ClientBuilder::new(Rect::between(0, 0, 15, 15));
    client
        .define_item(Graphic(1), "wall", TileFlags::IMPASSABLE, 20)
        .define_item(Graphic(2), "floor", TileFlags::SURFACE, 0);
    client.colour_item(Graphic(1), [90, 90, 90]);
    for at in 0..16 {
        let item = Static {
            graphic: Graphic(1 + at as u16 % 2),
            x: at,
            y: 15 - at,
            z: at as i8,
            hue: Hue(1),
        };
        let land = Land {
            id: 3,
            z: -(at as i8),
        };
        client.map(0).set_land(at, at, land).add_static(item);
    }
    let folder = tempfile::tempdir()?;
    client.write(folder.path())?;
    let mut files = files_in(folder.path())?;
    files.insert("hues.mul".into(), vec![1; 708].into());
    Ok(files)
}

/// The client with its map as the one chunk of a UOP file.
fn packed(mut files: Files) -> Files {
    /// The hash of the first chunk's name.
    const FIRST_CHUNK: u64 = 0xDBB7_AFA4_33A3_764B;
    let map = files.remove("map0.mul").expect("the client has a map");
    let length = (map.len() as u32).to_le_bytes();
    // The file's header, which points to a table at 20, and that table's: one entry, and no next
    // table.
    let header = [
        b"MYP\0".as_slice(),
        &[0; 8],
        &20u64.to_le_bytes(),
        &1u32.to_le_bytes(),
        &[0; 8],
    ]
    .concat();
    // The chunk starts at 66, right after this entry, and is not compressed.
    let entry = [
        66u64.to_le_bytes().as_slice(),
        &[0; 4],
        &length,
        &length,
        &FIRST_CHUNK.to_le_bytes(),
        &[0; 6],
    ]
    .concat();
    files.insert(
        "map0LegacyMUL.uop".into(),
        [&header, &entry, &*map].concat().into(),
    );
    files
}
