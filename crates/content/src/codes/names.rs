//! Diagnostics about what things are called and how they refer to each other.

family! {
    DUPLICATE_DEFINITION = "duplicate-definition", Error, None, IfSlip,
        "One name or number is defined twice in a source, and only one definition counts. It is a warning in formats whose server tolerates it.",
        "rename or remove one of the two";
    ID_COLLISION = "id-collision", Note, None, Never,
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
    SPAWN_NAME_UNKNOWN = "spawn-name-unknown", Error, None, IfSlip,
        "A spawner's entry names something that no source defines, so the server spawns nothing for it. It is a warning where the sources may lack what the server has.",
        "correct the name, add the source that defines it, or map it to a template under `[aliases]` in shard.toml";
    UNKNOWN_TYPE = "unknown-type", Error, None, IfSlip,
        "A decoration's type is no item of the sources. shardwright places a plain item with the header's graphic, but a server of the RunUO family stops at that line and places nothing from the file. It is a warning where the items are not C# classes, or where only some of the scripts are given.",
        "name a type that exists; `Static` places a plain graphic";
    UNKNOWN_CLASS = "unknown-class", Error, None, Never,
        "A region or a spawner is said to be of a class that the server's scripts do not have. ModernUO then reads nothing of the file. It is a warning for ServUO and RunUO, which make a plain region instead.",
        "name a class that exists, in its own letter case";
    NOT_CONSTRUCTIBLE = "not-constructible", Error, None, Never,
        "A class exists, but the server cannot make it as the entry asks: it is abstract or of the wrong kind, it is not marked as constructable, or no constructor takes the arguments.",
        "give arguments that one of its constructors takes, or name another class";
    BAD_PROPERTY = "bad-property", Warning, None, Never,
        "A spawner's entry sets a property that the class lacks, that cannot be set or that cannot take the value, or it adds an item that cannot be made. The object appears without it. It is an error for ModernUO, which then spawns nothing.",
        "correct the name or the value, or remove both";
    IGNORED_PARAMETER = "ignored-parameter", Warning, None, Never,
        "A decoration's header has a parameter that the server does not read for that class, so the item is placed without it. A header is no list of properties: only what `Decorate.cs` asks for counts. On a `Static`, a parameter of other classes is a note.",
        "correct the name, remove the parameter, or have `Decorate.cs` read it";
    BAD_PARAMETER = "bad-parameter", Error, None, Never,
        "A decoration's parameter has a value that the server cannot parse, so it throws when it decorates.",
        "write one of the values that the parameter takes";
    TELEPORTER_WITHOUT_DESTINATION = "teleporter-without-destination", Warning, None, Never,
        "A teleporter among the decorations has neither a point nor a facet to lead to.",
        "add `PointDest=(x, y, z)`, or remove the teleporter";
    COMPONENT_WITHOUT_ADDON = "component-without-addon", Warning, None, Never,
        "A decoration is one part of an add-on, without the add-on. ServUO places it, and deletes it when it next starts.",
        "place the add-on, or a `Static` with the part's graphic";
    ALIAS_SHADOWS_CLASS = "alias-shadows-class", Warning, None, Never,
        "A class has a `[TypeAlias]` that is the full name of another class. When the world is loaded, objects of the other class may come back as this one, or fail to load.",
        "remove the alias, or the other class";
    SPAWNER_UNKNOWN_REGION = "spawner-unknown-region", Warning, None, IfSlip,
        "A spawner names a region that its facet does not have, so everything appears on the spawner's own tile.",
        "name a region of that facet";
    AMBIGUOUS_NAME = "ambiguous-name", Error, None, Never,
        "A name matches two definitions equally well, and neither is chosen.",
        "write the name exactly as one of them does";
    NAMES_UNCHECKED = "names-unchecked", Note, None, Never,
        "The sources use names of a kind that none of them defines, as when data is given without its scripts or with only some of them. This one note stands for all those names.",
        "add the folder that defines them as another source";
    NESTING_CYCLE = "nesting-cycle", Warning, None, Never,
        "Templates or tables contain each other, so a roll can go round and round. shardwright stops 16 levels down.",
        "remove one of the lines that close the circle";
}
