//! What each server's own `Decorate.cs` does, for sources that lack that script.

use shardwright_content::Text;
use shardwright_content::classes::{
    Branch, ClassTest, Condition, Construction, Decorator, HeaderParameter,
};

/// A server's way of building decorations.
#[derive(Debug)]
pub struct StockDecorating {
    /// Its stages. Each is some runs of branches, of which the first that applies is taken.
    stages: &'static [&'static [&'static [Stock]]],
}

/// A [`Branch`], as a constant.
#[derive(Debug)]
struct Stock {
    /// Empty for every class.
    class: &'static str,
    with_subclasses: bool,
    making: Making,
    parameters: &'static [Read],
}

#[derive(Debug)]
enum Making {
    Nothing,
    OwnCode,
    Plain,
    With(&'static str),
    WithIfGiven(&'static str),
    /// As `With`, but a header without any parameter goes on to the next branch.
    WithIfAny(&'static str),
}

#[derive(Debug)]
enum Read {
    Flag(&'static str),
    Value(&'static str),
    /// Its name, and the type that parses it.
    Parsed(&'static str, &'static str),
}

use Read::{Flag, Parsed, Value};

impl StockDecorating {
    /// As if it had been read from the script.
    pub fn decorator(&self) -> Decorator {
        let stage = |runs: &&[&[Stock]]| {
            let branches = runs.iter().flat_map(|run| run.iter());
            branches.map(Stock::branch).collect()
        };
        Decorator {
            stages: self.stages.iter().map(stage).collect(),
            takes_any_parameter: false,
        }
    }
}

impl Stock {
    fn branch(&self) -> Branch {
        let class = Text::new_static(self.class);
        let mut tests = vec![ClassTest::Is(class.clone())];
        tests.extend(
            self.with_subclasses
                .then_some(ClassTest::DerivesFrom(class)),
        );
        Branch {
            condition: match self.class {
                "" => Condition::Always,
                _ => Condition::AnyOf(tests),
            },
            needs_parameters: matches!(self.making, Making::WithIfAny(_)),
            construction: match self.making {
                Making::Nothing => None,
                Making::OwnCode => Some(Construction::OwnCode),
                Making::Plain => Some(Construction::Plain),
                Making::With(taken) | Making::WithIfAny(taken) => {
                    Some(Construction::With(taken.into()))
                }
                Making::WithIfGiven(taken) => Some(Construction::WithIfGiven(taken.into())),
            },
            parameters: self.parameters.iter().map(Read::parameter).collect(),
        }
    }
}

impl Read {
    fn parameter(&self) -> HeaderParameter {
        let (Flag(name) | Value(name) | Parsed(name, _)) = self;
        HeaderParameter {
            name: Text::new_static(name),
            is_flag: matches!(self, Flag(_)),
            ignores_case: false,
            parsed_as: match self {
                Parsed(_, type_name) => Some(Text::new_static(type_name)),
                _ => None,
            },
        }
    }
}

/// One class, which is built by code of its own.
const fn by_name(class: &'static str, parameters: &'static [Read]) -> Stock {
    Stock {
        class,
        with_subclasses: false,
        making: Making::OwnCode,
        parameters,
    }
}

/// A class and its subclasses, which are built by reflection.
const fn built(class: &'static str, making: Making, parameters: &'static [Read]) -> Stock {
    Stock {
        class,
        with_subclasses: true,
        making,
        parameters,
    }
}

/// What is set on a class and its subclasses, once they are built.
const fn set_on(class: &'static str, parameters: &'static [Read]) -> Stock {
    built(class, Making::Nothing, parameters)
}

const POINT_DEST: Read = Parsed("PointDest", "Point3D");
const MAP_DEST: Read = Parsed("MapDest", "Map");
const TARGET_MAP: Read = Parsed("TargetMap", "Map");
const TARGET: Read = Parsed("Target", "Point3D");
const DELAY: Read = Parsed("Delay", "TimeSpan");
const RESET_DELAY: Read = Parsed("ResetDelay", "TimeSpan");
const FACING: &[Read] = &[Parsed("Facing", "DoorFacing")];

#[rustfmt::skip]
const BUILT_BY_ALL: &[Stock] = &[
    by_name("Static", &[]),
    by_name("LocalizedStatic", &[Value("LabelNumber")]),
    by_name("LocalizedSign", &[Value("LabelNumber")]),
    by_name("AnkhWest", &[Flag("Bloodied")]),
    by_name("AnkhNorth", &[Flag("Bloodied")]),
    by_name("MarkContainer", &[Flag("Bone"), Flag("Locked"), TARGET_MAP]),
    by_name("HintItem", &[
        Value("Range"), Value("WarningString"), Value("WarningNumber"), Value("HintString"),
        Value("HintNumber"), RESET_DELAY,
    ]),
    by_name("WarningItem", &[
        Value("Range"), Value("WarningString"), Value("WarningNumber"), RESET_DELAY,
    ]),
    by_name("Cannon", &[Parsed("CannonDirection", "CannonDirection")]),
    by_name("SerpentPillar", &[
        Value("Word"), Parsed("DestStart", "Point2D"), Parsed("DestEnd", "Point2D"),
    ]),
    built("BaseBeverage", Making::WithIfGiven("BeverageType"), &[
        Parsed("Content", "BeverageType"),
    ]),
];

#[rustfmt::skip]
const BUILT_BY_SERVUO: &[Stock] = &[
    by_name("SecretSwitch", &[Value("SecretWall")]),
    by_name("SecretWall", &[MAP_DEST, POINT_DEST, Value("Unlocked")]),
    by_name("ArcheryButte", &[]), by_name("TrainingDummy", &[]), by_name("DartBoard", &[]),
];

const DOORS: &[Stock] = &[built("BaseDoor", Making::With("DoorFacing"), FACING)];
const MODERNUO_DOORS: &[Stock] = &[built("BaseDoor", Making::WithIfAny("DoorFacing"), FACING)];
const OTHERS: &[Stock] = &[built("", Making::Plain, &[])];

#[rustfmt::skip]
const SET_BY_ALL: &[Stock] = &[
    set_on("BaseAddon", &[Parsed("SpawnLocation", "Point3D")]),
    set_on("BaseLight", &[Flag("Unlit"), Flag("Unprotected")]),
    set_on("Spawner", &[
        Value("Spawn"), Parsed("MinDelay", "TimeSpan"), Parsed("MaxDelay", "TimeSpan"),
        Parsed("NextSpawn", "TimeSpan"), Value("Count"), Value("Team"), Value("HomeRange"),
        Value("Running"), Value("Group"),
    ]),
    set_on("RecallRune", &[Value("Description"), Value("Marked"), TARGET_MAP, TARGET]),
    set_on("SkillTeleporter", &[
        Parsed("Skill", "SkillName"), Value("RequiredFixedPoint"), Value("Required"),
        Value("MessageString"), Value("MessageNumber"),
    ]),
    set_on("KeywordTeleporter", &[Value("Substring"), Value("Keyword"), Value("Range")]),
    set_on("FillableContainer", &[Parsed("ContentType", "FillableContentType")]),
];

#[rustfmt::skip]
const SET_BY_SERVUO: &[Stock] = &[
    set_on("Moongate", &[TARGET_MAP, TARGET]),
    set_on("TeleportRope", &[Parsed("ToMap", "Map"), Parsed("ToLocation", "Point3D")]),
    set_on("InstanceExitGate", &[MAP_DEST, Parsed("LocDest", "Point3D")]),
];

#[rustfmt::skip]
const SET_ON_TELEPORTERS: &[Stock] = &[set_on("Teleporter", &[
    POINT_DEST, MAP_DEST, Value("Creatures"), Value("SourceEffect"), Value("DestEffect"),
    Value("SoundID"), DELAY,
])];

#[rustfmt::skip]
const SET_ON_ANY: &[Stock] = &[set_on("", &[
    Parsed("Light", "LightType"), Value("Hue"), Value("Name"), Value("Amount"),
])];

pub(super) static SERVUO: StockDecorating = StockDecorating {
    stages: &[
        &[BUILT_BY_ALL, BUILT_BY_SERVUO, DOORS, OTHERS],
        &[SET_BY_ALL, SET_BY_SERVUO],
        &[SET_ON_TELEPORTERS],
        &[SET_ON_ANY],
        &[&[set_on("", &[Value("ID")])]],
    ],
};

pub(super) static MODERNUO: StockDecorating = StockDecorating {
    stages: &[
        &[BUILT_BY_ALL, MODERNUO_DOORS, OTHERS],
        &[SET_BY_ALL],
        &[&[set_on("Spawner", &[Value("WalkingRange")])]],
        &[SET_ON_TELEPORTERS],
        &[SET_ON_ANY],
    ],
};

pub(super) static RUNUO: StockDecorating = StockDecorating {
    stages: &[
        &[BUILT_BY_ALL, DOORS, OTHERS],
        &[SET_BY_ALL],
        &[SET_ON_TELEPORTERS],
        &[SET_ON_ANY],
    ],
};
