//! What the layout has no place for, in the model's own terms and under a version number.
//!
//! Serde reads each record, and so checks only its shape. Unknown keys are found by `outline`, and
//! values that make no sense by `vetting` and by the model's own rule for fields and kinds.

mod outline;
mod vetting;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shardwright_content::{
    Action, Diagnostic, DoorKind, DoorSearch, FacetId, Facets, Location, Object, Place, Placement,
    Records, Region, Sign, Spawner, Statement, Table, Teleporter, Template, Text, ValueList, codes,
};

use self::vetting::{Vet, Vetting};
use crate::diagnostics::{Parsed, Recover};
use crate::syntax::json::Json;

/// The key that marks an extension: in a file of its own, and within a template.
pub(super) const KEY: &str = "shardwright";
/// The newest version that is read, and the one that is written.
pub(super) const VERSION: u32 = 1;

/// Records that no other file of the layout can hold. Facets are given by id.
#[derive(JsonSchema)]
#[expect(
    dead_code,
    reason = "only its schema is used: the records are read and written one by one"
)]
#[schemars(deny_unknown_fields)]
pub(super) struct Extension {
    /// The version of this format.
    shardwright: u32,
    /// The address of this schema, for editors.
    #[schemars(rename = "$schema")]
    schema: Option<String>,
    /// Decorations.
    decorations: Option<Vec<Block>>,
    /// Single doors.
    doors: Option<Vec<Block>>,
    /// Overlays, and any other template in the model's terms.
    templates: Option<Vec<Template>>,
    /// Loot tables and lists of items, mobiles and shop stock.
    tables: Option<Vec<Table>>,
    /// Lists of names and hues.
    value_lists: Option<Vec<ValueList>>,
    /// Kinds of door.
    door_kinds: Option<Vec<DoorKind>>,
    /// Changes to where doors are looked for.
    door_searches: Option<Vec<DoorSearch>>,
    /// Signs.
    signs: Option<Vec<Sign>>,
    /// Teleporter pads.
    teleporters: Option<Vec<Teleporter>>,
    /// Spawners.
    spawners: Option<Vec<Spawner>>,
    /// Named places.
    locations: Option<Vec<Location>>,
    /// Named areas.
    regions: Option<Vec<Region>>,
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

/// The `shardwright` key of an item or mobile template. A template that has one gets none of the
/// layout's defaults.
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

/// Reads an extension file.
pub(super) fn read(json: Json, facets: &Facets, records: &mut Records) -> Parsed<()> {
    require_known(json.require(KEY)?)?;
    outline::EXTENSION.report_unknown_keys(json, records);
    let mut vetting = Vetting { facets, records };
    let read = Records {
        decorations: read_blocks(json, "decorations", &mut vetting),
        doors: read_blocks(json, "doors", &mut vetting),
        templates: vetting.read_list(json, "templates"),
        tables: vetting.read_list(json, "tables"),
        value_lists: vetting.read_list(json, "value_lists"),
        door_kinds: vetting.read_list(json, "door_kinds"),
        door_searches: vetting.read_list(json, "door_searches"),
        signs: vetting.read_list(json, "signs"),
        teleporters: vetting.read_list(json, "teleporters"),
        spawners: vetting.read_list(json, "spawners"),
        locations: vetting.read_list(json, "locations"),
        regions: vetting.read_list(json, "regions"),
        ..Records::default()
    };
    records.append(read);
    Ok(())
}

/// Reads the extension within a template.
pub(super) fn extend(
    template: &mut Template,
    json: Json,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<()> {
    require_known(json.require("version")?)?;
    outline::TEMPLATE_EXTENSION.report_unknown_keys(json, records);
    // Such a template's id is written exactly, and is not put in snake case.
    template.id = template.key.clone();
    if let Some(key) = json.optional("key", Json::str)? {
        template.key = key.into();
    }
    for alias in json.list("aliases") {
        template.aliases.push(alias.str()?.into());
    }
    if let Some(first) = template.statements.first_mut()
        && let Action::Inherit(base) = &mut first.action
    {
        base.literal = json.optional("literal_base", Json::flag)?.unwrap_or(false);
    }
    let statements: Vec<Statement> = Vetting { facets, records }.read_list(json, "statements");
    template.statements.extend(statements);
    Ok(())
}

fn require_known(version: Json) -> Parsed<()> {
    let written: u32 = version.integer()?;
    if written <= VERSION {
        return Ok(());
    }
    let message = format!(
        "this is version {written} of the format, and the newest that is read is {VERSION}"
    );
    Err(Diagnostic::new(codes::BAD_FILE, version.span(), message).with_hint("update shardwright"))
}

/// The placements of the blocks under a key. Each of a block's `places` is an entry.
fn read_blocks(json: Json, key: &str, vetting: &mut Vetting) -> Vec<Placement> {
    let mut placements = Vec::new();
    for element in json.list(key) {
        let Some(block) = Block::read(element, vetting).or_bad_line(vetting.records) else {
            continue;
        };
        let spans = vetting::spans_of(element, "places");
        for ((facet, x, y, z), span) in block.places.into_iter().zip(spans) {
            placements.push(Placement {
                object: block.object.clone(),
                place: Place::new(facet, x, y, z),
                rest: block.rest.clone(),
                span,
            });
        }
    }
    placements
}
