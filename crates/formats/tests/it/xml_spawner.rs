use proptest::prelude::*;
use shardwright_content::{
    Content, FacetId, Floor, Place, Properties, Rect, SpawnArea, Spawner, Target, Trigger,
};
use shardwright_formats::ReadOptions;

use crate::support::{lines_and_codes, read, read_corpus, read_with, seeded};

const CENTRE: &str =
    "<Map>trammel</Map><CentreX>100</CentreX><CentreY>200</CentreY><CentreZ>5</CentreZ>";

fn file(fields: &str) -> String {
    format!("<Spawns>\n<Points>{CENTRE}\n{fields}</Points>\n</Spawns>")
}

fn with(fields: &str) -> Content {
    read(&[("Spawns/a.xml", &file(fields))])
}

fn sound(fields: &str) -> Spawner {
    let content = with(fields);
    assert_eq!(lines_and_codes(&content), []);
    content.spawners[0].clone()
}

fn pairs(properties: &Properties) -> Vec<(&str, &str)> {
    properties
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str()))
        .collect()
}

#[test]
fn absent_fields_have_the_servers_defaults() {
    let Spawner { place, rule, .. } = sound("");
    assert_eq!(place, Place::new(FacetId::TRAMMEL, 100, 200, 5));
    assert_eq!(
        (&rule.area, rule.capacity(), rule.walking_range),
        (&SpawnArea::Around(0), 1, Some(5))
    );
    assert_eq!(
        (
            rule.min_delay,
            rule.max_delay,
            rule.stopped,
            rule.home_is_spawn_point
        ),
        (300, 600, false, true)
    );
}

#[test]
fn fields_fill_the_model_and_the_rest_is_kept_unless_default() {
    let Spawner { guid, rule, .. } = sound(
        "<UniqueId>{0A1B2C3D-0000-4000-8000-00000000000F}</UniqueId><name>Toads &amp; <!-- -->newts</name>
         <MinDelay>45</MinDelay><MaxDelay> 90 </MaxDelay><DelayInSec>TRUE</DelayInSec><IsRunning>True</IsRunning>
         <ProximityRange>3</ProximityRange><ProximityTriggerSound>500</ProximityTriggerSound><IsGroup>True</IsGroup>
         <Duration>0.0</Duration><TODStart>360</TODStart><Waypoint>gate</Waypoint><SpeechTrigger />",
    );
    assert_eq!(
        (guid.as_str(), rule.name.as_str()),
        ("0a1b2c3d-0000-4000-8000-00000000000f", "Toads & newts")
    );
    assert_eq!(
        (rule.min_delay, rule.max_delay, rule.stopped, rule.group),
        (45, 90, false, true)
    );
    assert_eq!(rule.trigger, Trigger::Proximity(3));
    assert_eq!(
        pairs(&rule.properties),
        [
            ("ProximityTriggerSound", "500"),
            ("TODStart", "360"),
            ("WayPoint", "gate")
        ]
    );
    assert_eq!(
        sound("<ProximityTriggerSound>500</ProximityTriggerSound>")
            .rule
            .properties,
        []
    );
}

#[test]
fn an_area_includes_both_ends() {
    let area = |x, width| {
        sound(&format!(
            "<X>{x}</X><Y>198</Y><Width>{width}</Width><Height>4</Height>"
        ))
        .rule
        .area
    };
    assert_eq!(area(98, 4), SpawnArea::Around(2));
    assert_eq!(
        area(98, 5),
        SpawnArea::within(Rect::between(98, 198, 103, 202))
    );
    assert_eq!(
        sound("<RegionName>Old Mine</RegionName>").rule.area,
        SpawnArea::Region("Old Mine".into())
    );
    let grounded = read(&[("a.xml", &file("").replace(">5<", ">-32768<"))]);
    assert_eq!(
        (
            grounded.spawners[0].place.z,
            grounded.spawners[0].rule.floor
        ),
        (0, Floor::Lowest)
    );
}

#[test]
fn a_spec_gives_its_class_and_is_kept_as_written() {
    let cases: [(&str, &[(&str, &str)]); 5] = [
        (
            "Toad,3,big/Hue/33/Name/a toad: fat/",
            &[
                ("parameters", "3 big"),
                ("properties", "Hue 33 Name \"a toad: fat\""),
            ],
        ),
        ("Toad,{RND,1,3}/Z/4", &[("properties", "Z 4")]),
        ("#WET; #XY,1,2 ;*Toad", &[]),
        (
            "Toad/Combatant/TRIGMOB/Warmode/true",
            &[("properties", "Warmode true")],
        ),
        (
            "Toad/Hue/1/ADD/<Gem/Hue/2>/Str/9",
            &[("properties", "Hue 1")],
        ),
    ];
    for (spec, derived) in cases {
        let rule = sound(&format!(
            "<Objects2>{}:MX=3:SB=0:CA=1</Objects2>",
            spec.replace('<', "&lt;")
        ))
        .rule;
        let entry = &rule.pools[0].entries[0];
        assert_eq!(
            (&entry.target, entry.cap, entry.weight),
            (&Target::Named("Toad".into()), Some(3), Some(3))
        );
        assert_eq!(
            pairs(&entry.properties),
            [&[("spec", spec)], derived].concat()
        );
    }
}

#[test]
fn keywords_count_only_in_upper_case() {
    let rule = sound(
        "<Objects2>POTION,1,2:MX=1:OBJ=Potion:MX=2:SB=4:DN=0.5:OBJ={GETVAR,x}:MX=1</Objects2>",
    )
    .rule;
    let targets: Vec<&Target> = rule.entries().map(|entry| &entry.target).collect();
    let opaque = |spec: &str| Target::Opaque(spec.into());
    assert_eq!(
        targets,
        [
            &opaque("POTION,1,2"),
            &Target::Named("Potion".into()),
            &opaque("{GETVAR,x}")
        ]
    );
    assert_eq!(
        pairs(&rule.pools[0].entries[1].properties),
        [("SB", "4"), ("DN", "0.5")]
    );
}

#[test]
fn the_old_form_is_read_when_the_new_is_absent() {
    let caps = |fields| {
        sound(fields)
            .rule
            .entries()
            .map(|entry| entry.cap.unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(caps("<Objects>Toad=2:Newt=5</Objects>"), [2, 5]);
    assert_eq!(
        caps("<Objects>Toad=2</Objects><Objects2>Newt:MX=7</Objects2>"),
        [7]
    );
}

#[test]
fn an_id_that_is_no_guid_still_identifies() {
    let content = with("<UniqueId>marsh-1</UniqueId>");
    assert_eq!(
        (lines_and_codes(&content), &content.spawners[0].guid),
        (vec![(3, "bad-value")], &Spawner::guid_of("marsh-1"))
    );
}

#[test]
fn broken_xml_fails_the_file_at_its_line() {
    assert_eq!(
        lines_and_codes(&with("\n<Name>a & b</Name>")),
        [(4, "bad-file")]
    );
    assert_eq!(
        lines_and_codes(&read(&[("a.xml", "<Spawns>\n<Points>\n<X>1")])),
        [(3, "bad-file")]
    );
    let nested = |depth| with(&format!("{}{}", "<a>".repeat(depth), "</a>".repeat(depth)));
    assert_eq!(
        (
            nested(62).has_unreadable_file(),
            nested(63).has_unreadable_file()
        ),
        (false, true)
    );
    assert_eq!(
        lines_and_codes(&read(&[("Spawns/a.xml", "<Spawns><Camp/></Spawns>")])),
        [(0, "unread-file")]
    );
}

#[test]
fn optional_folders_are_sets() {
    let text = file("");
    let files = [("RevampedSpawns/a.xml", text.as_str())];
    assert_eq!(
        (
            read(&files).spawners.len(),
            read(&files).sets_off[0].as_str()
        ),
        (0, "RevampedSpawns")
    );
    let options = ReadOptions {
        sets_on: ["revampedspawns".into()].into(),
        ..Default::default()
    };
    assert_eq!(read_with(&files, &options).spawners.len(), 1);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_spec_is_a_name_or_is_kept_whole(spec in "[A-Cé#;*{},/>]{1,12}") {
        let rule = sound(&format!("<Objects2>{spec}:MX=1</Objects2>")).rule;
        let entry = &rule.pools[0].entries[0];
        let is_kept = pairs(&entry.properties).first() == Some(&("spec", &spec));
        prop_assert!(is_kept || entry.target == Target::Named(spec.into()));
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn servuos_spawn_folders() {
    let expected = [
        ("Spawns", 3893, 24781, 13560),
        ("RevampedSpawns", 333, 945, 760),
        ("SpawnsOld", 68, 252, 80),
    ];
    let mut all = Vec::new();
    for (folder, spawners, fillable, entries) in expected {
        let content = read_corpus(&format!("servuo/{folder}"), &ReadOptions::default());
        let rules: Vec<_> = content
            .spawners
            .iter()
            .map(|spawner| spawner.rule.clone())
            .collect();
        assert_eq!(rules.len(), spawners, "{folder}");
        assert_eq!(
            rules.iter().map(|rule| rule.fillable()).sum::<u64>(),
            fillable,
            "{folder}"
        );
        assert_eq!(
            rules.iter().flat_map(|rule| rule.entries()).count(),
            entries,
            "{folder}"
        );
        let is_syntax = |code: &str| code.starts_with("bad-") || code == "unknown-field";
        let mut of_syntax = content
            .diagnostics
            .iter()
            .filter(|diagnostic| is_syntax(diagnostic.code.name));
        assert_eq!(
            of_syntax.find(|diagnostic| !diagnostic.message.contains("not a GUID")),
            None
        );
        all.extend(rules);
    }
    assert_eq!(
        all.iter()
            .filter(|rule| matches!(rule.area, SpawnArea::Around(_)))
            .count(),
        4151
    );
    assert_eq!(
        all.iter()
            .filter(|rule| rule.trigger != Trigger::Timer)
            .count(),
        23
    );
    assert_eq!(
        (
            all.iter().filter(|rule| rule.group).count(),
            all.iter().filter(|rule| rule.stopped).count()
        ),
        (80, 6)
    );
    assert_eq!(
        all.iter()
            .flat_map(|rule| rule.entries())
            .filter(|entry| matches!(entry.target, Target::Opaque(_)))
            .count(),
        1
    );
}
