//! A file of each format that places things, with odd spacing and comments.

/// How a file of entries is written.
#[derive(Debug, Clone, Copy)]
pub struct Layout {
    pub path: &'static str,
    pub head: &'static str,
    /// `<x>`, `<y>` and `<z>` stand for its point, `<east>` for a second x, and `<n>` for its
    /// number.
    pub entry: &'static str,
    /// What stands between two entries.
    pub between: &'static str,
    pub tail: &'static str,
}

const fn lines(path: &'static str, head: &'static str, entry: &'static str) -> Layout {
    Layout {
        path,
        head,
        entry,
        between: "\n",
        tail: "\n",
    }
}

const fn list(
    path: &'static str,
    head: &'static str,
    entry: &'static str,
    tail: &'static str,
) -> Layout {
    Layout {
        path,
        head,
        entry,
        between: ",\n  ",
        tail,
    }
}

/// What Origin's regions need beside them, to have spawners.
pub const BANK: &str =
    "<7>\n<type NORMAL 6>\n<frequency 100>\n<region { MERE 0 }>\n<@@@ END @@@>\n";

const JSON_LIST: &str = "// Заметка\n[\n  ";
const JSON_END: &str = "\n]\n";

pub const LAYOUTS: &[Layout] = &[
    lines(
        "Data/Decoration/Britannia/mill.cfg",
        "# Заметка\nStatic 0x0B2C (Hue=5)\n",
        "<x>\t<y>  <z> // у окна",
    ),
    lines(
        "Data/signs.cfg",
        "# Заметка\n",
        "0 2979 <x> <y> <z> Лавка <n>",
    ),
    lines(
        "Data/teleporters.csv",
        "# Заметка\n",
        "<x>,<y>,<z>,Felucca,<n>,9,0,Trammel,True",
    ),
    lines(
        "Data/Teleporters/Fords.cfg",
        "# Заметка\n",
        "<x>|<y>| <z>|<n>|9|0|0|0|t",
    ),
    Layout {
        tail: "\n</Teleporter></TeleporterRegions>\n",
        ..lines(
            "Data/TeleporterRegions.xml",
            "<TeleporterRegions><!-- Заметка --><Teleporter>\n",
            "\t<tiles from=\"(<x>, <y>,<z>)\" frommap='Felucca' to=\"(<n>, 9, 0)\" tomap=\"Malas\" ItemID=\"0x1822\" />",
        )
    },
    list(
        "Data/teleporters.json",
        JSON_LIST,
        r#"{"src": {"map": "Felucca", "loc": [<x>, <y>,<z>]}, "dst": {"map": "Malas", "loc": [<n>, 9, 0]}, "back": true}"#,
        JSON_END,
    ),
    list(
        "Data/Spawns/fen.json",
        JSON_LIST,
        "{\n    \"guid\": \"00000000-0000-4000-8000-00000000000<n>\", /* топь */ \"map\": \"Felucca\",\n    \"location\": {\"x\": <x>, \"y\": <y>, \"z\": <z>},\n    \"spawnBounds\": {\"start\": [<x>, <y>, -9], \"end\": [<east>, <y>, 99]}, \"entries\": [{\"name\": \"Newt\"}]\n  }",
        JSON_END,
    ),
    list(
        "Data/Locations/felucca.json",
        "{\"name\": \"Felucca\", \"locations\": [\n  ",
        r#"{"name": "Брод <n>", "location": [<x>, <y>, <z>]}"#,
        "\n]}",
    ),
    Layout {
        tail: "\n</parent></places>\n",
        ..lines(
            "Data/Locations/felucca.xml",
            "<places><!-- Заметка --><parent name=\"Felucca\">\n",
            "\t<child name=\"Брод <n>\" x=\"<x>\" y='<y>' z=\"<z>\" />",
        )
    },
    Layout {
        tail: "\n</Spawns>",
        ..lines(
            "Spawns/fen.xml",
            "<Spawns><!-- Заметка -->\n",
            "  <Points>\n    <UniqueId>00000000-0000-4000-8000-00000000000<n></UniqueId><Map>Felucca</Map>\n    <X><x></X><Y><y></Y><Width>4</Width><Height>4</Height>\n    <CentreX><x></CentreX><CentreY> <y> </CentreY><CentreZ><z></CentreZ><Objects2>Newt:MX=1</Objects2>\n  </Points>",
        )
    },
    lines(
        "Data/Monsters/fen.map",
        "## Заметка\n",
        "*|Newt||||||<x>|<y>|<z>|1|5|10|6|3|1|2|0|0|0|0|0",
    ),
    lines(
        "Data/Monsters/old.map",
        "## Заметка\n",
        "* Newt <x> <y> <z> 1 5 10 6 3 1 2",
    ),
    Layout {
        between: "\n\n",
        ..lines(
            "dfndata/spawn/fen.dfn",
            "// Заметка\n",
            "[REGIONSPAWN <n>]\n{\nNPC=newt // тритон\nMAXNPCS=2\nX1=<x>\nY1 = <y>\nX2=<east>\nY2=<y>\nWORLD=0\n}",
        )
    },
    Layout {
        between: "\n\n",
        ..lines(
            "dfndata/location/location.dfn",
            "// Заметка\n",
            "[LOCATION <n>]\n{\nX=<x>\nY=<y>\nZ=<z>\nWORLD=0\n}",
        )
    },
    Layout {
        tail: "\n}\n",
        ..lines(
            "js/teleport.scp",
            "// Заметка\n[TELEPORT LOCATIONS]\n{\n",
            "ENTRY=<x>,<y>,<z>, <n>,9,0,0,1 // брод",
        )
    },
    lines(
        "js/jsdata/worldtemplates/felucca_misc.jsdata",
        "3\n",
        "2860|стол|0|0|<x>|<y>|<z>|0|0|2|0|0|100|0|0|1|0|0|0|0|0|0|0|0",
    ),
    lines(
        "regions.txt",
        "version 3\n",
        "<n> <x> <y> 6 5 0 20 0 MERE 0 0 0 0 0 топь",
    ),
    list(
        "moongate_data/data/decoration/Felucca/mill.json",
        "// Заметка\n{\"itemId\": \"0x0B2C\", \"locations\": [\n  ",
        "[<x>, <y>, <z>]",
        "\n]}\n",
    ),
    list(
        "moongate_data/data/signs/mill.json",
        JSON_LIST,
        r#"{"map": "Britannia", "location": [<x>, <y>, <z>], "itemId": "0x0BA3", "text": "Лавка"}"#,
        JSON_END,
    ),
    list(
        "moongate_data/data/doors/mill.json",
        "{\"map\": \"Felucca\", \"doors\": [\n  ",
        r#"{"location": [<x>, <y>, <z>], "type": "MetalDoor"}"#,
        "\n]}\n",
    ),
    list(
        "moongate_data/extensions/signs.json",
        "{\"shardwright\": 1, \"signs\": [\n  ",
        r#"{"place": {"facet": 0, "x": <x>, "y": <y>, "z": <z>}, "graphic": 2979, "text": "Лавка"}"#,
        "\n]}\n",
    ),
    list(
        "moongate_data/extensions/decorations.json",
        "{\"shardwright\": 1, \"decorations\": [{\"object\": {\"graphic\": 2860}, \"places\": [\n  ",
        "[1, <x>, <y>, <z>]",
        "\n]}]}\n",
    ),
    list(
        "templates/decorations/britannia/mill.toml",
        "# Заметка\n[[decoration]]\ntype = \"Static\"\nitem_id = 2860\nlocations = [\n  ",
        "[<x>, <y>, <z>]",
        "\n]\n",
    ),
    Layout {
        between: "\n\n",
        ..lines(
            "templates/spawns/felucca/fen.toml",
            "# Заметка\n",
            "[[spawn]]\nid = \"fen<n>\"\nmobile_ids = [\"newt\"] # тритон\nz = <z>\nareas = [{ x1 = <x>, y1 = <y>, x2 = <east>, y2 = <y> }]",
        )
    },
    Layout {
        between: "\n\n",
        ..lines(
            "data/locations.toml",
            "# Заметка\n",
            "[[location]]\nmap = \"felucca\"\nname = \"Брод <n>\"\nlocation = \"(<x>, <y>, <z>)\"",
        )
    },
];
