//! Faults in C# and Lua scripts.

family! {
    SCRIPT_MISSING = "script-missing", Warning, None,
        "A template or a `require` names a Lua script that no source has, so it never runs.",
        "correct the name, or add the script";
    SCRIPT_SYNTAX = "script-syntax", Warning, Part,
        "A script has a syntax error. The file's other classes are still read.",
        "mend the script so that it compiles";
}
