//! Finding templates, tables, lists and scripts by name.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Content, ContentSettings};
use crate::names::{IndexedName, NameIndex, NameRole};
use crate::{
    Action, Asset, Field, Kind, Miss, Object, Records, Reference, Roll, Span, Table, Target,
    Template, Text, Value, ValueList, loose_key, same_key,
};

/// Anything that has a name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Definition<'a> {
    /// An item, mobile or overlay.
    Template(&'a Template),
    /// A loot table or a list of things.
    Table(&'a Table),
    /// A list of names or hues.
    Values(&'a ValueList),
}

impl<'a> Definition<'a> {
    /// What it is.
    pub fn kind(self) -> Kind {
        match self {
            Definition::Template(template) => template.kind,
            Definition::Table(table) => table.kind,
            Definition::Values(list) => list.kind,
        }
    }

    /// Its name in the model.
    pub fn id(self) -> &'a Text {
        match self {
            Definition::Template(template) => &template.id,
            Definition::Table(table) => &table.id,
            Definition::Values(list) => &list.id,
        }
    }

    /// Its name as its source wrote it.
    pub fn key(self) -> &'a Text {
        match self {
            Definition::Template(template) => &template.key,
            Definition::Table(table) => &table.key,
            Definition::Values(list) => &list.key,
        }
    }

    /// Where it starts.
    pub fn span(self) -> Span {
        match self {
            Definition::Template(template) => template.span,
            Definition::Table(table) => table.span,
            Definition::Values(list) => list.span,
        }
    }
}

#[derive(Debug)]
pub(super) struct DefinitionIndex {
    names: NameIndex,
    /// The user's aliases, by loose key.
    aliases: FxHashMap<Text, Text>,
    generic_npc: Template,
    /// The position of the template of each kind and id; none where several have it.
    templates_by_id: OnceLock<FxHashMap<(Kind, Text), Option<usize>>>,
}

impl DefinitionIndex {
    pub fn new(records: &Records, settings: &ContentSettings) -> DefinitionIndex {
        let count = records.templates.len() + records.tables.len() + records.value_lists.len();
        let mut names = NameIndex::with_capacity(count);
        for (position, template) in records.templates.iter().enumerate() {
            add_names(
                &mut names,
                position,
                Definition::Template(template),
                settings,
            );
        }
        for (position, table) in records.tables.iter().enumerate() {
            add_names(&mut names, position, Definition::Table(table), settings);
        }
        for (position, list) in records.value_lists.iter().enumerate() {
            add_names(&mut names, position, Definition::Values(list), settings);
        }
        let aliases = settings.aliases.iter();
        DefinitionIndex {
            names,
            aliases: aliases
                .map(|(name, template)| (loose_key(name), template.into()))
                .collect(),
            generic_npc: generic_npc(),
            templates_by_id: OnceLock::new(),
        }
    }
}

fn add_names(
    index: &mut NameIndex,
    position: usize,
    definition: Definition,
    settings: &ContentSettings,
) {
    let kind = definition.kind();
    let source = settings.source_of(definition.span());
    let mut add = |name: &Text, role| {
        index.add(IndexedName {
            name: name.clone(),
            role,
            kind,
            source,
            position,
        })
    };
    add(definition.key(), NameRole::Key);
    if definition.id() != definition.key() {
        add(definition.id(), NameRole::Id);
    }
    if let Definition::Template(template) = definition {
        for alias in &template.aliases {
            add(alias, NameRole::Alias);
        }
    }
}

impl Content {
    /// Everything that has a name: templates, then tables, then lists.
    pub fn definitions(&self) -> impl Iterator<Item = Definition<'_>> + Clone {
        let templates = self.templates.iter().map(Definition::Template);
        templates
            .chain(self.tables.iter().map(Definition::Table))
            .chain(self.value_lists.iter().map(Definition::Values))
    }

    /// Where one of [`Content::definitions`] is among them. The built-in mobile is not.
    pub fn position_of(&self, definition: Definition) -> Option<usize> {
        let first_table = self.templates.len();
        let first_list = first_table + self.tables.len();
        match definition {
            Definition::Template(template) => self.templates.element_offset(template),
            Definition::Table(table) => Some(first_table + self.tables.element_offset(table)?),
            Definition::Values(list) => Some(first_list + self.value_lists.element_offset(list)?),
        }
    }

    /// The templates of one kind.
    pub fn templates_of(&self, kind: Kind) -> impl Iterator<Item = &Template> {
        let templates = self.templates.iter();
        templates.filter(move |template| template.kind == kind)
    }

    fn definition(&self, (kind, position): (Kind, usize)) -> Definition<'_> {
        match kind {
            Kind::Names | Kind::Hues => Definition::Values(&self.value_lists[position]),
            _ if kind.is_table() => Definition::Table(&self.tables[position]),
            _ => Definition::Template(&self.templates[position]),
        }
    }

    fn search(
        &self,
        name: &str,
        kinds: &[Kind],
        literal: bool,
    ) -> Result<Definition<'_>, Miss<Definition<'_>>> {
        match self.definitions.names.find(name, kinds, literal) {
            Ok(found) => Ok(self.definition(found)),
            Err(Miss::Unknown) => Err(Miss::Unknown),
            Err(Miss::Ambiguous(all)) => Err(Miss::Ambiguous(
                all.into_iter()
                    .map(|found| self.definition(found))
                    .collect(),
            )),
        }
    }

    /// Looks a name up among some kinds: exactly, then ignoring case, then ignoring separators too,
    /// then by alias.
    pub fn find(&self, name: &str, kinds: &[Kind]) -> Result<Definition<'_>, Miss<Definition<'_>>> {
        let alias = if self.definitions.aliases.is_empty() {
            None
        } else {
            self.definitions.aliases.get(&loose_key(name))
        };
        // An alias for a mobile says nothing of an item of the same name.
        let aliased = alias
            .map(|template| self.search(template, kinds, false))
            .filter(|found| !matches!(found, Err(Miss::Unknown)));
        match aliased.unwrap_or_else(|| self.search(name, kinds, false)) {
            Err(Miss::Unknown)
                if kinds.contains(&Kind::Mobile)
                    && same_key(name, &self.definitions.generic_npc.id) =>
            {
                Ok(Definition::Template(&self.definitions.generic_npc))
            }
            found => found,
        }
    }

    /// What a reference names.
    pub fn follow(&self, reference: &Reference) -> Result<Definition<'_>, Miss<Definition<'_>>> {
        match self.search(&reference.name, &[reference.kind], reference.literal) {
            Err(Miss::Unknown) => match self.definitions.aliases.get(&loose_key(&reference.name)) {
                Some(template) => self.search(template, &[reference.kind], false),
                None if reference.literal => Err(Miss::Unknown),
                None => self.find(&reference.name, &[reference.kind]),
            },
            found => found,
        }
    }

    /// The template that a reference names.
    pub fn template(&self, reference: &Reference) -> Option<&Template> {
        self.follow(reference).ok().and_then(as_template)
    }

    /// The template that has exactly this id, as an object that was made from it names it. No alias
    /// counts.
    pub fn template_with_id(&self, kind: Kind, id: &Text) -> Option<&Template> {
        let by_id = self.definitions.templates_by_id.get_or_init(|| {
            let mut by_id = FxHashMap::default();
            for (position, template) in self.templates.iter().enumerate() {
                by_id
                    .entry((template.kind, template.id.clone()))
                    .and_modify(|earlier| *earlier = None)
                    .or_insert(Some(position));
            }
            by_id
        });
        match by_id.get(&(kind, id.clone())) {
            Some(position) => position.map(|position| &self.templates[position]),
            None => {
                Some(&self.definitions.generic_npc).filter(|npc| npc.kind == kind && npc.id == *id)
            }
        }
    }

    /// The table that a reference names.
    pub fn table(&self, reference: &Reference) -> Option<&Table> {
        match self.follow(reference) {
            Ok(Definition::Table(table)) => Some(table),
            _ => None,
        }
    }

    /// What a spawner's bare name makes: a mobile, else the mobile with `_npc` after the name, else
    /// an item.
    pub fn spawnable(&self, name: &str) -> Result<&Template, Miss<Definition<'_>>> {
        let found = match self.find(name, &[Kind::Mobile]) {
            Err(Miss::Unknown) => match self.find(&format!("{name}_npc"), &[Kind::Mobile]) {
                Err(Miss::Unknown) => self.find(name, &[Kind::Item]),
                found => found,
            },
            found => found,
        };
        as_template(found?).ok_or(Miss::Unknown)
    }

    /// Whether a target names something that no source defines.
    pub fn is_unknown(&self, target: &Target) -> bool {
        match target {
            Target::Named(name) => self.spawnable(name).is_err(),
            Target::Reference(reference) => self.follow(reference).is_err(),
            _ => false,
        }
    }

    /// Whether the [`generic_npc`](Content::generic_npc) is spawned for a target, if that is unknown.
    /// It stands in for what the sources may lack, and not for a class that the server lacks too.
    pub fn may_stand_in_for(&self, target: &Target) -> bool {
        let is_no_class = matches!(target, Target::Named(_)) && self.has_whole_server();
        target.may_be_creature() && !is_no_class
    }

    /// The stand-in for a creature that no source defines. A source can define its own.
    pub fn generic_npc(&self) -> &Template {
        self.template(&Reference::new(
            Kind::Mobile,
            self.definitions.generic_npc.id.clone(),
        ))
        .unwrap_or(&self.definitions.generic_npc)
    }

    /// The item template of a decoration's type. A type that one parameter reshapes has a template
    /// for each value of it, keyed as `Cannon(CannonDirection=North)`.
    pub fn decoration_template(&self, object: &Object) -> Option<&Template> {
        if object.type_name.is_empty() {
            return None;
        }
        let plain = self.item_named(&object.type_name)?;
        let parameters = object.properties.iter();
        let mut shapes = parameters.map(|(name, value)| format!("{}({name}={value})", plain.key));
        shapes.find_map(|key| self.item_named(&key)).or(Some(plain))
    }

    fn item_named(&self, name: &str) -> Option<&Template> {
        as_template(self.find(name, &[Kind::Item]).ok()?)
    }

    /// The key of some kinds that `name` is most likely a misspelling of.
    pub fn nearest_name(&self, name: &str, kinds: &[Kind]) -> Option<&str> {
        let of_kind = self
            .definitions()
            .filter(|definition| kinds.contains(&definition.kind()));
        crate::nearest(name, of_kind.map(|definition| definition.key().as_str()))
    }

    /// The Lua file that a `brain` (in `folder` "ai") or an item's script (in "items") names:
    /// `scripts/FOLDER/NAME.lua`, else `scripts/NAME.lua` with its dots as folders, else that name
    /// deeper under the folder.
    pub fn script(&self, folder: &str, name: &str) -> Option<&Asset> {
        let file = format!("{}.lua", name.replace('.', "/"));
        let under_folder = format!("scripts/{folder}/");
        for path in [format!("{under_folder}{file}"), format!("scripts/{file}")] {
            let mut assets = self.assets.iter();
            if let Some(asset) = assets.find(|asset| asset.path.eq_ignore_ascii_case(&path)) {
                return Some(asset);
            }
        }
        let within = file.strip_prefix(&format!("{folder}/")).unwrap_or(&file);
        let ending = format!("/{within}").to_ascii_lowercase();
        self.assets.iter().find(|asset| {
            let path = asset.path.to_ascii_lowercase();
            path.starts_with(&under_folder) && path.ends_with(&ending)
        })
    }
}

fn as_template(definition: Definition<'_>) -> Option<&Template> {
    match definition {
        Definition::Template(template) => Some(template),
        _ => None,
    }
}

fn generic_npc() -> Template {
    let mut template = Template::new(Kind::Mobile, "generic_npc", Span::BUILT_IN);
    let looks = [
        (Field::Body, Value::number(0x190)),
        (Field::Hue, Roll::range(1002, 1058).into()),
    ];
    let stats = [
        Field::Strength,
        Field::Dexterity,
        Field::Intelligence,
        Field::Hits,
    ]
    .map(|stat| (stat, Value::number(50)));
    for (field, value) in looks.into_iter().chain(stats) {
        template.push(Action::Set(field, value), Span::BUILT_IN);
    }
    template
}
