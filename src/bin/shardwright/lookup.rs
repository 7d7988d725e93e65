//! Finding the template or table that a user names.

use clap::{Args, ValueEnum};
use shardwright::content::{Content, Definition, Kind, Miss, loose_key};

use crate::failure::Failure;

/// The most candidates that a message lists.
const LISTED: usize = 10;

/// A name, and optionally its kind.
#[derive(Args)]
pub struct NameArgs {
    /// Its id, or its header, number or class name. Case and separators need not match
    id: String,
    /// Its kind, where several have the name
    #[arg(long, ignore_case = true)]
    kind: Option<KindName>,
}

/// The kinds, in the order of [`Kind::ALL`].
#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    #[value(alias = "items")]
    Item,
    #[value(alias = "mobiles")]
    Mobile,
    #[value(alias = "overlays")]
    Overlay,
    Loot,
    #[value(aliases = ["item_list", "item-lists"])]
    ItemList,
    #[value(aliases = ["mobile_list", "mobile-lists"])]
    MobileList,
    #[value(alias = "shops")]
    Shop,
    Names,
    Hues,
}

impl NameArgs {
    /// The one definition of this name. Without `--kind`, one of the `usual` kinds beats any other.
    pub fn find<'a>(
        &self,
        content: &'a Content,
        usual: &[Kind],
    ) -> Result<Definition<'a>, Failure> {
        let named = self.kind.map(|kind| [Kind::ALL[kind as usize]]);
        let kinds = named.as_ref().map_or(usual, |kind| kind);
        let found = match content.find(&self.id, kinds) {
            Err(Miss::Unknown) if named.is_none() => content.find(&self.id, &Kind::ALL),
            found => found,
        };
        found.map_err(|miss| {
            Failure::Usage(match miss {
                Miss::Unknown => self.unknown(content, kinds),
                Miss::Ambiguous(all) => {
                    let (id, count) = (&self.id, all.len());
                    format!(
                        "{count} things are called `{id}`; give `--kind` or an exact id:{}",
                        listed(content, all)
                    )
                }
            })
        })
    }

    fn unknown(&self, content: &Content, kinds: &[Kind]) -> String {
        let (id, key) = (&self.id, loose_key(&self.id));
        let noun = if let [only] = kinds {
            only.noun()
        } else {
            "template or table"
        };
        let mut message = format!("no {noun} is called `{id}`");
        if let Some(near) = content.nearest_name(id, kinds) {
            message += &format!("; did you mean `{near}`?");
        }
        let mut longer: Vec<_> = content
            .definitions()
            .filter(|it| loose_key(it.id()).contains(&*key))
            .collect();
        longer.sort_by_key(|definition| definition.id().len());
        if !longer.is_empty() {
            message += &format!("\nthese have it in their id:{}", listed(content, longer));
        }
        message
    }
}

fn listed(content: &Content, definitions: Vec<Definition>) -> String {
    let line = |it: &Definition| {
        format!(
            "\n  {} `{}` at {}",
            it.kind().noun(),
            it.id(),
            content.locate(it.span())
        )
    };
    let more = (definitions.len() > LISTED)
        .then(|| format!("\n  and {} more", definitions.len() - LISTED));
    definitions
        .iter()
        .take(LISTED)
        .map(line)
        .chain(more)
        .collect()
}
