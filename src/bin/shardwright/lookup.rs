//! Finding the template or table that a user names.

use clap::{Args, ValueEnum};
use shardwright::content::{Content, Definition, Kind, LookupError};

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

/// A [`Kind`] as the command line spells it.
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

impl KindName {
    fn kind(self) -> Kind {
        match self {
            KindName::Item => Kind::Item,
            KindName::Mobile => Kind::Mobile,
            KindName::Overlay => Kind::Overlay,
            KindName::Loot => Kind::Loot,
            KindName::ItemList => Kind::ItemList,
            KindName::MobileList => Kind::MobileList,
            KindName::Shop => Kind::Shop,
            KindName::Names => Kind::Names,
            KindName::Hues => Kind::Hues,
        }
    }
}

impl NameArgs {
    /// The one definition of this name. Without `--kind`, one of the `usual` kinds beats any other.
    pub fn find<'a>(
        &self,
        content: &'a Content,
        usual: &[Kind],
    ) -> Result<Definition<'a>, Failure> {
        content
            .look_up(&self.id, self.kind.map(KindName::kind), usual)
            .map_err(|error| Failure::Usage(self.explain(error, content)))
    }

    fn explain(&self, error: LookupError, content: &Content) -> String {
        let id = &self.id;
        match error {
            LookupError::Ambiguous(all) => format!(
                "{} things are called `{id}`; give `--kind` or an exact id:{}",
                all.len(),
                listed(content, &all)
            ),
            LookupError::Unknown {
                nearest,
                containing,
            } => {
                let noun = self
                    .kind
                    .map_or("template or table", |name| name.kind().noun());
                let mut message = format!("no {noun} is called `{id}`");
                if let Some(nearest) = nearest {
                    message += &format!("; did you mean `{nearest}`?");
                }
                if !containing.is_empty() {
                    message += "\nthese have it in their id:";
                    message += &listed(content, &containing);
                }
                message
            }
        }
    }
}

/// The first few definitions, each on a new line.
fn listed(content: &Content, definitions: &[Definition]) -> String {
    let mut lines = String::new();
    for definition in definitions.iter().take(LISTED) {
        let noun = definition.kind().noun();
        let place = content.locate(definition.span());
        lines += &format!("\n  {noun} `{}` at {place}", definition.id());
    }
    if definitions.len() > LISTED {
        lines += &format!("\n  and {} more", definitions.len() - LISTED);
    }
    lines
}
