//! The files that no format claims: which of them may hold content, and what to say of those.

use shardwright_content::{Diagnostic, Facets, Severity, Span, codes, loose_key};

use super::misnamed::{self, EXTENSIONS};
use crate::file::FoundFile;
use crate::slips::slip_of;
use crate::syntax::xml;

/// The folders in which a server expects nothing but content.
#[rustfmt::skip]
const CONTENT_FOLDERS: [&str; 9] = [
    "decoration", "decorations", "locations", "monsters", "signs", "spawners", "spawns",
    "teleporters", "templates",
];
/// What the names of files of content have in them.
const CONTENT_WORDS: [&str; 7] = [
    "deco", "door", "location", "region", "sign", "spawn", "teleport",
];
/// The folders of what a running server writes.
const OUTPUT_FOLDERS: [&str; 4] = ["archives", "backups", "logs", "saves"];

/// What can be told of an unclaimed file without a look at any other.
#[derive(Default)]
pub(super) struct Unclaimed {
    /// The name under which it would be claimed, if its own is a slip for that.
    meant_name: Option<String>,
    /// The root element that its own is a slip for.
    meant_root: Option<&'static str>,
    /// The server that it was written for, if that is one whose files are not read.
    pub other_server: Option<&'static str>,
    /// Whether it has coordinates.
    has_places: bool,
    /// Whether it is a list with nothing but comments.
    is_blank: bool,
}

/// Why a file is worth a word.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Suspicion {
    /// The server's owner most likely takes it for content.
    Strong,
    /// It lies beside content of its extension.
    Neighbour,
    /// It has coordinates, and nothing else speaks for it.
    Places,
}

impl Unclaimed {
    pub fn of(file: &FoundFile) -> Unclaimed {
        let mut unclaimed = Unclaimed {
            meant_name: misnamed::meant_name(file),
            ..Unclaimed::default()
        };
        if has_data_extension(file) && file.failure.is_none() {
            let head = file.head();
            unclaimed.meant_root = meant_root(file);
            unclaimed.other_server = other_server(file);
            unclaimed.has_places = has_places(head);
            unclaimed.is_blank = file.extension == "cfg" && head.is_empty() && file.is_readable();
        }
        unclaimed
    }

    /// None for a file that is no business of ours.
    pub fn suspicion(&self, file: &FoundFile, is_beside_its_like: bool) -> Option<Suspicion> {
        if self.meant_name.is_some() || self.meant_root.is_some() {
            return Some(Suspicion::Strong);
        }
        if !has_data_extension(file) || self.is_blank {
            return None;
        }
        let is_under_any = |keys: &[&str]| keys.iter().any(|key| file.is_under(key));
        let has_places = self.has_places && !is_under_any(&OUTPUT_FOLDERS);
        // Settings are the server's own, and folders of scripts are named after what those do.
        let is_among_data = !is_under_any(&["config", "configuration", "scripts"]);
        let is_in_content_folder = is_under_any(&CONTENT_FOLDERS);
        if is_among_data && (is_in_content_folder || (has_places && is_named_as_content(file))) {
            Some(Suspicion::Strong)
        } else if is_beside_its_like {
            Some(Suspicion::Neighbour)
        } else {
            has_places.then_some(Suspicion::Places)
        }
    }

    pub fn diagnostic(&self, file: &FoundFile, suspicion: Suspicion) -> Diagnostic {
        const UNKNOWN: &str = "this file is in no format that shardwright reads";
        let span = Span::file(file.id);
        let unread = |message: &str| Diagnostic::new(codes::UNREAD_FILE, span, message);
        if let Some(server) = self.other_server {
            let message =
                format!("this looks like {server}, whose files shardwright does not read");
            return unread(&message)
                .with_cause(server)
                .with_hint("`--exclude` these files, unless they are converted");
        }
        if let Some(name) = &self.meant_name {
            return unread("this file is not read under this name")
                .with_suggestion(&file.stem, Some(name));
        }
        if self.meant_root.is_some() {
            return unread("this file's root element is none that shardwright reads")
                .with_suggestion(
                    xml::root_name(file.head()).unwrap_or_default(),
                    self.meant_root,
                );
        }
        match suspicion {
            Suspicion::Strong => unread(UNKNOWN).with_cause(family_of(file)),
            Suspicion::Neighbour => unread(UNKNOWN).with_severity(Severity::Note),
            Suspicion::Places => {
                let message = "this file has coordinates, in no format that shardwright reads";
                Diagnostic::new(codes::UNREAD_PLACES, span, message).with_cause(family_of(file))
            }
        }
    }
}

/// What the files of one unknown format have in common.
fn family_of(file: &FoundFile) -> String {
    let root = xml::root_name(file.head()).filter(|_| file.extension == "xml");
    let folder = file.relative.rsplit_once('/').map(|(folder, _)| folder);
    format!("{} {}", file.extension, root.or(folder).unwrap_or_default())
}

pub(super) fn has_data_extension(file: &FoundFile) -> bool {
    EXTENSIONS.contains(&file.extension.as_str()) && !file.is_named("shard", "toml")
}

fn is_named_as_content(file: &FoundFile) -> bool {
    let stem = loose_key(&file.stem);
    let mut words = CONTENT_WORDS.iter();
    words.any(|word| stem.contains(word) || file.folder().contains(word))
}

fn meant_root(file: &FoundFile) -> Option<&'static str> {
    if file.extension != "xml" {
        return None;
    }
    slip_of(
        xml::root_name(file.head())?,
        &["Spawns", "ServerRegions", "places", "names"],
    )
}

/// Whether the start of a file has keys for coordinates, or a facet's name and a point.
fn has_places(head: &str) -> bool {
    let words = head.split(|character: char| !character.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let has_number_for = |key: &str| {
        let mut pairs = words.array_windows();
        pairs.any(|[name, value]| name.eq_ignore_ascii_case(key) && is_number(value))
    };
    let facets = Facets::default();
    let has_point = || {
        let mut runs = words.array_windows::<3>();
        runs.any(|run| run.iter().all(|word| is_number(word)) && run[0].len() > 2)
    };
    let names_facet = || {
        let mut names = facets.iter().map(|facet| &facet.name);
        names.any(|name| words.iter().any(|word| name.eq_ignore_ascii_case(word)))
    };
    (has_number_for("x") && has_number_for("y")) || (has_point() && names_facet())
}

/// Sphere's scripts are sections such as `[CHARDEF c_wolf]`, and POL's settings are blocks such as
/// `NpcTemplate wolf` and a brace.
pub(super) fn other_server(file: &FoundFile) -> Option<&'static str> {
    #[rustfmt::skip]
    const SPHERE: [&str; 12] = [
        "areadef", "chardef", "defname", "dialog", "events", "function", "itemdef", "multidef",
        "roomdef", "teleporters", "typedef", "worlditem",
    ];
    #[rustfmt::skip]
    const POL: [&str; 9] = [
        "armor", "container", "decoration", "door", "equipment", "item", "npctemplate", "region",
        "weapon",
    ];
    let starts_with_any = |line: &str, keywords: &[&str]| {
        let first = line.split([' ', '\t', ']']).next().unwrap_or_default();
        keywords.iter().any(|word| word.eq_ignore_ascii_case(first))
    };
    match file.extension.as_str() {
        "scp" => {
            let mut headers = file
                .head()
                .lines()
                .filter_map(|line| line.strip_prefix('['));
            let is_sphere = headers.any(|header| starts_with_any(header, &SPHERE));
            is_sphere.then_some("Sphere")
        }
        "cfg" => {
            let lines = file.head().lines();
            let mut pairs = lines.clone().zip(lines.skip(1));
            let is_pol = pairs.any(|(line, next)| next == "{" && starts_with_any(line, &POL));
            is_pol.then_some("POL")
        }
        _ => None,
    }
}
