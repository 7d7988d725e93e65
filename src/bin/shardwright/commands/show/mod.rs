//! `show`: one template or table, with where each value comes from and what uses it.

mod answers;

use std::io::{self, Write};

use clap::Args;
use serde_json::Value as Json;
use shardwright::content::{
    Content, Definition, Field, Kind, Resolved, Slot, Span, Table, Template, Value, ValueList,
};

use self::answers::Answers;
use crate::arguments::SourceArgs;
use crate::describe;
use crate::failure::{Outcome, exit_code};
use crate::lookup::NameArgs;
use crate::output::{Format, FormatArgs, Record, RecordWriter, printable, readable};

/// A table shows no more rows of a section that can have thousands.
const ROWS_SHOWN: usize = 25;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    name: NameArgs,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

/// What a section is called, and how it is laid out.
struct Layout {
    /// Its key in JSON and TSV.
    key: &'static str,
    title: &'static str,
    /// The key of a row's label, `value`, then those of its source.
    columns: &'static [&'static str],
}

const FIELDS: Layout = Layout {
    key: "fields",
    title: "Fields",
    columns: &["field", "value", "from", "file", "line"],
};
const PARTS: Layout = Layout {
    key: "parts",
    title: "Parts",
    columns: &["slot", "value", "from", "file", "line"],
};
const SHOP: Layout = Layout {
    key: "shop",
    title: "Shop",
    columns: &["trade", "value", "from", "file", "line"],
};
const NOT_UNDERSTOOD: Layout = Layout {
    key: "not_understood",
    title: "Not understood",
    columns: &["text", "file", "line"],
};
const ENTRIES: Layout = Layout {
    key: "entries",
    title: "Entries",
    columns: &["odds", "value", "file", "line"],
};
const VALUES: Layout = Layout {
    key: "values",
    title: "Values",
    columns: &["position", "value"],
};
const USED_BY: Layout = Layout {
    key: "used_by",
    title: "Used by",
    columns: &["kind", "value", "file", "line"],
};

/// Rows of one sort.
struct Section {
    layout: Layout,
    rows: Vec<Row>,
}

struct Row {
    label: Json,
    value: Json,
    /// Where it comes from: `from`, `file` and `line`, as far as they apply.
    source: Record,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (_, content) = arguments.sources.read()?;
    let definition = arguments.name.find(&content, &Kind::ALL)?;
    let format = arguments.output.format;
    let sections = sections(&content, definition);
    let answers = Answers::about(&content, definition, format);
    match format {
        Format::Table => write_tables(&content, definition, sections, &answers)?,
        Format::Json => write_json(&content, definition, sections, answers)?,
        Format::Tsv => write_tsv(sections, answers)?,
    }
    Ok(exit_code(content.has_unreadable_file()))
}

/// The sections of a definition that have any rows.
fn sections(content: &Content, definition: Definition) -> Vec<Section> {
    let mut sections = match definition {
        Definition::Template(template) => {
            let resolved = content.resolve(template);
            vec![
                FIELDS.with_rows(field_rows(content, &resolved)),
                PARTS.with_rows(part_rows(content, &resolved)),
                SHOP.with_rows(shop_rows(content, &resolved)),
                NOT_UNDERSTOOD.with_rows(not_understood_rows(content, &resolved)),
            ]
        }
        Definition::Table(table) => vec![ENTRIES.with_rows(entry_rows(content, table))],
        Definition::Values(list) => vec![VALUES.with_rows(value_rows(content, list))],
    };
    sections.push(USED_BY.with_rows(user_rows(content, definition)));
    sections.retain(|section| !section.rows.is_empty());
    sections
}

/// The model's own fields, and then those that it has no place for.
fn field_rows(content: &Content, resolved: &Resolved) -> Vec<Row> {
    let mut fields: Vec<_> = resolved.fields.iter().collect();
    fields.sort_by_key(|set| matches!(set.field, Field::Raw(_)));
    let mut rows = Vec::new();
    for set in fields {
        let value = match &*set.value {
            Value::Client => "the client's".into(),
            value => describe::value(content, value, Some(resolved)),
        };
        let row = Row::new(set.field.to_string(), value);
        rows.push(row.set_by(set.owner).at(content, set.span));
    }
    rows
}

fn part_rows(content: &Content, resolved: &Resolved) -> Vec<Row> {
    let mut rows = Vec::new();
    if let Some((target, span)) = resolved.becomes {
        let target = describe::with_target(Record::new(), content, target);
        rows.push(Row::new("becomes", target).at(content, span));
    }
    for added in resolved
        .parts
        .iter()
        .filter(|added| !added.part.slot.is_traded())
    {
        let part = describe::part(content, added.part, added.tint)
            .with_flag("some_variants", added.varies);
        let row = Row::new(added.part.slot.name(), part);
        rows.push(row.set_by(added.owner).at(content, added.span));
    }
    rows
}

/// What is sold, and then what is bought.
fn shop_rows(content: &Content, resolved: &Resolved) -> Vec<Row> {
    let mut rows = Vec::new();
    for added in resolved
        .parts
        .iter()
        .filter(|added| added.part.slot.is_traded())
    {
        for ware in content.wares_of(added.part) {
            let record = describe::ware(content, ware).with_flag("some_variants", added.varies);
            let row = Row::new(ware.trade().name(), record);
            rows.push(row.set_by(added.owner).at(content, added.span));
        }
    }
    rows.sort_by_key(|row| row.label == Slot::Buys.name());
    rows
}

fn not_understood_rows(content: &Content, resolved: &Resolved) -> Vec<Row> {
    let texts = resolved.not_understood.iter();
    texts
        .map(|(text, span)| Row::new(text.as_str(), Json::Null).at(content, *span))
        .collect()
}

fn entry_rows(content: &Content, table: &Table) -> Vec<Row> {
    let mut rows = Vec::new();
    for (entry, odds) in table.entries.iter().zip(content.odds_in_percent(table)) {
        let row = Row::new(format!("{odds:.2}%"), describe::entry(content, entry));
        rows.push(row.at(content, entry.span));
    }
    rows
}

fn value_rows(content: &Content, list: &ValueList) -> Vec<Row> {
    (1..)
        .zip(&list.values)
        .map(|(position, listed)| Row::new(position, describe::listed_value(content, listed)))
        .collect()
}

fn user_rows(content: &Content, definition: Definition) -> Vec<Row> {
    let mut rows = Vec::new();
    for found in content.uses_of(definition) {
        let row = Row::new(found.user_noun(), found.user_name().as_str());
        rows.push(row.at(content, found.span));
    }
    rows
}

impl Layout {
    fn with_rows(self, rows: Vec<Row>) -> Section {
        Section { layout: self, rows }
    }

    fn label_key(&self) -> &'static str {
        self.columns[0]
    }
}

impl Row {
    fn new(label: impl Into<Json>, value: impl Into<Json>) -> Row {
        Row {
            label: label.into(),
            value: value.into(),
            source: Record::new(),
        }
    }

    /// Notes the template that has its line.
    fn set_by(mut self, owner: &Template) -> Row {
        self.source = self.source.with("from", owner.id.as_str());
        self
    }

    /// Notes its file and line.
    fn at(mut self, content: &Content, span: Span) -> Row {
        self.source = self.source.with_span(content, span);
        self
    }

    fn into_record(self, label_key: &'static str) -> Record {
        Record::new()
            .with(label_key, self.label)
            .with("value", self.value)
            .and(self.source)
    }
}

fn write_json(
    content: &Content,
    definition: Definition,
    sections: Vec<Section>,
    answers: Answers,
) -> io::Result<()> {
    let mut record = describe::definition(content, definition);
    for Section { layout, rows } in sections {
        // A table's record has its entries already, and a list's its values.
        if record.get(layout.key).is_none() {
            let rows = rows
                .into_iter()
                .map(|row| row.into_record(layout.label_key()));
            record = record.with(layout.key, rows.collect::<Json>());
        }
    }
    RecordWriter::write_all(Format::Json, &[], [record.and(answers.into_record())])
}

fn write_tsv(sections: Vec<Section>, answers: Answers) -> io::Result<()> {
    const COLUMNS: &[&str] = &["section", "label", "value", "from", "file", "line"];
    let mut writer = RecordWriter::new(Format::Tsv, COLUMNS)?;
    for Section { layout, rows } in sections {
        for row in rows {
            writer.write(&row.into_record("label").with("section", layout.key))?;
        }
    }
    for row in answers.into_tsv_rows() {
        writer.write(&row)?;
    }
    writer.finish()
}

fn write_tables(
    content: &Content,
    definition: Definition,
    sections: Vec<Section>,
    answers: &Answers,
) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "{}", printable(&heading(content, definition)))?;
    if let Definition::Template(template) = definition
        && let Some(base) = content.base_of(template)
    {
        writeln!(out, "inherits from `{}`", printable(&base.id))?;
    }
    let own_file = content
        .file(definition.span().file)
        .map_or("", |file| &file.shown);
    for Section { layout, mut rows } in sections {
        writeln!(out, "\n{}", layout.title)?;
        let total = rows.len();
        if layout.key == USED_BY.key {
            rows.truncate(ROWS_SHOWN);
        }
        let hidden = total - rows.len();
        let mut writer = RecordWriter::new(Format::Table, layout.columns)?;
        for mut row in rows {
            // The heading already says whose these are, and where.
            row.source.remove_if("from", definition.id());
            row.source.remove_if("file", own_file);
            // The label says how the value reads: a graphic in hexadecimal.
            row.value = readable(row.label.as_str().unwrap_or_default(), &row.value).into();
            writer.write(&row.into_record(layout.label_key()))?;
        }
        writer.finish()?;
        mention_hidden(hidden)?;
    }
    answers.write_tables()
}

fn mention_hidden(rows: usize) -> io::Result<()> {
    if rows > 0 {
        writeln!(io::stdout(), "and {rows} more; `--format tsv` has them all")?;
    }
    Ok(())
}

fn heading(content: &Content, definition: Definition) -> String {
    let mut heading = format!("{} `{}`", definition.kind().noun(), definition.id());
    if definition.id() != definition.key() {
        heading += &format!(", written `{}`", definition.key());
    }
    format!("{heading}, at {}", content.locate(definition.span()))
}
