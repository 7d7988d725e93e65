//! `show`: one template or table, with where each value comes from and what uses it.

use std::io::{self, Write};

use clap::Args;
use serde_json::Value as Json;
use shardwright::content::{
    Content, Definition, Field, Kind, Mentioned, Slot, Span, Table, TableMode, Template, User,
    Value,
};

use crate::arguments::SourceArgs;
use crate::describe;
use crate::failure::{Outcome, exit_code};
use crate::lookup::NameArgs;
use crate::output::{Format, FormatArgs, Record, RecordWriter, printable, readable};

/// A table shows no more of what uses a definition.
const USERS_SHOWN: usize = 25;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    name: NameArgs,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

/// Rows of one sort.
struct Section {
    /// Its key in JSON and TSV.
    key: &'static str,
    title: &'static str,
    /// The key of a row's label, `value`, then those of its origin.
    columns: &'static [&'static str],
    rows: Vec<Row>,
}

struct Row {
    label: Json,
    value: Json,
    origin: Record,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (_, content) = arguments.sources.read()?;
    let definition = arguments.name.find(&content, &Kind::ALL)?;
    let mut sections = match definition {
        Definition::Template(template) => template_sections(&content, template),
        Definition::Table(table) => vec![entries(&content, table)],
        Definition::Values(list) => {
            let values = list
                .values
                .iter()
                .map(|listed| describe::listed_value(&content, listed));
            let rows = (1..).zip(values).map(|(n, value)| Row {
                label: n.into(),
                value,
                origin: Record::new(),
            });
            vec![Section {
                key: "values",
                title: "Values",
                columns: &["position", "value"],
                rows: rows.collect(),
            }]
        }
    };
    sections.push(users(&content, definition));
    sections.retain(|section| !section.rows.is_empty());
    match arguments.output.format {
        Format::Table => write_tables(&content, definition, sections)?,
        Format::Json => write_json(&content, definition, sections)?,
        Format::Tsv => write_tsv(sections)?,
    }
    Ok(exit_code(content.has_unreadable_file()))
}

fn template_sections(content: &Content, template: &Template) -> Vec<Section> {
    let resolved = content.resolve(template);
    let row = |label: &str, value: Json, owner: Option<&Template>, span: Span| Row {
        label: label.into(),
        value,
        origin: Record::new()
            .with("from", owner.map(|owner| owner.id.as_str()))
            .with_span(content, span),
    };
    let (mut fields, mut raw, mut parts, mut shop) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for it in &resolved.fields {
        let value = match &*it.value {
            Value::Client => "the client's".into(),
            value => describe::value(content, value, Some(&resolved)),
        };
        let rows = if matches!(it.field, Field::Raw(_)) {
            &mut raw
        } else {
            &mut fields
        };
        rows.push(row(&it.field.to_string(), value, Some(it.owner), it.span));
    }
    fields.append(&mut raw);
    if let Some((target, span)) = resolved.becomes {
        parts.push(row(
            "becomes",
            describe::target(Record::new(), content, target).into(),
            None,
            span,
        ));
    }
    for it in &resolved.parts {
        let row = |slot: &Slot, part: Record| {
            row(
                slot.name(),
                part.with("some_variants", it.varies.then_some(true)).into(),
                Some(it.owner),
                it.span,
            )
        };
        if matches!(it.part.slot, Slot::Sells | Slot::Buys) {
            shop.extend(
                describe::wares(content, it.part)
                    .into_iter()
                    .map(|(trade, ware)| row(trade, ware)),
            );
        } else {
            parts.push(row(
                &it.part.slot,
                describe::part(content, it.part, it.tint),
            ));
        }
    }
    shop.sort_by_key(|row| row.label == Slot::Buys.name());
    let unknown = resolved
        .not_understood
        .iter()
        .map(|(text, span)| row(text, Json::Null, None, *span))
        .collect();
    vec![
        Section {
            key: "fields",
            title: "Fields",
            columns: &["field", "value", "from", "file", "line"],
            rows: fields,
        },
        Section {
            key: "parts",
            title: "Parts",
            columns: &["slot", "value", "from", "file", "line"],
            rows: parts,
        },
        Section {
            key: "shop",
            title: "Shop",
            columns: &["trade", "value", "from", "file", "line"],
            rows: shop,
        },
        Section {
            key: "not_understood",
            title: "Not understood",
            columns: &["text", "file", "line"],
            rows: unknown,
        },
    ]
}

fn entries(content: &Content, table: &Table) -> Section {
    let weights = table
        .entries
        .iter()
        .map(|entry| content.weight_of(entry.weight, &entry.target) as f64);
    let total: f64 = weights.clone().sum();
    let rows = table.entries.iter().zip(weights).map(|(entry, weight)| {
        let picked = if table.mode == TableMode::Each {
            1.0
        } else {
            weight / total.max(1.0)
        };
        Row {
            label: format!("{:.2}%", 100.0 * picked * entry.chance.unwrap_or(1.0)).into(),
            value: describe::entry(content, entry).into(),
            origin: Record::new().with_span(content, entry.span),
        }
    });
    Section {
        key: "entries",
        title: "Entries",
        columns: &["odds", "value", "file", "line"],
        rows: rows.collect(),
    }
}

fn users(content: &Content, definition: Definition) -> Section {
    let is_it =
        |other: Definition| other.kind() == definition.kind() && other.key() == definition.key();
    let mut uses = Vec::new();
    content.for_each_mention(|mention| {
        let names_it = match mention.name {
            Mentioned::Tag(tag) => content.tagged(tag).map(Definition::Template).any(is_it),
            name => content.mentioned(name).is_ok_and(is_it),
        };
        if names_it {
            let (kind, name) = match mention.user {
                User::Definition(user) if matches!(mention.name, Mentioned::Base(_)) => {
                    ("heir", user.id())
                }
                User::Definition(user) => (user.kind().noun(), user.id()),
                User::Spawner(rule) => ("spawner", &rule.name),
                User::Decoration(object) => ("decoration", &object.type_name),
            };
            uses.push((mention.span, kind, name));
        }
    });
    uses.sort();
    uses.dedup();
    let rows = uses.into_iter().map(|(span, kind, name)| Row {
        label: kind.into(),
        value: name.as_str().into(),
        origin: Record::new().with_span(content, span),
    });
    Section {
        key: "used_by",
        title: "Used by",
        columns: &["kind", "value", "file", "line"],
        rows: rows.collect(),
    }
}

impl Row {
    fn into_record(self, label_key: &'static str) -> Record {
        Record::new()
            .with(label_key, self.label)
            .with("value", self.value)
            .and(self.origin)
    }
}

fn write_json(content: &Content, definition: Definition, sections: Vec<Section>) -> io::Result<()> {
    let mut record = describe::definition(content, definition);
    for Section {
        key, columns, rows, ..
    } in sections
    {
        if record.get(key).is_none() {
            record = record.with(
                key,
                rows.into_iter()
                    .map(|row| row.into_record(columns[0]))
                    .collect::<Json>(),
            );
        }
    }
    RecordWriter::write_all(Format::Json, &[], [record])
}

fn write_tsv(sections: Vec<Section>) -> io::Result<()> {
    let records = sections.into_iter().flat_map(|Section { key, rows, .. }| {
        rows.into_iter()
            .map(move |row| row.into_record("label").with("section", key))
    });
    RecordWriter::write_all(
        Format::Tsv,
        &["section", "label", "value", "from", "file", "line"],
        records,
    )
}

fn write_tables(
    content: &Content,
    definition: Definition,
    sections: Vec<Section>,
) -> io::Result<()> {
    let mut out = io::stdout();
    let (noun, id, key) = (definition.kind().noun(), definition.id(), definition.key());
    let written = if id == key {
        String::new()
    } else {
        format!(", written `{key}`")
    };
    writeln!(
        out,
        "{}",
        printable(&format!(
            "{noun} `{id}`{written}, at {}",
            content.locate(definition.span())
        ))
    )?;
    if let Definition::Template(template) = definition
        && let Some(base) = content.base_of(template)
    {
        writeln!(out, "inherits from `{}`", printable(&base.id))?;
    }
    for Section {
        key,
        title,
        columns,
        rows,
    } in sections
    {
        writeln!(out, "\n{title}")?;
        let hidden = if key == "used_by" {
            rows.len().saturating_sub(USERS_SHOWN)
        } else {
            0
        };
        let shown = rows.len() - hidden;
        let records = rows.into_iter().take(shown).map(|mut row| {
            // The heading already says whose these are, and where.
            row.origin.remove_if("from", id);
            row.origin.remove_if(
                "file",
                content
                    .file(definition.span().file)
                    .map_or("", |file| &file.shown),
            );
            // The label says how the value reads: a graphic in hexadecimal.
            let value = readable(row.label.as_str().unwrap_or_default(), &row.value);
            Row {
                value: value.into(),
                ..row
            }
            .into_record(columns[0])
        });
        RecordWriter::write_all(Format::Table, columns, records)?;
        if hidden > 0 {
            writeln!(out, "and {hidden} more; `--format tsv` has them all")?;
        }
    }
    Ok(())
}
