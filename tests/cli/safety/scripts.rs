//! Ordinary scripts run, and endless ones stop.

use crate::support::Scratch;

const PARROT: &str = r#"
parrot = {}
function parrot.on_speech(id, _, text)
  local count, goods = text:match("^%s*%a+%s+(%d+)%s+(.-)%s*$")
  mobile.get(id):say(count and goods .. " times " .. count or "Squawk")
end
"#;

fn aviary() -> Scratch {
    let scratch = Scratch::with(&[
        ("shard/scripts/ai/parrot.lua", PARROT),
        (
            "shard/templates/mobiles/birds.json",
            r#"[{"type": "mobile", "id": "parrot", "name": "Polly", "body": 6, "brain": "parrot"}]"#,
        ),
    ]);
    scratch.ok(&["generate", "shard"]);
    scratch
}

#[test]
fn a_brain_matches_a_long_sentence_and_goes_on() {
    let chatter = "and then we walked on ".repeat(20);
    let input = format!(
        "add parrot Felucca 9 9\nplayer Bo Felucca 9 8\nsay Bo {chatter}\nsay Bo fetch 2 dry crackers\n"
    );
    let ran = aviary().pipe(&["console"], &input);
    assert!(ran.out.contains("Polly says: Squawk"), "{ran:?}");
    assert!(
        ran.out.contains("Polly says: dry crackers times 2"),
        "{ran:?}"
    );
}

#[test]
fn the_console_stops_an_endless_library_call() {
    let ran = aviary().pipe(&["console"], "lua table.move({}, 1, 1 << 55, 2)\n");
    assert_eq!(ran.code, 1, "{ran:?}");
    assert!(
        ran.err
            .contains("lua:1: stopped at the limit of 5000000 steps"),
        "{ran:?}"
    );
}
