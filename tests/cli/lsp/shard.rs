//! A shard with files of every format, which name each other's definitions.

pub const SCRIPT: &str = "Scripts/Fen.cs";
pub const DECORATION: &str = "Data/Decoration/Felucca/fen.cfg";
pub const SIGNS: &str = "Data/signs.cfg";
pub const TELEPORTERS: &str = "Data/teleporters.csv";
pub const JSON_TELEPORTERS: &str = "Data/teleporters.json";
pub const REGIONS: &str = "Data/Regions.xml";
pub const JSON_REGIONS: &str = "Data/regions.json";
pub const LOCATIONS: &str = "Data/Locations/felucca.xml";
pub const NAMES: &str = "Data/names.xml";
pub const JSON_SPAWNS: &str = "Data/Spawns/fen.json";
pub const XML_SPAWNS: &str = "Spawns/fen.xml";
pub const PREMIUM: &str = "Data/Monsters/fen.map";
pub const DFN_ITEMS: &str = "dfndata/items/fen.dfn";
pub const DFN_NPCS: &str = "dfndata/npc/fen.dfn";
pub const DFN_SPAWNS: &str = "dfndata/spawn/fen.dfn";
pub const BANK: &str = "bank/templatestable.dat";
pub const DEFINES: &str = "bank/defines";
pub const TOML: &str = "templates/mobiles/folk.toml";
pub const TOML_SPAWNS: &str = "templates/spawns/felucca/fen.toml";
pub const JSON_ITEMS: &str = "moongate_data/templates/items/gear.json";
pub const JSON_MOBILES: &str = "moongate_data/templates/mobiles/cats.json";
pub const JSON_DOORS: &str = "moongate_data/data/doors/fen.json";
pub const BRAIN: &str = "moongate_data/scripts/ai/purr.lua";

pub const FILES: &[(&str, &str)] = &[
    (
        SCRIPT,
        r#"public class Toad : BaseCreature {
    [Constructable] public Toad() { Name = NameList.RandomName("fenfolk"); Body = 80; SetStr(10, 20); PackItem(new Millstone()); }
    [CommandProperty(AccessLevel.GameMaster)] public int Warts { get; set; }
}
// A Toad in a comment
public class Millstone : Item { [Constructable] public Millstone() : base(0x1883) { } }
"#,
    ),
    (
        DECORATION,
        "Millstone 0x1883 (Name=Mühle 🐉; Hue=5)\r\n101 102 3\r\n\r\nMetalDoor 0x0675 (Facing=WestCW)\r\n104 102 0\r\n",
    ),
    (SIGNS, "1 2979 111 112 0 Zum Aal\n"),
    (TELEPORTERS, "121,122,0,Felucca,131,132,5,Trammel,False\n"),
    (
        JSON_TELEPORTERS,
        r#"[{"src": {"map": "Felucca", "loc": [123, 124, 0]}, "dst": {"map": "Felucca", "loc": [133, 134, 0]}, "back": false}]"#,
    ),
    (
        REGIONS,
        r#"<ServerRegions><Facet name="Felucca">
<region name="The Fen"><rect x="90" y="95" width="100" height="120"/>
<spawning><object id="1" type="Toad" amount="2"/></spawning></region>
</Facet></ServerRegions>"#,
    ),
    (
        JSON_REGIONS,
        r#"[{"Map": "Trammel", "Name": "Moor", "Area": [{"x1": 300, "y1": 310, "x2": 320, "y2": 330}]}]"#,
    ),
    (
        LOCATIONS,
        r#"<places><parent name="Felucca"><child name="Eel Weir" x="141" y="142" z="0"/></parent></places>"#,
    ),
    (
        NAMES,
        r#"<names><namelist type="fenfolk">Bram, Ysolde</namelist></names>"#,
    ),
    (
        JSON_SPAWNS,
        r#"[{"name": "Pond", "map": "Felucca", "location": [151, 152, 0], "region": "The Fen", "count": 2,
  "entries": [{"name": "Toad"}, {"name": "cat"}]}]"#,
    ),
    (
        XML_SPAWNS,
        "<Spawns>
  <Points>
    <Name>cat</Name><Map>Felucca</Map><X>160</X><Y>165</Y><Width>2</Width><Height>2</Height>
    <CentreX>161</CentreX><CentreY>166</CentreY><CentreZ>0</CentreZ><MaxCount>2</MaxCount>
    <IsRunning>True</IsRunning>
    <Objects2>toad/Warts/3:MX=1:OBJ=Cat:MX=1</Objects2>
  </Points>
</Spawns>",
    ),
    (
        PREMIUM,
        "## cat\noverrideid 7\n*|Toad:cat||||||171|172|0|1|5|10|6|3|1|2|0|0|0|0|0\n",
    ),
    (
        DFN_ITEMS,
        "[sickle]\n{\nid=0x26bb\nname=sickle\n}\n[old_sickle]\n{\nget=sickle\n}\n[LOOTLIST harvest]\n{\n3|sickle,2\n1|blank\n}\n",
    ),
    (
        DFN_NPCS,
        "[reaper]\n{\nid=0x190\nstr=20 40\nequipitem=sickle // a sickle\nbackpack\nloot=harvest,1\n}\n[NPCLIST farm]\n{\n2|reaper\n}\n",
    ),
    (
        DFN_SPAWNS,
        "[REGIONSPAWN 1]\n{\nname=Field\nx1=181\ny1=182\nx2=187\ny2=188\nnpc=reaper\nmaxnpcs=1\n}\n\
         [REGIONSPAWN 2]\n{\neras=uo\nitem=sickle\n}\n",
    ),
    (
        BANK,
        "<1>\n# Heron\n<type NORMAL WADER>\n<strength 12>\n<eq 100002 0 0 1 CONTAINED>\n<@@@ END @@@>\n\
         <2>\n# Hamper\n<type ITEM 3701>\n<@@@ END @@@>\n",
    ),
    (DEFINES, "WADER 6\nREEDS 1401\n"),
    (
        TOML,
        r#"[[mobile]]
id = "folk"
body = 400
movement = "land"

[mobile.skills]
fishing = 50

[[mobile]]
id = "sower"
base_id = "folk"
equipment = [{ items = ["creel"] }]

[[shop]]
id = "seeds"
vendors = ["folk"]
"#,
    ),
    (
        TOML_SPAWNS,
        "[[spawn]]\nid = \"field\"\nmobile_ids = [\"sower\", 'cat']\nareas = [{ x1 = 191, y1 = 192, x2 = 197, y2 = 198 }]\n",
    ),
    (
        JSON_ITEMS,
        r#"[
  {"id": "creel", "type": "item", "name": "creel", "itemId": "0x0E7A", "lootType": "Regular"},
  {"id": "catch", "entries": [{"itemTemplateId": "creel", "weight": 1}], "noDropWeight": 3, "type": "loot"}
]"#,
    ),
    (
        JSON_MOBILES,
        r#"[
  {"type": "mobile", "id": "cat", "name": "a cat", "body": "0xC9", "brain": "purr", "lootTables": ["catch"]},
  {"type": "mobile", "name": "Кот 🐈", "id": "tom", "base_mobile": "cat", "strength": 9}
]"#,
    ),
    (
        JSON_DOORS,
        r#"{"map": "Felucca", "doors": [{"location": [201, 202, 0], "facing": "WestCW"}]}"#,
    ),
    (
        BRAIN,
        "local weir = location.find(\"Eel Weir\")\nreturn {}\n",
    ),
];
