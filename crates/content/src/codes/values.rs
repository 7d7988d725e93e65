//! Values that can be read but make no sense.

family! {
    REVERSED_RANGE = "reversed-range", Warning, None, Never,
        "A range, a pair of delays or a rectangle has its ends the wrong way round. The message says how it is read.",
        "write the smaller value first";
    OUT_OF_RANGE = "out-of-range", Warning, None, Never,
        "A number is outside what its field can hold. The message says how it is read.",
        "write a value within the field's range";
    SPAWNER_NEVER_SPAWNS = "spawner-never-spawns", Error, None, Never,
        "A spawner, or one of its pools, makes nothing: it has no entries, its count is 0, or each entry has a cap or a weight of 0. If its other pools spawn, this is a warning.",
        "give it an entry and a count above 0, or remove it";
    SPAWNER_CANNOT_FILL = "spawner-cannot-fill", Note, None, Never,
        "The caps of a spawner's entries add up to less than its count, so it never has as many as it says.",
        "raise the entries' caps, or lower the count";
    SPAWNER_CROWDED = "spawner-crowded", Warning, None, Never,
        "A spawner keeps more than 50 alive, and more than 10 for each tile of its area. A coordinate or a delay has probably slipped into the count.",
        "lower the count, or widen the area";
    SPAWNER_NO_DELAY = "spawner-no-delay", Warning, None, Never,
        "A spawner's longest delay is 0, so whatever is killed or taken is back at once.",
        "give it a delay";
    SPAWNER_STOPPED = "spawner-stopped", Note, None, Never,
        "A spawner is switched off, so it makes nothing until staff or a script start it.",
        "switch it on, or remove it";
    ZERO_WEIGHT = "zero-weight", Warning, None, Never,
        "An option has a weight of 0, so it is never picked. If all the options of a pick have, it gives nothing.",
        "give it a weight above 0, or remove it";
    EMPTY_TABLE = "empty-table", Warning, None, Never,
        "A loot table or a list has no entries, so whatever uses it gets nothing. If nothing uses it, this is a note.",
        "add entries, or remove it and its uses";
    MONEY_PUMP = "money-pump", Warning, None, Never,
        "One vendor sells an item for less than another, or the same one, pays for it. A player who carries it from one to the other makes gold out of nothing.",
        "raise the price at which it is sold, or lower what is paid for it";
    MISSING_GRAPHIC = "missing-graphic", Warning, None, Never,
        "Something makes a mobile that has no body or an item that has no graphic, often because its definition is only for other eras.",
        "give it a body or a graphic, or a base that has one";
    UNKNOWN_GRAPHIC = "unknown-graphic", Warning, None, Never,
        "A graphic is beyond the client's tile data, so that client cannot draw it. This needs client files.",
        "correct the graphic, or use the files of the client that your players have";
    CLIENT_FAULT = "client-fault", Warning, None, Never,
        "A facet's files do not suit its size, or do not agree with each other, so what is said of its terrain may be wrong. It is a note for a facet on which the shard has nothing.",
        "give the facet the size of its map, or take all its files from one client";
    UNKNOWN_HUE = "unknown-hue", Warning, None, Never,
        "A hue is beyond the client's hues and beyond the 3,000 that current clients have. This needs client files.",
        "correct the hue";
}
