//! The server's own items, creatures and loot packs that stand in for those of the sources.

use shardwright_content::{
    Content, Definition, Field, Graphic, Kind, Resolved, Table, Template, Text, Value,
};
use shardwright_formats::print::csharp::PREFIX;
use shardwright_servers::StockItem;

use super::ServerClasses;

impl<'a> ServerClasses<'a> {
    /// The stock classes of a graphic, without those that this server is known to lack.
    pub fn stock_items(&self, graphic: Graphic) -> impl Iterator<Item = &'static StockItem> {
        let is_whole = self.scripts.is_some_and(Content::has_whole_server);
        StockItem::with_graphic(graphic).filter(move |item| {
            self.surely_has(item.class) || !(is_whole || self.table.lacks(item.class))
        })
    }

    /// The class that the owner's `[aliases]` put in place of a template, if the server has it.
    pub fn chosen_for(&self, template: &Template) -> Option<&'a Template> {
        let mut names = [&template.key, &template.id].into_iter();
        let meant = names.find_map(|name| self.alias_of(name))?;
        self.own_template(meant, template.kind)
    }

    /// With `--prefer-stock`, the server's creature of a template's id, or else of its name.
    pub fn creature_like(&self, mobile: &Template, resolved: &Resolved) -> Option<&'a Template> {
        let mut names = names_of(mobile, resolved).filter(|_| self.prefers_stock);
        names.find_map(|name| self.own_template(name, Kind::Mobile))
    }

    /// The server's item that has a template's name and its graphic.
    pub fn item_like(
        &self,
        item: &Template,
        resolved: &Resolved,
        graphic: Graphic,
    ) -> Option<&'a Template> {
        let scripts = self.scripts?;
        let lookalikes: Vec<&str> = self.stock_items(graphic).map(|stock| stock.class).collect();
        let has_graphic = |own: &&Template| {
            let own_graphic = scripts
                .resolve(own)
                .get(&Field::Graphic)
                .and_then(Value::as_integer);
            own_graphic == Some(graphic.into()) || lookalikes.contains(&own.key.as_str())
        };
        // An item with a name of its own is only the class of that very name.
        let names: Vec<&str> = match resolved.get(&Field::Name).and_then(Value::as_text) {
            Some(name) => vec![without_article(name)],
            None => names_of(item, resolved)
                .chain(lookalikes.iter().copied())
                .collect(),
        };
        let namesakes = names.into_iter();
        namesakes
            .filter_map(|name| self.own_template(name, Kind::Item))
            .find(has_graphic)
    }

    /// The code for one of the server's own items, and whether that stacks.
    pub fn use_item(&self, own: &Template) -> Option<(Text, bool)> {
        let code = self.code_for(&self.declared(&own.key, Some(Kind::Item))?)?;
        let stacks = self.scripts?.resolve(own).get(&Field::Stackable) == Some(&Value::Flag(true));
        Some((code, stacks))
    }

    /// Whether a table of C# sources is a `LootPack` that the server has too.
    pub fn has_loot_pack(&self, table: &Table) -> bool {
        let is_pack = |content: &Content| {
            let found = content.find(&table.key, &[Kind::Loot]);
            found.is_ok_and(|own| {
                let file = content.file(own.span().file);
                *own.key() == table.key
                    && file.is_some_and(|file| file.relative.ends_with("LootPack.cs"))
            })
        };
        // A part of a pack has a name of several words.
        !table.key.contains(' ') && is_pack(self.source) && self.scripts.is_some_and(is_pack)
    }

    /// A class that a spawner can make, and that no earlier export wrote.
    fn own_template(&self, name: &str, kind: Kind) -> Option<&'a Template> {
        let Ok(Definition::Template(own)) = self.scripts?.find(name, &[kind]) else {
            return None;
        };
        let is_usable = self.surely_has(&own.key) && self.takes_arguments(&own.key, 0);
        (is_usable && !own.key.starts_with(PREFIX)).then_some(own)
    }
}

fn names_of<'t>(template: &'t Template, resolved: &'t Resolved) -> impl Iterator<Item = &'t str> {
    let shown = resolved.get(&Field::Name).and_then(Value::as_text);
    let shown = shown.map(|name| without_article(name));
    [template.key.as_str(), &template.id]
        .into_iter()
        .chain(shown)
}

fn without_article(name: &str) -> &str {
    match name.split_once(' ') {
        Some(("a" | "A" | "an" | "An", rest)) => rest,
        _ => name,
    }
}
