//! The files of decorations.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use shardwright_content::{FacetId, Place, Placement, Span};
use shardwright_formats::print::moongate_toml::{self, DecorationBlock, map_name};
use shardwright_formats::print::runuo::{decoration_header, decoration_line};
use shardwright_servers::{CfgDecorations, Decorations};

use super::Writer;
use super::names::{FileOf, by_source_file, by_source_file_named, file_name};
use crate::objects::grouped;

/// Whether two places are one point on Felucca and on Trammel, in either order.
pub(super) fn is_on_both_facets(one: Place, other: Place) -> bool {
    let facets = [one.facet, other.facet];
    facets.contains(&FacetId::FELUCCA)
        && facets.contains(&FacetId::TRAMMEL)
        && one.point() == other.point()
}

/// One written entry: a placement, which may stand for its twin on the other facet too.
struct Line<'p> {
    placement: &'p Placement,
    has_twin: bool,
}

fn lines(placements: &[Placement]) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::with_capacity(placements.len());
    for placement in placements {
        if let Some(last) = lines.last_mut()
            && !last.has_twin
            && last.placement.span == placement.span
            && is_on_both_facets(last.placement.place, placement.place)
        {
            last.has_twin = true;
        } else {
            lines.push(Line {
                placement,
                has_twin: false,
            });
        }
    }
    lines
}

impl Writer<'_> {
    pub(super) fn decorations(
        &mut self,
        placements: &[Placement],
        blocks: &FxHashMap<Span, DecorationBlock>,
    ) {
        match &self.server.decorations {
            Decorations::WorldTemplate => {}
            Decorations::Cfg(files) => self.cfg_decorations(placements, files),
            Decorations::Toml(files) => self.toml_decorations(placements, blocks, files.folder),
        }
    }

    pub(super) fn cfg_decorations(&mut self, placements: &[Placement], files: &CfgDecorations) {
        let mut folders = BTreeMap::new();
        for facet in self.content.facets().iter() {
            let own = files.own_folders.iter().find(|own| own.facet == facet.id);
            let name = own.map_or_else(|| file_name(&facet.name), |own| own.folder.to_owned());
            folders.insert(facet.id, format!("{}/{name}", files.folder));
        }
        let britannia = format!("{}/Britannia", files.folder);
        let sorted = by_source_file(self.content, lines(placements), |line| {
            let Placement { place, span, .. } = line.placement;
            (
                if line.has_twin {
                    &britannia
                } else {
                    &folders[&place.facet]
                },
                *span,
            )
        });
        for FileOf { path, records } in sorted {
            self.file(path + ".cfg", self.cfg_text(&records));
        }
    }

    fn cfg_text(&self, lines: &[Line]) -> String {
        let mut text = String::new();
        let mut last_header = String::new();
        for block in lines.chunk_by(|one, next| one.placement.object == next.placement.object) {
            // Objects that differed only in what was left out now share a header.
            let header = decoration_header(&block[0].placement.object, self.content.facets());
            if header != last_header {
                if !text.is_empty() {
                    text.push('\n');
                }
                text.extend([&header, "\n"]);
                last_header = header;
            }
            for Line { placement, .. } in block {
                text += &decoration_line(placement.place.point(), placement.rest.as_deref());
                text.push('\n');
            }
        }
        text
    }

    fn toml_decorations(
        &mut self,
        placements: &[Placement],
        blocks: &FxHashMap<Span, DecorationBlock>,
        folder: &str,
    ) {
        let sorted =
            by_source_file_named(self.content, lines(placements), toml_folder, loaded_name);
        for FileOf { path, records } in sorted {
            let mut entries = Vec::new();
            for lines in grouped(records, |line| line.placement.object.span) {
                let block = &blocks[&lines[0].placement.object.span];
                entries.push(block.at(lines.iter().map(|line| line.placement.place.point())));
            }
            // A file of one of these names is read as signs or pads. No other name has a dot in it.
            let lower_case = path.to_lowercase();
            let is_reserved =
                lower_case.ends_with("/signs") || lower_case.ends_with("/teleporters");
            let suffix = if is_reserved { ".objects" } else { "" };
            self.file(
                format!("{folder}/{path}{suffix}.toml"),
                moongate_toml::file(entries),
            );
        }
    }
}

fn toml_folder(line: &Line) -> (&'static str, Span) {
    let Placement { place, span, .. } = line.placement;
    let folder = if line.has_twin {
        "britannia"
    } else {
        map_name(place.facet).unwrap_or_default()
    };
    (folder, *span)
}

/// Moongate passes over a file whose name starts with `_`.
fn loaded_name(stem: &str) -> String {
    match file_name(stem).trim_start_matches(['_', ' ']) {
        "" => "objects".to_owned(),
        name => file_name(name),
    }
}
