//! The sections of `show` that are worked out: drops, spawns and trade.

use std::io::{self, Write};

use serde_json::Value as Json;
use shardwright::content::{
    Content, Definition, DropOdds, Haul, Kind, Market, Template, Thing, TooManySteps,
};

use super::{Layout, ROWS_SHOWN, mention_hidden};
use crate::describe::{self, figure};
use crate::output::{Format, Record, RecordWriter, printable};

const DROPS: Layout = Layout {
    key: "drops",
    title: "Drops",
    columns: &["item", "opaque", "graphic", "chance", "mean"],
};
const DROPPED_BY: Layout = Layout {
    key: "dropped_by",
    title: "Dropped by",
    columns: &["mobile", "chance", "mean"],
};
const TRADED_BY: Layout = Layout {
    key: "traded_by",
    title: "Traded by",
    columns: &["mobile", "trade", "price", "file", "line"],
};
const SPAWNS: Layout = Layout {
    key: "spawns",
    title: "Spawned by",
    columns: &["spawner", "facet", "x", "y", "z", "mean", "file", "line"],
};

/// What is worked out for one definition.
pub struct Answers {
    format: Format,
    sections: Vec<(Layout, Vec<Record>)>,
    totals: Vec<Total>,
}

/// One figure for all of a definition.
struct Total {
    key: &'static str,
    title: &'static str,
    value: Json,
}

impl Answers {
    /// A section that is past a limit is left out, with a warning.
    pub fn about(content: &Content, definition: Definition, format: Format) -> Answers {
        let mut answers = Answers {
            format,
            sections: Vec::new(),
            totals: Vec::new(),
        };
        match (definition, definition.kind()) {
            (Definition::Template(template), Kind::Item | Kind::Mobile) => {
                let market = Market::new(content);
                if template.kind == Kind::Item {
                    warn(answers.add_droppers(content, template));
                } else {
                    let haul = DropOdds::new(content).of_death(template);
                    warn(haul.map(|haul| answers.add_haul(content, &haul, &market)));
                }
                answers.add_offers(content, template, &market);
                warn(answers.add_spawns(content, template));
            }
            (Definition::Table(table), Kind::Loot | Kind::ItemList) => {
                let haul = DropOdds::new(content).of_roll(table);
                warn(haul.map(|haul| answers.add_haul(content, &haul, &Market::new(content))));
            }
            _ => {}
        }
        answers.sections.retain(|(_, rows)| !rows.is_empty());
        answers
    }

    fn add_total(&mut self, key: &'static str, title: &'static str, value: Json) {
        self.totals.push(Total { key, title, value });
    }

    fn add_haul<'a>(&mut self, content: &Content, haul: &Haul<'a>, market: &Market<'a>) {
        let format = self.format;
        let rows = haul.drops.iter().map(|drop| {
            let record = describe::with_thing(Record::new(), content, drop);
            describe::with_odds(record, drop, format)
        });
        self.sections.push((DROPS, rows.collect()));
        self.add_total("mean_gold", "Mean gold", figure(haul.mean_gold(), format));
        let worth = figure(haul.worth(market), format);
        self.add_total("worth", "Mean worth, with what vendors pay", worth);
        if haul.is_estimate {
            self.add_total("estimated", "Partly estimated", true.into());
        }
    }

    fn add_droppers(&mut self, content: &Content, item: &Template) -> Result<(), TooManySteps> {
        let mut rows = Vec::new();
        for (mobile, drop) in content.droppers_of(item)? {
            let record = Record::new().with("mobile", mobile.key.as_str());
            rows.push(describe::with_odds(record, &drop, self.format));
        }
        self.sections.push((DROPPED_BY, rows));
        Ok(())
    }

    fn add_offers<'a>(&mut self, content: &Content, ware: &'a Template, market: &Market<'a>) {
        let offers = market.offers(Thing::Template(ware)).into_iter();
        let rows = offers.map(|offer| {
            Record::new()
                .with("mobile", offer.vendor.key.as_str())
                .with("trade", offer.trade.name())
                .with("price", offer.price.as_ref().map(describe::roll))
                .with_span(content, offer.span)
        });
        self.sections.push((TRADED_BY, rows.collect()));
    }

    fn add_spawns(&mut self, content: &Content, template: &Template) -> Result<(), TooManySteps> {
        let spawns = content.spawns_of(template)?;
        let rows = spawns.iter().map(|spawned| {
            Record::new()
                .with("spawner", spawned.spawner.rule.name.as_str())
                .with_place(content.facets(), spawned.spawner.place)
                .with("mean", figure(spawned.mean, self.format))
                .with_span(content, spawned.spawner.span)
        });
        self.sections.push((SPAWNS, rows.collect()));
        if template.kind == Kind::Mobile || !spawns.is_empty() {
            let all = spawns.iter().fold(0.0, |sum, spawned| sum + spawned.mean);
            self.add_total("population", "In full spawners", figure(all, self.format));
        }
        Ok(())
    }

    /// A list for each section, and a number for each total.
    pub fn into_record(self) -> Record {
        let mut record = Record::new();
        for (layout, rows) in self.sections {
            record = record.with(layout.key, rows);
        }
        for Total { key, value, .. } in self.totals {
            record = record.with(key, value);
        }
        record
    }

    /// The `value` of a section's row is its whole record.
    pub fn into_tsv_rows(self) -> Vec<Record> {
        let mut tsv = Vec::new();
        for (layout, rows) in self.sections {
            for row in rows {
                let label = layout.columns.iter().find_map(|key| row.get(key));
                let record = Record::new()
                    .with("section", layout.key)
                    .with("label", label.cloned())
                    .with("file", row.get("file").cloned())
                    .with("line", row.get("line").cloned());
                tsv.push(record.with("value", row));
            }
        }
        for Total { key, value, .. } in self.totals {
            let record = Record::new().with("section", "totals").with("label", key);
            tsv.push(record.with("value", value));
        }
        tsv
    }

    pub fn write_tables(&self) -> io::Result<()> {
        let mut out = io::stdout();
        for (layout, rows) in &self.sections {
            writeln!(out, "\n{}", layout.title)?;
            let mut writer = RecordWriter::new(Format::Table, layout.columns)?;
            // The rare drops and the last buyers are as much wanted as the first.
            let is_whole = [DROPS.key, TRADED_BY.key].contains(&layout.key);
            let shown = if is_whole { rows.len() } else { ROWS_SHOWN };
            for row in rows.iter().take(shown) {
                writer.write(row)?;
            }
            writer.finish()?;
            mention_hidden(rows.len().saturating_sub(shown))?;
        }
        if !self.totals.is_empty() {
            writeln!(out)?;
        }
        for Total { title, value, .. } in &self.totals {
            match value.as_str() {
                Some(figure) => writeln!(out, "{title}: {figure}")?,
                None => writeln!(out, "{title}")?,
            }
        }
        Ok(())
    }
}

fn warn(worked_out: Result<(), TooManySteps>) {
    if let Err(limit) = worked_out {
        anstream::eprintln!("warning: {}", printable(&limit.to_string()));
    }
}
