//! Faults in what things are called and how they refer to each other.

family! {
    DUPLICATE_DEFINITION = "duplicate-definition", Error, None,
        "One name or number is defined twice in a source, and only one definition counts. It is a warning in formats whose server tolerates it.",
        "rename or remove one of the two";
    ID_COLLISION = "id-collision", Warning, None,
        "Two different names give the same id, so a server that goes by ids cannot load both.",
        "rename one so that they differ in more than case and separators";
    UNKNOWN_BASE = "unknown-base", Error, None,
        "A template inherits from one that no source defines, and gets nothing from it. It is a warning in formats whose server tolerates it.",
        "name a template that exists";
    INHERITANCE_CYCLE = "inheritance-cycle", Error, None,
        "A template inherits from itself, directly or through others. The step that closes the circle is skipped. It is a warning in formats whose server tolerates it.",
        "name another base";
    UNKNOWN_FACET = "unknown-facet", Error, Part,
        "The entry names a facet that the shard does not have, and is left out.",
        "name one of the shard's facets, or declare yours in map-definitions.json";
    UNKNOWN_TEMPLATE = "unknown-template", Error, None,
        "A line names a template that no source defines, so it gives nothing. It is a warning in formats whose server tolerates it.",
        "name a template that exists, or add the source that defines it";
}
