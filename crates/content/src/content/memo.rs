//! What is worked out from definitions alone, and so outlasts an edit of anything else.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::definitions::DefinitionIndex;
use crate::classes::Classes;
use crate::{Diagnostic, Kind, Text};

/// What is wrong with inheritance, and the kind and key of each template past the limits.
type Inheritance = (Vec<Diagnostic>, FxHashSet<(Kind, Text)>);

/// What has been worked out from one state of a shard's templates, tables, lists and scripts.
///
/// Contents that differ only in what they place share one: see
/// [`Content::with_memo`](crate::Content::with_memo).
#[derive(Debug, Default)]
pub struct DefinitionMemo {
    /// The positions of the templates that have a value which its field cannot hold.
    pub(crate) invalid_templates: OnceLock<Vec<usize>>,
    pub(super) index: OnceLock<Arc<DefinitionIndex>>,
    pub(super) inheritance: OnceLock<Inheritance>,
    pub(crate) classes: OnceLock<Classes>,
    pub(crate) has_whole_server: OnceLock<bool>,
}
