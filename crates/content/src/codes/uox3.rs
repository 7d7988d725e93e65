//! Diagnostics that only UOX3 content can have.

family! {
    OCTAL_NUMBER = "octal-number", Warning, None, Never,
        "A number starts with 0, which makes it octal, so it is smaller than it looks.",
        "remove the leading 0, or write 0x before a hexadecimal number";
    SERVER_DIFFERS = "server-differs", Warning, None, Never,
        "shardwright reads the line as its author meant it, and UOX3 does something else. The message says what. It is an error where UOX3 then makes nothing.",
        "rewrite it so that the server agrees";
    FACET_MISMATCH = "facet-mismatch", Warning, None, Never,
        "A spawn region lies in a file named after one facet, and UOX3 spawns it on another.",
        "give the region its own `world=` line, with the facet that is meant";
    WRONG_BASE = "wrong-base", Warning, None, Never,
        "A `get` line names a block that exists, but hardly the one that was meant: an alias gives an item of quite another name, or one era takes another's block and not its own. It is a note if that era is not the shard's.",
        "name the block that is meant";
    HEADER_GRAPHIC_DIFFERS = "header-graphic-differs", Note, None, Never,
        "An item's header is a graphic, and its `id` is another one.",
        "make the header and the `id` agree";
    NO_EFFECT = "no-effect", Note, None, Never,
        "A tag has no value, or a later line of its block gives it another.",
        "give it the value or the tag that was meant, or remove the line";
    UNKNOWN_TEXT = "unknown-text", Warning, None, Never,
        "A name or title stands for an entry that the dictionary does not have, so it stays as written.",
        "add the entry to dictionary.ENG, or write the text itself";
    UNREAD_BLOCK = "unread-block", Note, None, IfSlip,
        "Blocks of a kind that is no part of a world, such as staff menus, are not read, and no export holds them. It is an error where a header is misspelt, as UOX3 does not read that block either.",
        "nothing needs to change";
}
