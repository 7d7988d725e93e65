//! Values that can be read but make no sense.

family! {
    REVERSED_RANGE = "reversed-range", Warning, None, Never,
        "A range, a pair of delays or a rectangle has its ends the wrong way round. The message says how it is read.",
        "write the smaller value first";
    OUT_OF_RANGE = "out-of-range", Warning, None, Never,
        "A number is outside what its field can hold. The message says how it is read.",
        "write a value within the field's range";
    SPAWNER_NEVER_SPAWNS = "spawner-never-spawns", Warning, None, Never,
        "A spawner, or one of its pools, makes nothing: it has no entries, its count is 0, or each entry has a cap or a weight of 0.",
        "give it an entry and a count above 0, or remove it";
    SPAWNER_CANNOT_FILL = "spawner-cannot-fill", Warning, None, Never,
        "The caps of a spawner's entries add up to less than its count, so it never has as many as it says.",
        "raise the entries' caps, or lower the count";
    SPAWNER_CROWDED = "spawner-crowded", Warning, None, Never,
        "A spawner keeps more than 50 alive, and more than 10 for each tile of its area. A coordinate or a delay has probably slipped into the count.",
        "lower the count, or widen the area";
    ZERO_WEIGHT = "zero-weight", Warning, None, Never,
        "An option has a weight of 0, so it is never picked. If all the options of a pick have, it gives nothing.",
        "give it a weight above 0, or remove it";
    EMPTY_TABLE = "empty-table", Warning, None, Never,
        "A loot table or a list has no entries, so whatever uses it gets nothing.",
        "add entries, or remove it and its uses";
    MISSING_GRAPHIC = "missing-graphic", Warning, None, Never,
        "Something makes a mobile that has no body or an item that has no graphic, often because its definition is only for other eras.",
        "give it a body or a graphic, or a base that has one";
    UNKNOWN_GRAPHIC = "unknown-graphic", Warning, None, Never,
        "A graphic is beyond the client's tile data, so that client cannot draw it. This needs client files.",
        "correct the graphic, or use the files of the client that your players have";
    UNKNOWN_HUE = "unknown-hue", Warning, None, Never,
        "A hue is beyond the client's hues and beyond the 3,000 that current clients have. This needs client files.",
        "correct the hue";
}
