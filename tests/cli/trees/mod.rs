//! A server's whole tree, read from its root as that server would.

mod encodings;
mod era;
mod exclude;
mod facets;
mod floods;
mod sets;
mod unread;

use crate::support::Scratch;

/// A creature with 60 hit points, which eras before the Age of Shadows scale to 100.
const STOAT: &str = "public class Stoat : BaseCreature { [Constructable] public Stoat() \
    : base(AIType.AI_Animal) { Name = \"a stoat\"; Body = 0x117; SetStr(9); SetHits(60); } }";
const BENCH: &str = "Static 0x0B2C\n700 800 0\n";

/// PremiumSpawner's lines for a stoat on each of these x.
fn map_lines(xs: impl IntoIterator<Item = i32>) -> String {
    let lines = xs.into_iter();
    lines
        .map(|x| format!("*|Stoat||||||{x}|900|0|1|5|10|3|3|1|1|0|0|0|0|0\n"))
        .collect()
}

/// XmlSpawner's file for the same.
fn xml_points(xs: impl IntoIterator<Item = i32>) -> String {
    let points = xs.into_iter().map(|x| {
        format!(
            "<Points><Name>Burrow</Name><UniqueId>00000000-0000-4000-8000-{x:012}</UniqueId>\
             <Map>Felucca</Map><X>{x}</X><Y>900</Y><Width>0</Width><Height>0</Height>\
             <CentreX>{x}</CentreX><CentreY>900</CentreY><CentreZ>0</CentreZ><Range>3</Range>\
             <MaxCount>1</MaxCount><MinDelay>5</MinDelay><MaxDelay>10</MaxDelay>\
             <IsRunning>True</IsRunning><Objects2>Stoat:MX=1</Objects2></Points>\n"
        )
    });
    format!("<Spawns>\n{}</Spawns>\n", points.collect::<String>())
}

/// How many records `list` gives of a kind.
fn count(scratch: &Scratch, kind: &str, arguments: &[&str]) -> usize {
    scratch
        .records(&[&["list", kind], arguments].concat())
        .len()
}

/// How many entities of a kind the world has.
fn in_world(scratch: &Scratch, kind: &str) -> usize {
    scratch.records(&["query", "--kind", kind]).len()
}

/// `severity file` for each finding of a code.
fn findings(scratch: &Scratch, code: &str, arguments: &[&str]) -> Vec<String> {
    let ran = scratch.run(&[&["check", "--format", "json"], arguments].concat());
    let records = ran.records().into_iter();
    let of_code = records.filter(|record| record["code"] == code);
    let described = of_code.map(|record| format!("{} {}", record["severity"], record["file"]));
    described.map(|text| text.replace('"', "")).collect()
}
