//! The files by which a server's tree is told from its relatives'.

/// What a server's tree is recognised by.
#[derive(Debug)]
pub struct Marks {
    /// Its program and its settings. One of these outweighs any amount of data, since owners copy
    /// data from one server to another.
    pub program: &'static [Mark],
    /// Data and scripts that lie where only this server has them.
    pub data: &'static [Mark],
}

/// A kind of file. Folders are in lower case, without separators.
#[derive(Debug, Clone, Copy)]
pub enum Mark {
    /// A file of this name, in any case and anywhere.
    File(&'static str),
    /// A file of the second name, directly in a folder of the first.
    FileIn(&'static str, &'static str),
    /// A file with this extension, anywhere below this run of folders.
    Below(&'static [&'static str], &'static str),
}

use Mark::{Below, File, FileIn};

pub(super) static SERVUO: Marks = Marks {
    program: &[
        File("ServUO.sln"),
        File("ServUO.exe"),
        File("ServUO.exe.config"),
        FileIn("config", "Expansion.cfg"),
    ],
    data: &[
        File("teleporters.csv"),
        Below(&["revampedspawns"], "xml"),
        Below(&["spawns"], "xml"),
        Below(&["scripts", "services"], "cs"),
    ],
};

pub(super) static MODERNUO: Marks = Marks {
    program: &[
        File("ModernUO.sln"),
        File("ModernUO.slnx"),
        File("ModernUO.dll"),
        File("modernuo.json"),
        File("UOContent.csproj"),
    ],
    data: &[
        FileIn("data", "teleporters.json"),
        FileIn("data", "regions.json"),
        FileIn("data", "expansions.json"),
        Below(&["spawns"], "json"),
        Below(&["locations"], "json"),
        Below(&["uocontent"], "cs"),
    ],
};

pub(super) static RUNUO: Marks = Marks {
    program: &[
        File("RunUO.sln"),
        File("RunUO.exe"),
        File("RunUO.exe.config"),
    ],
    data: &[
        Below(&["data", "monsters"], "map"),
        Below(&["data", "spawns"], "map"),
        Below(&["scripts", "engines"], "cs"),
    ],
};

pub(super) static UOX3: Marks = Marks {
    program: &[File("uox.ini")],
    data: &[Below(&[], "dfn"), Below(&[], "jsdata")],
};

pub(super) static MOONGATE: Marks = Marks {
    // Its data is much like ModernUO's, so the folder that holds it has to outweigh that.
    program: &[
        File("moongate.json"),
        File("moongate.toml"),
        Below(&["moongatedata"], "json"),
        Below(&["moongatedata"], "cfg"),
    ],
    data: &[Below(&["templates"], "toml")],
};
