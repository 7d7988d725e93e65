//! Lua: hooks, modules and limits.

use shardwright::world::{EntityKind, Event};

use crate::support::{Fixture, SPAWNS, felucca, spawner};

const BARKING: &str = "dog = {}\nfunction dog.on_speech(id) mobile.get(id):say('woof') end";

/// Two cats with this brain and a sound dog, at 100, 100.
fn shard(cat: &str) -> Fixture {
    let fields = r#""count": 3, "homeRange": 0, "walkingRange": 2, "entries": [{"name": "Cat", "maxCount": 2}, {"name": "Dog"}]"#;
    Fixture::with(&[
        (SPAWNS, &spawner(fields)),
        ("scripts/ai/cat.lua", cat),
        ("scripts/ai/pets/dog.lua", BARKING),
        (
            "scripts/common/twice.lua",
            "\u{FEFF}return function(n)\r\n  return 2 * n\r\nend",
        ),
        (
            "scripts/items/bone.lua",
            "items_bone = { on_double_click = function(ctx) log.info('{0} by {1}', ctx.item.name, mobile.get(ctx.mobile_id).name) end }",
        ),
        (
            "data/locations/malas.json",
            r#"{"name": "Malas", "categories": [{"name": "Towns", "locations": [{"name": "Luna", "location": [1, 2, 3]}]}]}"#,
        ),
    ])
}

fn texts(events: Vec<Event>) -> Vec<String> {
    let text = |event| match event {
        Event::Logged { text, .. }
        | Event::Spoke { text, .. }
        | Event::ScriptFailed { message: text } => Some(text),
        _ => None,
    };
    let mut texts: Vec<String> = events.into_iter().filter_map(text).collect();
    texts.sort();
    texts
}

fn lua(fixture: &mut Fixture, code: &str) -> String {
    fixture
        .shard
        .transact(|world| world.run_lua(code))
        .map_or_else(|error| error.to_string(), |(results, _)| results.join(" "))
}

#[test]
fn a_brain_spawns_notices_hears_and_dies() {
    let mut fixture = shard(
        "cat = {}
         function cat.on_spawn(id, data) print('spawn', data.entry_name, data.walking_range) end
         function cat.in_range(id, source, data) if data.source_is_player then print('in', data.source_name) end end
         function cat.on_out_range(id, source, data) print('out', data.source_name) end
         function cat.on_speech(id, speaker, text, kind, map, x) if text ~= 'woof' then print(text, x) end end
         function cat.on_death(by, data) print('death', mobile.get(by).name, data.location.x) end",
    );
    let player = fixture.player(113, 100);
    assert_eq!(texts(fixture.wait(1)), ["spawn Cat 2"; 2]);
    assert_eq!(
        texts(fixture.act(|world| world.say(player, "far")).1),
        ["far"]
    );
    assert_eq!(
        texts(
            fixture
                .act(|world| world.move_player(player, felucca(103, 100)))
                .1
        ),
        ["in Ada"; 2]
    );
    assert_eq!(
        texts(
            fixture
                .act(|world| world.move_player(player, felucca(112, 100)))
                .1
        ),
        ["out Ada"; 2]
    );
    fixture.restart();
    assert_eq!(
        texts(fixture.act(|world| world.say(player, "hi")).1),
        ["hi", "hi 112", "hi 112", "woof"]
    );
    let cat = fixture
        .all(EntityKind::Mobile)
        .into_iter()
        .find(|mobile| mobile.graphic == 201)
        .unwrap()
        .serial;
    assert_eq!(
        texts(fixture.act(|world| world.kill(cat, Some(player))).1),
        ["death Ada 100"]
    );
}

#[test]
fn on_event_takes_speech_from_its_own_hook() {
    let mut fixture = shard(
        "cat = { on_speech = function() print('own') end, in_range = function() end }
         function cat.on_event(kind, from, data) print(kind, data.text or from) end",
    );
    let player = fixture.player(110, 100);
    assert_eq!(
        texts(fixture.act(|world| world.say(player, "hi")).1),
        [
            "hi",
            "spawn 0",
            "spawn 0",
            "speech_heard hi",
            "speech_heard hi",
            "woof"
        ]
    );
}

#[test]
fn a_loop_sleeps_as_it_asks_keeps_its_range_and_rests_without_players() {
    let mut fixture = shard(
        "cat = {}\nfunction cat.brain_loop(id) while true do mobile.get(id):Move(2) print('step') coroutine.yield(2000) end end",
    );
    let player = fixture.player(100, 133);
    assert!(fixture.wait(100).is_empty());
    fixture.walk(player, 100, 132);
    assert_eq!(texts(fixture.wait(20)).len(), 2 * 10);
    assert!(
        fixture
            .all(EntityKind::Mobile)
            .iter()
            .all(|mobile| mobile.place
                == felucca(if mobile.graphic == 201 { 102 } else { 100 }, 100))
    );
}

#[test]
fn a_failing_script_is_reported_once_and_harms_nothing_else() {
    for (body, message) in [
        ("local x = nil + 1", "attempt to perform arithmetic"),
        ("while true do end", "limit"),
        (
            "while true do pcall(function() while true do end end) end",
            "limit",
        ),
        (
            "while true do xpcall(error, function() while true do end end) end",
            "limit",
        ),
        (
            "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
            "limit",
        ),
        (
            "coroutine.wrap(function() while true do end end)()",
            "limit",
        ),
        (
            "hoard = {} while true do hoard[#hoard + 1] = ('x'):rep(1e6) .. #hoard end",
            "memory",
        ),
        ("('a'):rep(5000):find('(.-)(.-)(.-)(.-)b')", "limit"),
        (
            "local text = ('a'):rep(3e6) while true do text:find(('a'):rep(1e6) .. 'b', 1, true) end",
            "limit",
        ),
        (
            "setmetatable({}, { __gc = function() while true do end end })",
            "__gc",
        ),
        ("require('..secrets')", "there is no scripts/"),
        ("mobile.get(1):move('north')", "move"),
        ("end end", "near"),
    ] {
        let mut fixture = shard(&format!(
            "cat = {{}}\nfunction cat.brain_loop() ;{body} end"
        ));
        let player = fixture.player(110, 100);
        let reported = texts(fixture.wait(5));
        assert!(
            matches!(&reported[..], [one] if one.starts_with("scripts/ai/cat.lua:2: ") && one.contains(message)),
            "{body}: {reported:?}"
        );
        assert_eq!(
            texts(fixture.act(|world| world.say(player, "hi")).1),
            ["hi", "woof"],
            "{body}"
        );
    }
}

#[test]
fn an_items_script_runs_on_use() {
    let mut fixture = shard("cat = {}");
    let player = fixture.player(1, 1);
    let (_, events) = fixture.act(|world| {
        world
            .add("bone", felucca(2, 2), None)
            .and_then(|bone| world.use_entity(player, bone))
    });
    assert_eq!(texts(events), ["bone by Ada"]);
}

#[test]
fn scripts_have_the_catalogue_and_nothing_of_the_machine() {
    let mut fixture = shard("cat = {}");
    let luna = "{category_path = Towns, location_x = 1, location_y = 2, location_z = 3, map_id = 3, map_name = Malas, name = Luna}";
    assert_eq!(lua(&mut fixture, "location.find(' LUNA ')"), luna);
    assert_eq!(
        lua(
            &mut fixture,
            "location.count(), location.get(1).name, location.get(0), location.find('x')"
        ),
        "1 Luna nil nil"
    );
    assert_eq!(
        lua(
            &mut fixture,
            "io, os, package, debug, load, dofile, loadfile, string.dump"
        ),
        ["nil"; 8].join(" ")
    );
    assert_eq!(lua(&mut fixture, "require('common.twice')(21)"), "42");
    assert_eq!(
        lua(
            &mut fixture,
            "local s = '' for k in pairs{c=1, a=1, 5, b=1} do s = s .. k end return s"
        ),
        "1abc"
    );
    let rolls = "math.random(1000000), random.int(1, 1000000), math.random() < 1";
    assert_eq!(lua(&mut fixture, rolls), lua(&mut shard("cat = {}"), rolls));
}

#[test]
fn ordinary_patterns_run_on_long_texts() {
    let mut fixture = shard("cat = {}");
    for (code, result) in [
        (
            "#(' ' .. ('to the mill '):rep(2000)):match('^%s*(.-)%s*$')",
            "23999",
        ),
        (
            "('sell 12 ' .. ('red '):rep(99)):match('^(%a+)%s+(%d+)%s+(%a+).-%s*$')",
            "sell 12 red",
        ),
        (
            "('Fine day for it, friend. '):rep(40):match('(%a+)%s+(%d+)%s+(.-)%s*$')",
            "nil",
        ),
        (
            "select(2, ('one two '):rep(10000):gsub('%f[%w]%w+', '<%0>'))",
            "20000",
        ),
        (
            "local n = 0 for _ in ('k=v, '):rep(10000):gmatch('(%w+)=(%w+)') do n = n + 1 end return n",
            "10000",
        ),
        ("('a'):rep(3e6):find(('a'):rep(1e6) .. 'b', 1, true)", "nil"),
        ("(''):rep(1 << 60) == ''", "true"),
    ] {
        assert_eq!(lua(&mut fixture, code), result, "{code}");
    }
}

/// Each must end at the limit of steps or, on a slow machine, of time. The scripts must work
/// afterwards.
fn assert_all_stop(endless: &[&str]) {
    let mut fixture = shard("cat = {}");
    let setup = "
        function spin() while true do end end
        liar = setmetatable({}, { __len = function() return 1 << 40 end, __index = rawlen, __newindex = rawequal })
        function holey()
          local fields = { " .to_owned()
        + &(0..50).map(|power| format!("[1 << {power}] = 1, ")).collect::<String>()
        + "} return fields end
        closer = setmetatable({}, { __close = spin })
        breeder = setmetatable({}, {})
        getmetatable(breeder).__close = function() local a <close> = breeder local b <close> = breeder spin() end";
    for code in endless {
        // A refused command may take the globals with it.
        let answer = lua(&mut fixture, &format!("{setup} do {code} end"));
        assert!(
            answer.contains("stopped at the limit of"),
            "{code}: {answer}"
        );
        assert_eq!(
            lua(&mut fixture, "('ab'):find('b+')"),
            "2 2",
            "after {code}"
        );
    }
}

#[test]
fn endless_patterns_stop() {
    assert_all_stop(&[
        "('x'):rep(50):match(('x?'):rep(50) .. ('x'):rep(50))",
        "('<'):rep(200000):gsub('%b<>', '')",
        "for _ in ('x'):rep(1e5):gmatch('(x*)%1y') do end",
        "while true do pcall(string.find, ('x'):rep(1e5), 'x*y') end",
        "('x'):rep(1e5):gsub('(y?)', ('%1'):rep(1e5))",
        "('x'):gsub('x', spin)",
    ]);
}

#[test]
fn table_functions_stop_whatever_length_is_claimed() {
    assert_all_stop(&[
        "table.insert(liar, 1, 0)",
        "table.remove(liar, 1)",
        "table.concat(liar)",
        "table.move({}, 1, math.maxinteger, 1)",
        "table.insert(holey(), 1, 0)",
        "table.remove(holey(), 1)",
        "while true do table.unpack({}, 1, 1e5) end",
        "table.sort(setmetatable({}, { __len = function() return 1 << 30 end }), rawequal)",
    ]);
}

#[test]
fn work_on_huge_texts_is_paid_for() {
    assert_all_stop(&[
        "local text, all = ('x'):rep(1e7), {} for n = 1, 1e5 do all[n] = text end string.format(('%.1s'):rep(1e5), table.unpack(all))",
        "local text, all = (' '):rep(1e7) .. 1, {} for n = 1, 1e5 do all[n] = text end utf8.char(table.unpack(all))",
        "while true do string.pack('c1000000', '') end",
        "while true do ('x'):rep(1e6):upper() end",
    ]);
}

#[test]
fn closing_handlers_and_short_coroutines_cannot_outlast_the_budget() {
    assert_all_stop(&[
        "local held <close> = closer spin()",
        "local held <close> = closer",
        "local held <close> = breeder spin()",
        "for _ in spin, nil, nil, closer do end",
        "coroutine.wrap(function() local held <close> = breeder spin() end)()",
        "local function fork(n) if n > 0 then coroutine.wrap(fork)(n - 1) coroutine.wrap(fork)(n - 1) end end fork(60)",
    ]);
}

#[test]
fn a_stopped_brain_leaves_closing_handlers_working() {
    let mut fixture = shard(
        "closer = setmetatable({}, { __close = function() closed = true end })
         cat = { brain_loop = function() local held <close> = closer while true do end end }",
    );
    fixture.player(110, 100);
    assert!(texts(fixture.wait(2))[0].contains("stopped at the limit"));
    let code = "local before = closed do local held <close> = closer end return before, closed";
    assert_eq!(lua(&mut fixture, code), "nil true");
}

#[test]
fn a_table_that_calls_itself_is_refused() {
    let answer = lua(
        &mut shard("cat = {}"),
        "local t = {} setmetatable(t, { __call = t })()",
    );
    assert!(
        answer.contains("__call does not lead to a function"),
        "{answer}"
    );
}
