//! Names that nothing defines, or that two things have. Bases are checked when the content is made.

use shardwright_content::{
    Content, Definition, Diagnostic, Graphic, Kind, Mention, Mentioned, Miss, Object, Reference,
    Role, Span, SpawnArea, Text, User, codes, same_key,
};

use super::unknown::{Suggestions, Unchecked};
use super::{all_spawners, spawner_called};

/// The sort of all names, in sources that have no template at all.
const TEMPLATE: &str = "item or mobile";

struct Names<'a> {
    content: &'a Content,
    /// The kinds that some source defines.
    defined: Vec<Kind>,
    /// Whether items are C# classes, which is what a decoration's type must then be.
    has_classes: bool,
    suggestions: Suggestions<'a>,
    unchecked: Unchecked,
    faults: Vec<Diagnostic>,
}

pub(super) fn check(content: &Content) -> Vec<Diagnostic> {
    let is_script = |span: Span| {
        let extension = content
            .file(span.file)
            .and_then(|file| file.path.extension());
        extension.is_some_and(|extension| extension.eq_ignore_ascii_case("cs"))
    };
    let mut names = Names {
        content,
        defined: Kind::ALL
            .into_iter()
            .filter(|&kind| content.definitions().any(|it| it.kind() == kind))
            .collect(),
        has_classes: content
            .templates
            .iter()
            .any(|it| it.kind == Kind::Item && is_script(it.span)),
        suggestions: Suggestions::default(),
        unchecked: Unchecked::default(),
        faults: Vec::new(),
    };
    content.for_each_mention(|mention| names.mention(mention));
    names.regions();
    names
        .faults
        .into_iter()
        .chain(names.unchecked.into_faults())
        .collect()
}

impl<'a> Names<'a> {
    fn mention(&mut self, mention: Mention<'a>) {
        if matches!(mention.name, Mentioned::Base(_)) {
            return;
        }
        let fault = match (
            self.content.mentioned(mention.name),
            mention.name,
            mention.user,
        ) {
            (Ok(_), ..) => None,
            (Err(Miss::Ambiguous(matches)), ..) => Some(ambiguous(mention, &matches)),
            (_, Mentioned::Reference(reference), _) => self.reference(mention, reference),
            (_, Mentioned::Spawn(name), _) => self.spawn_name(mention, name),
            (_, Mentioned::Tag(tag), _) => self.tag(mention, tag),
            (_, _, User::Decoration(object)) => self.decoration_type(mention, object),
            _ => None,
        };
        self.faults.extend(fault);
    }

    /// Goes on only if some source defines one of the kinds.
    fn can_check(&mut self, kinds: &[Kind], name: &str, mention: Mention) -> Option<()> {
        let has = |kinds: &[Kind]| kinds.iter().any(|kind| self.defined.contains(kind));
        if has(kinds) {
            return Some(());
        }
        let is_template = matches!(kinds[0], Kind::Item | Kind::Mobile);
        let noun = if is_template && !has(&[Kind::Item, Kind::Mobile]) {
            TEMPLATE
        } else {
            kinds[0].noun()
        };
        self.unchecked.add(noun, name, mention.span);
        None
    }

    fn nearest(&mut self, noun: &'static str, name: &str, kinds: &[Kind]) -> Option<&'a str> {
        let keys = self
            .content
            .definitions()
            .map(|it| kinds.contains(&it.kind()).then(|| it.key().as_str()));
        self.suggestions.nearest(noun, name, keys)
    }

    fn reference(&mut self, mention: Mention, reference: &Reference) -> Option<Diagnostic> {
        let Reference {
            kind,
            name,
            literal,
        } = reference;
        self.can_check(&[*kind], name, mention)?;
        let code = if let User::Spawner(_) = mention.user {
            codes::SPAWN_NAME_UNKNOWN
        } else {
            codes::UNKNOWN_NAME
        };
        let message = format!(
            "{} names the {} `{name}`, which no source defines",
            called(mention.user),
            kind.noun()
        );
        let fault = Diagnostic::new(code, mention.span, message);
        let of_kind = |kind| {
            self.content
                .follow(&Reference {
                    kind,
                    ..reference.clone()
                })
                .ok()
        };
        let fault = match Kind::ALL
            .into_iter()
            .find_map(of_kind)
            .filter(|_| name.contains(char::is_alphabetic))
        {
            Some(other) => {
                let hint = format!(
                    "if the {} `{}` is meant, refer to it as such",
                    other.kind().noun(),
                    other.key()
                );
                fault
                    .with_hint(hint)
                    .with_related(other.span(), format!("the {}", other.kind().noun()))
            }
            // A number that is one digit away is no likelier than any other.
            None if name.parse::<u32>().is_ok() => fault,
            None => fault.with_suggestion(self.nearest(kind.noun(), name, &[*kind])),
        };
        Some(if *literal { fault.as_warning() } else { fault })
    }

    fn spawn_name(&mut self, mention: Mention, name: &Text) -> Option<Diagnostic> {
        const KINDS: [Kind; 2] = [Kind::Mobile, Kind::Item];
        self.can_check(&KINDS, name, mention)?;
        let message = format!(
            "{} names `{name}`, which is no mobile or item",
            called(mention.user)
        );
        let fault = Diagnostic::new(codes::SPAWN_NAME_UNKNOWN, mention.span, message);
        Some(fault.with_suggestion(self.nearest(TEMPLATE, name, &KINDS)))
    }

    fn tag(&mut self, mention: Mention, tag: &Text) -> Option<Diagnostic> {
        self.can_check(&[Kind::Item], tag, mention)?;
        let message = format!(
            "{} names the tag `{tag}`, which no item has",
            called(mention.user)
        );
        Some(Diagnostic::new(codes::UNKNOWN_NAME, mention.span, message))
    }

    fn decoration_type(&mut self, mention: Mention, object: &Object) -> Option<Diagnostic> {
        let name = &object.type_name;
        if is_built_in(self.content, object) {
            return None;
        }
        self.can_check(&[Kind::Item], name, mention)?;
        let near = self.nearest(Kind::Item.noun(), name, &[Kind::Item]);
        let fault = |message: String| {
            Diagnostic::new(codes::UNKNOWN_TYPE, mention.span, message).with_suggestion(near)
        };
        if self.has_classes {
            Some(fault(format!("no item class `{name}` exists")))
        } else if object.graphic == Graphic(0) {
            Some(
                fault(format!(
                    "no item template is called `{name}`, and the header has no graphic"
                ))
                .as_warning(),
            )
        } else {
            // Without classes, a type that has no template is the usual way to place a graphic.
            near.map(|_| fault(format!("no item template is called `{name}`")).as_warning())
        }
    }

    fn regions(&mut self) {
        let content = self.content;
        for (rule, place, span) in all_spawners(content) {
            let SpawnArea::Region(name) = &rule.area else {
                continue;
            };
            if content.regions.is_empty() {
                self.unchecked.add("region", name, span);
            } else if content.region(place.facet, name).is_none() {
                let names = content.regions.iter().map(|region| region.name.as_deref());
                let near = self.suggestions.nearest("region", name, names);
                let near = near.filter(|near| content.region(place.facet, near).is_some());
                let spawner = spawner_called(content, rule, place);
                let message =
                    format!("{spawner} names the region `{name}`, which that facet does not have");
                self.faults.push(
                    Diagnostic::new(codes::SPAWNER_UNKNOWN_REGION, span, message)
                        .with_suggestion(near),
                );
            }
        }
    }
}

/// Whether every server has the type, so that it is sound even where only a shard's own scripts are given.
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
    let (one, other) = (matches[0].key(), matches[1].key());
    let message = format!(
        "{} names `{name}`, which could be `{one}` or `{other}`",
        called(mention.user)
    );
    let fault = Diagnostic::new(codes::AMBIGUOUS_NAME, mention.span, message);
    matches[..2].iter().fold(fault, |fault, it| {
        fault.with_related(it.span(), format!("`{}`", it.key()))
    })
}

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
