CREATE TABLE world (
    id             INTEGER PRIMARY KEY CHECK (id = 1),
    revision       INTEGER NOT NULL,
    clock          INTEGER NOT NULL,
    seed           INTEGER NOT NULL,
    mobiles_issued INTEGER NOT NULL,
    items_issued   INTEGER NOT NULL,
    facets         TEXT NOT NULL,
    settings       TEXT
);

CREATE TABLE files (
    id     INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    path   TEXT NOT NULL
);

CREATE TABLE entities (
    serial   INTEGER PRIMARY KEY,
    kind     TEXT NOT NULL,
    facet    INTEGER NOT NULL,
    x        INTEGER NOT NULL,
    y        INTEGER NOT NULL,
    z        INTEGER NOT NULL,
    graphic  INTEGER NOT NULL,
    hue      INTEGER NOT NULL,
    held     INTEGER NOT NULL,
    step     TEXT,
    name     TEXT,
    template TEXT,
    parent   INTEGER,
    spawner  INTEGER,
    file     INTEGER,
    line     INTEGER,
    identity INTEGER,
    digest   INTEGER,
    props    TEXT,
    state    TEXT
);
