//! A record's span is the whole of its entry, whether it is placed or left out.

use shardwright_content::{Content, Span};

use crate::support::read;

/// Files in which every entry stands between `«` and `»`. Each has one that is left out, but for
/// the regions, which are not placed.
#[rustfmt::skip]
const SAMPLES: &[(&str, &str)] = &[
    ("Data/Decoration/Britannia/a.cfg", "Static 1\r\n«1 1 0 // é»\r\n«2 x 0»\r\n\r\nStatic zz\n«3 3 0»"),
    ("Data/signs.cfg", "«0 2979 1 1 0 The Mill»\n# note\n«1 2979 x 1 0 Inn»\n"),
    ("Data/teleporters.csv", "«1,1,0,Malas,2,2,0,Malas,True,\"two\r\nlines\"»\r\n\r\n«3,x,0,Malas,4,4,0,Malas,True»\r\n"),
    ("Data/teleporters.json", r#"[«{"src": {"map": "Malas", "loc": [1, 1, 0]},
        "dst": {"map": "Malas", "loc": [2, 2, 0]}, "back": true}», «{"src": {"map": "Mars", "loc": [1, 1]}}»]"#),
    ("Data/Spawns/malas/a.json", r#"[«{"location": [1, 1, 0],
        "entries": []}», «{"location": [1, "x", 0]}»]"#),
    ("Data/Locations/malas.json", r#"{"locations": [«{"name": "Inn", "location": [1, 1, 0]}», «{"name": 3}»]}"#),
    ("Data/Locations/malas.xml", r#"<places>«<child name="Inn"
        x="1" y="1"/>» «<child name="Well" x="1" y="x"></child>»</places>"#),
    ("Data/regions.json", r#"[«{"Map": "Malas",
        "Area": [[1, 1, 0, 5, 5, 5]]}»]"#),
    ("Data/Regions.xml", r#"<ServerRegions><Facet name="Malas">«<region name="Fen">
        <rect x="1" y="1" width="4" height="4"/></region>»</Facet></ServerRegions>"#),
    ("a.xml", "<Spawns>«<Points><Map>Malas</Map>\n<CentreX>5</CentreX><CentreY>5</CentreY>\
        <CentreZ>0</CentreZ></Points>»\n«<Points><CentreX>x</CentreX>\n</Points>»</Spawns>"),
    ("data/locations.toml", "«[[location]]\nname = 'Inn'\nmap = 'Malas'\nlocation = [1, 1, 0]» # note\n\n\
        «[[location]]\nname = 'Well'\n[location.map]\nname = 'Malas'»\n"),
    ("a.map", "«*|Hare||||||9|9|0|0|5|10|4|4|1|2|0|0|0|0|0»\n«*|Hare||||||x|9|0|0|5|10|4|4|1|2|0|0|0|0|0»"),
];

fn written(content: &Content, span: Span) -> &str {
    &content.text_around(span).unwrap().as_str()[span.range()]
}

#[test]
fn each_entry_has_one_span_which_is_all_of_it() {
    for (path, sample) in SAMPLES {
        let content = read(&[(path, &sample.replace(['«', '»'], ""))]);
        let mut spans: Vec<Span> = content.all_placed().map(|record| record.span()).collect();
        spans.extend(content.left_out.iter().map(|left_out| left_out.span));
        spans.sort();
        spans.dedup();
        let found: Vec<&str> = spans.iter().map(|&span| written(&content, span)).collect();
        let marked: Vec<&str> = sample.split(['«', '»']).skip(1).step_by(2).collect();
        assert_eq!(found, marked, "{path}");
    }
}

/// What is written at the span of each entry of an XmlSpawner with this field.
fn entries_of(field: &str) -> Vec<String> {
    let text = format!(
        "<Spawns><Points Map='Malas' CentreX='5' CentreY='5' CentreZ='0' {field}</Points></Spawns>"
    );
    let content = read(&[("a.xml", &text)]);
    let entries = content.spawners[0].rule.entries();
    entries
        .map(|entry| written(&content, entry.span).to_owned())
        .collect()
}

#[test]
fn each_entry_of_an_xml_spawner_has_its_own_span() {
    assert_eq!(
        entries_of("><Objects2>\r\n Hare/Name/&lt;é&gt;:MX=1:SB=0:OBJ=Newt:MX=2 </Objects2>"),
        ["Hare/Name/&lt;é&gt;:MX=1:SB=0", "Newt:MX=2"]
    );
    assert_eq!(
        entries_of("Objects = 'Hare=1:Newt=2'>"),
        ["Hare=1", "Newt=2"]
    );
}

#[test]
fn entries_that_cannot_be_told_apart_in_the_file_share_the_span_of_their_list() {
    for list in [
        "Hare:MX=1&#58;OBJ=Newt:MX=2",
        "Hare:MX=1<!-- :OBJ=Toad:MX=1 -->:OBJ=Newt:MX=2",
        "<![CDATA[Hare:MX=1:OBJ=Newt:MX=2]]>",
    ] {
        assert_eq!(
            entries_of(&format!("><Objects2>{list}</Objects2>")),
            [list; 2]
        );
    }
}

#[test]
fn a_column_counts_characters_however_long_the_line() {
    let before = format!(
        r#"{{"name": "{}", "location": [1, 1, 0], "count": "#,
        "я".repeat(3000)
    );
    let content = read(&[("Spawns/malas/a.json", &format!("{before}true}}"))]);
    let position = content.position(content.diagnostics[0].span).unwrap();
    assert_eq!(position.column as usize, before.chars().count() + 1);
}
