//! Reading the written C# back, and comparing each class with its template.

use shardwright_content::{Content, Era, Field, Kind, Reference, Resolved, Span, Template, Value};
use shardwright_formats::print::csharp::is_of_command;
use shardwright_formats::{ReadOptions, Source};
use shardwright_servers::{ItemSort, StockItem};

use super::{Compared, Comparison, Differences, SilentChange};
use crate::ExportError;
use crate::aspect::{Aspect, DefinitionId, RecordId};
use crate::layout::Files;

/// The bases that the reader does not know without a server's scripts.
const VENDORS: &str = "
    class BaseVendor : BaseCreature { BaseVendor(string title) : base(AIType.AI_Vendor) { } }
    class Banker : BaseVendor { Banker() : base(null) { } }
    class AnimalTrainer : BaseVendor { AnimalTrainer() : base(null) { } }
";

/// Whether a file has classes of templates. The placing command belongs with the data that it loads.
pub(super) fn is_script(path: &str) -> bool {
    path.ends_with(".cs") && !is_of_command(path)
}

/// The templates that the export's scripts give.
pub(super) fn read(files: &Files) -> Result<Option<Content>, ExportError> {
    let scripts = files.iter().filter(|(path, _)| is_script(path));
    let mut scripts: Vec<_> = scripts
        .map(|(path, bytes)| (path.as_str(), bytes))
        .collect();
    if scripts.is_empty() {
        return Ok(None);
    }
    let mut bases = VENDORS.to_owned();
    for item in StockItem::all() {
        let base = match item.sort {
            ItemSort::Container => "Container",
            _ => "Item",
        };
        let StockItem { class, .. } = item;
        let graphic = item.graphic();
        bases += &format!("class {class} : {base} {{ {class}() : base({graphic}) {{ }} }}\n");
    }
    let bases = bases.into_bytes();
    scripts.push(("Bases.cs", &bases));
    let options = ReadOptions {
        era: Some(Era::Ej),
        ..ReadOptions::default()
    };
    let read = shardwright_formats::read(&[Source::embedded("export", scripts)], &options);
    read.map(Some)
        .map_err(|error| ExportError::Unverified(error.to_string()))
}

/// Whether a class has a field under the same name, and in the same units.
fn is_compared(kind: Kind, field: &Field) -> bool {
    match field {
        Field::Graphic => kind == Kind::Item,
        Field::Hue => true,
        Field::Body
        | Field::Strength
        | Field::Dexterity
        | Field::Intelligence
        | Field::Fame
        | Field::Karma
        | Field::Armor
        | Field::ControlSlots
        | Field::Skill(_)
        | Field::Resistance(_) => kind == Kind::Mobile,
        _ => false,
    }
}

impl Comparison<'_> {
    /// Compares the least and the most of each number that both sides know.
    pub(super) fn compare_class(&self, source: &Template) -> Compared {
        let id = DefinitionId::from(source);
        let record = RecordId::of(source);
        let scripts = &self.fitted.scripts;
        let Some(class) = scripts.of_templates.get(&id) else {
            return self.require_used(id, source.span);
        };
        if self.is_named(&record, &Aspect::Type) {
            return Ok(0);
        }
        let reference = Reference::literal(source.kind, class.clone());
        let found = self
            .scripts
            .and_then(|read| Some((read, read.template(&reference)?)));
        let Some((read, written)) = found else {
            return Err(SilentChange {
                span: source.span,
                aspect: Aspect::Record,
            });
        };
        let mut differences = Differences::default();
        if !self.is_named(&record, &Aspect::Variants) {
            let before = self.content.resolve(source);
            differences.compare_numbers(source.kind, &before, &read.resolve(written));
        }
        self.require_named(&record, source.span, differences)?;
        Ok(1)
    }

    /// For a definition without a class, which must be a part of one or be named as left out.
    pub(super) fn require_used(&self, id: DefinitionId, span: Span) -> Compared {
        if self.fitted.scripts.has(&id) {
            return Ok(0);
        }
        self.require_left_out(id, span)
    }
}

impl Differences {
    fn compare_numbers(&mut self, kind: Kind, before: &Resolved, after: &Resolved) {
        for field in &before.fields {
            let Some(wanted) = field
                .value
                .as_roll()
                .filter(|_| is_compared(kind, field.field))
            else {
                continue;
            };
            let found = after.get(field.field).and_then(Value::as_roll);
            // The reader gives up on a value with very many outcomes, and says so.
            if found.is_some() || after.not_understood.is_empty() {
                let found = found.map(|roll| roll.bounds());
                self.compare(
                    Aspect::Field(field.field.clone()),
                    Some(wanted.bounds()),
                    found,
                );
            }
        }
    }
}
