//! The parameters of a decoration's header that have a meaning, as the servers spell them.

pub(crate) const HUE: &str = "Hue";
pub(crate) const NAME: &str = "Name";
pub(crate) const FACING: &str = "Facing";

pub(crate) const POINT_DEST: &str = "PointDest";
pub(crate) const MAP_DEST: &str = "MapDest";
/// The servers match a parameter by its start, and ServUO's own files rely on that for this one.
pub(crate) const MAP_DESTINATION: &str = "MapDestination";
pub(crate) const SUBSTRING: &str = "Substring";
pub(crate) const RANGE: &str = "Range";
pub(crate) const SKILL: &str = "Skill";
pub(crate) const REQUIRED: &str = "Required";
pub(crate) const REQUIRED_FIXED_POINT: &str = "RequiredFixedPoint";

pub(crate) const SPAWN: &str = "Spawn";
pub(crate) const COUNT: &str = "Count";
pub(crate) const HOME_RANGE: &str = "HomeRange";
pub(crate) const WALKING_RANGE: &str = "WalkingRange";
pub(crate) const MIN_DELAY: &str = "MinDelay";
pub(crate) const MAX_DELAY: &str = "MaxDelay";
pub(crate) const TEAM: &str = "Team";
pub(crate) const GROUP: &str = "Group";
pub(crate) const RUNNING: &str = "Running";

/// Those that any object may have.
pub(crate) const OF_ANY_OBJECT: &[&str] = &[HUE, NAME, FACING];
/// Those that say where a teleporter leads.
pub(crate) const OF_DESTINATION: &[&str] = &[POINT_DEST, MAP_DEST, MAP_DESTINATION];
/// Those of a teleporter that speech sets off.
pub(crate) const OF_SPEECH: &[&str] = &[SUBSTRING, RANGE];
/// Those of a teleporter that needs a skill.
pub(crate) const OF_SKILL: &[&str] = &[SKILL, REQUIRED, REQUIRED_FIXED_POINT];
/// Those of a spawner.
#[rustfmt::skip]
pub(crate) const OF_SPAWNER: &[&str] = &[
    SPAWN, COUNT, HOME_RANGE, WALKING_RANGE, MIN_DELAY, MAX_DELAY, TEAM, GROUP, RUNNING,
];
/// Those that the servers read on any object, and that are only kept as written here.
#[rustfmt::skip]
pub(crate) const KEPT: &[&str] = &[
    "Amount", "Light", "Unlit", "Unprotected", "LabelNumber", "ContentType",
];
