//! How the servers that keep their items and mobiles in data files look them up, and what comes of
//! each kind of mistake in those files.

use shardwright_content::{Code, Format, Severity, codes};

/// One server's way with the definitions in the files of one format.
#[derive(Debug)]
pub struct DefinitionFiles {
    /// The format.
    pub format: Format,
    /// Whether a name must have the case of its definition. It must always have its separators.
    pub names_match_case: bool,
    /// The mistakes that cost more or less on this server than they usually do.
    pub outcomes: &'static [Outcome],
}

/// What comes of some kinds of mistake.
#[derive(Debug)]
pub struct Outcome {
    /// The kinds.
    pub codes: &'static [Code],
    /// How much they matter.
    pub severity: Severity,
    /// What the server does, if the message has to be told.
    pub consequence: Option<&'static str>,
}

pub(super) static UOX3: &[DefinitionFiles] = &[DefinitionFiles {
    format: Format::Uox3,
    names_match_case: false,
    outcomes: &[
        Outcome {
            codes: &[codes::UNKNOWN_FIELD],
            severity: Severity::Warning,
            consequence: Some("UOX3 ignores the line"),
        },
        Outcome {
            codes: &[codes::SPAWN_NAME_UNKNOWN],
            severity: Severity::Error,
            consequence: None,
        },
    ],
}];

const DOES_NOT_START: Option<&str> = Some("Moongate does not start");

pub(super) static MOONGATE: &[DefinitionFiles] = &[
    DefinitionFiles {
        format: Format::MoongateToml,
        names_match_case: true,
        outcomes: &[Outcome {
            codes: &[
                codes::DUPLICATE_DEFINITION,
                codes::INHERITANCE_CYCLE,
                codes::NESTING_CYCLE,
                codes::SPAWN_NAME_UNKNOWN,
                codes::SPAWNER_DUPLICATE_GUID,
                codes::SPAWNER_NEVER_SPAWNS,
                codes::UNKNOWN_BASE,
                codes::UNKNOWN_NAME,
                codes::ZERO_WEIGHT,
            ],
            severity: Severity::Error,
            consequence: DOES_NOT_START,
        }],
    },
    DefinitionFiles {
        format: Format::MoongateJson,
        names_match_case: false,
        outcomes: &[],
    },
];
