//! Settled records, and the lookups over them.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::fingerprint::Fingerprints;
use crate::names::{IndexedName, NameIndex, NameRole};
use crate::{
    Action, Bounds, Damage, DoorKind, Era, FacetId, Facets, Facing, Field, FileId, Format, Graphic,
    Kind, Location, Miss, Object, PassedOver, Place, Position, Records, Reference, Role, Roll,
    SourceFile, SourceRoot, SourceText, Span, SpawnArea, Table, Template, Text, Value, ValueList,
    Weights, loose_key, same_key, settle,
};

/// What content is read against.
#[derive(Debug, Clone, Default)]
pub struct ContentSettings {
    /// The sources, in order.
    pub sources: Vec<SourceRoot>,
    /// Their files, in load order.
    pub files: Vec<SourceFile>,
    /// The files and folders within them that were not read on purpose.
    pub passed_over: Vec<PassedOver>,
    /// The shard's facets.
    pub facets: Facets,
    /// The era that the user named, if any.
    pub era: Option<Era>,
    /// Names that spawners and decorations use, each with the template that it stands for.
    pub aliases: BTreeMap<String, String>,
}

/// A shard's content: [`Records`] without what is overridden, doubled or out of bounds, and indexed by name.
#[derive(Debug)]
pub struct Content {
    records: Records,
    settings: ContentSettings,
    names: NameIndex,
    aliases: FxHashMap<Text, Text>,
    door_kinds: Vec<DoorKind>,
    regions: FxHashMap<(FacetId, Text), usize>,
    generic_npc: Template,
    pub(crate) past_limit: FxHashSet<(Kind, Text)>,
    pub(crate) tagged: OnceLock<FxHashMap<Text, Vec<usize>>>,
    pub(crate) spliced_weights: OnceLock<FxHashMap<(Kind, Text), u64>>,
    /// For each table, the weights of its entries.
    pub(crate) table_weights: Vec<OnceLock<Weights>>,
    pub(crate) fingerprints: Fingerprints,
    /// The position of the template of each kind and id; none where several have it.
    templates_by_id: OnceLock<FxHashMap<(Kind, Text), Option<usize>>>,
    /// For each region, the sum of its rectangles' tiles.
    region_tiles: Vec<u64>,
}

impl Deref for Content {
    type Target = Records;

    fn deref(&self) -> &Records {
        &self.records
    }
}

impl Default for Content {
    fn default() -> Content {
        Content::new(Records::default(), ContentSettings::default())
    }
}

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
    fn heading(self) -> (Kind, &'a Text, &'a Text, Span) {
        match self {
            Definition::Template(it) => (it.kind, &it.id, &it.key, it.span),
            Definition::Table(it) => (it.kind, &it.id, &it.key, it.span),
            Definition::Values(it) => (it.kind, &it.id, &it.key, it.span),
        }
    }

    /// What it is.
    pub fn kind(self) -> Kind {
        self.heading().0
    }

    /// Its name in the model.
    pub fn id(self) -> &'a Text {
        self.heading().1
    }

    /// Its name as its source wrote it.
    pub fn key(self) -> &'a Text {
        self.heading().2
    }

    /// Where it starts.
    pub fn span(self) -> Span {
        self.heading().3
    }
}

impl Content {
    /// Settles and indexes records. What that finds is added to their diagnostics, which end up in file order.
    pub fn new(mut records: Records, settings: ContentSettings) -> Content {
        settle::settle(&mut records, &settings);
        let region_keys = records.regions.iter().enumerate().rev();
        let mut content = Content {
            aliases: settings
                .aliases
                .iter()
                .map(|(name, template)| (loose_key(name), template.into()))
                .collect(),
            door_kinds: records
                .door_kinds
                .iter()
                .rev()
                .cloned()
                .chain(DoorKind::stock())
                .collect(),
            regions: region_keys
                .filter_map(|(index, region)| {
                    Some(((region.facet, loose_key(region.name.as_ref()?)), index))
                })
                .collect(),
            table_weights: vec![OnceLock::new(); records.tables.len()],
            region_tiles: records
                .regions
                .iter()
                .map(|region| tiles_of(&region.areas))
                .collect(),
            fingerprints: Fingerprints::default(),
            templates_by_id: OnceLock::new(),
            records,
            settings,
            names: NameIndex::default(),
            generic_npc: generic_npc(),
            past_limit: FxHashSet::default(),
            tagged: OnceLock::new(),
            spliced_weights: OnceLock::new(),
        };
        content.names = content.index_names();
        let faults;
        (faults, content.past_limit) = content.inheritance_faults();
        content.records.diagnostics.extend(faults);
        content
            .records
            .diagnostics
            .sort_by_key(|diagnostic| diagnostic.span);
        content
    }

    fn index_names(&self) -> NameIndex {
        let mut index = NameIndex::default();
        let mut add = |position: usize, definition: Definition, aliases: &[Text]| {
            let (kind, source) = (
                definition.kind(),
                self.settings.source_of(definition.span()),
            );
            let id =
                (definition.id() != definition.key()).then_some((definition.id(), NameRole::Id));
            let names = [(definition.key(), NameRole::Key)].into_iter().chain(id);
            for (name, role) in names.chain(aliases.iter().map(|alias| (alias, NameRole::Alias))) {
                index.add(IndexedName {
                    name: name.clone(),
                    role,
                    kind,
                    source,
                    position,
                });
            }
        };
        self.templates
            .iter()
            .enumerate()
            .for_each(|(at, it)| add(at, Definition::Template(it), &it.aliases));
        self.tables
            .iter()
            .enumerate()
            .for_each(|(at, it)| add(at, Definition::Table(it), &[]));
        self.value_lists
            .iter()
            .enumerate()
            .for_each(|(at, it)| add(at, Definition::Values(it), &[]));
        index
    }

    /// What the content was read against.
    pub fn settings(&self) -> &ContentSettings {
        &self.settings
    }

    /// The shard's facets.
    pub fn facets(&self) -> &Facets {
        &self.settings.facets
    }

    /// The files that were found, in load order.
    pub fn files(&self) -> &[SourceFile] {
        &self.settings.files
    }

    /// A file; none for [`Span::BUILT_IN`].
    pub fn file(&self, id: FileId) -> Option<&SourceFile> {
        self.settings.file(id)
    }

    /// The format that something is written in.
    pub fn format_of(&self, span: Span) -> Option<Format> {
        self.file(span.file)?.format
    }

    /// The text of the file that a span lies in; none for a whole file.
    pub fn text_around(&self, span: Span) -> Option<&SourceText> {
        let text = self.file(span.file)?.text.as_deref();
        text.filter(|_| !span.is_whole_file())
    }

    /// The line and column at which a span starts; none for a whole file.
    pub fn position(&self, span: Span) -> Option<Position> {
        Some(self.text_around(span)?.position(span.start as usize))
    }

    /// The line on which a span starts, from 1; 0 for a whole file.
    pub fn line_of(&self, span: Span) -> u32 {
        let text = self.text_around(span);
        text.map_or(0, |text| text.line_at(span.start as usize))
    }

    /// A span as messages write it: `path:line`.
    pub fn locate(&self, span: Span) -> String {
        match (self.file(span.file), self.line_of(span)) {
            (None, _) => "built in".to_owned(),
            (Some(file), 0) => file.shown.to_string(),
            (Some(file), line) => format!("{}:{line}", file.shown),
        }
    }

    /// The era in which [`Action::InEra`] statements are judged. Only UOX3 has them, so its default applies.
    pub fn template_era(&self) -> Era {
        self.settings.era.unwrap_or(Era::Lbr)
    }

    /// Whether some file could not be read at all.
    pub fn has_unreadable_file(&self) -> bool {
        self.diagnostics
            .iter()
            .any(|diagnostic| diagnostic.code.damage == Damage::Whole)
    }

    /// Everything that has a name: templates, then tables, then lists.
    pub fn definitions(&self) -> impl Iterator<Item = Definition<'_>> + Clone {
        let templates = self.templates.iter().map(Definition::Template);
        templates
            .chain(self.tables.iter().map(Definition::Table))
            .chain(self.value_lists.iter().map(Definition::Values))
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
        match self.names.find(name, kinds, literal) {
            Ok(found) => Ok(self.definition(found)),
            Err(Miss::Unknown) => Err(Miss::Unknown),
            Err(Miss::Ambiguous(all)) => Err(Miss::Ambiguous(
                all.into_iter().map(|it| self.definition(it)).collect(),
            )),
        }
    }

    /// Looks a name up among some kinds: exactly, then ignoring case, then ignoring separators too, then by alias.
    pub fn find(&self, name: &str, kinds: &[Kind]) -> Result<Definition<'_>, Miss<Definition<'_>>> {
        let alias = if self.aliases.is_empty() {
            None
        } else {
            self.aliases.get(&loose_key(name))
        };
        // An alias for a mobile says nothing of an item of the same name.
        let aliased = alias
            .map(|template| self.search(template, kinds, false))
            .filter(|it| !matches!(it, Err(Miss::Unknown)));
        match aliased.unwrap_or_else(|| self.search(name, kinds, false)) {
            Err(Miss::Unknown)
                if kinds.contains(&Kind::Mobile) && same_key(name, &self.generic_npc.id) =>
            {
                Ok(Definition::Template(&self.generic_npc))
            }
            found => found,
        }
    }

    /// What a reference names.
    pub fn follow(&self, reference: &Reference) -> Result<Definition<'_>, Miss<Definition<'_>>> {
        match self.search(&reference.name, &[reference.kind], reference.literal) {
            Err(Miss::Unknown) => match self.aliases.get(&loose_key(&reference.name)) {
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

    /// The template that has exactly this id, as an object that was made from it names it. No alias counts.
    pub fn template_with_id(&self, kind: Kind, id: &Text) -> Option<&Template> {
        let by_id = self.templates_by_id.get_or_init(|| {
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
            None => Some(&self.generic_npc).filter(|npc| npc.kind == kind && npc.id == *id),
        }
    }

    /// The table that a reference names.
    pub fn table(&self, reference: &Reference) -> Option<&Table> {
        match self.follow(reference) {
            Ok(Definition::Table(table)) => Some(table),
            _ => None,
        }
    }

    /// What a spawner's bare name makes: a mobile, else the mobile with `_npc` after the name, else an item.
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

    /// The stand-in for a creature that no source defines. A source can define its own.
    pub fn generic_npc(&self) -> &Template {
        self.template(&Reference::new(Kind::Mobile, self.generic_npc.id.clone()))
            .unwrap_or(&self.generic_npc)
    }

    /// The item template of a decoration's type. A type that one parameter reshapes has a template for each value of
    /// it, keyed as `Cannon(CannonDirection=North)`.
    pub fn decoration_template(&self, object: &Object) -> Option<&Template> {
        let item = |name: &str| as_template(self.find(name, &[Kind::Item]).ok()?);
        let plain = Some(&object.type_name)
            .filter(|name| !name.is_empty())
            .and_then(|name| item(name))?;
        let mut shapes = object
            .properties
            .iter()
            .map(|(name, value)| format!("{}({name}={value})", plain.key));
        shapes.find_map(|key| item(&key)).or(Some(plain))
    }

    /// The key of some kinds that `name` is most likely a misspelling of.
    pub fn nearest_name(&self, name: &str, kinds: &[Kind]) -> Option<&str> {
        let of_kind = self
            .definitions()
            .filter(|definition| kinds.contains(&definition.kind()));
        crate::nearest(name, of_kind.map(|definition| definition.key().as_str()))
    }

    /// The kinds of door: the shard's own, latest first, then the stock ones.
    pub fn all_door_kinds(&self) -> &[DoorKind] {
        &self.door_kinds
    }

    /// The kind of door of this name.
    pub fn door_kind(&self, name: &str) -> Option<&DoorKind> {
        self.door_kinds
            .iter()
            .find(|kind| same_key(&kind.name, name))
    }

    /// A declared door's graphic, facing and kind. Where graphic and facing disagree, the graphic decides.
    pub fn hang_door(&self, object: &Object) -> (Graphic, Facing, Option<&DoorKind>) {
        let declared = if let Role::Door {
            facing: Some(facing),
        } = object.role
        {
            facing
        } else {
            Facing::default()
        };
        let named = self.door_kind(&object.type_name);
        if object.graphic == Graphic::OF_TYPE {
            return (
                named.map_or(Graphic::OF_TYPE, |kind| kind.graphic(declared)),
                declared,
                named,
            );
        }
        let mut kinds = named.into_iter().chain(&self.door_kinds);
        match kinds.find_map(|kind| Some((kind.facing_of(object.graphic)?, kind))) {
            Some((facing, kind)) => (object.graphic, facing, Some(kind)),
            None => (object.graphic, declared, named),
        }
    }

    /// The Lua file that a `brain` (in `folder` "ai") or an item's script (in "items") names: `scripts/FOLDER/NAME.lua`,
    /// else `scripts/NAME.lua` with its dots as folders, else that name deeper under the folder.
    pub fn script(&self, folder: &str, name: &str) -> Option<&crate::Asset> {
        let (folder, file) = (
            format!("scripts/{folder}/"),
            format!("{}.lua", name.replace('.', "/")),
        );
        let at = |path: String| {
            self.assets
                .iter()
                .find(|asset| asset.path.eq_ignore_ascii_case(&path))
        };
        let ending = format!(
            "/{}",
            file.strip_prefix(&folder["scripts/".len()..])
                .unwrap_or(&file)
        )
        .to_ascii_lowercase();
        let is_deeper = |path: String| path.starts_with(&folder) && path.ends_with(&ending);
        at(format!("{folder}{file}"))
            .or_else(|| at(format!("scripts/{file}")))
            .or_else(|| {
                self.assets
                    .iter()
                    .find(|asset| is_deeper(asset.path.to_ascii_lowercase()))
            })
    }

    /// The first region of this name on a facet.
    pub fn region(&self, facet: FacetId, name: &str) -> Option<&crate::Region> {
        self.regions
            .get(&(facet, loose_key(name)))
            .map(|&index| &self.records.regions[index])
    }

    /// The rectangles that a spawner at `place` spawns in. An unknown region leaves it its own tile.
    pub fn spawn_bounds(&self, place: Place, area: &SpawnArea) -> Vec<Bounds> {
        let region = if let SpawnArea::Region(name) = area {
            self.region(place.facet, name)
        } else {
            None
        };
        region.map_or_else(|| area.bounds(place), |region| region.areas.clone())
    }

    /// The sum of the tiles of [`Content::spawn_bounds`], in a time that a large region does not add to.
    pub fn spawn_tiles(&self, place: Place, area: &SpawnArea) -> u64 {
        if let SpawnArea::Region(name) = area
            && let Some(&index) = self.regions.get(&(place.facet, loose_key(name)))
        {
            return self.region_tiles[index];
        }
        tiles_of(&area.bounds(place))
    }

    /// The first location of a name, ignoring case and then separators too. Facet and categories before it, with `/`
    /// between, narrow the search.
    pub fn location(&self, path: &str) -> Option<&Location> {
        let in_any_case =
            |one: &str, other: &str| one.trim().to_lowercase() == other.trim().to_lowercase();
        self.location_by(path, in_any_case)
            .or_else(|| self.location_by(path, same_key))
    }

    fn location_by(&self, path: &str, same: fn(&str, &str) -> bool) -> Option<&Location> {
        self.locations
            .iter()
            .find(|location| same(&location.name, path))
            .or_else(|| {
                let (narrowing, name) = path.rsplit_once('/')?;
                self.locations
                    .iter()
                    .filter(|location| same(&location.name, name))
                    .find(|location| {
                        let facet = self.facets().name(location.place.facet);
                        let mut above = std::iter::once(facet)
                            .chain(location.categories.iter().map(Text::as_str));
                        narrowing
                            .split('/')
                            .all(|wanted| above.any(|step| same_key(step, wanted)))
                    })
            })
    }
}

impl ContentSettings {
    /// Where a file is among [`ContentSettings::files`].
    pub fn file_index(&self, id: FileId) -> Option<usize> {
        self.files.binary_search_by_key(&id, |file| file.id).ok()
    }

    /// The file with a number.
    pub fn file(&self, id: FileId) -> Option<&SourceFile> {
        Some(&self.files[self.file_index(id)?])
    }

    /// The index of the source that a span lies in.
    pub(crate) fn source_of(&self, span: Span) -> usize {
        self.file(span.file).map_or(0, |file| file.source)
    }
}

fn tiles_of(areas: &[Bounds]) -> u64 {
    let tiles = areas.iter().map(|bounds| bounds.rect.tiles());
    tiles.fold(0, u64::saturating_add)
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
    .map(|it| (it, Value::number(50)));
    for (field, value) in looks.into_iter().chain(stats) {
        template.push(Action::Set(field, value), Span::BUILT_IN);
    }
    template
}
