//! `regions.json` and `Regions.xml`, which the servers load as they start.

use super::json::{needed, optional};
use super::{Failure, JsonFile, JsonType, Lack, TypedObject};

/// What a server reads of `Regions.xml`. Names count in exactly their case.
#[derive(Debug)]
pub struct RegionsXml {
    /// The paths that are loaded.
    pub paths: &'static [&'static str],
    /// The attributes of a `<region>`.
    pub attributes: &'static [(&'static str, RegionValue)],
    /// The elements within one, other than regions.
    pub elements: &'static [RegionElement],
}

/// An element within a `<region>`.
#[derive(Debug)]
pub struct RegionElement {
    /// Its name.
    pub name: &'static str,
    /// Its attributes. One that cannot be read is as good as absent.
    pub attributes: &'static [(&'static str, RegionValue)],
    /// The element is skipped unless it has all the attributes of one of these sets. The first
    /// attribute of the first set decides which.
    pub needs: &'static [&'static [&'static str]],
    /// What comes of its being skipped.
    pub if_skipped: Lack,
    /// The elements within it.
    pub elements: &'static [RegionElement],
}

/// The kinds of value in `Regions.xml`.
#[derive(Debug, Clone, Copy)]
pub enum RegionValue {
    /// Anything.
    Text,
    /// A decimal whole number.
    Integer,
    /// How many to spawn: a decimal whole number from 1 up.
    Amount,
    /// A time span as XML writes it, such as `PT30S`.
    Duration,
    /// `true`, `false`, `1` or `0`, in lower case.
    Flag,
    /// One of these words, in any case, or a number.
    Word(&'static [&'static str]),
}

use RegionValue::{Amount, Duration, Flag, Integer, Text, Word};

const fn element(
    name: &'static str,
    attributes: &'static [(&'static str, RegionValue)],
) -> RegionElement {
    RegionElement {
        name,
        attributes,
        needs: &[],
        if_skipped: Lack::Noticed("ignores the element"),
        elements: &[],
    }
}

const fn point(name: &'static str) -> RegionElement {
    RegionElement {
        needs: &[&["x", "y"]],
        ..element(name, &[("x", Integer), ("y", Integer), ("z", Integer)])
    }
}

/// What a region spawns by itself.
const fn spawn(name: &'static str, needs: &'static [&'static [&'static str]]) -> RegionElement {
    #[rustfmt::skip]
    const ATTRIBUTES: &[(&str, RegionValue)] = &[
        ("type", Text), ("name", Text), ("id", Integer), ("amount", Amount),
        ("minSpawnTime", Duration), ("maxSpawnTime", Duration),
    ];
    RegionElement {
        needs,
        if_skipped: Lack::Fatal("spawns nothing for this entry"),
        ..element(name, ATTRIBUTES)
    }
}

pub(super) static XML: RegionsXml = RegionsXml {
    paths: &["Regions.xml"],
    attributes: &[
        ("name", Text),
        ("type", Text),
        ("priority", Integer),
        ("expansion", Word(EXPANSIONS)),
    ],
    elements: &[
        RegionElement {
            name: "rect",
            #[rustfmt::skip]
            attributes: &[
                ("x", Integer), ("y", Integer), ("width", Integer), ("height", Integer),
                ("x1", Integer), ("y1", Integer), ("x2", Integer), ("y2", Integer),
                ("zmin", Integer), ("zmax", Integer), ("expansion", Word(EXPANSIONS)),
            ],
            needs: &[&["x", "y", "width", "height"], &["x1", "y1", "x2", "y2"]],
            if_skipped: Lack::Fatal("leaves the rectangle out of its region"),
            elements: &[],
        },
        element("zrange", &[("min", Integer), ("max", Integer)]),
        point("go"),
        point("entrance"),
        element("music", &[("name", Word(MUSIC))]),
        element("rune", &[("name", Text)]),
        element("guards", &[("type", Text), ("disabled", Flag)]),
        element("logoutDelay", &[("active", Flag)]),
        element("smartNoHousing", &[("active", Flag)]),
        RegionElement {
            elements: &[
                spawn("object", &[&["type", "id", "amount"]]),
                spawn("group", &[&["name", "id", "amount"]]),
                spawn("treasureChest", &[&["id", "amount"]]),
            ],
            if_skipped: Lack::Fatal("spawns nothing in the region"),
            ..element("spawning", &[("excludeFromParent", Flag)])
        },
    ],
};

pub(super) static JSON: JsonFile = JsonFile {
    paths: &["regions.json"],
    root: JsonType::List(&JsonType::Typed(&REGION)),
    on_bad_json: Failure::DoesNotStart,
    on_bad_text: Failure::DoesNotStart,
    older_loader: None,
    older_key: Some("rects"),
};

const NO_START: Lack = Lack::Fails(Failure::DoesNotStart);

const REGION: TypedObject = TypedObject {
    keys: &[
        needed("Map", JsonType::Facet, NO_START),
        needed("Area", JsonType::List(&JsonType::Area), NO_START),
        optional("Name", JsonType::Text),
        optional("Priority", JsonType::Integer),
        optional("Parent", JsonType::RegionName),
        optional("GoLocation", JsonType::Point),
        optional("Entrance", JsonType::Point),
        optional("Music", JsonType::Word(MUSIC)),
        optional("MinExpansion", JsonType::Word(EXPANSIONS)),
        optional("MaxExpansion", JsonType::Word(EXPANSIONS)),
        optional("RuneName", JsonType::Text),
        optional("NoLogoutDelay", JsonType::Flag),
        optional("GuardsDisabled", JsonType::Flag),
        optional("ExcludeFromParentSpawns", JsonType::Flag),
    ],
    if_untyped: Lack::Noticed("makes a bare `Region`, which has no guards, rune name or spawners"),
    classes: &[],
    foreign_keys: &[],
};

#[rustfmt::skip]
const EXPANSIONS: &[&str] = &[
    "None", "T2A", "UOR", "UOTD", "LBR", "AOS", "SE", "ML", "SA", "HS", "TOL", "EJ",
];

/// The tunes that any of the servers has.
#[rustfmt::skip]
const MUSIC: &[&str] = &[
    "AnvilStrikeInMinoc", "Approach", "ASkaranLullaby", "BattleOnStones", "BlackthornsMarch",
    "Britain1", "Britain2", "BTCastle", "Bucsden", "Castle", "Cave01", "CodexShrine", "Combat1",
    "Combat2", "Combat3", "Cove", "Create1", "Death", "Docktown", "DragFlit", "DreadHornArea",
    "Dungeon2", "Dungeon9", "DupresNightInTrinsic", "ElfCity", "FayaxionAndTheSix", "Festival",
    "FlightOfTheNexus", "Forest_a", "GalehavenJaunt", "GargoyleQueen", "GenericCombat",
    "GoodEndGame", "GoodVsEvil", "GreatEarthSerpents", "GrizzleDungeon", "GwennoConversation",
    "Holycity", "Honor", "HumanLevel", "Humanoids_U9", "InTown01", "Invalid", "Jhelom",
    "JhelomToArms", "Jungle_a", "LBCastle", "Linelle", "LoginLoop", "Magincia", "Medieval",
    "MelisandesLair", "MidnightInYew", "Minoc", "MinocNegative", "Moonglow", "MoonglowSonata",
    "Mountn_a", "NewMaginciaMarch", "NoMusic", "NorthernForestBattleonStones", "Nujelm",
    "NujelmWaltz", "Ocllo", "OldUlt01", "OldUlt02", "OldUlt03", "OldUlt04", "OldUlt05", "OldUlt06",
    "ParoxysmusLair", "Paws", "Plains_a", "PrimevalLich", "QueenPalace", "RoyalCity", "Sailing",
    "Samlethe", "SelimsBar", "SerpentIsleCombat_U7", "Serpents", "SherrysSong", "Skarabra",
    "SlasherVeil", "StarlightInBritain", "Stones2", "StygianAbyss", "StygianDragon", "Swamp_a",
    "Taiko", "Tavern01", "Tavern02", "Tavern03", "Tavern04", "TheVesperMist", "TheWanderer",
    "TokunoDungeon", "Trinsic", "ValoriaShips", "Vesper", "Victory", "Void", "Wind", "Yew", "Zento",
];
