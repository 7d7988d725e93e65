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
        .find(|it| it.graphic == 201)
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
            .all(|it| it.place == felucca(if it.graphic == 201 { 102 } else { 100 }, 100))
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
        ("('a'):rep(5000):find('(.-)(.-)(.-)(.-)b')", "too long"),
        (
            "('a'):rep(3e6):find(('a'):rep(1e6) .. 'b', 1, true)",
            "too long",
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
