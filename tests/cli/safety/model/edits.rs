//! A project to start from, and what an author does to it between runs.

use shardwright::content::Rng;

use super::formats::{self, Format, ORIGIN_CAP};
use super::project::{File, HAS_LINKS, Kind, Object, PLOT_WIDTH, Project, Slip, Source};

/// Changes the project and says how, or finds nothing to change.
type Edit = fn(&mut Project, &mut Rng) -> Option<String>;

/// Each edit, with how often it is tried.
const EDITS: [(usize, Edit); 18] = [
    (3, add),
    (3, delete),
    (2, put_back),
    (4, move_a_little),
    (2, move_far),
    (2, change_height),
    (2, change_cap),
    (2, reorder),
    (4, cut_and_paste),
    (4, break_entry),
    (1, garble_file),
    (1, delete_file),
    (2, rename_file),
    (1, move_file),
    (1, rename_source),
    (1, link_source),
    (1, empty_source),
    (2, switch_set),
];

const NAMES: [&str; 6] = [
    "town",
    "Inn & Yard",
    "Überwald",
    "пристань",
    "KEEP.v",
    "o'er [the] #hill",
];

pub fn index_below(rng: &mut Rng, length: usize) -> usize {
    rng.between(0, length as i64 - 1) as usize
}

/// Two sources with files of three formats, of which the seed names the first.
pub fn starting_project(seed: u64, rng: &mut Rng) -> Project {
    let mut project = Project::default();
    project.has_settings_file = rng.chance(0.5);
    project.is_set_on = rng.chance(0.7);
    for name in ["main", "extra"] {
        project.sources.push(Source {
            name: name.to_owned(),
            release: None,
            is_emptied: false,
            is_known: false,
        });
    }
    let leading = formats::ALL[seed as usize % formats::ALL.len()];
    let other = formats::ALL[index_below(rng, formats::ALL.len())];
    let cfg = Format::DecorationCfg;
    for format in [leading, leading, other, cfg, cfg] {
        // A second bank would replace the first one's template.
        let has_format = project.files.iter().any(|file| file.format == format);
        if format == Format::OriginRegions && has_format {
            continue;
        }
        let file = File {
            source: index_below(rng, 2),
            name: new_name(&mut project, rng),
            format,
            objects: (0..rng.between(1, 4))
                .map(|_| new_object(&mut project, format, rng))
                .collect(),
            is_in_set: format == cfg && has_format,
            is_garbled: false,
            is_link: false,
        };
        project.files.push(file);
    }
    project
}

/// Makes one random edit, and says what it was.
pub fn make_one(project: &mut Project, rng: &mut Rng) -> String {
    let edits: Vec<Edit> = EDITS
        .iter()
        .flat_map(|&(weight, edit)| std::iter::repeat_n(edit, weight))
        .collect();
    loop {
        if let Some(description) = edits[index_below(rng, edits.len())](project, rng) {
            return description;
        }
    }
}

/// Mends most of what is broken, and says what.
pub fn mend_some(project: &mut Project, rng: &mut Rng) -> Vec<String> {
    let mut mended = Vec::new();
    for source in &mut project.sources {
        if source.is_emptied && rng.chance(0.7) {
            source.is_emptied = false;
            mended.push(format!("fill the source {} again", source.name));
        }
    }
    for file in &mut project.files {
        if file.is_broken() && rng.chance(0.7) {
            file.is_garbled = false;
            for object in &mut file.objects {
                object.slip = None;
            }
            mended.push(format!("mend {}", file.path()));
        }
    }
    mended
}

fn new_name(project: &mut Project, rng: &mut Rng) -> String {
    let name = NAMES[index_below(rng, NAMES.len())];
    format!("{name}{}", project.new_number())
}

fn new_object(project: &mut Project, format: Format, rng: &mut Rng) -> Object {
    let kinds = format.kinds();
    let object = Object {
        id: project.new_number(),
        kind: kinds[index_below(rng, kinds.len())],
        tile: project.new_plot(),
        z: 0,
        cap: new_cap(format, rng),
        slip: None,
    };
    project.owners.insert(object.tile, object.id);
    object
}

fn new_cap(format: Format, rng: &mut Rng) -> usize {
    match format {
        Format::OriginRegions => ORIGIN_CAP,
        _ => rng.between(1, 3) as usize,
    }
}

/// The index of a suitable file. Nobody can edit a source that is not mounted.
fn pick_file(project: &Project, rng: &mut Rng, suits: impl Fn(&File) -> bool) -> Option<usize> {
    let candidates: Vec<usize> = (0..project.files.len())
        .filter(|&index| {
            let file = &project.files[index];
            !project.sources[file.source].is_emptied && suits(file)
        })
        .collect();
    rng.one_of(&candidates).copied()
}

fn pick_written_file(project: &Project, rng: &mut Rng) -> Option<usize> {
    pick_file(project, rng, |file| !file.objects.is_empty())
}

fn describe(object: &Object) -> String {
    format!("{:?} {} at {}", object.kind, object.id, object.tile)
}

/// Lets `change` alter a random object where it stands in its file, and say how.
fn alter(
    project: &mut Project,
    rng: &mut Rng,
    change: impl FnOnce(&mut Object, Format, &mut Rng) -> Option<String>,
) -> Option<String> {
    let index = pick_written_file(project, rng)?;
    let file = &mut project.files[index];
    let position = index_below(rng, file.objects.len());
    let object = &mut file.objects[position];
    let before = describe(object);
    let how = change(object, file.format, rng)?;
    project.owners.insert(object.tile, object.id);
    Some(format!("{before} in {}: {how}", file.path()))
}

fn insert(file: &mut File, object: Object, rng: &mut Rng) -> String {
    let position = index_below(rng, file.objects.len() + 1);
    let description = format!(
        "{} as entry {position} of {}",
        describe(&object),
        file.path()
    );
    file.objects.insert(position, object);
    description
}

fn add(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let index = pick_file(project, rng, |_| true)?;
    let object = new_object(project, project.files[index].format, rng);
    let added = insert(&mut project.files[index], object, rng);
    Some(format!("add {added}"))
}

fn delete(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let index = pick_written_file(project, rng)?;
    let file = &mut project.files[index];
    let object = file.objects.remove(index_below(rng, file.objects.len()));
    let description = format!("delete {} from {}", describe(&object), file.path());
    project.deleted.push((file.format, object));
    Some(description)
}

/// Puts the object that was deleted last into any file that can hold it.
fn put_back(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let (format, object) = project.deleted.last()?;
    let index = pick_file(project, rng, |file| {
        file.format.accepts(object.kind, *format)
    })?;
    let (_, object) = project.deleted.pop()?;
    let pasted = insert(&mut project.files[index], object, rng);
    Some(format!("paste {pasted}"))
}

fn cut_and_paste(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let cut = delete(project, rng)?;
    let pasted = put_back(project, rng).expect("the file that it came from can hold it");
    Some(format!("{cut}, and {pasted}"))
}

fn move_a_little(project: &mut Project, rng: &mut Rng) -> Option<String> {
    alter(project, rng, |object, _, _| {
        // Four tiles, so that a door is never the other leaf of its former self.
        if object.tile.x % 100 + 4 > PLOT_WIDTH {
            return None;
        }
        object.tile.x += 4;
        Some(format!("move to {}", object.tile))
    })
}

fn move_far(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let tile = project.new_plot();
    alter(project, rng, |object, _, _| {
        object.tile = tile;
        Some(format!("move far, to {tile}"))
    })
}

fn change_height(project: &mut Project, rng: &mut Rng) -> Option<String> {
    alter(project, rng, |object, _, _| {
        object.z = (object.z + 5) % 15;
        Some(format!("set z to {}", object.z))
    })
}

fn change_cap(project: &mut Project, rng: &mut Rng) -> Option<String> {
    alter(project, rng, |object, format, rng| {
        let cap = new_cap(format, rng);
        if object.kind != Kind::Spawner || cap == object.cap {
            return None;
        }
        object.cap = cap;
        Some(format!("set the cap to {cap}"))
    })
}

fn break_entry(project: &mut Project, rng: &mut Rng) -> Option<String> {
    alter(project, rng, |object, _, rng| {
        let slip = *rng.one_of(&[Slip::Line, Slip::Key, Slip::Header])?;
        object.slip = Some(slip);
        Some(format!("mistype its {slip:?}"))
    })
}

fn reorder(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let index = pick_file(project, rng, |file| file.objects.len() > 1)?;
    let file = &mut project.files[index];
    for last in 1..file.objects.len() {
        file.objects.swap(last, index_below(rng, last));
    }
    Some(format!("reorder {}", file.path()))
}

fn garble_file(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let index = pick_written_file(project, rng)?;
    project.files[index].is_garbled = true;
    Some(format!("garble {}", project.files[index].path()))
}

fn delete_file(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let index = pick_written_file(project, rng)?;
    let file = &mut project.files[index];
    file.is_garbled = false;
    for object in file.objects.drain(..) {
        project.deleted.push((file.format, object));
    }
    Some(format!("delete {}", file.path()))
}

fn rename_file(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let index = pick_written_file(project, rng)?;
    let name = new_name(project, rng);
    let file = &mut project.files[index];
    let old = file.path();
    file.name = name;
    file.is_link = HAS_LINKS && rng.chance(0.3);
    let manner = if file.is_link { ", as a link" } else { "" };
    Some(format!("rename {old} to {}{manner}", file.path()))
}

fn move_file(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let index = pick_written_file(project, rng)?;
    let file = &mut project.files[index];
    let other = 1 - file.source;
    if project.sources[other].is_emptied {
        return None;
    }
    file.source = other;
    let source = &project.sources[other].name;
    Some(format!("move {} to the source {source}", file.path()))
}

/// A source that is about to get a new place.
fn relocate<'a>(project: &'a mut Project, rng: &mut Rng) -> Option<&'a mut Source> {
    let source = &mut project.sources[index_below(rng, 2)];
    if source.is_emptied {
        return None;
    }
    source.is_known = false;
    Some(source)
}

fn rename_source(project: &mut Project, rng: &mut Rng) -> Option<String> {
    let name = new_name(project, rng);
    let source = relocate(project, rng)?;
    let description = format!("rename the source {} to {name}", source.name);
    source.name = name;
    Some(description)
}

fn link_source(project: &mut Project, rng: &mut Rng) -> Option<String> {
    if !HAS_LINKS {
        return None;
    }
    let release = project.new_number();
    let source = relocate(project, rng)?;
    source.release = Some(release);
    Some(format!(
        "make the source {} a link to release {release}",
        source.name
    ))
}

/// Empties the second source. One that the world has never read has nothing to hold.
fn empty_source(project: &mut Project, _: &mut Rng) -> Option<String> {
    let source = &mut project.sources[1];
    if source.is_emptied || !source.is_known {
        return None;
    }
    source.is_emptied = true;
    Some(format!("empty the source {}", source.name))
}

fn switch_set(project: &mut Project, _: &mut Rng) -> Option<String> {
    project.is_set_on = !project.is_set_on;
    let state = if project.is_set_on { "on" } else { "off" };
    Some(format!("turn the set {state}"))
}
