//! How UOX3 reads the values of its DFN files. Tags are in lower case.

/// What a loader of DFN files makes of each tag's value.
#[derive(Debug)]
pub struct DfnValues {
    /// Tags of items and NPCs that take one number, although their like take a range.
    pub single_numbers: &'static [&'static str],
    /// The same, on items only.
    pub single_numbers_of_items: &'static [&'static str],
    /// Skills that take one number.
    pub single_skills: &'static [&'static str],
    /// Tags of items and NPCs whose value is parsed each time one is made. A value that does not
    /// start as a number does then ends the program. Any other tag of theirs is then 0.
    pub parsed_when_made: &'static [&'static str],
    /// The kinds of numbered block, whose values are parsed at the start.
    pub numbered_blocks: &'static [NumberedBlock],
}

/// A kind of block whose header, like `REGION 5`, must end in a number.
#[derive(Debug)]
pub struct NumberedBlock {
    /// The first word of its header.
    pub keyword: &'static str,
    /// The tags that end the program unless their value starts as a number does.
    pub numbers: &'static [&'static str],
}

#[rustfmt::skip]
pub(super) static UOX3: DfnValues = DfnValues {
    single_numbers: &[
        "amount", "controlslots", "fame", "hidamage", "karma", "lodamage", "maxhp", "spd", "speed",
        "totame",
    ],
    single_numbers_of_items: &["in", "int", "intelligence", "st", "str", "strength"],
    single_skills: &["itemid", "lockpicking"],
    parsed_when_made: &[
        "ammo", "ammofx", "fleeingspeed", "fleeingspeedmounted", "id", "more", "more0", "more1",
        "more2", "morex", "morey", "morez", "runningspeed", "runningspeedmounted", "walkingspeed",
        "walkingspeedmounted",
    ],
    numbered_blocks: &[
        NumberedBlock {
            keyword: "REGIONSPAWN",
            numbers: &[
                "call", "defz", "forcespawn", "instanceid", "isspawner", "maxitems", "maxnpcs",
                "maxtime", "mintime", "onlyoutside", "prefz", "world", "x1", "x2", "y1", "y2",
            ],
        },
        NumberedBlock {
            keyword: "REGION",
            numbers: &[
                "abweath", "chanceforbigore", "disabled", "dungeon", "escorts", "gate", "good",
                "guarded", "housing", "instanceid", "magicdamage", "mark", "midilist", "musiclist",
                "parentregion", "race", "recall", "safezone", "script", "teleport", "world", "x1",
                "x2", "y1", "y2",
            ],
        },
        NumberedBlock {
            keyword: "LOCATION",
            numbers: &["instanceid", "world", "x", "y", "z"],
        },
        NumberedBlock {
            keyword: "CREATURE",
            numbers: &[
                "icon", "mountid", "sound_attack", "sound_defend", "sound_die", "sound_idle",
                "sound_startattack",
            ],
        },
    ],
};
