//! What the layout has no place for, in the model's own terms and under a version number.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use schemars::{JsonSchema, schema_for};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use shardwright_content::{
    Action, Diagnostic, DoorKind, DoorSearch, FacetId, Location, Object, Place, Placement, Records,
    Region, Role, Sign, Span, SpawnRule, Spawner, Statement, Table, Teleporter, Template, Text,
    ValueList, codes,
};

use crate::diagnostics::{Parsed, Recover};
use crate::slips::{is_one_slip, misspelt};
use crate::syntax::json::Json;

/// The key that marks an extension: in a file of its own, and within a template.
pub(super) const KEY: &str = "shardwright";
/// The newest version that is read, and the one that is written.
pub(super) const VERSION: u32 = 1;

macro_rules! extension {
    ($($list:ident: $type:ty, $doc:literal, $locate:expr;)*) => {
        /// Records that no other file of the layout can hold. Facets are given by id.
        #[derive(JsonSchema)]
        #[expect(dead_code, reason = "only its schema is used: the records are read and written one by one")]
        #[schemars(deny_unknown_fields)]
        pub(super) struct Extension {
            /// The version of this format.
            pub shardwright: u32,
            /// Decorations.
            #[schemars(default, skip_serializing_if = "Vec::is_empty")]
            pub decorations: Vec<Block>,
            /// Single doors.
            #[schemars(default, skip_serializing_if = "Vec::is_empty")]
            pub doors: Vec<Block>,
            $(
                #[doc = $doc]
                #[schemars(default, skip_serializing_if = "Vec::is_empty")]
                pub $list: Vec<$type>,
            )*
        }

        pub(super) fn read(json: Json, records: &mut Records) -> Parsed<()> {
            require_known(json.require(KEY)?)?;
            json.report_unknown_keys(&[KEY, "$schema", "decorations", "doors", $(stringify!($list)),*], records);
            let (decorations, doors) = (read_blocks(json, "decorations", records), read_blocks(json, "doors", records));
            records.decorations.extend(decorations);
            records.doors.extend(doors);
            $(
                let list = read_list::<$type>(json, stringify!($list), $locate, records);
                records.$list.extend(list);
            )*
            Ok(())
        }
    };
}

extension! {
    templates: Template, "Overlays, and any other template in the model's terms.", |it, span| {
        it.span = span;
        locate_statements(&mut it.statements, span);
    };
    tables: Table, "Loot tables and lists of items, mobiles and shop stock.", |it, span| {
        it.span = span;
        it.entries.iter_mut().for_each(|entry| entry.span = span);
    };
    value_lists: ValueList, "Lists of names and hues.", |it, span| it.span = span;

    door_kinds: DoorKind, "Kinds of door.", |_, _| {};
    door_searches: DoorSearch, "Changes to where doors are looked for.", |it, span| it.span = span;
    signs: Sign, "Signs.", |it, span| it.span = span;
    teleporters: Teleporter, "Teleporter pads.", |it, span| it.span = span;
    spawners: Spawner, "Spawners.", |it, span| {
        it.span = span;
        locate_rule(&mut it.rule, span);
    };
    locations: Location, "Named places.", |it, span| it.span = span;
    regions: Region, "Named areas.", |it, span| it.span = span;
}

/// One object, and the places to put it.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct Block {
    /// What is placed.
    pub object: Arc<Object>,
    /// What a `.cfg` line says after the coordinates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rest: Option<Box<str>>,
    /// The facet, x, y and z of each place.
    pub places: Vec<(FacetId, i32, i32, i32)>,
}

/// The `shardwright` key of an item or mobile template. A template that has one gets none of the layout's defaults.
#[derive(Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(super) struct TemplateExtension {
    /// The version of this format.
    pub version: u32,
    /// The name that the template had in its source, if that is not its id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Text>,
    /// Further names that find it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Text>,
    /// Whether its base is found only by a key that is spelt the same but for case.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub literal_base: bool,
    /// What is applied after the template's other keys, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub statements: Vec<Statement>,
}

pub(super) fn extend(template: &mut Template, json: Json, records: &mut Records) -> Parsed<()> {
    require_known(json.require("version")?)?;
    json.report_unknown_keys(
        &["version", "key", "aliases", "literal_base", "statements"],
        records,
    );
    if let Some(key) = json.get("key") {
        template.key = key.str()?.into();
    }
    template.aliases = json
        .list("aliases")
        .map(|alias| alias.str().map(Text::from))
        .collect::<Parsed<_>>()?;
    if let Some(Statement {
        action: Action::Inherit(base),
        ..
    }) = template.statements.first_mut()
    {
        base.literal = json.get("literal_base").map_or(Ok(false), Json::flag)?;
    }
    let locate =
        |statement: &mut Statement, span| locate_statements(std::slice::from_mut(statement), span);
    template
        .statements
        .extend(read_list(json, "statements", locate, records));
    Ok(())
}

fn require_known(version: Json) -> Parsed<()> {
    match version.integer()? {
        ..=VERSION => Ok(()),
        newer => {
            let message = format!(
                "this is version {newer} of the format, and the newest that is read is {VERSION}"
            );
            Err(Diagnostic::new(codes::BAD_FILE, version.span(), message)
                .with_hint("update shardwright"))
        }
    }
}

/// The records under a key, each told where it is written.
fn read_list<T: DeserializeOwned>(
    json: Json,
    key: &str,
    locate: fn(&mut T, Span),
    records: &mut Records,
) -> Vec<T> {
    let read = |element: Json| {
        report_slips(element, records);
        let mut record = element.deserialize().or_bad_line(records)?;
        locate(&mut record, element.span());
        Some(record)
    };
    json.list(key).filter_map(read).collect()
}

/// Every key that a record can have, at any depth.
static RECORD_KEYS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let mut keys = BTreeSet::new();
    collect_keys(schema_for!(Extension).as_value(), &mut keys);
    keys
});

fn collect_keys(schema: &serde_json::Value, keys: &mut BTreeSet<String>) {
    if let Some(properties) = schema["properties"].as_object() {
        keys.extend(properties.keys().cloned());
    }
    let members = schema
        .as_object()
        .into_iter()
        .flat_map(|object| object.values());
    for inner in members.chain(schema.as_array().into_iter().flatten()) {
        collect_keys(inner, keys);
    }
}

/// Serde drops a key that it does not know, and gives the field that was meant its default.
fn report_slips(record: Json, records: &mut Records) {
    record.for_each_object(&mut |object| {
        for member in object.members() {
            if !RECORD_KEYS.contains(member.key)
                && let Some(meant) = RECORD_KEYS.iter().find(|key| is_one_slip(member.key, key))
            {
                records.report(misspelt("key", member.key, meant, member.span()));
            }
        }
    });
}

fn locate_statements(statements: &mut [Statement], span: Span) {
    for statement in statements {
        statement.span = span;
        match &mut statement.action {
            Action::Choose(arms) => arms
                .iter_mut()
                .for_each(|arm| locate_statements(&mut arm.value, span)),
            Action::InEra(_, inner) => locate_statements(inner, span),
            _ => {}
        }
    }
}

fn locate_rule(rule: &mut SpawnRule, span: Span) {
    rule.pools
        .iter_mut()
        .flat_map(|pool| &mut pool.entries)
        .for_each(|entry| entry.span = span);
}

fn read_blocks(json: Json, key: &str, records: &mut Records) -> Vec<Placement> {
    let locate = |block: &mut Block, span| {
        let object = Arc::make_mut(&mut block.object);
        object.span = span;
        if let Role::Spawner(rule) = &mut object.role {
            locate_rule(rule, span);
        }
    };
    let placements = |Block {
                          object,
                          rest,
                          places,
                      }| {
        let place = move |(facet, x, y, z)| Placement {
            object: object.clone(),
            place: Place::new(facet, x, y, z),
            rest: rest.clone(),
            span: object.span,
        };
        places.into_iter().map(place)
    };
    read_list(json, key, locate, records)
        .into_iter()
        .flat_map(placements)
        .collect()
}
