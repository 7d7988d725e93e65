//! What the loaders of PremiumSpawner's `.map` files accept.

/// The forms that one loader takes and the other does not.
#[derive(Debug)]
pub struct PremiumForms {
    /// Whether a time override may have a unit.
    pub has_units_in_overrides: bool,
    /// Whether a name may be followed by arguments and settings.
    pub has_commands_as_entries: bool,
    /// Whether a line may start with `r`, for the reagents.
    pub has_reagent_lines: bool,
}

/// PremiumSpawner's own `SpawnGen`, which RunUO and ServUO shards add to their scripts.
pub(super) static SPAWN_GEN: PremiumForms = PremiumForms {
    has_units_in_overrides: false,
    has_commands_as_entries: true,
    has_reagent_lines: true,
};

/// ModernUO's `ImportSpawners`.
pub(super) static MODERNUO: PremiumForms = PremiumForms {
    has_units_in_overrides: true,
    has_commands_as_entries: false,
    has_reagent_lines: false,
};
