//! Diagnostics about what things are called and how they refer to each other.

family! {
    DUPLICATE_DEFINITION = "duplicate-definition", Error, None, IfSlip,
        "One name or number is defined twice in a source, and only one definition counts. It is a warning in formats whose server tolerates it.",
        "rename or remove one of the two";
    ID_COLLISION = "id-collision", Warning, None, Never,
        "Two different names give the same id, so a server that goes by ids cannot load both.",
        "rename one so that they differ in more than case and separators";
    UNKNOWN_BASE = "unknown-base", Error, None, Always,
        "A template inherits from one that no source defines, and gets nothing from it. It is a warning in formats whose server tolerates it.",
        "name a template that exists";
    INHERITANCE_CYCLE = "inheritance-cycle", Error, None, Never,
        "A template inherits from itself, directly or through others. The step that closes the circle is skipped. It is a warning in formats whose server tolerates it.",
        "name another base";
    UNKNOWN_FACET = "unknown-facet", Error, Part, Always,
        "The entry names a facet that the shard does not have, and is left out.",
        "name one of the shard's facets, or declare yours in map-definitions.json";
    UNKNOWN_NAME = "unknown-name", Error, None, IfSlip,
        "A template or table names an item, mobile, table, list or tag that no source defines. That part makes nothing. It is a warning in formats whose server tolerates it.",
        "correct the name, or add the source that defines it";
    SPAWN_NAME_UNKNOWN = "spawn-name-unknown", Warning, None, IfSlip,
        "A spawner's entry names something that no source defines, so the server spawns nothing for it.",
        "correct the name, add the source that defines it, or map it to a template under `[aliases]` in shard.toml";
    UNKNOWN_TYPE = "unknown-type", Error, None, IfSlip,
        "A decoration's type is no item of the sources. shardwright places a plain item with the header's graphic, but a server of the RunUO family stops at that line and places nothing from the file. It is a warning where the items are not C# classes.",
        "name a type that exists; `Static` places a plain graphic";
    SPAWNER_UNKNOWN_REGION = "spawner-unknown-region", Warning, None, IfSlip,
        "A spawner names a region that its facet does not have, so everything appears on the spawner's own tile.",
        "name a region of that facet";
    AMBIGUOUS_NAME = "ambiguous-name", Error, None, Never,
        "A name matches two definitions equally well, and neither is chosen.",
        "write the name exactly as one of them does";
    NAMES_UNCHECKED = "names-unchecked", Warning, None, Never,
        "The sources use names of a kind that none of them defines, as when data is given without its scripts. This one warning stands for all those names.",
        "add the folder that defines them as another source";
    NESTING_CYCLE = "nesting-cycle", Warning, None, Never,
        "Templates or tables contain each other, so a roll can go round and round. shardwright stops 16 levels down.",
        "remove one of the lines that close the circle";
}
