//! Names that nothing defines, or that two things have. Bases are checked when the content is made.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Content, Definition, Diagnostic, Graphic, Kind, Mention, Mentioned, Miss, Object, Reference,
    Role, SpawnArea, Text, User, codes, same_key,
};

use super::suggestions::KnownNames;
use super::unchecked::Unchecked;
use super::{NameUse, Survey, all_spawners, classes, spawner_called};

/// What a spawner's bare name can be.
const SPAWNABLE: [Kind; 2] = [Kind::Mobile, Kind::Item];
const SPAWNABLE_NOUN: &str = "item or mobile";

struct Names<'a> {
    survey: &'a Survey<'a>,
    /// The kinds that some source defines.
    defined: Vec<Kind>,
    /// By the noun of their sort.
    known: FxHashMap<&'static str, KnownNames<'a>>,
    unchecked: Unchecked,
}

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let mut defined = Kind::ALL.to_vec();
    defined.retain(|&kind| {
        content
            .definitions()
            .any(|definition| definition.kind() == kind)
    });
    let mut names = Names {
        survey,
        defined,
        known: FxHashMap::default(),
        unchecked: Unchecked::default(),
    };
    let mut diagnostics: Vec<Diagnostic> = survey
        .uses
        .iter()
        .filter_map(|used| names.check_use(used))
        .collect();
    diagnostics.extend(names.check_regions());
    diagnostics.extend(names.unchecked.into_diagnostics());
    diagnostics
}

impl Names<'_> {
    fn check_use(&mut self, &NameUse { mention, ref found }: &NameUse) -> Option<Diagnostic> {
        let miss = found.as_ref().err()?;
        if classes::judges(self.survey, mention) {
            return None;
        }
        match (miss, mention.name, mention.user) {
            (_, Mentioned::Base(_), _) => None,
            (Miss::Ambiguous(matches), ..) => Some(ambiguous(mention, matches)),
            (_, Mentioned::Reference(reference), _) => self.unknown_reference(mention, reference),
            (_, Mentioned::Spawn(name), _) => self.unknown_spawn(mention, name),
            (_, Mentioned::Tag(tag), _) => self.unknown_tag(mention, tag),
            (_, Mentioned::Type(_), User::Decoration(object)) => self.unknown_type(mention, object),
            (_, Mentioned::Type(_), _) => None,
        }
    }

    fn defines_any(&self, kinds: &[Kind]) -> bool {
        kinds.iter().any(|kind| self.defined.contains(kind))
    }

    /// Whether some source defines one of the kinds. If none does, the name is noted as unchecked.
    fn can_check(&mut self, kinds: &[Kind], name: &str, mention: Mention) -> bool {
        if self.defines_any(kinds) {
            return true;
        }
        let lacks_all_templates = SPAWNABLE.contains(&kinds[0]) && !self.defines_any(&SPAWNABLE);
        let noun = if lacks_all_templates {
            SPAWNABLE_NOUN
        } else {
            kinds[0].noun()
        };
        self.unchecked.add(noun, name, mention.span);
        false
    }

    fn nearest(&mut self, noun: &'static str, name: &str, kinds: &[Kind]) -> Option<Text> {
        let known = self.known.entry(noun).or_insert_with(|| {
            let definitions = self.survey.content.definitions();
            let of_kinds = definitions.filter(|definition| kinds.contains(&definition.kind()));
            self.survey
                .suggestions
                .among(of_kinds.map(|definition| definition.key().as_str()))
        });
        known.nearest(name)
    }

    fn unknown_reference(&mut self, mention: Mention, reference: &Reference) -> Option<Diagnostic> {
        let Reference {
            kind,
            name,
            literal,
        } = reference;
        if !self.can_check(&[*kind], name, mention) {
            return None;
        }
        let code = match mention.user {
            User::Spawner(_) => codes::SPAWN_NAME_UNKNOWN,
            _ => codes::UNKNOWN_NAME,
        };
        let message = format!("no source defines the {} `{name}`", kind.noun());
        let mut diagnostic = Diagnostic::new(code, mention.span, message);
        if let Some(other) = of_another_kind(self.survey.content, reference) {
            let noun = other.kind().noun();
            diagnostic = diagnostic
                .with_hint(format!(
                    "if the {noun} `{}` is meant, refer to it as such",
                    other.key()
                ))
                .with_related(other.span(), format!("the {noun}"));
        } else if name.parse::<u32>().is_err() {
            // A number that is one digit away is no likelier than any other.
            diagnostic = diagnostic
                .with_suggestion(name, self.nearest(kind.noun(), name, &[*kind]).as_deref());
        }
        // Such a server goes on without the part, but a spawner's entry is then left with nothing.
        let spawns_nothing = matches!(mention.user, User::Spawner(_))
            && self.survey.content.engine_of(mention.span).is_some();
        Some(if *literal && !spawns_nothing {
            diagnostic.as_warning()
        } else {
            diagnostic
        })
    }

    fn unknown_spawn(&mut self, mention: Mention, name: &Text) -> Option<Diagnostic> {
        if !self.can_check(&SPAWNABLE, name, mention) {
            return None;
        }
        let message = format!("a spawner names `{name}`, which is no mobile or item");
        let near = self.nearest(SPAWNABLE_NOUN, name, &SPAWNABLE);
        Some(
            Diagnostic::new(codes::SPAWN_NAME_UNKNOWN, mention.span, message)
                .as_warning()
                .with_cause(name.to_lowercase())
                .with_suggestion(name, near.as_deref()),
        )
    }

    fn unknown_tag(&mut self, mention: Mention, tag: &Text) -> Option<Diagnostic> {
        if !self.can_check(&[Kind::Item], tag, mention) {
            return None;
        }
        let message = format!(
            "{} names the tag `{tag}`, which no item has",
            called(mention.user)
        );
        Some(Diagnostic::new(codes::UNKNOWN_NAME, mention.span, message))
    }

    fn unknown_type(&mut self, mention: Mention, object: &Object) -> Option<Diagnostic> {
        let name = &object.type_name;
        if is_built_in(self.survey.content, object) || !self.can_check(&[Kind::Item], name, mention)
        {
            return None;
        }
        let near = self.nearest(Kind::Item.noun(), name, &[Kind::Item]);
        let message = if object.graphic == Graphic::OF_TYPE {
            format!("no item template is called `{name}`, and the header has no graphic")
        } else if near.is_some() {
            format!("no item template is called `{name}`")
        } else {
            // Without classes, a type that has no template is the usual way to place a graphic.
            return None;
        };
        let diagnostic = Diagnostic::new(codes::UNKNOWN_TYPE, mention.span, message)
            .with_suggestion(name, near.as_deref());
        Some(diagnostic.as_warning())
    }

    fn check_regions(&mut self) -> Vec<Diagnostic> {
        let content = self.survey.content;
        let names = content
            .regions
            .iter()
            .filter_map(|region| region.name.as_deref());
        let mut known = self.survey.suggestions.among(names);
        let with_regions: FxHashSet<_> =
            content.regions.iter().map(|region| region.facet).collect();
        let mut diagnostics = Vec::new();
        for (rule, place, span) in all_spawners(content) {
            let SpawnArea::Region(name) = &rule.area else {
                continue;
            };
            if content.regions.is_empty() {
                self.unchecked.add("region", name, span);
            } else if content.region(place.facet, name).is_none() {
                let near = known
                    .nearest(name)
                    .filter(|near| content.region(place.facet, near).is_some());
                let spawner = spawner_called(content, rule, place);
                let message =
                    format!("{spawner} names the region `{name}`, which that facet does not have");
                let mut diagnostic = Diagnostic::new(codes::SPAWNER_UNKNOWN_REGION, span, message);
                if !with_regions.contains(&place.facet) {
                    diagnostic = diagnostic
                        .with_cause(content.facets().name(place.facet))
                        .with_hint("that facet has no regions; add them, or remove its spawners");
                }
                diagnostics.push(diagnostic.with_suggestion(name, near.as_deref()));
            }
        }
        diagnostics
    }
}

/// What a reference would name if it were of another kind. Numbers name many things by chance.
fn of_another_kind<'a>(content: &'a Content, reference: &Reference) -> Option<Definition<'a>> {
    if !reference.name.contains(char::is_alphabetic) {
        return None;
    }
    Kind::ALL.into_iter().find_map(|kind| {
        content
            .follow(&Reference {
                kind,
                ..reference.clone()
            })
            .ok()
    })
}

/// Whether every server has the type, so that it is sound even where only a shard's own scripts are
/// given.
fn is_built_in(content: &Content, object: &Object) -> bool {
    const TYPES: [&str; 10] = [
        "Static",
        "LocalizedStatic",
        "Item",
        "Sign",
        "LocalizedSign",
        "Spawner",
        "Teleporter",
        "KeywordTeleporter",
        "SkillTeleporter",
        "InteractionTeleporter",
    ];
    TYPES.iter().any(|known| same_key(known, &object.type_name))
        || (matches!(object.role, Role::Door { .. })
            && content.door_kind(&object.type_name).is_some())
}

fn ambiguous(mention: Mention, matches: &[Definition]) -> Diagnostic {
    let name = match mention.name {
        Mentioned::Base(reference) | Mentioned::Reference(reference) => &reference.name,
        Mentioned::Spawn(name) | Mentioned::Type(name) | Mentioned::Tag(name) => name,
    };
    let rivals = &matches[..2];
    let message = format!(
        "{} names `{name}`, which could be `{}` or `{}`",
        called(mention.user),
        rivals[0].key(),
        rivals[1].key()
    );
    let mut diagnostic = Diagnostic::new(codes::AMBIGUOUS_NAME, mention.span, message);
    for rival in rivals {
        diagnostic = diagnostic.with_related(rival.span(), format!("`{}`", rival.key()));
    }
    diagnostic
}

/// What uses a name, as messages call it.
fn called(user: User) -> String {
    match user {
        User::Definition(definition) => {
            format!("the {} `{}`", definition.kind().noun(), definition.key())
        }
        User::Spawner(rule) if matches!(rule.name.as_str(), "" | "Spawner") => {
            "a spawner".to_owned()
        }
        User::Spawner(rule) => format!("the spawner `{}`", rule.name),
        User::Decoration(_) => "a decoration".to_owned(),
    }
}
