//! Faults in C# and Lua scripts.

family! {
    SCRIPT_SYNTAX = "script-syntax", Warning, Part,
        "A script has a syntax error. The file's other classes are still read.",
        "mend the script so that it compiles";
}
