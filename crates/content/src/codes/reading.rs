//! Diagnostics of syntax, which any reader can find.

family! {
    BAD_FILE = "bad-file", Error, Whole, Always,
        "The file cannot be opened, is too large, or is so broken that nothing in it can be trusted. What it placed earlier stays in the world.",
        "mend the file at this place";
    UNREAD_FILE = "unread-file", Warning, Part, Always,
        "A file lies among the content and looks like content, but is in no format that shardwright reads.",
        "if it holds content, convert it or move it to the folder where its server expects it";
    OTHER_SERVERS_FORMAT = "other-servers-format", Error, None, Never,
        "The server that `--for` names loads no files of this format.",
        "convert the files with `shardwright export`, or check them for their own server";
    UNKNOWN_FOLDER = "unknown-folder", Warning, Part, Always,
        "The folder gives no facet, so its files are not placed.",
        "move the file into a folder named after its facet";
    BAD_LINE = "bad-line", Error, Part, Always,
        "A line or entry cannot be read and is left out. Until it is mended, regenerating removes nothing that this file placed.",
        "mend the line, or make it a comment";
    BAD_VALUE = "bad-value", Error, None, Always,
        "A field's value cannot be read, or is not one that the field can hold, so the field is left unset. The rest of the entry counts.",
        "write a value of the kind that the field takes";
    BAD_ENCODING = "bad-encoding", Error, None, Always,
        "A text has bytes that are not valid in its file's encoding, so a server shows it garbled. shardwright leaves the text out, and a sign or a location with it. In the data files of ServUO, ModernUO and RunUO, which load the entry, `check` makes this a warning.",
        "save the file as UTF-8, or name the encoding of the files that are not, as in `--encoding windows-1252`";
    REPAIRED = "repaired", Warning, None, IfSlip,
        "The syntax is broken but its intent is plain, and shardwright reads it that way. The server may read it otherwise.",
        "write it as the message says it was read";
    UNCLOSED_BLOCK = "unclosed-block", Warning, None, Always,
        "A block has no end. shardwright closes it at the next header; the server merges the two.",
        "close the block";
    STRAY_TEXT = "stray-text", Warning, None, Always,
        "Text stands where nothing reads it.",
        "remove it, or make it a comment";
    UNKNOWN_FIELD = "unknown-field", Warning, None, IfSlip,
        "A tag or key that the format does not have. It is kept as written and has no effect.",
        "check its spelling";
    LIMIT_EXCEEDED = "limit-exceeded", Error, Part, Always,
        "The input is past one of shardwright's limits on nesting or count, and is left out.",
        "bring it within the limit that the message names";
}
