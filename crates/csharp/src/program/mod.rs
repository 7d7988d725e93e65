//! The scripts of all sources as one set of classes.
//!
//! A program is built anew for each update. It copies no member and parses none, so that takes
//! time only for each class.

mod changes;
mod lookup;
mod names;

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use shardwright_content::{FileId, Span, Text};
use shardwright_text::SourceText;
use smallvec::SmallVec;

use crate::script::outline::TypeOutline;
use crate::{Script, Settings};
pub use changes::{Changes, Moved};
pub use lookup::{Dependencies, Lookup, MemberRef};
use names::{NameId, Names, Scope};

static ENGINE: LazyLock<Arc<Script>> = LazyLock::new(|| {
    let text = SourceText::from(include_str!("../engine.cs"));
    Arc::new(Script::new(Span::BUILT_IN.file, Arc::new(text)))
});

/// A class of one program. Ids are in load order, and mean nothing in another program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(u32);

impl ClassId {
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// The position of a source in load order.
pub type SourceId = usize;

/// A class, or any other type, with all its parts.
pub struct Class {
    pub name: Text,
    /// None for a class of `engine.cs`.
    pub source: Option<SourceId>,
    pub is_abstract: bool,
    /// Whether one of its constructors is marked.
    pub is_marked: bool,
    /// The class that it is nested in.
    outer: Option<ClassId>,
    namespace: NameId,
    /// One, unless it is partial.
    parts: SmallVec<[ClassPart; 1]>,
    /// The position of the part that names its base.
    base_part: Option<usize>,
    /// Its base, as its own source sees it.
    base: Option<ClassId>,
}

/// One declaration of a class.
struct ClassPart {
    script: Arc<Script>,
    /// Its position in the script's outline.
    position: usize,
}

impl ClassPart {
    fn outline(&self) -> &TypeOutline {
        &self.script.outline.types[self.position]
    }

    /// The span of its name.
    fn span(&self) -> Span {
        self.script.span(&self.outline().at)
    }
}

impl Class {
    pub fn is_engine(&self) -> bool {
        self.source.is_none()
    }

    /// Whether its name can stand for it in the model. Nested helpers share a handful of names.
    pub fn is_nameable(&self) -> bool {
        !self.is_engine() && (self.outer.is_none() || self.is_marked)
    }

    /// Whether it is an engine's class that takes what it lacks from the scripts' class of its name.
    fn borrows(&self) -> bool {
        self.is_engine() && self.parts[0].outline().modifiers.is_partial
    }

    /// The span of its name.
    pub fn span(&self) -> Span {
        self.parts[0].span()
    }

    pub fn namespace_name(&self) -> &Text {
        &self.parts[0].outline().namespace
    }

    /// Its base, as it is written.
    pub fn base_name(&self) -> Option<&Text> {
        self.parts[self.base_part?].outline().base.as_ref()
    }

    /// The name of its base, with the aliases of its script applied.
    fn unaliased_base_name(&self) -> Option<&str> {
        let script = &self.parts[self.base_part?].script;
        Some(script.unalias(self.base_name()?))
    }

    fn add_part(&mut self, part: ClassPart) {
        let outline = part.outline();
        self.is_abstract |= outline.modifiers.is_abstract;
        self.is_marked |= outline.has_marked_constructor;
        // The list of a part may hold interfaces alone, and another part name the base.
        if outline.base.is_some() && self.base_name().is_none_or(|name| is_interface(name)) {
            self.base_part = Some(self.parts.len());
        }
        self.parts.push(part);
    }
}

/// Interfaces are known by the custom of their names, as many are declared outside the scripts.
pub fn is_interface(name: &str) -> bool {
    matches!(name.as_bytes(), [b'I', b'A'..=b'Z', b'a'..=b'z', ..])
}

/// A script, and what it declares.
struct LinkedFile {
    script: Arc<Script>,
    source: Option<SourceId>,
    /// The class of each type of its outline.
    classes: SmallVec<[ClassId; 4]>,
}

pub struct Program {
    pub settings: Settings,
    classes: Vec<Class>,
    files: FxHashMap<FileId, LinkedFile>,
    names: Names,
    /// The namespaces that nearly every script uses.
    usual_namespaces: [NameId; 2],
    /// The engine's `Item`.
    item: ClassId,
    /// The engine's `Mobile`.
    mobile: ClassId,
}

impl Program {
    /// Links the scripts of each source, which are in load order.
    pub fn new(sources: &[Vec<Arc<Script>>], settings: Settings) -> Program {
        let scripts = || sources.iter().flatten();
        let types = scripts().map(|script| script.outline.types.len()).sum();
        let capacity = ENGINE.outline.types.len().saturating_add(types);
        let mut names = Names::with_capacity(capacity);
        let usual = ["Server.Items", "Server.Mobiles"];
        let mut program = Program {
            settings,
            usual_namespaces: usual.map(|namespace| names.intern(&namespace.into())),
            classes: Vec::with_capacity(capacity),
            files: FxHashMap::with_capacity_and_hasher(scripts().count() + 1, Default::default()),
            names,
            item: ClassId(0),
            mobile: ClassId(0),
        };
        program.add_script(&ENGINE, None);
        program.item = program.engine_class("Item");
        program.mobile = program.engine_class("Mobile");
        for (source, scripts) in sources.iter().enumerate() {
            for script in scripts {
                program.add_script(script, Some(source));
            }
        }
        for id in program.ids() {
            program.classes[id.index()].base = program.find_base(id, program.class(id).source);
        }
        program
    }

    fn add_script(&mut self, script: &Arc<Script>, source: Option<SourceId>) {
        let mut classes = SmallVec::<[ClassId; 4]>::new();
        for (position, outline) in script.outline.types.iter().enumerate() {
            let outer = outline.outer.and_then(|outer| classes.get(outer).copied());
            let id = self.declare(outline, outer, source);
            let script = Arc::clone(script);
            self.classes[id.index()].add_part(ClassPart { script, position });
            classes.push(id);
        }
        let file = LinkedFile {
            script: Arc::clone(script),
            source,
            classes,
        };
        self.files.insert(script.file(), file);
    }

    /// The class that a declaration is a part of, which is new unless the declaration is partial.
    fn declare(
        &mut self,
        outline: &TypeOutline,
        outer: Option<ClassId>,
        source: Option<SourceId>,
    ) -> ClassId {
        let name = self.names.intern(&outline.name);
        let namespace = self.names.intern(&outline.namespace);
        let (home, everywhere) = match outer {
            Some(outer) => (Scope::Class(outer), Scope::AllNested),
            None => (Scope::Namespace(namespace), Scope::AllTopLevel),
        };
        let id = ClassId(self.classes.len() as u32);
        let first = self.names.declare(home, name, source, id);
        if first != id && outline.modifiers.is_partial {
            return first;
        }
        self.names.declare(everywhere, name, source, id);
        self.classes.push(Class {
            name: outline.name.clone(),
            source,
            is_abstract: false,
            is_marked: false,
            outer,
            namespace,
            parts: SmallVec::new(),
            base_part: None,
            base: None,
        });
        id
    }

    pub fn ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len() as u32).map(ClassId)
    }

    pub fn class(&self, id: ClassId) -> &Class {
        &self.classes[id.index()]
    }

    pub fn find_engine_class(&self, name: &str) -> Option<ClassId> {
        let first = self
            .names
            .find(Scope::AllTopLevel, self.names.id(name)?, None);
        first.filter(|&id| self.class(id).is_engine())
    }

    /// A class that `engine.cs` is known to have.
    pub fn engine_class(&self, name: &str) -> ClassId {
        self.find_engine_class(name)
            .expect("engine.cs declares each class that the evaluator names")
    }

    pub fn engine(&self) -> &Script {
        &ENGINE
    }

    /// The source that a span is in.
    pub fn source_of(&self, span: Span) -> Option<SourceId> {
        self.files.get(&span.file)?.source
    }

    /// The start of the code at a span, on one line.
    pub fn excerpt(&self, span: Span) -> Text {
        let file = self.files.get(&span.file);
        file.map_or_else(Text::default, |file| {
            file.script.excerpt(&(span.start..span.end))
        })
    }

    /// A name for a class that no other is likely to have. Nested helpers share a handful of names.
    pub fn full_name(&self, id: ClassId) -> Text {
        let class = self.class(id);
        match class.outer {
            Some(outer) => format!("{}.{}", self.class(outer).name, class.name).into(),
            None => class.name.clone(),
        }
    }

    /// A class and those that it is nested in, innermost first.
    pub fn outers(&self, id: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(id), |&id| self.class(id).outer)
    }

    fn find_base(&self, id: ClassId, preferred: Option<SourceId>) -> Option<ClassId> {
        let class = self.class(id);
        let Some(name) = class.unaliased_base_name() else {
            let is_loot_pack = class.name == "LootPack";
            return is_loot_pack.then(|| self.engine_class("EngineLootPack"));
        };
        self.find_class(name, id, preferred)
            .filter(|&base| base != id)
    }

    /// The class that a name means inside another.
    ///
    /// `using`s are not followed. The nearest class of the name is taken: one nested beside it,
    /// then the engine's, then one of its namespace, then an item or a mobile of the usual
    /// namespaces, and then any.
    fn find_class(
        &self,
        name: &str,
        within: ClassId,
        preferred: Option<SourceId>,
    ) -> Option<ClassId> {
        let name = self.names.id(name)?;
        let find = |scope| self.names.find(scope, name, preferred);
        let top_level = find(Scope::AllTopLevel);
        self.outers(within)
            .find_map(|outer| find(Scope::Class(outer)))
            .or_else(|| top_level.filter(|&id| self.class(id).is_engine()))
            .or_else(|| find(Scope::Namespace(self.class(within).namespace)))
            .or_else(|| {
                let mut usual = self.usual_namespaces.iter();
                usual.find_map(|&namespace| find(Scope::Namespace(namespace)))
            })
            .or(top_level)
            .or_else(|| find(Scope::AllNested))
    }
}
