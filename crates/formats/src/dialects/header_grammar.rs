//! What the parameters of a decoration's header take.

use shardwright_content::Facing;

use super::header_keys::{self as names, KEPT, OF_ANY_OBJECT, OF_DESTINATION};
use super::header_keys::{OF_SKILL, OF_SPAWNER, OF_SPEECH};
use crate::grammar::{Sort, Takes};

/// The parameters as a table. `spell` writes a name as the format has it.
pub(crate) fn parameters(spell: fn(&str) -> String) -> Takes {
    let groups = [
        OF_ANY_OBJECT,
        KEPT,
        OF_DESTINATION,
        OF_SPAWNER,
        OF_SPEECH,
        OF_SKILL,
    ];
    let mut table = Takes::table(groups.concat().into_iter().map(spell));
    for (name, takes) in [
        (names::FACING, Takes::words(Facing::ALL.map(Facing::name))),
        (names::MAP_DEST, Takes::Use(Sort::Facet)),
        (names::MAP_DESTINATION, Takes::Use(Sort::Facet)),
        (names::SPAWN, Takes::Use(Sort::Spawnable)),
        (names::GROUP, Takes::Flag),
        (names::RUNNING, Takes::Flag),
        (names::SKILL, Takes::Enum("SkillName")),
        ("Light", Takes::Enum("LightType")),
        ("ContentType", Takes::Enum("FillableContentType")),
    ] {
        table = table.with(&spell(name), takes);
    }
    table
}
