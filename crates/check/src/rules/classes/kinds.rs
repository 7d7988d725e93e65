//! The classes that regions and spawners say they are of, and those that regions spawn.

use rustc_hash::FxHashMap;
use shardwright_content::{Content, Severity, Text, codes, nearest};

use super::constructors::{SPAWNABLE, cannot_make, no_constructor, unfit_class};
use super::lineage::Lineage;
use super::server::Server;
use super::spawns::{spawning, spawns_nothing};
use super::verdict::{Findings, Verdict, unplaced};
use super::{Servers, kept};

/// What kind of thing names a class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Named<'a> {
    XmlRegion(&'a str),
    JsonRegion(&'a str),
    JsonSpawner(&'a str),
    SpawnOfRegion(&'a str),
}

pub(super) fn check(content: &Content, servers: &Servers, findings: &mut Findings) {
    let regions = content.regions.iter().filter_map(|region| {
        let of_xml = servers.file_of(region.span)?.has_extension("xml");
        let named = if of_xml {
            Named::XmlRegion(kept(&region.properties, "type")?)
        } else {
            Named::JsonRegion(kept(&region.properties, "$type")?)
        };
        Some((named, region.span))
    });
    let spawners = content.spawners.iter().filter_map(|spawner| {
        let name = kept(&spawner.rule.properties, "$type")?;
        Some((Named::JsonSpawner(name), spawner.span))
    });
    let spawns = content.region_spawns.iter();
    let spawns = spawns.map(|class| (Named::SpawnOfRegion(&class.name), class.span));
    let mut judged: FxHashMap<Named, Option<Verdict>> = FxHashMap::default();
    for (named, span) in regions.chain(spawners).chain(spawns) {
        if let Some(file) = servers.file_of(span) {
            let verdict = judged.entry(named).or_insert_with(|| match named {
                Named::XmlRegion(name) => xml_region(file.server, name),
                Named::JsonRegion(name) => json_region(file.server, name),
                Named::JsonSpawner(name) => json_spawner(file.server, name),
                Named::SpawnOfRegion(name) => spawn_of_region(file.server, name),
            });
            findings.add(verdict.as_slice(), span);
        }
    }
}

/// The classes of a name in this very case, which is how these loaders look for one.
fn find_exactly<'a>(server: &Server<'a>, name: &str) -> Vec<Lineage<'a>> {
    let mut found = server.find(name);
    found.retain(|lineage| lineage.name() == name);
    found
}

fn xml_region(server: &Server, name: &str) -> Option<Verdict> {
    const ARGUMENTS: [&str; 3] = ["XmlElement", "Map", "Region"];
    let engine = server.engine;
    let found = find_exactly(server, name);
    if found.is_empty() {
        let outcome = format!("{engine} makes a plain region, without the rules of that class");
        let unknown = unknown_class(server, name, "Region", &outcome);
        return Some(unknown.with_severity(Severity::Warning));
    }
    let outcome = format!("{engine} leaves out this region and those within it");
    unusable(server, &found, &["Region"], &ARGUMENTS, &outcome)
}

fn spawn_of_region(server: &Server, name: &str) -> Option<Verdict> {
    let outcome = spawns_nothing(server);
    let found = find_exactly(server, name);
    if !found.is_empty() {
        return unusable(server, &found, SPAWNABLE, &[], &outcome);
    }
    let in_any_case = server.find(name);
    let Some(meant) = in_any_case.first() else {
        return server.unknown(name, spawning(&outcome));
    };
    let message = format!("a region needs `{name}` in the letter case of its class, so {outcome}");
    let diagnostic = unplaced(codes::SPAWN_NAME_UNKNOWN, message);
    Some(Verdict::Fault(
        diagnostic.with_suggestion(name, Some(meant.name())),
    ))
}

/// Why none of some namesakes can be made from arguments of some types.
fn unusable(
    server: &Server,
    namesakes: &[Lineage],
    wanted: &[&str],
    arguments: &[&str],
    outcome: &str,
) -> Option<Verdict> {
    let fault = |lineage: &Lineage| {
        unfit_class(lineage, wanted, outcome).or_else(|| {
            let is_usable = server.has_constructor_for(lineage.class()?, arguments);
            (!is_usable).then(|| Verdict::Fault(no_constructor(lineage, arguments, outcome)))
        })
    };
    let faults: Option<Vec<Verdict>> = namesakes.iter().map(fault).collect();
    faults?.into_iter().next()
}

fn json_region(server: &Server, name: &str) -> Option<Verdict> {
    let outcome = format!(
        "{} cannot read its regions, and does not start",
        server.engine
    );
    let registered = server.classes.registered_regions();
    if name == "Region" || registered.contains(&name) {
        return None;
    }
    let found = find_exactly(server, name);
    let Some(lineage) = found.first() else {
        return Some(unknown_class(server, name, "Region", &outcome));
    };
    (server.is_whole && !registered.is_empty()).then(|| {
        let fault = cannot_make(
            lineage,
            "is not registered as a region of the file",
            &outcome,
        );
        let hint =
            format!("call `RegionJsonSerializer.Register<{name}>()` in a `Configure` method");
        Verdict::Fault(fault.with_hint(hint))
    })
}

fn json_spawner(server: &Server, name: &str) -> Option<Verdict> {
    let outcome = format!("{} loads no spawner of this file", server.engine);
    let declared = server.classes.spawner_types();
    if declared.contains(&name) || server.naming.stock.spawner_types.contains(&name) {
        return None;
    }
    let found = server.find(name);
    let Some(lineage) = found.first() else {
        return Some(unknown_class(server, name, "Spawner", &outcome));
    };
    if server.is_whole && !declared.is_empty() {
        let reason = "is not the name of any `[JsonDiscoverableType]`";
        let fault = cannot_make(lineage, reason, &outcome);
        return Some(Verdict::Fault(
            fault.with_hint("give the class a `SpawnerDto` with that attribute"),
        ));
    }
    // Older servers make any spawner by the name of its class.
    unfit_class(lineage, &["BaseSpawner", "Spawner"], &outcome)
}

/// The verdict on a name that no class has. The right one most likely ends in `noun`.
fn unknown_class(server: &Server, name: &str, noun: &'static str, outcome: &str) -> Verdict {
    let near = server.nearest(name, noun).or_else(|| {
        let stock = server.naming.stock;
        let bases = stock.bases.iter().map(|(class, _)| *class);
        let known = bases.chain(stock.spawner_types.iter().copied());
        nearest(name, known.filter(|class| class.ends_with(noun))).map(Text::new)
    });
    let differs_in_case = near
        .as_ref()
        .is_some_and(|near| near.eq_ignore_ascii_case(name));
    let kind = noun.to_lowercase();
    let about = |message| {
        let diagnostic = unplaced(codes::UNKNOWN_CLASS, message).with_cause(name);
        diagnostic.with_suggestion(name, near.as_deref())
    };
    if server.is_whole || differs_in_case {
        Verdict::Fault(about(format!(
            "no {kind} class is called `{name}`, so {outcome}"
        )))
    } else if server.classes.is_empty() {
        Verdict::Unchecked(name.into())
    } else {
        let message = format!(
            "the scripts among the sources have no {kind} class `{name}`; \
             unless the server has one, {outcome}"
        );
        Verdict::Unsure(about(message).with_severity(Severity::Warning))
    }
}
