//! Prints the model's files in every format that places things, slips included.

use super::project::{File, Kind, Object, SET, Slip};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    DecorationCfg,
    SignsCfg,
    TeleportersCsv,
    TeleportersJson,
    SpawnersWithGuid,
    SpawnersWithoutGuid,
    XmlSpawner,
    Premium,
    UoxSpawnRegions,
    UoxTeleports,
    UoxWorldTemplate,
    JsonDecorations,
    JsonSigns,
    JsonDoors,
    TomlDecorations,
    TomlSigns,
    TomlTeleporters,
    TomlSpawns,
    OriginRegions,
}

use Format::*;

pub const ALL: [Format; 19] = [
    DecorationCfg,
    SignsCfg,
    TeleportersCsv,
    TeleportersJson,
    SpawnersWithGuid,
    SpawnersWithoutGuid,
    XmlSpawner,
    Premium,
    UoxSpawnRegions,
    UoxTeleports,
    UoxWorldTemplate,
    JsonDecorations,
    JsonSigns,
    JsonDoors,
    TomlDecorations,
    TomlSigns,
    TomlTeleporters,
    TomlSpawns,
    OriginRegions,
];

/// The cap of every spawner of Origin's, which its template gives.
pub const ORIGIN_CAP: usize = 2;

impl Format {
    /// What it can place. A kind that is listed twice is made twice as often.
    pub fn kinds(self) -> &'static [Kind] {
        use Kind::*;
        match self {
            DecorationCfg | UoxWorldTemplate => &[Item, Door, Door, Door, Spawner],
            JsonDecorations | TomlDecorations => &[Item, Door, Door],
            JsonDoors => &[Door],
            SignsCfg | JsonSigns | TomlSigns => &[Sign],
            TeleportersCsv | TeleportersJson | UoxTeleports | TomlTeleporters => &[Teleporter],
            SpawnersWithGuid | SpawnersWithoutGuid | XmlSpawner | Premium | UoxSpawnRegions
            | TomlSpawns | OriginRegions => &[Spawner],
        }
    }

    /// Whether its spawners carry a guid or a number of their own.
    pub fn names_spawners(self) -> bool {
        matches!(
            self,
            SpawnersWithGuid | XmlSpawner | UoxSpawnRegions | TomlSpawns
        )
    }

    /// Whether an object from a file of another format is still that object in this one.
    pub fn accepts(self, kind: Kind, from: Format) -> bool {
        let both_in = |family: [Format; 2]| family.contains(&self) && family.contains(&from);
        if kind == Kind::Spawner {
            self == from
                || both_in([SpawnersWithGuid, XmlSpawner])
                || both_in([SpawnersWithoutGuid, Premium])
        } else {
            self.kinds().contains(&kind)
        }
    }

    /// Where a file lies in its source. Where the format fixes the name, it goes on a folder.
    pub fn path(self, name: &str, is_in_set: bool) -> String {
        match self {
            DecorationCfg if is_in_set => format!("Data/Decoration/{SET}/Felucca/{name}.cfg"),
            DecorationCfg => format!("Data/Decoration/Felucca/{name}.cfg"),
            SignsCfg => format!("{name}/Data/signs.cfg"),
            TeleportersCsv => format!("{name}/Data/teleporters.csv"),
            TeleportersJson => format!("{name}/Data/teleporters.json"),
            SpawnersWithGuid | SpawnersWithoutGuid => format!("Data/Spawns/{name}.json"),
            XmlSpawner => format!("Spawns/{name}.xml"),
            Premium => format!("Data/Monsters/{name}.map"),
            UoxSpawnRegions => format!("dfndata/spawn/{name}.dfn"),
            UoxTeleports => format!("{name}/js/teleport.scp"),
            UoxWorldTemplate => format!("{name}/js/jsdata/worldtemplates/felucca_misc.jsdata"),
            JsonDecorations => format!("moongate_data/data/decoration/Felucca/{name}.json"),
            JsonSigns => format!("moongate_data/data/signs/{name}.json"),
            JsonDoors => format!("moongate_data/data/doors/{name}.json"),
            TomlDecorations => format!("templates/decorations/felucca/{name}.toml"),
            TomlSigns => format!("{name}/templates/decorations/felucca/signs.toml"),
            TomlTeleporters => format!("{name}/templates/decorations/felucca/teleporters.toml"),
            TomlSpawns => format!("templates/spawns/felucca/{name}.toml"),
            OriginRegions => format!("{name}/regions.txt"),
        }
    }

    fn is_json(self) -> bool {
        self.path("", false).ends_with(".json")
    }
}

/// The text of a file.
pub fn print(file: &File) -> String {
    let entries: Vec<String> = file
        .objects
        .iter()
        .map(|object| entry_with_slip(file.format, object))
        .collect();
    let lines = entries.join("\n");
    let text = match file.format {
        JsonDoors => format!(
            "{{\"map\": \"Felucca\", \"doors\": [\n{}\n]}}\n",
            entries.join(",\n")
        ),
        format if format.is_json() => format!("[\n{}\n]\n", entries.join(",\n")),
        XmlSpawner => format!("<Spawns>\n{lines}\n</Spawns>\n"),
        UoxTeleports => format!("[TELEPORT LOCATIONS]\n{{\n{lines}\n}}\n"),
        UoxWorldTemplate => format!("3\n{lines}\n"),
        OriginRegions => format!("version 3\n{lines}\n"),
        _ => format!("{lines}\n"),
    };
    if file.is_garbled {
        // Letters for digits leave nothing readable, and yet each edit changes the text.
        let spoilt: String = text.chars().map(digit_as_letter).collect();
        return format!("<<<<<<< ours\n{spoilt}");
    }
    text
}

fn digit_as_letter(character: char) -> char {
    match character.to_digit(10) {
        Some(digit) => char::from(b'm' + digit as u8),
        None => character,
    }
}

/// The path and text of a second file that this one needs.
pub fn companion(file: &File) -> Option<(String, String)> {
    if file.format != OriginRegions {
        return None;
    }
    let bank = format!(
        "<7>\n# Heron\n<type NORMAL 6>\n<frequency 100>\n<region {{ MERE 0 }}>\n\
         <regionlimit {{ MERE {ORIGIN_CAP} }}>\n<@@@ END @@@>\n"
    );
    Some((format!("{}/bank/templatestable.dat", file.name), bank))
}

const KEY_TYPOS: [(&str, &str); 11] = [
    ("\"count\"", "\"cuont\""),
    ("\"itemId\"", "\"itmeId\""),
    ("\"facing\"", "\"facnig\""),
    ("\"back\"", "\"bakc\""),
    ("MaxCount>", "MaxCuont>"),
    ("Count=", "Cuont="),
    ("Hue=0", "Hue=blue"),
    ("MAXNPCS", "MAXNCPS"),
    ("ENTRY", "ENTYR"),
    ("locations =", "locatoins ="),
    ("mobile_ids", "mobiel_ids"),
];

const HEADER_TYPOS: [(&str, &str); 6] = [
    ("REGIONSPAWN", "REGIONSPWAN"),
    ("[[decoration]]", "[[decoratoin]]"),
    ("[[spawn]]", "[[spwan]]"),
    ("Points>", "Pionts>"),
    (" 0x", " 0z"),
    ("*|", "+|"),
];

fn entry_with_slip(format: Format, object: &Object) -> String {
    let sound = entry(format, object, &object.tile.x.to_string());
    let typos: &[(&str, &str)] = match object.slip {
        None => return sound,
        Some(Slip::Line) => &[],
        Some(Slip::Key) => &KEY_TYPOS,
        Some(Slip::Header) => &HEADER_TYPOS,
    };
    if let Some((right, wrong)) = typos.iter().find(|(right, _)| sound.contains(right)) {
        return sound.replace(right, wrong);
    }
    // An entry with no key or header to mistype gets an unreadable x. In JSON and TOML it is
    // quoted, so that only the entry is broken and not the file.
    let is_toml = format.path("", false).ends_with(".toml");
    let quote = if format.is_json() || is_toml {
        "\""
    } else {
        ""
    };
    entry(format, object, &format!("{quote}o{}{quote}", object.tile.x))
}

/// One object, with this text for its x.
fn entry(format: Format, object: &Object, x: &str) -> String {
    let Object { id, z, cap, .. } = *object;
    let y = object.tile.y;
    let point = format!("[{x}, {y}, {z}]");
    let guid = format!("00000000-0000-4000-8000-{id:012}");
    let json_spawner = format!(
        r#""map": "Felucca", "location": {point}, "count": {cap}, "entries": [{{"name": "wolf", "maxCount": 9}}]"#
    );
    let east = object.tile.x;
    match format {
        DecorationCfg => {
            let header = match object.kind {
                Kind::Door => "MetalDoor 0x0675 (Facing=WestCW; Hue=0)".to_owned(),
                Kind::Spawner => format!("Spawner 0x1F13 (Spawn=wolf; Count={cap})"),
                _ => "Static 0x0B2C (Hue=0)".to_owned(),
            };
            format!("{header}\n{x} {y} {z}\n")
        }
        SignsCfg => format!("1 2979 {x} {y} {z} Shop {id}"),
        TeleportersCsv => format!("{x},{y},{z},Felucca,9,9,0,Trammel,False"),
        TeleportersJson => format!(
            r#"{{"src": {{"map": "Felucca", "loc": {point}}}, "dst": {{"map": "Trammel", "loc": [9, 9, 0]}}, "back": false}}"#
        ),
        SpawnersWithGuid => format!(r#"{{"guid": "{guid}", {json_spawner}}}"#),
        SpawnersWithoutGuid => format!("{{{json_spawner}}}"),
        XmlSpawner => format!(
            "<Points><UniqueId>{guid}</UniqueId><Map>Felucca</Map><CentreX>{x}</CentreX>\
             <CentreY>{y}</CentreY><CentreZ>{z}</CentreZ><MaxCount>{cap}</MaxCount>\
             <IsRunning>True</IsRunning><Objects2>wolf:MX=9</Objects2></Points>"
        ),
        Premium => format!("*|wolf||||||{x}|{y}|{z}|1|5|10|6|3|1|{cap}|0|0|0|0|0"),
        UoxSpawnRegions => format!(
            "[REGIONSPAWN {id}]\n{{\nNPC=wolf\nMAXNPCS={cap}\nX1={x}\nY1={}\nX2={east}\nY2={}\nWORLD=0\n}}",
            y - 2,
            y + 2
        ),
        UoxTeleports => format!("ENTRY={x},{y},{z},9,9,0,0,1"),
        UoxWorldTemplate => {
            let (looks, spawns) = match object.kind {
                Kind::Door => ("1653|#|0|12", "1|0|0|0|0".to_owned()),
                Kind::Spawner => ("7955|den|0|62", format!("{cap}|wolf|0|5|10")),
                _ => ("2860|#|0|0", "1|0|0|0|0".to_owned()),
            };
            format!("{looks}|{x}|{y}|{z}|0|0|2|0|0|100|0|0|{spawns}|0|0|0|0")
        }
        JsonDecorations => {
            let looks = match object.kind {
                Kind::Door => {
                    r#""type": "MetalDoor", "itemId": "0x0675", "params": {"Facing": "WestCW"}"#
                }
                _ => r#""itemId": "0x0B2C""#,
            };
            format!(r#"{{{looks}, "map": "Felucca", "locations": [{point}]}}"#)
        }
        JsonSigns => format!(
            r#"{{"map": "Felucca", "location": {point}, "itemId": "0x0BA3", "text": "Shop {id}"}}"#
        ),
        JsonDoors => format!(r#"{{"location": {point}, "type": "MetalDoor", "facing": "WestCW"}}"#),
        TomlDecorations | TomlSigns | TomlTeleporters => {
            let (class, graphic, props) = match object.kind {
                Kind::Door => ("MetalDoor", 1653, r#"facing = "west_cw""#),
                Kind::Sign => ("Sign", 2979, r#"name = "Shop""#),
                Kind::Teleporter => ("Teleporter", 7107, "point_dest = [9, 9, 0]"),
                _ => ("Static", 2860, ""),
            };
            format!(
                "[[decoration]]\ntype = \"{class}\"\nitem_id = {graphic}\n\
                 props = {{ {props} }}\nlocations = [{point}]\n"
            )
        }
        TomlSpawns => format!(
            "[[spawn]]\nid = \"den_{id}\"\nmobile_ids = [\"wolf\"]\nmax = {cap}\n\
             areas = [{{ x1 = {x}, y1 = {}, x2 = {east}, y2 = {} }}]\n",
            y - 2,
            y + 2
        ),
        OriginRegions => format!("{id} {x} {} 1 5 0 20 0 MERE_{id} 0 0 0 0 0", y - 2),
    }
}
