//! Diagnostics that only Origin's template bank can have.

family! {
    UNDEFINED_SYMBOL = "undefined-symbol", Warning, None, IfSlip,
        "A word stands for a number, and `defines` does not have it. As an object it makes nothing, as a hue it is none, and any other element is dropped. The engine reads 0.",
        "define the symbol, or correct its spelling";
    NO_TYPE = "no-type", Note, None, Never,
        "A template has no `type`, so it is an overlay and cannot be made by itself.",
        "add a `type`; `<type NONE 0>` says that an overlay is meant";
    MISPLACED_ELEMENT = "misplaced-element", Warning, None, Never,
        "An element stands on a kind of template that cannot have it, such as a skill on an item. It has no effect.",
        "remove the element, or change the template's `type`";
    NESTED_LIST = "nested-list", Warning, None, Never,
        "A list holds another, often through a symbol. shardwright picks in the outer list and then in the inner; the engine garbles them.",
        "for the engine, write the inner list's values into the outer one";
    MAGIC_CLASS = "magic-class", Note, None, Never,
        "An `eq` with MAGIC names a class of items that is defined outside the bank. shardwright makes nothing for it.",
        "name a graphic or a list of graphics";
    FIRST_WORD_ONLY = "first-word-only", Warning, None, Never,
        "A `corpsename` or `friends` has several bare words. shardwright reads them all; the engine keeps the first.",
        "quote the name, or put the friends in a list";
    CROSSED_STAT = "crossed-stat", Warning, None, Never,
        "`hp`, `mana` or `stamina` follows another stat than its own. shardwright uses that stat; the engine reads 0.",
        "write `hp STR`, `mana INT` and `stamina DEX`, or a number";
    DEFINE_IN_TEXT = "define-in-text", Warning, None, Never,
        "A word in a quoted text is also a symbol. shardwright keeps the word; the engine puts the symbol's value there.",
        "reword the text, or rename the symbol";
    OVERLAY_DIFFERS = "overlay-differs", Warning, None, Never,
        "An overlay has elements that shardwright applies to its host and the engine does not.",
        "for the engine, move them to the templates that use the overlay";
    LITERAL_NAME = "literal-name", Warning, None, Never,
        "`name` takes the number of a name list. Other text is read as the name itself.",
        "write `realname` instead";
    NO_NAME = "no-name", Warning, None, Never,
        "A template's name list is missing, or has no name for its sex. Its `lookAtText` or its label is used.",
        "add a name of that sex to namestable.dat";
    NO_FREQUENCY = "no-frequency", Warning, None, Never,
        "A template has a `region` and no `frequency`, so it gets no spawner.",
        "add `<frequency 100>`";
    TAG_WITHOUT_LIMIT = "tag-without-limit", Warning, None, Never,
        "A tag of `region` has no limit above 0. shardwright allows one instance; the engine allows any number.",
        "give the tag a number in `regionlimit`, spelt the same";
    LIMIT_WITHOUT_TAG = "limit-without-tag", Note, None, Never,
        "`regionlimit` has a tag that `region` lacks, so the limit has no effect.",
        "spell the tag as `region` does";
}
