//! `[XmlLoad`: it makes a table of the file, with a row for each `<Points>` and a column for each
//! spelling of a field. So a fault in one spawner can cost all of them that field.

use rustc_hash::FxHashMap;
use shardwright_content::{Format, Records};
use shardwright_servers::{Failure, Lack, SpawnerField, SpawnerValue};

use super::{entries, rows_in};
use crate::dialects::dotnet;
use crate::dialects::loading::{FacetName, Fault, Loading};
use crate::file::FoundFile;
use crate::reader::Context;
use crate::syntax::Shape;
use crate::syntax::xml::Xml;

const ROW: &str = "Points";

/// A broken file has no `root`.
pub(super) fn load(
    file: &FoundFile,
    text: &str,
    root: Option<Xml>,
    context: &Context,
    records: &mut Records,
) {
    let format = Format::XmlSpawner;
    let Some((mut loading, fields)) =
        Loading::start(file, format, context, records, |syntax| syntax.xml_spawner)
    else {
        return;
    };
    loading.check_xml_file(text, Failure::DropsFile, records);
    let rows = root.map(rows_in).unwrap_or_default();
    if rows.iter().any(|row| row.has_key(ROW)) {
        let mut table = Table {
            loading: &mut loading,
            fields,
            columns: FxHashMap::default(),
            spellings: vec![0; fields.len()],
            last_rows: vec![0; fields.len()],
        };
        table.load(&rows);
    }
    loading.finish(records);
}

struct Table<'t, 'a> {
    loading: &'t mut Loading<'a>,
    fields: &'static [SpawnerField],
    columns: FxHashMap<&'t str, Column>,
    /// For each of the `fields`, how many columns it has.
    spellings: Vec<usize>,
    /// For each of the `fields`, the last row that had it, from 1.
    last_rows: Vec<usize>,
}

struct Column {
    /// Its position among the server's fields, if it is one.
    field: Option<usize>,
    /// Whether it was first met as an attribute or as an element.
    shape: Shape,
    last_row: usize,
}

impl<'t> Table<'t, '_> {
    fn load(&mut self, rows: &[Xml<'t>]) {
        // Names are compared without regard to case only if none fits exactly.
        let has_exact_rows = rows.iter().any(|row| row.key == ROW);
        for (number, &row) in (1..).zip(rows) {
            if row.key == ROW || (row.has_key(ROW) && !has_exact_rows) {
                self.load_row(number, row);
            } else {
                let fault = Fault::misspelt(row.key, ROW, row.key_span());
                self.loading.fails(fault, Failure::SkipsEntry);
            }
        }
        if self.spellings.iter().any(|&count| count > 1) {
            for &row in rows.iter().filter(|row| row.has_key(ROW)) {
                self.report_second_spellings(row);
            }
        }
    }

    fn load_row(&mut self, number: usize, row: Xml<'t>) {
        for cell in row.members().chain(row.children()) {
            let column = self.columns.entry(cell.key).or_insert_with(|| {
                let field = self
                    .fields
                    .iter()
                    .position(|known| cell.has_key(known.name));
                if let Some(position) = field {
                    self.spellings[position] += 1;
                }
                Column {
                    field,
                    shape: cell.shape(),
                    last_row: 0,
                }
            });
            if column.shape != cell.shape() {
                let problem = format!("`{}` is both an attribute and an element here", cell.key);
                let fault = Fault::new(cell.key_span(), problem, "write it as an element");
                self.loading.fails(fault, Failure::DropsFile);
            }
            let is_repeated = std::mem::replace(&mut column.last_row, number) == number;
            let Some(position) = column.field else {
                continue;
            };
            self.last_rows[position] = number;
            let field = &self.fields[position];
            if is_repeated {
                let problem = format!("`{}` is written twice", cell.key);
                let fault = Fault::new(cell.key_span(), problem, "remove one of the two");
                self.lose_column(field, fault);
            } else if cell.members().next().is_some() || cell.children().next().is_some() {
                let problem = format!("`{}` has attributes or elements", cell.key);
                let hint = "write only its value, with `&lt;` for `<`";
                self.lose_column(field, Fault::new(cell.key_span(), problem, hint));
            } else if cell.is_split() {
                let problem = format!("a comment splits the value of `{}`", cell.key);
                let fault = Fault::new(cell.key_span(), problem, "move the comment out of it");
                self.loading.misreads(fault, "reads only the first part");
            } else if field.value == SpawnerValue::Running {
                self.load_running(row, cell);
            } else {
                self.load_cell(field, cell);
            }
        }
        for (field, &last_row) in self.fields.iter().zip(&self.last_rows) {
            if field.is_needed && last_row != number {
                let fault = Fault::absent(field.name, row.span());
                self.loading.lacks(fault, field.if_unread, "ignores it");
            }
        }
    }

    /// A field that is more than one plain value becomes a table of its own, and is no column.
    fn lose_column(&mut self, field: &SpawnerField, fault: Fault) {
        match field.if_unread {
            Lack::Fatal(_) => {
                let consequence = "reads that field of no spawner in the file, so none spawns";
                self.loading.refuses(fault, consequence);
            }
            _ => {
                let consequence = "reads that field of no spawner in the file";
                self.loading.misreads(fault, consequence);
            }
        }
    }

    fn report_second_spellings(&mut self, row: Xml) {
        for cell in row.members().chain(row.children()) {
            if let Some(position) = self.columns.get(cell.key).and_then(|column| column.field)
                && self.spellings[position] > 1
                && let field = &self.fields[position]
                && cell.key != field.name
            {
                let fault = Fault::misspelt(cell.key, field.name, cell.key_span());
                self.loading.lacks(fault, field.if_unread, "ignores it");
            }
        }
    }

    fn load_cell(&mut self, field: &SpawnerField, cell: Xml) {
        let text = cell.content();
        let wanted = match field.value {
            SpawnerValue::Facet => return self.load_facet(cell),
            SpawnerValue::Entries => return entries::load(self.loading, cell),
            SpawnerValue::OldEntries => return entries::load_old_form(self.loading, cell),
            SpawnerValue::Integer | SpawnerValue::Count
                if dotnet::decimal_integer(text).is_none() =>
            {
                "a whole number in decimal"
            }
            SpawnerValue::Count => return self.loading.check_count(text, cell.content_span()),
            SpawnerValue::Decimal if !dotnet::is_decimal(text) => "a number",
            SpawnerValue::Flag if dotnet::flag(text).is_none() => "`True` or `False`",
            _ => return,
        };
        let mut fault = Fault::bad_value(field.name, wanted, cell.content_span());
        if field.value != SpawnerValue::Flag {
            fault = fault.in_decimal(text);
        }
        if text.trim().is_empty() && !field.is_needed {
            self.loading.shrugs(fault, "uses its default");
        } else {
            self.loading.lacks(fault, field.if_unread, "ignores it");
        }
    }

    fn load_running(&mut self, row: Xml, cell: Xml) {
        const STARTS: &str = "starts the spawner all the same";
        let span = cell.content_span();
        match dotnet::flag(cell.content()) {
            None => {
                let fault = Fault::bad_value(cell.key, "`True` or `False`", span);
                self.loading.shrugs(fault, STARTS);
            }
            // The server itself saves a spawner without entries as stopped.
            Some(false) if has_entries(row) => {
                let hint = "to keep it off, remove it or set its `MaxCount` to 0";
                let fault = Fault::new(span, "the spawner is switched off", hint);
                self.loading.misreads(fault, STARTS);
            }
            Some(_) => {}
        }
    }

    fn load_facet(&mut self, cell: Xml) {
        if !matches!(self.loading.facet(cell.content()), FacetName::Known(_)) {
            let fault = self.loading.no_facet(cell.content(), cell.content_span());
            self.loading.refuses(fault, "refuses the spawner");
        }
    }
}

fn has_entries(row: Xml) -> bool {
    let mut lists = row
        .children_named("Objects2")
        .chain(row.children_named("Objects"));
    lists.any(|list| !list.content().trim().is_empty())
}
