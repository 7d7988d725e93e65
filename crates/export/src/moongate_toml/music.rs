//! A region's music. Moongate takes only the names of its `MusicType`, and does not start on anything else.

use shardwright_content::Text;

/// In the order of the client's numbers.
#[rustfmt::skip]
const TRACKS: [&str; 105] = [
    "old_ult01", "create1", "drag_flit", "old_ult02", "old_ult03", "old_ult04", "old_ult05", "old_ult06", "stones2",
    "britain1", "britain2", "bucsden", "jhelom", "lbcastle", "linelle", "magincia", "minoc", "ocllo", "samlethe",
    "serpents", "skarabra", "trinsic", "vesper", "wind", "yew", "cave01", "dungeon9", "forest_a", "in_town01",
    "jungle_a", "mountn_a", "plains_a", "sailing", "swamp_a", "tavern01", "tavern02", "tavern03", "tavern04",
    "combat1", "combat2", "combat3", "approach", "death", "victory", "btcastle", "nujelm", "dungeon2", "cove",
    "moonglow", "zento", "tokuno_dungeon", "taiko", "dread_horn_area", "elf_city", "grizzle_dungeon",
    "melisandes_lair", "paroxysmus_lair", "gwenno_conversation", "good_end_game", "good_vs_evil",
    "great_earth_serpents", "humanoids_u9", "minoc_negative", "paws", "selims_bar", "serpent_isle_combat_u7",
    "valoria_ships", "the_wanderer", "castle", "festival", "honor", "medieval", "battle_on_stones", "docktown",
    "gargoyle_queen", "generic_combat", "holycity", "human_level", "login_loop", "northern_forest_battleon_stones",
    "primeval_lich", "queen_palace", "royal_city", "slasher_veil", "stygian_abyss", "stygian_dragon", "void",
    "codex_shrine", "anvil_strike_in_minoc", "askaran_lullaby", "blackthorns_march", "dupres_night_in_trinsic",
    "fayaxion_and_the_six", "flight_of_the_nexus", "galehaven_jaunt", "jhelom_to_arms", "midnight_in_yew",
    "moonglow_sonata", "new_magincia_march", "nujelm_waltz", "sherrys_song", "starlight_in_britain",
    "the_vesper_mist", "townlife", "dungeon_outpost",
];
const SILENCE: (usize, &str) = (0x1FFF, "no_music");

/// The track that a name, a number of the client or RunUO's `<music name="…" />` stands for.
pub(super) fn track(written: &str) -> Option<Text> {
    let written = written.split('"').nth(1).unwrap_or(written);
    let mut tracks = TRACKS.into_iter().enumerate().chain([SILENCE]);
    if let Ok(wanted) = written.parse::<usize>() {
        return tracks
            .find(|(number, _)| *number == wanted)
            .map(|(_, name)| Text::new_static(name));
    }
    let bare = written.replace('_', "");
    tracks
        .any(|(_, name)| name.replace('_', "").eq_ignore_ascii_case(&bare))
        .then(|| written.into())
}
