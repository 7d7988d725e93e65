//! The sandbox's functions against Lua's own: the same results, and the same messages.

use mlua::{Function, Lua, LuaString};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::scripts::engine::Engine;

/// Does everything with a text and a pattern, and gives a line for each outcome.
const EXERCISE: &str = r##"
local text, pattern, template, number = ...
local lines = {}
local function note(...)
  local values = table.pack(...)
  for index = 1, values.n do values[index] = type(values[index]) .. " " .. tostring(values[index]) end
  lines[#lines + 1] = table.concat(values, ", ")
end
note(pcall(string.find, text, pattern))
note(pcall(function() return text:find(pattern, number) end))
note(pcall(string.find, text, pattern, number, true))
note(pcall(function() return text:match(pattern) end))
note(pcall(string.match, text, pattern, number))
note(pcall(string.gsub, text, pattern, template))
note(pcall(string.gsub, text, pattern, template, number))
note(pcall(string.gsub, text, pattern, { a = "A", b = false, ab = 1.5, [2] = 7, ["1"] = true }))
note(pcall(string.gsub, text, pattern, function(first, ...) note(first, ...) return first ~= "a" and first end))
for _, start in ipairs({ 1, number }) do
  note(pcall(function() for a, b, c in text:gmatch(pattern, start) do note(a, b, c) end end))
end
return table.concat(lines, "\n")
"##;

#[rustfmt::skip]
const SOUND: &[&str] = &[
    "a", "b", ".", "a*", "a+", "a-", "a?", ".*", ".-", ".?", "%a+", "%s*", "%d", "%W", "%S-", "[ab]", "[^a]*", "[a-c]+",
    "(a*)", "(.)", "(.-)", "(%w+)", "((a)b?)", "()", "%b()", "%baa", "%f[%w]", "%f[^a]", "%1", " ", "%(",
];
#[rustfmt::skip]
const ODD: &[&str] = &[
    "(", ")", "[", "]", "[^", "^", "$", "%", "-", "*", "+", "?", "a", "b", "!", "1", "%b", "%f", "%0", "%2", "%]", "\0",
    "%c", "%g", "%l", "%p", "%u", "%x", "%z", "%Z", "%s", "é",
];
#[rustfmt::skip]
const TEXT: &[&str] = &[
    "a", "a", "a", "b", "ab", " ", "(", ")", "1", "F", "]", "-", "^", "$", "%", "\0", "\x0B", "\x7F", "é",
];
const TEMPLATE: &[&str] = &["x", "x", "%0", "%1", "%1", "%2", "%%", "%"];

fn joined(parts: Vec<&'static str>, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(parts), 0..=most).prop_map(|parts| parts.concat())
}

fn compile(lua: &Lua, code: &str) -> Function {
    lua.load(code).set_name("@t.lua").into_function().unwrap()
}

#[test]
fn random_patterns_give_what_lua_gives() {
    let engine = Engine::new().unwrap();
    let plain = Lua::new();
    let ours = compile(&engine.lua, EXERCISE);
    let theirs = compile(&plain, EXERCISE);
    let pattern = prop_oneof![
        joined(SOUND.to_vec(), 5),
        joined(ODD.to_vec(), 7),
        joined([SOUND, ODD].concat(), 6),
        joined(ODD.to_vec(), 5).prop_map(|members| format!("[{members}]")),
        joined(SOUND.to_vec(), 4).prop_map(|items| format!("^{items}$")),
    ];
    let text = joined(TEXT.to_vec(), 10);
    let cases = (text, pattern, joined(TEMPLATE.to_vec(), 3), -14..14);
    let default = Config::default();
    let config = Config {
        cases: default.cases.max(3000),
        rng_seed: RngSeed::Fixed(54),
        failure_persistence: None,
        ..default
    };
    let outcome = TestRunner::new(config).run(&cases, |arguments| {
        engine.allow_call().unwrap();
        let found: LuaString = ours.call(arguments.clone()).unwrap();
        let expected: LuaString = theirs.call(arguments).unwrap();
        prop_assert_eq!(format!("{found:?}"), format!("{expected:?}"));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn limits_and_odd_arguments_give_what_lua_gives() {
    let engine = Engine::new().unwrap();
    let plain = Lua::new();
    for expression in [
        "('a'):rep(300):find(('a?'):rep(199))",
        "('a'):rep(300):find(('a?'):rep(200))",
        "('a'):rep(300):find('(' .. ('a?'):rep(197) .. ')')",
        "('a'):rep(300):find('(' .. ('a?'):rep(198) .. ')')",
        "('a'):find(('()'):rep(32))",
        "('a'):find(('()'):rep(33))",
        "string.find(12345, 34, '2')",
        "string.gsub(1.5, 5, 0)",
        "string.find(nil, 'a')",
        "('a'):find({})",
        "('a'):match(setmetatable({}, { __name = 'Cat' }))",
        "('a'):match('a', 1.5)",
        "('a'):gmatch('a', 'b')",
        "('a'):gmatch('a', math.maxinteger)()",
        "('a'):find('a', math.mininteger)",
        "('a'):gsub('a', true)",
        "setmetatable({}, { __index = string }):find('a')",
        "pcall(string.gsub, 'a', 'a', nil, {})",
        "('a'):gsub('a', function() error('no') end)",
        "select(2, pcall(string.gsub, 'a', 'a', function() error({ 7 }) end))[1]",
        "('ab'):gsub('.', setmetatable({}, { __index = function(_, key) return key:upper() end }))",
        "coroutine.resume(coroutine.create(function() ('a'):find('[') end))",
        "xpcall(string.find, string.upper, 'a', '%')",
        "table.concat(table.move({ 1, 2, 3 }, 1, 3, 2), ',')",
        "table.concat(table.move(setmetatable({ 1, 2, 3 }, {}), 1, 3, 2), ',')",
        "table.unpack(setmetatable({}, { __len = function() return 3 end, __index = function(_, key) return -key end }))",
        "table.remove(setmetatable({ 1, 2, 3 }, {}), '2')",
        "table.remove({})",
        "table.insert({}, -5, 1)",
        "table.insert({}, 1, 2, 3)",
        "table.concat({ 1, {} })",
        // Lua gives this error no line, and the sandbox adds the caller's.
        "select(2, pcall(table.sort, { 1, 'a' })):match('attempt.*')",
        "string.format('%d', 'x')",
        "string.format('%5s|%q', 'a', 1.5), math.max(1, 2.5), (''):rep(3), ('a'):rep(2, '-')",
    ] {
        let code = format!(
            "local all = table.pack(pcall(function() return table.pack({expression}) end))
             if not all[1] then return all[2] end
             for index = 1, all[2].n do all[2][index] = tostring(all[2][index]) end
             return table.concat(all[2], ' ')"
        );
        engine.allow_call().unwrap();
        let found: String = compile(&engine.lua, &code).call(()).unwrap();
        let expected: String = compile(&plain, &code).call(()).unwrap();
        assert_eq!(found, expected, "{expression}");
    }
}
