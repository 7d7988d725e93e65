//! Today's Moongate, which loads TOML.

use shardwright_content::{Field, Graphic, Object, Text, same_key};

use crate::{
    Brains, Decorations, Definitions, FlatDefinitions, Locations, RegionWords, Regions, Server,
    Signs, SpawnSetting, SpawnerSyntax, Spawners, TeleporterSyntax, Teleporters, TomlDecorations,
    top_folder,
};

const DECORATIONS: &str = "templates/decorations";

pub(crate) static SERVER: Server = Server {
    name: "moongate",
    about: "The TOML that today's Moongate loads",
    installing: "Then copy the folder over the server's.",
    extensions: None,
    facets: None,
    classes: None,
    definitions: Definitions::Toml(FlatDefinitions {
        most_variants: 16,
        largest_number: i32::MAX as u32,
        largest_amount: 0xFFFF,
        deepest_loot: 8,
        usual_stock: 20,
        largest_stock: 60_000,
        brains: Brains {
            hostile: "monster",
            peaceful: "animal",
            timid: "scared_animal",
            guard: "guard",
            vendor: "shopkeeper",
            banker: "banker",
            healer: "healer",
            stablemaster: "stablemaster",
        },
        renamed_fields: &RENAMED_FIELDS,
        default_fields: &DEFAULT_FIELDS,
    }),
    decorations: Decorations::Toml(TomlDecorations {
        folder: DECORATIONS,
        reads_property,
        places,
    }),
    signs: Signs::Toml {
        folder: DECORATIONS,
    },
    teleporters: Teleporters {
        syntax: TeleporterSyntax::Toml(DECORATIONS),
        needs_floor: true,
    },
    spawners: Spawners {
        folder: "templates/spawns",
        syntax: SpawnerSyntax::Toml,
        lacking: &[
            SpawnSetting::NearCentre,
            SpawnSetting::Group,
            SpawnSetting::Team,
            SpawnSetting::MaxAttempts,
            SpawnSetting::WalkingRange,
            SpawnSetting::Proximity,
            SpawnSetting::Spots,
            SpawnSetting::Heights,
        ],
        walks_to_nearest_edge: false,
        one_on_a_tile: false,
    },
    locations: Locations::Toml("data/locations.toml"),
    regions: Regions::Toml {
        folder: "data/regions",
        words: RegionWords {
            types: &[
                "base",
                "town",
                "dungeon",
                "nohousing",
                "guarded",
                "jail",
                "greenacres",
            ],
            seasons: &["spring", "summer", "fall", "winter", "desolation"],
            tracks: TRACKS,
            silence: (0x1FFF, "no_music"),
        },
    },
    is_in_first_layout: |path| !matches!(top_folder(path), "moongate_data" | "Data" | "Spawns"),
};

/// Moongate has only the most hits, mana and stamina, and a new creature starts with that.
static RENAMED_FIELDS: [(Field, Field); 4] = [
    (Field::MaxHits, Field::Hits),
    (Field::MaxMana, Field::Mana),
    (Field::MaxStamina, Field::Stamina),
    (
        Field::Raw(Text::new_static("fleeat")),
        Field::Raw(Text::new_static("flee_at")),
    ),
];

/// Moongate's weapons and armour have the values from before Age of Shadows. These are the names
/// that the C# servers give them.
static DEFAULT_FIELDS: [(&str, Field); 7] = [
    ("OldMinDamage", Field::MinDamage),
    ("OldMaxDamage", Field::MaxDamage),
    ("OldSpeed", Field::Speed),
    ("OldStrengthReq", Field::Strength),
    ("OldStrReq", Field::Strength),
    ("ArmorBase", Field::Armor),
    ("InitMaxHits", Field::Hits),
];

/// Moongate reads ModernUO's parameters, which start with a capital, and a few of its own. It
/// stores any other and never looks at it.
fn reads_property(name: &str) -> bool {
    !name.starts_with(|first: char| first.is_ascii_lowercase())
        || ["locked", "light", "label_number"]
            .iter()
            .any(|known| same_key(known, name))
        || (name.contains('.') && !name.starts_with("tag."))
}

fn places(object: &Object) -> bool {
    match object.type_name.as_str() {
        _ if object.graphic == Graphic(0) => false,
        "Teleporter" | "KeywordTeleporter" => true,
        "MarkContainer" => false,
        other => !other.ends_with("Teleporter") && !other.ends_with("Addon"),
    }
}

#[rustfmt::skip]
const TRACKS: &[&str] = &[
    "old_ult01", "create1", "drag_flit", "old_ult02", "old_ult03", "old_ult04", "old_ult05",
    "old_ult06", "stones2", "britain1", "britain2", "bucsden", "jhelom", "lbcastle", "linelle",
    "magincia", "minoc", "ocllo", "samlethe", "serpents", "skarabra", "trinsic", "vesper", "wind",
    "yew", "cave01", "dungeon9", "forest_a", "in_town01", "jungle_a", "mountn_a", "plains_a",
    "sailing", "swamp_a", "tavern01", "tavern02", "tavern03", "tavern04", "combat1", "combat2",
    "combat3", "approach", "death", "victory", "btcastle", "nujelm", "dungeon2", "cove", "moonglow",
    "zento", "tokuno_dungeon", "taiko", "dread_horn_area", "elf_city", "grizzle_dungeon",
    "melisandes_lair", "paroxysmus_lair", "gwenno_conversation", "good_end_game", "good_vs_evil",
    "great_earth_serpents", "humanoids_u9", "minoc_negative", "paws", "selims_bar",
    "serpent_isle_combat_u7", "valoria_ships", "the_wanderer", "castle", "festival", "honor",
    "medieval", "battle_on_stones", "docktown", "gargoyle_queen", "generic_combat", "holycity",
    "human_level", "login_loop", "northern_forest_battleon_stones", "primeval_lich", "queen_palace",
    "royal_city", "slasher_veil", "stygian_abyss", "stygian_dragon", "void", "codex_shrine",
    "anvil_strike_in_minoc", "askaran_lullaby", "blackthorns_march", "dupres_night_in_trinsic",
    "fayaxion_and_the_six", "flight_of_the_nexus", "galehaven_jaunt", "jhelom_to_arms",
    "midnight_in_yew", "moonglow_sonata", "new_magincia_march", "nujelm_waltz", "sherrys_song",
    "starlight_in_britain", "the_vesper_mist", "townlife", "dungeon_outpost",
];
