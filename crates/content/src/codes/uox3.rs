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
    UNKNOWN_TEXT = "unknown-text", Warning, None, Never,
        "A name or title stands for an entry that the dictionary does not have, so it stays as written.",
        "add the entry to dictionary.ENG, or write the text itself";
    UNREAD_BLOCK = "unread-block", Note, None, IfSlip,
        "Blocks of a kind that is no part of a world, such as staff menus, are not read, and no export holds them. It is an error where a header is misspelt, as UOX3 does not read that block either.",
        "nothing needs to change";
}
