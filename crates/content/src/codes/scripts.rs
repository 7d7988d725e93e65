//! Diagnostics about C# and Lua scripts.

family! {
    SCRIPT_MISSING = "script-missing", Warning, None, IfSlip,
        "A template or a `require` names a Lua script that no source has, so it never runs.",
        "correct the name, or add the script";
    SCRIPT_SYNTAX = "script-syntax", Warning, Part, Always,
        "A script has a syntax error. The file's other classes are still read.",
        "mend the script so that it compiles";
    SCRIPT_BASE_UNKNOWN = "script-base-unknown", Note, None, Always,
        "A class is marked as constructible, but its bases lead to neither an item nor a mobile, so it is no template.",
        "name the whole scripts folder as a source, or correct the base";
    SCRIPT_VALUE_UNKNOWN = "script-value-unknown", Note, None, Never,
        "A body, graphic, name or stat depends on the running server. The template is kept without it.",
        "write the value as a constant or with `Utility`'s random functions, or override the template in a later source";
}
