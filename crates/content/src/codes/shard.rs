//! Diagnostics about a shard's tree as a whole: what is in its world, and what is not.

family! {
    WORLD_REPEATED = "world-repeated", Warning, None, Never,
        "Most of a file's spawners are in other files too: it is a dump, a backup, a variant, or a world that was since converted to another format. Its set is off, so that the world is not doubled. Only you know which of the two your server loads.",
        "name the set with `--unset` to leave it off, or with `--set` to read it";
    SPAWNER_DUPLICATE = "spawner-duplicate", Warning, None, Never,
        "Two spawners on one tile keep the same creatures, or two keep the same person a few tiles apart. Both run, so everything appears twice. A named person in two distant places is a note.",
        "remove one of the two; if the server does not load one of the files, `--exclude` it";
    SPAWNER_REPLACED = "spawner-replaced", Error, None, Never,
        "ModernUO's import deletes a spawner when it places another of the same class on that tile, at any height. If both keep the same creatures, this is a note.",
        "move one of the two by a tile, or remove it";
    SET_OFF = "set-off", Note, None, Never,
        "Files lie among examples, in a backup or in the folder of an optional town, where a server loads them only by a command of their own. They are a set that is off.",
        "if the server loads them, turn the set on with `--set`";
    UNREAD_PLACES = "unread-places", Note, None, Never,
        "A file outside the folders of content has coordinates, and is in no format that shardwright reads. What the server makes of it is not in the world.",
        "nothing needs doing, unless you want it in the world; then convert it";
    UNREAD_FACET = "unread-facet", Note, None, Never,
        "A script registers a facet with values that come from another file or from the running server, so shardwright does not know the facet.",
        "write the values as constants of the script, or declare the facet in map-definitions.json";
}
