//! Faults in where things are.

family! {
    OUT_OF_BOUNDS = "out-of-bounds", Error, None,
        "A decoration, sign, teleporter, spawner or location lies outside its facet, and is left out.",
        "correct the coordinates or the facet";
}
