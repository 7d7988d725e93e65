//! The headers of decoration files: whether `Decorate` can build the class, and what it makes of
//! each parameter.

use rustc_hash::FxHashMap;
use shardwright_content::classes::{Construction, Decorator};
use shardwright_content::{Content, Diagnostic, Format, Object, Role, Severity, Span, codes};

use super::Servers;
use super::constructors::{no_constructor, unfit_class};
use super::parameters::{ParameterReading, takes};
use super::recipe::Recipe;
use super::server::{Server, Usage};
use super::verdict::{Findings, Verdict, fault};

/// The stock teleporters. A subclass may know its destination by itself.
const TELEPORTERS: [&str; 4] = [
    "Teleporter",
    "KeywordTeleporter",
    "SkillTeleporter",
    "InteractionTeleporter",
];

/// All of a header that the verdict on it depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Header<'a> {
    type_name: &'a str,
    /// What stands in its brackets.
    parameters: Option<&'a str>,
}

/// The verdicts on a header.
#[derive(Default)]
struct Judged {
    whole: Vec<Verdict>,
    /// Each with the position of its parameter.
    of_parameters: Vec<(usize, Diagnostic)>,
}

pub(super) fn check(content: &Content, servers: &Servers, findings: &mut Findings) {
    let Some(server) = servers.by_format.get(&Format::RunUo) else {
        return;
    };
    let stock = server.naming.decorating.decorator();
    let decorator = server.classes.decorator().unwrap_or(&stock);
    let outcome = format!("{} throws when it decorates", server.engine);
    let mut decorating = Decorating {
        server,
        decorator,
        reading: ParameterReading {
            server,
            decorator,
            stock: &stock,
            outcome: &outcome,
        },
        outcome: &outcome,
        recipes: FxHashMap::default(),
    };
    let mut judged: FxHashMap<Header, Judged> = FxHashMap::default();
    // A block whose every point is doubled is still built.
    let set_aside = content.set_aside().decorations.iter();
    for object in content.objects().chain(set_aside.map(|own| &*own.object)) {
        let Some(line) = header_line(content, servers, object) else {
            continue;
        };
        let header = Header::new(object, line);
        let judged = judged
            .entry(header)
            .or_insert_with(|| decorating.judge(header, object));
        findings.add(&judged.whole, object.span);
        if judged.of_parameters.is_empty() {
            continue;
        }
        let parameters: Vec<&str> = header.parameters().collect();
        for (position, diagnostic) in &judged.of_parameters {
            let span = object.span.narrow(line, parameters[*position]);
            if !is_reported(content, span, diagnostic.severity) {
                findings.add(&[Verdict::Fault(diagnostic.clone())], span);
            }
        }
    }
}

fn header_line<'a>(content: &'a Content, servers: &Servers, object: &Object) -> Option<&'a str> {
    let file = servers.file_of(object.span)?;
    let text = content.text_around(object.span)?.as_str();
    text.get(object.span.range())
        .filter(|_| file.has_extension("cfg"))
}

/// Whether the reader has said as much of a parameter.
fn is_reported(content: &Content, span: Span, severity: Severity) -> bool {
    let start = |span: Span| (span.file, span.start);
    let all = &content.diagnostics;
    let first = all.partition_point(|other| start(other.span) < start(span));
    let mut within = all[first..]
        .iter()
        .take_while(|other| span.contains(other.span));
    within.any(|other| other.severity >= severity)
}

impl<'a> Header<'a> {
    fn new(object: &'a Object, line: &'a str) -> Header<'a> {
        let brackets = line.trim().split_once('(');
        Header {
            type_name: &object.type_name,
            parameters: brackets.map(|(_, inside)| inside.strip_suffix(')').unwrap_or(inside)),
        }
    }

    fn parameters(self) -> impl Iterator<Item = &'a str> {
        let written = self.parameters.unwrap_or_default().split(';');
        written.map(str::trim).filter(|text| !text.is_empty())
    }
}

struct Decorating<'s, 'a> {
    server: &'s Server<'a>,
    decorator: &'s Decorator,
    reading: ParameterReading<'s, 'a>,
    /// As [`Usage::outcome`].
    outcome: &'s str,
    /// By type, and by whether the header has parameters. There is one for each namesake.
    recipes: FxHashMap<(&'s str, bool), Vec<Recipe<'s, 'a>>>,
}

impl<'s> Decorating<'s, '_> {
    fn judge(&mut self, header: Header<'s>, object: &Object) -> Judged {
        let has_parameters = header.parameters.is_some_and(|inside| !inside.is_empty());
        let key = (header.type_name, has_parameters);
        self.recipes.entry(key).or_insert_with(|| {
            Recipe::all(
                self.server,
                self.decorator,
                header.type_name,
                has_parameters,
            )
        });
        let recipes = &self.recipes[&key];
        let mut tried = recipes.iter();
        let workable = tried.find(|recipe| self.build(recipe, header).is_none());
        let Some(recipe) = workable.or(recipes.first()) else {
            return Judged::default();
        };

        let mut judged = Judged::default();
        if recipe.is_found {
            let fault = self.build(recipe, header);
            judged
                .whole
                .extend(fault.or_else(|| self.lone_component(recipe)));
        } else {
            let usage = Usage {
                code: codes::UNKNOWN_TYPE,
                outcome: self.outcome,
            };
            judged
                .whole
                .extend(self.server.unknown(header.type_name, usage));
        }
        for (position, written) in header.parameters().enumerate() {
            if let Some(diagnostic) = self.reading.judge(recipe, written) {
                judged.of_parameters.push((position, diagnostic));
            }
        }
        judged.whole.extend(no_destination(recipe, header, object));
        judged
    }

    /// Why the item cannot be made.
    fn build(&self, recipe: &Recipe, header: Header) -> Option<Verdict> {
        let lineage = &recipe.lineage;
        let building = recipe.building?;
        let is_given = || {
            let mut own = building.parameters.iter();
            own.any(|own| header.parameters().any(|written| takes(own, written)))
        };
        let argument = match building.construction.as_ref()? {
            Construction::OwnCode => return None,
            Construction::Plain => None,
            Construction::With(argument) => Some(argument.as_str()),
            Construction::WithIfGiven(argument) => is_given().then_some(argument.as_str()),
        };
        if let Some(unfit) = unfit_class(lineage, &["Item"], self.outcome) {
            return Some(unfit);
        }
        let has_constructor = match lineage.class() {
            Some(class) => self.server.has_constructor_for(class, argument.as_slice()),
            None => !lineage.is_stock_door || argument.is_some(),
        };
        if has_constructor {
            return None;
        }
        let mut fault = no_constructor(lineage, argument.as_slice(), self.outcome);
        if argument.is_none() && lineage.is_one_of(&["BaseDoor"]) {
            fault = fault.with_hint("give the header a facing, as in `(Facing=WestCW)`");
        }
        Some(Verdict::Fault(fault))
    }

    fn lone_component(&self, recipe: &Recipe) -> Option<Verdict> {
        let is_lone = self.server.naming.deletes_lone_components
            && recipe.building?.construction == Some(Construction::Plain)
            && recipe.lineage.is_one_of(&["AddonComponent"]);
        is_lone.then(|| {
            let message = format!(
                "`{}` is a part of an add-on, so {} deletes it when it next starts",
                recipe.lineage.name(),
                self.server.engine
            );
            fault(codes::COMPONENT_WITHOUT_ADDON, message)
        })
    }
}

fn no_destination(recipe: &Recipe, header: Header, object: &Object) -> Option<Verdict> {
    let class = recipe.lineage.name();
    // A parameter that looks like a destination and is none has its own diagnostic.
    let is_destination = |written: &str| {
        let lowered = written.to_ascii_lowercase();
        lowered.starts_with("point") || lowered.starts_with("map")
    };
    let leads_somewhere =
        matches!(object.role, Role::Teleporter(_)) || header.parameters().any(is_destination);
    (TELEPORTERS.contains(&class) && !leads_somewhere).then(|| {
        let message = format!("this `{class}` has no `PointDest`, so it takes nobody anywhere");
        fault(codes::TELEPORTER_WITHOUT_DESTINATION, message)
    })
}
