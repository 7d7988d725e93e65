//! Gold, for scripts that have loot packs and not the class `Gold`.

use shardwright_content::{Action, Field, Kind, Records, Reference, Target, Template, Value};

/// Every server's coins have this graphic.
const GRAPHIC: u16 = 0x0EED;

/// Gives the first source whose loot has gold a template for it, unless some source has one.
pub fn supply_if_lacking(sources: &mut [Records]) {
    let mut templates = sources.iter().flat_map(|records| &records.templates);
    if templates.any(|template| template.key == "Gold") {
        return;
    }
    let gold = Target::Reference(Reference::new(Kind::Item, "Gold"));
    for records in sources {
        let loot = records
            .tables
            .iter()
            .filter(|table| table.kind == Kind::Loot);
        let mut entries = loot.flat_map(|table| &table.entries);
        let Some(span) = entries
            .find(|entry| entry.target == gold)
            .map(|entry| entry.span)
        else {
            continue;
        };
        let mut template = Template::new(Kind::Item, "Gold", span);
        template.push(Action::Set(Field::Graphic, Value::number(GRAPHIC)), span);
        template.push(Action::Set(Field::Stackable, Value::Flag(true)), span);
        records.templates.push(template);
        return;
    }
}
