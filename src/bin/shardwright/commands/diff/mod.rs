//! `diff`: what changed between two trees, or since a revision in git.

mod outline;
mod picture;
mod records;
mod report;
mod sides;

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use shardwright::content::{Content, FacetId, Rect, Subject, Zone};
use shardwright::diff::{self, Difference, Site};

use self::outline::Outline;
use self::sides::Sides;
use crate::arguments::{SourceArgs, subjects};
use crate::failure::{Failure, Outcome, exit_code, unless_closed};
use crate::output::Format;

#[derive(Args)]
#[command(override_usage = "shardwright diff [OPTIONS] OLD NEW
       shardwright diff [OPTIONS] --git REV [SOURCE]...")]
pub struct Arguments {
    /// Compare the sources with this revision of them. `A..B` compares two revisions, and `A...B`
    /// what B did since it left A
    #[arg(long, value_name = "REV", conflicts_with = "sample")]
    git: Option<String>,
    /// Compare only these kinds of content
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = subjects(), ignore_case = true)]
    only: Vec<Subject>,
    /// Compare only what stands on this facet
    #[arg(long, value_name = "NAME")]
    facet: Option<String>,
    /// Compare only what stands in this rectangle, corners included
    #[arg(long, value_name = "X1,Y1,X2,Y2", allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Compare only what stands in the regions of this name
    #[arg(long, value_name = "NAME")]
    region: Option<String>,
    /// The form of the results
    #[arg(long, value_enum, default_value_t = Form::Table)]
    format: Form,
    /// Cut no list short. JSON and TSV always have everything
    #[arg(long)]
    all: bool,
    /// Exit with 1 if anything differs
    #[arg(long)]
    exit_code: bool,
    /// Also draw what changed: in `--area` or `--region`, or else where most did
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Picture")]
    png: Option<PathBuf>,
    /// Pixels a tile: 1, 2, 4, 8, 16 or 32 [default: the most that stay within 2048 pixels]
    #[arg(long, value_name = "N", requires = "png", help_heading = "Picture")]
    scale: Option<u32>,
    #[command(flatten)]
    sources: SourceArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Form {
    /// For people
    #[value(alias = "text")]
    Table,
    /// One object a line, with every key
    Json,
    /// A heading, then one row a line
    Tsv,
    /// For a pull request
    Markdown,
}

pub fn run(arguments: Arguments) -> Outcome {
    let sides = Sides::read(arguments.sources.flags(), arguments.git.as_deref())?;
    let scope = Scope::new(&sides, arguments.facet, arguments.area, arguments.region)?;
    let mut diff = diff::compare(&sides.old, &sides.new);
    let only = arguments.only;
    diff.differences.retain(|difference| {
        (only.is_empty() || only.contains(&difference.kind.subject())) && scope.has(difference)
    });
    if !only.is_empty() || scope.is_limited() {
        diff.silent_files.clear();
    }

    let cautions = sides.report_faults();
    let outline = || Outline::of(&diff, &sides, cautions, arguments.all);
    unless_closed(match arguments.format {
        Form::Table => report::print_text(&outline()),
        Form::Markdown => report::print_markdown(&outline()),
        Form::Json => records::print(&diff.differences, &sides, Format::Json),
        Form::Tsv => records::print(&diff.differences, &sides, Format::Tsv),
    })?;
    if let Some(path) = arguments.png {
        picture::write(&diff.differences, &sides, &scope, arguments.scale, &path)?;
    }
    let is_incomplete = sides.old.has_unreadable_file() || sides.new.has_unreadable_file();
    let differs = arguments.exit_code && !diff.differences.is_empty();
    Ok(exit_code(is_incomplete || differs))
}

/// The part of the map that is compared.
struct Scope {
    facet: Option<FacetId>,
    area: Option<Rect>,
    zone: Option<Zone>,
}

impl Scope {
    /// A name may be that of a facet or a region that has gone.
    fn new(
        sides: &Sides,
        facet: Option<String>,
        area: Option<Rect>,
        region: Option<String>,
    ) -> Result<Scope, Failure> {
        let find_facet =
            |name| sides.find(|content: &Content| Ok(content.facets().require(name)?.id));
        let facet = facet.as_deref().map(find_facet).transpose()?;
        let find_zone = |name| sides.find(|content: &Content| content.zone(name, facet));
        let zone = region.as_deref().map(find_zone).transpose()?;
        Ok(Scope { facet, area, zone })
    }

    fn is_limited(&self) -> bool {
        self.facet.is_some() || self.area.is_some() || self.zone.is_some()
    }

    /// Whether a record stands there, or stood there.
    fn has(&self, difference: &Difference) -> bool {
        let mut sites = difference.old.iter().chain(&difference.new);
        !self.is_limited() || sites.any(|site| self.has_site(site))
    }

    fn has_site(&self, site: &Site) -> bool {
        let Some(place) = site.place else {
            return false;
        };
        let meets = |rect: Rect| {
            let within = self.area.map_or(Some(rect), |area| area.intersection(rect));
            within.is_some_and(|rect| {
                self.zone
                    .as_ref()
                    .is_none_or(|zone| zone.meets(place.facet, rect))
            })
        };
        let mut rects = site
            .areas
            .iter()
            .copied()
            .chain([Rect::around(place.x, place.y, 0)]);
        self.facet.is_none_or(|facet| facet == place.facet) && rects.any(meets)
    }
}
