//! What shardwright reads and the shard's own server does not.

family! {
    SERVER_REFUSES = "server-refuses", Error, None, Never,
        "The server's loader throws on this, skips it or makes nothing of it, although shardwright reads it. The message says how much is lost.",
        "write it as the server wants it";
    SERVER_MISREADS = "server-misreads", Warning, None, Never,
        "The server loads this, but ignores it or gets another value from it than the one that was meant.",
        "write it as the server wants it";
    NOT_LOADED = "not-loaded", Error, None, Never,
        "The server has no loader for this kind of file, or does not look for it here, and none of the shard's scripts names it.",
        "move the file to where the server loads it, or convert it with `export`";
}
