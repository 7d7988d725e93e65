//! The C# of `[PlaceImported`, the staff command that places an export.
//!
//! The servers' own commands read fixed paths, delete what is in their way, and do not remember
//! what they made. So the command reads the export's files where they lie, and has the server build
//! each object. What RunUO shares with its relatives keeps to C# 5, which is all that it compiles.

/// One file of the command.
#[derive(Debug, Clone, Copy)]
pub struct CommandFile {
    /// Its name.
    pub name: &'static str,
    /// Its text.
    pub text: &'static str,
}

/// The folder of the command's files, within that of the written classes.
pub const COMMAND_FOLDER: &str = "Placing";
/// The command's name. Scripts that have it load an export's files, whatever else loads them.
pub const PLACING_COMMAND: &str = "PlaceImported";
/// The file that says where the command looks for doors, and which it locks.
pub const DOORWAYS_FILE: &str = "Data/doorways.txt";

macro_rules! files {
    ($($folder:literal / $name:literal),* $(,)?) => {
        &[$(CommandFile { name: $name, text: include_str!(concat!($folder, "/", $name)) }),*]
    };
}

pub(crate) const COMMON: &[CommandFile] = files![
    "common" / "PlaceImported.cs",
    "common" / "Decorations.cs",
    "common" / "Doors.cs",
    "common" / "GoImported.cs",
    "common" / "Ledger.cs",
    "common" / "Regions.cs",
    "common" / "Signs.cs",
];

/// What ServUO still has as RunUO has it.
pub(crate) const RUNUO_FAMILY: &[CommandFile] = files!["runuo" / "Files.cs", "runuo" / "Saving.cs"];
pub(crate) const RUNUO: &[CommandFile] =
    files!["runuo" / "Server.cs", "runuo" / "CappedSpawner.cs"];
pub(crate) const SERVUO: &[CommandFile] = files!["servuo" / "Server.cs"];
pub(crate) const MODERNUO: &[CommandFile] = files![
    "modernuo" / "Server.cs",
    "modernuo" / "Files.cs",
    "modernuo" / "Saving.cs",
];
