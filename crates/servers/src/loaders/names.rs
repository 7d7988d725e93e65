//! How the C# servers get from a name in a data file to an object.

use shardwright_content::classes::Access;

use super::stock_classes::{STOCK, StockClasses};
use super::stock_decorating::{self, StockDecorating};

/// How a server finds classes, calls constructors and reads values.
#[derive(Debug)]
pub struct Naming {
    /// Whether the last word of a `[TypeAlias]` names its class. Otherwise an alias serves only to
    /// load old saves.
    pub alias_is_name: bool,
    /// Whether, of two classes with one name, a constructable one is taken.
    pub prefers_marked: bool,
    /// Whether a constructor that is called without arguments may have optional parameters, and
    /// whether an argument that cannot be read gives way to the parameter's default.
    pub uses_defaults: bool,
    /// Whether `Decorate` can pass an enum's value to a parameter that is a number.
    pub passes_enum_as_number: bool,
    /// Whether any type with a method `Parse` can be given as text. Otherwise it needs
    /// `[Parsable]`.
    pub finds_parse_methods: bool,
    /// Whether `(-null-)` is null as a constructor's argument, even for a text. A constructor is
    /// never called with null.
    pub reads_null_arguments: bool,
    /// Whether an entry of its own spawner is a command line, `Class argument set Property value`.
    /// Otherwise the whole entry is the class.
    pub entry_is_command: bool,
    /// The rank with which its own spawner calls constructors and sets properties.
    pub spawner_access: Access,
    /// The same for the spawners of Premium's files.
    pub premium_access: Access,
    /// The names that its import of Premium's files replaces.
    pub premium_renames: &'static [(&'static str, &'static str)],
    /// Whether a part of an add-on that has no add-on is deleted when the world is next loaded.
    pub deletes_lone_components: bool,
    /// What its `Decorate.cs` does, unless the sources have that script.
    pub decorating: &'static StockDecorating,
    /// Its classes, as far as the sources do not declare them.
    pub stock: &'static StockClasses,
    /// XmlSpawner's keywords, unless the sources have its scripts.
    pub keywords: &'static XmlKeywords,
}

/// The words that XmlSpawner gives a meaning, in exactly this case.
#[derive(Debug)]
pub struct XmlKeywords {
    /// What an entry can do instead of making something.
    pub actions: KeywordList,
    /// What makes an item in the place of a class.
    pub makers: KeywordList,
    /// What stands in the place of a property.
    pub modifiers: KeywordList,
    /// What stands in the place of a value.
    pub values: KeywordList,
    /// The makers that take a fixed number of arguments, with that number.
    pub maker_arguments: &'static [(&'static str, usize)],
    /// The makers whose arguments are all whole numbers.
    pub makers_from_numbers: &'static [&'static str],
    /// The makers that work only after `ADD`.
    pub makers_only_added: &'static [&'static str],
    /// The makers that work only as the entry itself.
    pub makers_never_added: &'static [&'static str],
    /// The modifiers that a value follows. The others stand alone.
    pub modifiers_with_value: &'static [&'static str],
    /// What may follow a `#` at the start of an entry.
    pub directives: &'static [&'static str],
}

/// One sort of keyword.
#[derive(Debug)]
pub struct KeywordList {
    /// The enum by which XmlSpawner's script lists them.
    pub declared_by: &'static str,
    /// Those of the version that comes with ServUO.
    pub stock: &'static [&'static str],
}

pub(super) static SERVUO: Naming = Naming {
    alias_is_name: false,
    prefers_marked: true,
    uses_defaults: false,
    passes_enum_as_number: true,
    finds_parse_methods: false,
    reads_null_arguments: false,
    entry_is_command: true,
    spawner_access: Access::Spawner,
    premium_access: Access::GameMaster,
    premium_renames: &[],
    deletes_lone_components: true,
    decorating: &stock_decorating::SERVUO,
    stock: &STOCK,
    keywords: &KEYWORDS,
};

pub(super) static MODERNUO: Naming = Naming {
    alias_is_name: true,
    prefers_marked: false,
    uses_defaults: true,
    passes_enum_as_number: false,
    finds_parse_methods: true,
    reads_null_arguments: true,
    entry_is_command: false,
    spawner_access: Access::Developer,
    premium_access: Access::Developer,
    premium_renames: &[
        ("TreasureLevel1", "TreasureChestLevel1"),
        ("TreasureLevel2", "TreasureChestLevel2"),
        ("TreasureLevel3", "TreasureChestLevel3"),
        ("TreasureLevel4", "TreasureChestLevel4"),
        ("TreasureLevel5", "TreasureChestLevel5"),
    ],
    deletes_lone_components: false,
    decorating: &stock_decorating::MODERNUO,
    stock: &STOCK,
    keywords: &KEYWORDS,
};

pub(super) static RUNUO: Naming = Naming {
    prefers_marked: false,
    spawner_access: Access::GameMaster,
    deletes_lone_components: false,
    decorating: &stock_decorating::RUNUO,
    ..SERVUO
};

#[rustfmt::skip]
static KEYWORDS: XmlKeywords = XmlKeywords {
    actions: KeywordList {
        declared_by: "typeKeyword",
        stock: &[
            "BCAST", "BROWSER", "BSOUND", "CAST", "COMMAND", "DAMAGE", "DESPAWN", "EFFECT",
            "FOREACH", "GIVE", "GOTO", "GUMP", "IF", "MEFFECT", "MUSIC", "POISON", "RESURRECT",
            "SENDASCIIMSG", "SENDMSG", "SET", "SETACCOUNTTAG", "SETONCARRIED", "SETONMOB",
            "SETONNEARBY", "SETONPARENT", "SETONPETS", "SETONSPAWN", "SETONSPAWNENTRY", "SETONTHIS",
            "SETONTRIGMOB", "SETVAR", "SOUND", "SPAWN", "TAKE", "TAKEBYTYPE", "TAKEGIVE",
            "WAITUNTIL", "WHILE",
        ],
    },
    makers: KeywordList {
        declared_by: "itemKeyword",
        stock: &[
            "ARMOR", "GIVEN", "ITEM", "JARMOR", "JEWELRY", "JWEAPON", "LOOT", "LOOTPACK",
            "MULTIADDON", "NECROSCROLL", "POTION", "RANDOMITEM", "SARMOR", "SCROLL", "SHIELD",
            "TAKEN", "WEAPON",
        ],
    },
    modifiers: KeywordList {
        declared_by: "typemodKeyword",
        stock: &[
            "ADD", "ANIMATE", "ASCIIMSG", "ATTACH", "BCAST", "BOLTEFFECT", "DAMAGE", "DELETE",
            "EFFECT", "EQUIP", "FACETO", "FLASH", "KILL", "MEFFECT", "MSG", "MUSIC", "OFFSET",
            "PEFFECT", "POISON", "PRIVMSG", "SAY", "SENDASCIIMSG", "SENDMSG", "SETVALUE", "SOUND",
            "SPEECH", "UNEQUIP",
        ],
    },
    values: KeywordList {
        declared_by: "valuemodKeyword",
        stock: &[
            "AMOUNTCARRIED", "GET", "GETACCOUNTTAG", "GETFROMFILE", "GETONCARRIED", "GETONGIVEN",
            "GETONMOB", "GETONNEARBY", "GETONPARENT", "GETONSPAWN", "GETONTAKEN", "GETONTHIS",
            "GETONTRIGMOB", "GETVAR", "INC", "MOB", "MUL", "MY", "PLAYERSINRANGE", "RANDNAME",
            "RND", "RNDBOOL", "RNDLIST", "RNDSTRLIST", "TRIGMOB", "TRIGSKILL",
        ],
    },
    maker_arguments: &[
        ("ARMOR", 2), ("JARMOR", 2), ("JEWELRY", 2), ("JWEAPON", 2), ("SARMOR", 2), ("SCROLL", 2),
        ("SHIELD", 2), ("WEAPON", 2), ("ITEM", 1), ("LOOT", 1), ("LOOTPACK", 1), ("NECROSCROLL", 1),
        ("MULTIADDON", 1),
    ],
    makers_from_numbers: &[
        "ARMOR", "JARMOR", "JEWELRY", "JWEAPON", "NECROSCROLL", "SARMOR", "SCROLL", "SHIELD",
        "WEAPON",
    ],
    makers_only_added: &["LOOTPACK"],
    makers_never_added: &["MULTIADDON", "RANDOMITEM"],
    modifiers_with_value: &[
        "ASCIIMSG", "BCAST", "MSG", "PRIVMSG", "SAY", "SENDASCIIMSG", "SENDMSG", "SPEECH",
    ],
    directives: &[
        "CONDITION", "DXY", "EDGE", "ITEMID", "NOITEMID", "NOTILES", "PLAYER", "RELXY", "TILES",
        "WAYPOINT", "WET", "XFILL", "XY", "YFILL",
    ],
};
