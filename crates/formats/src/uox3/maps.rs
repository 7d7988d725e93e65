//! `maps.dfn`: the sizes of the shard's facets, and the facets beyond the stock ones.

use shardwright_content::{Diagnostic, Facet, FacetId, Facets, Records, codes, parse_integer};

use super::dfn::Block;
use super::dfn_file::{DfnFile, misspelt_header};
use super::namespace::Namespace;
use crate::diagnostics::{Parsed, Recover};
use crate::file::FoundFile;
use crate::slips::{misspelt, slip_of};

/// What a `MAP` block says. Where it says nothing, the facet stays as it was.
struct MapBlock {
    id: FacetId,
    width: Option<u16>,
    height: Option<u16>,
    file_index: Option<u8>,
}

/// Gives the shard the maps of some files. A map that is not a stock one is named after its number.
pub(super) fn define_facets(files: &[&FoundFile], facets: &mut Facets) -> Records {
    let parsed: Vec<DfnFile<Option<MapBlock>>> = files
        .iter()
        .map(|file| DfnFile::parse(file, |block, records| Some(read_block(block, records))))
        .collect();
    let namespace = Namespace::new(&parsed.iter().collect::<Vec<_>>());
    let mut records = Records::default();
    for piece in namespace.pieces(None) {
        records.extend_from(&piece.records);
    }
    for (header, map) in namespace.blocks() {
        let Some(map) = map else { continue };
        let facet = map.applied_to(facets.get(map.id));
        if facet.width == 0 || facet.height == 0 {
            let message = format!("`[{}]` has no size", header.text);
            records.report(Diagnostic::new(codes::BAD_LINE, header.span, message));
        } else {
            facets.define(facet);
        }
    }
    records
}

/// The folder has blocks of other kinds, and these are not worth a word unless they are misspelt.
fn read_block(block: &Block, records: &mut Records) -> Option<MapBlock> {
    records.diagnostics.extend(misspelt_header(&block.header));
    let number = block.header.name_after("MAP")?;
    read_map(number, block, records).or_report(records)
}

fn read_map(number: &str, block: &Block, records: &mut Records) -> Parsed<MapBlock> {
    block.report_repeated(&["x", "y"], records);
    let mut map = MapBlock {
        id: FacetId(block.header.number(number, records)?),
        width: None,
        height: None,
        file_index: None,
    };
    for tag in block.tags().filter(|tag| !tag.value.is_empty()) {
        match &*tag.name {
            "x" => map.width = tag.number(records).or_report(records).or(map.width),
            "y" => map.height = tag.number(records).or_report(records).or(map.height),
            "map" => map.file_index = index_in(tag.value).or(map.file_index),
            name => {
                if let Some(meant) = slip_of(name, &["x", "y", "map"]) {
                    records.report(misspelt("tag", tag.written_name, meant, tag.name_span()));
                }
            }
        }
    }
    Ok(map)
}

/// The number in a name such as `map32.mul`.
fn index_in(file_name: &str) -> Option<u8> {
    let digits = file_name.trim_matches(|character: char| !character.is_ascii_digit());
    parse_integer(digits)?.try_into().ok()
}

impl MapBlock {
    fn applied_to(&self, known: Option<&Facet>) -> Facet {
        let before = known.cloned().unwrap_or_else(|| Facet {
            id: self.id,
            name: format!("Map{}", self.id.0).into(),
            width: 0,
            height: 0,
            file_index: self.id.0,
        });
        Facet {
            width: self.width.unwrap_or(before.width),
            height: self.height.unwrap_or(before.height),
            file_index: self.file_index.unwrap_or(before.file_index),
            ..before
        }
    }
}
