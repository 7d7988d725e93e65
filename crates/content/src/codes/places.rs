//! Diagnostics about where things are.

family! {
    DOOR_GRAPHIC_MISMATCH = "door-graphic-mismatch", Warning, None, Never,
        "A door's graphic is not the one that its type has for its facing. shardwright places the graphic and takes the facing from it.",
        "make the graphic and the facing agree";
    DOOR_OVERLAP = "door-overlap", Warning, None, Never,
        "Two doors hang on one tile, less than 8 apart in height. Both are placed, so a player who opens one is stopped by the other.",
        "remove one of the two";
    TELEPORTER_LOOP = "teleporter-loop", Warning, None, Never,
        "A teleporter leads onto itself, so it takes nobody anywhere.",
        "correct the destination";
    TELEPORTER_CHAIN = "teleporter-chain", Warning, None, Never,
        "A teleporter lands on another that does not lead back. Arriving does not set the second off, but a player who steps off and on again is carried somewhere else.",
        "move the destination off the other teleporter, or lead straight to where that one goes";
    TELEPORTER_UNREACHABLE = "teleporter-unreachable", Warning, None, Never,
        "Nobody can step on a teleporter: it is under the floor, too far above it, or on a tile where nobody can stand. This needs client files.",
        "put it at the height of the floor, on a tile that can be walked on";
    NO_FOOTING = "no-footing", Warning, None, Never,
        "Nobody can stand at a teleporter's destination, at a location, or anywhere in a spawner's area. This needs client files.",
        "move it to a tile and height where a mobile can stand";
    OUT_OF_BOUNDS = "out-of-bounds", Error, None, Never,
        "A decoration, sign, teleporter, spawner or location lies outside its facet, and is left out.",
        "correct the coordinates or the facet";
    DECORATION_DUPLICATE = "decoration-duplicate", Warning, None, Never,
        "The same object is placed twice on one point. The first is placed and the second is left out.",
        "remove one of the two";
    SIGN_DUPLICATE = "sign-duplicate", Warning, None, Never,
        "Two signs have one point and graphic. The later one replaces the earlier.",
        "remove one of the two";
    TELEPORTER_DUPLICATE = "teleporter-duplicate", Warning, None, Never,
        "Two teleporters on one tile, at about one height, lead to the same place. Only one is placed.",
        "remove one of the two; an entry that leads both ways already makes the pad for the way back";
    TELEPORTER_CONFLICT = "teleporter-conflict", Warning, None, Never,
        "Two teleporters on one tile, at about one height, lead to different places. Only one is placed.",
        "remove the one that is wrong, or move it to a tile of its own";
    SPAWNER_DUPLICATE_GUID = "spawner-duplicate-guid", Warning, None, Never,
        "Two spawners have one id. At one place the later replaces the earlier. At different places shardwright keeps both, but the server deletes the earlier one.",
        "remove the copy, or give it an id of its own";
}
