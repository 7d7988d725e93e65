//! Says what a script declares, from its outline and its tokens. Nothing is parsed or evaluated.

mod attributes;
mod code;
mod decorate;
mod members;

use std::sync::Arc;

use memchr::memmem;
use rayon::prelude::*;
use shardwright_content::Text;
use shardwright_content::classes::{ClassFile, Declaration, Scripts};

use self::attributes::Attributes;
use self::code::Code;
use crate::Script;
use crate::program::is_interface;
use crate::script::outline::{MemberKind, TypeOutline};

/// The scripts of one source, as the content keeps them.
pub struct SourceScripts(pub Vec<Arc<Script>>);

impl Scripts for SourceScripts {
    fn describe(&self) -> Vec<Arc<ClassFile>> {
        let described =
            |script: &Arc<Script>| Arc::clone(script.described.get_or_init(|| describe(script)));
        self.0.par_iter().with_min_len(256).map(described).collect()
    }

    fn declare(&self, name: &str) -> bool {
        let mut types = self.0.iter().flat_map(|script| &script.outline.types);
        types.any(|outline| outline.name == name)
    }
}

fn describe(script: &Script) -> Arc<ClassFile> {
    let mut declarations = Vec::with_capacity(script.outline.types.len());
    let mut spawner_types = Vec::new();
    let mut decorator = None;
    for outline in &script.outline.types {
        let heading = Code::new(script, &outline.heading);
        let attributes = Attributes::of(&heading);
        declarations.push(declaration(script, outline, &heading, &attributes));
        if let Some(mark) = attributes.find(&["JsonDiscoverableType"]) {
            spawner_types.push(mark.strings().next().unwrap_or(outline.name.clone()));
        }
        if outline.name == "DecorationList" {
            decorator = decorate::read(script, outline);
        }
    }
    let mut file = ClassFile::new(declarations);
    file.decorator = decorator;
    file.spawner_types = spawner_types;
    file.registered_regions = registered_regions(script);
    Arc::new(file)
}

fn declaration(
    script: &Script,
    outline: &TypeOutline,
    heading: &Code,
    attributes: &Attributes,
) -> Declaration {
    let has_word = |word| heading.find(heading.all(), &[word]).is_some();
    let after_name = heading
        .find(heading.all(), &[&outline.name])
        .map_or("", |name| heading.text(name + 1));
    let base = outline.base.as_deref().map(|base| script.unalias(base));
    let outer = outline.outer.map(|outer| &script.outline.types[outer]);
    let alias = attributes.find(&["TypeAlias"]);
    let is_generated = attributes.find(&["SerializationGenerator"]).is_some();
    let mut declaration = Declaration {
        name: outline.name.clone(),
        namespace: outline.namespace.clone(),
        outer: outer.map(|outer| outer.name.clone()),
        base: base.filter(|base| !is_interface(base)).map(Text::new),
        is_abstract: outline.modifiers.is_abstract
            || outline.modifiers.is_static
            || has_word("interface"),
        is_partial: outline.modifiers.is_partial,
        is_generic: after_name == "<",
        is_marked_parsable: attributes.find(&["Parsable", "CustomEnum"]).is_some(),
        has_constructor: outline.has_constructor || is_generated || after_name == "(",
        aliases: alias.map_or_else(Vec::new, |alias| alias.strings().collect()),
        span: script.span(&outline.at),
        ..Declaration::default()
    };
    add_members(script, outline, &mut declaration);
    if declaration.enum_values.is_some() {
        let colon = heading.find(heading.all(), &[":"]);
        declaration.enum_type = colon.map(|colon| heading.dotted_name(colon + 1).0.into());
    }
    declaration
}

fn add_members(script: &Script, outline: &TypeOutline, declaration: &mut Declaration) {
    let mut in_order: Vec<_> = outline.members.iter().collect();
    in_order.sort_by_key(|member| member.at.start);
    // `int a, b;` is a member for each name, and one look at it is enough.
    in_order.dedup_by_key(|member| member.at.start);
    for member in in_order {
        match member.kind {
            MemberKind::Constructor if member.modifiers.is_public => {
                let constructor = members::constructor(script, member);
                declaration.constructors.push(constructor);
            }
            MemberKind::Variable => {
                let property = members::property(script, member);
                declaration.properties.extend(property);
            }
            MemberKind::Method => {
                declaration.has_parse_method |= member.name == "Parse";
                let saves = matches!(member.name.as_str(), "Serialize" | "Deserialize");
                if member.modifiers.is_override && !saves {
                    declaration.overridden_methods.push(member.name.clone());
                }
            }
            MemberKind::Enum => {
                declaration.enum_values = Some(members::enum_values(script, member));
            }
            MemberKind::Constructor | MemberKind::Attribute => {}
        }
    }
    declaration.constructors.shrink_to_fit();
    declaration.properties.shrink_to_fit();
}

/// The classes of each `RegionJsonSerializer.Register<Class>()`.
fn registered_regions(script: &Script) -> Vec<Text> {
    const REGISTRY: &str = "RegionJsonSerializer";
    let text = script.text();
    if memmem::find(text.as_bytes(), REGISTRY.as_bytes()).is_none() {
        return Vec::new();
    }
    let code = Code::new(script, &(0..text.len() as u32));
    let call = [REGISTRY, ".", "Register", "<"];
    code.all()
        .filter(|&at| code.has(at, &call))
        .map(|at| code.dotted_name(at + call.len()).0.into())
        .collect()
}
