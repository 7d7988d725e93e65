//! Diagnostics about where things are.

family! {
    DOOR_GRAPHIC_MISMATCH = "door-graphic-mismatch", Warning, None, Never,
        "A door's graphic is not the one that its type has for its facing, so on the server it looks different once it has been opened. It is a note if only the way that it swings differs. shardwright places the graphic and takes the facing from it.",
        "make the graphic and the facing agree";
    DOOR_OVERLAP = "door-overlap", Warning, None, Never,
        "Two doors hang on one tile, less than 8 apart in height. Where the server keeps both, a player who opens one is stopped by the other. Where the later replaces the earlier, this is a note.",
        "remove one of the two";
    DOOR_IN_WALL = "door-in-wall", Warning, None, Never,
        "A door hangs on a tile that a wall fills, usually one tile from its doorway. It opens and nobody can pass. This needs client files.",
        "move it into its doorway";
    NO_WALL = "no-wall", Warning, None, Never,
        "A door has no wall or fence beside it or is turned across its doorway, or a sign has no wall or post within two tiles. Decorations count as walls too. This needs client files.",
        "correct the coordinates, or remove it if its building is gone";
    BURIED = "buried", Warning, None, Never,
        "A door, a sign or a decoration is under the ground, and in no cellar or cave; or a spawner is a storey under every floor of its area. This needs client files. What is flat may be a hidden marker, and is a note.",
        "raise it to the height of the floor";
    IN_THE_AIR = "in-the-air", Warning, None, Never,
        "A door or a decoration has nothing under it, and no wall or ceiling to hang from; or a spawner is a storey above every floor of its area. This needs client files. What is flat may be a hidden marker, and is a note.",
        "lower it to the height of the floor";
    AT_SEA = "at-sea", Warning, None, Never,
        "A door, a sign or a piece of furniture is in open water, on no deck or pier. This needs client files. Other things, which may be rocks or wrecks, are notes.",
        "correct the coordinates or the facet";
    SPAWNER_AREA_ELSEWHERE = "spawner-area-elsewhere", Warning, None, Never,
        "A spawner's area lies more than 64 tiles from the spawner, by a difference in x or in y alone, so things appear where they were not meant to. If both differ, this is a note.",
        "correct the corner of the area";
    FAR_FROM_THE_REST = "far-from-the-rest", Note, None, Never,
        "A file decorates one part of the world, but one entry lies far from all the others.",
        "look for a slip in the coordinates";
    REGION_OUTSIDE_PARENT = "region-outside-parent", Warning, None, Never,
        "A rectangle of an inner region lies more than 16 tiles outside the regions that it is in. The place that was meant does not get its rules, and some other place does.",
        "correct the rectangle, or take the region out of its parent";
    REGION_GO_ELSEWHERE = "region-go-elsewhere", Warning, None, Never,
        "A region's go point lies more than 16 tiles outside it, and not at its entrance or at a teleporter that leads in. Whoever is sent to the region arrives somewhere else.",
        "correct the go point or the rectangles";
    REGION_NAME_REPEATED = "region-name-repeated", Warning, None, Never,
        "Two regions of one facet have one name, on a server that finds regions by name. Spawners, quests and inner regions that name it get the first.",
        "rename one, or make them one region with several rectangles";
    REGION_AREA_REPEATED = "region-area-repeated", Warning, None, Never,
        "Two regions of one facet have the very same rectangles, so the rules of one hold nowhere. Usually a copy has kept its facet. If one is the other's parent, this is a note.",
        "correct the facet or the rectangles of one, or remove it";
    REGION_PARENT_UNKNOWN = "region-parent-unknown", Warning, None, Never,
        "A region names a parent that its facet does not have, so it lacks that parent's guards, music and rules.",
        "correct the parent's name";
    REGION_EMPTY = "region-empty", Warning, None, Never,
        "A region has no rectangle, so its rules hold nowhere.",
        "give it a rectangle, or remove it";
    TELEPORTER_DEAD_END = "teleporter-dead-end", Warning, None, Never,
        "A teleporter's way back is on Felucca but not on Trammel, or the reverse. With client files, also a teleporter into a closed room that has no door, teleporter, gate, ladder or lever.",
        "add a way back, or correct the destination";
    TELEPORTER_FACETS_DIFFER = "teleporter-facets-differ", Warning, None, Never,
        "Felucca and Trammel are one map, but a teleporter leads elsewhere than its twin on the other, or one facet lacks a pad of a row. A difference that may be meant, such as a passage on one facet only, is a note.",
        "make the two facets agree";
    TELEPORTER_STRAY = "teleporter-stray", Warning, None, Never,
        "One pad of a row leads far from where the others do, by a difference in one coordinate or in the facet, and nothing leads back from there.",
        "correct the destination";
    TELEPORTER_LOOP = "teleporter-loop", Warning, None, Never,
        "A teleporter leads onto itself, so it takes nobody anywhere.",
        "correct the destination";
    TELEPORTER_CHAIN = "teleporter-chain", Note, None, Never,
        "A teleporter lands on another that does not lead back. Arriving does not set the second off, but a player who steps off and on again is carried somewhere else.",
        "move the destination off the other teleporter, or lead straight to where that one goes";
    TELEPORTER_UNREACHABLE = "teleporter-unreachable", Warning, None, Never,
        "Nobody can step on a teleporter: it is under the floor, too far above it, or on a tile where nobody can stand. This needs client files.",
        "put it at the height of the floor, on a tile that can be walked on";
    NO_FOOTING = "no-footing", Warning, None, Never,
        "Nobody can stand at a teleporter's destination, at a location, or anywhere in a spawner's area. This needs client files. A location, which only staff go to, is a note, and so is a spawner whose creatures the server puts down anyway, a step from room.",
        "move it to a tile and height where a mobile can stand";
    OUT_OF_BOUNDS = "out-of-bounds", Error, None, Never,
        "A decoration, sign, teleporter, spawner or location lies outside its facet, and is left out. For a rectangle of a region this is a warning.",
        "correct the coordinates or the facet";
    DECORATION_DUPLICATE = "decoration-duplicate", Note, None, Never,
        "The same object is placed twice on one point. The first is placed and the second is left out. This is a warning if the second would have teleported or spawned differently.",
        "remove one of the two";
    SIGN_DUPLICATE = "sign-duplicate", Note, None, Never,
        "Two signs have one point and graphic. The later one replaces the earlier. This is a warning if their texts differ.",
        "remove one of the two";
    TELEPORTER_DUPLICATE = "teleporter-duplicate", Note, None, Never,
        "Two teleporters on one tile, at about one height, lead to the same place. Only one is placed.",
        "remove one of the two; an entry that leads both ways already makes the pad for the way back";
    TELEPORTER_CONFLICT = "teleporter-conflict", Warning, None, Never,
        "Two teleporters on one tile, at about one height, lead to different places. Only one is placed. This is a note if the places are only a few steps apart.",
        "remove the one that is wrong, or move it to a tile of its own";
    SPAWNER_DUPLICATE_GUID = "spawner-duplicate-guid", Error, None, Never,
        "Two spawners have one id. At one place the later replaces the earlier. At different places shardwright keeps both, but the server deletes the earlier one. An exact copy is a note.",
        "remove the copy, or give it an id of its own";
}
