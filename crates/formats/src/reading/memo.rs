//! Telling whether a change has left the definitions as they were.

use std::sync::Arc;

use shardwright_content::{ContentSettings, DefinitionMemo, Era, Judges, Records, codes};

/// The memo of the last content, with all that it depends on.
#[derive(Default)]
pub(super) struct LastDefinitions {
    /// The pieces that define anything. A piece that is parsed or linked again has a new address,
    /// and no address is used again while it is held here.
    pieces: Vec<Arc<Records>>,
    circumstances: Circumstances,
    memo: Arc<DefinitionMemo>,
}

/// What else decides how definitions settle. Other options give a new cache altogether.
#[derive(Default, PartialEq)]
struct Circumstances {
    judges: Judges,
    era: Option<Era>,
    template_era: Option<Era>,
    /// Garbled texts are taken out of all definitions if any file reports one.
    has_garbled_text: bool,
}

impl LastDefinitions {
    /// The memo for a content of these pieces: the last one if that still holds, or else a new one.
    pub fn memo_for(
        &mut self,
        pieces: &[Arc<Records>],
        settings: &ContentSettings,
    ) -> Arc<DefinitionMemo> {
        let mut diagnostics = pieces.iter().flat_map(|piece| &piece.diagnostics);
        let circumstances = Circumstances {
            judges: settings.judges.clone(),
            era: settings.era,
            template_era: settings.template_era,
            has_garbled_text: diagnostics.any(|found| found.code == codes::BAD_ENCODING),
        };
        let defining = pieces.iter().filter(|piece| defines_anything(piece));
        let addresses = defining.clone().map(Arc::as_ptr);
        if circumstances != self.circumstances || addresses.ne(self.pieces.iter().map(Arc::as_ptr))
        {
            *self = LastDefinitions {
                pieces: defining.cloned().collect(),
                circumstances,
                memo: Arc::default(),
            };
        }
        self.memo.clone()
    }
}

fn defines_anything(piece: &Records) -> bool {
    !piece.templates.is_empty()
        || !piece.tables.is_empty()
        || !piece.value_lists.is_empty()
        || !piece.assets.is_empty()
        || !piece.scripts.is_empty()
}
