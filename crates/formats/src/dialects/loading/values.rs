//! Values that the servers read alike in all their files.

use shardwright_content::{Cure, FacetId, Remedy, Span, nearest};

use super::{Fault, Loading};
use crate::dialects::{dotnet, time_span};

/// What a server makes of a facet's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FacetName {
    Known(FacetId),
    /// Where the server keeps what is nowhere.
    Internal,
    Unknown,
}

const INTERNAL_ID: i32 = 127;

impl Loading<'_> {
    /// `Map.Parse`. It ignores letter case, and nothing else.
    pub fn facet(&self, written: &str) -> FacetName {
        let name = match self.syntax.values.trims_facet_names {
            true => written.trim(),
            false => written,
        };
        let number = dotnet::decimal_integer(name);
        if name.eq_ignore_ascii_case("Internal") || number == Some(INTERNAL_ID) {
            return FacetName::Internal;
        }
        let found = self.facets().iter().find(|facet| {
            facet.name.eq_ignore_ascii_case(name) || number == Some(facet.id.0.into())
        });
        found.map_or(FacetName::Unknown, |facet| FacetName::Known(facet.id))
    }

    /// The fault of a name that gives no facet.
    pub fn no_facet(&self, written: &str, span: Span) -> Fault {
        match self.facets().find(written) {
            // The reader takes it for that facet too, however far apart the two spellings are.
            Some(meant) => {
                Fault::misspelt(written, &meant.name, span).meaning(written, Some(&meant.name))
            }
            None => {
                let problem = format!("`{written}` is no facet");
                let names = self.facets().iter().map(|facet| facet.name.as_str());
                let near = nearest(written, names);
                Fault::new(span, problem, "write the name of one of the shard's facets")
                    .with_remedy(near.map(|near| Remedy::respelling(Some(span), written, near)))
            }
        }
    }

    /// Whether `Point3D.Parse` takes a text.
    pub fn is_point(&self, written: &str) -> bool {
        self.has_axes(written, 3)
    }

    /// Whether `Point2D.Parse` takes a text.
    pub fn is_corner(&self, written: &str) -> bool {
        self.has_axes(written, 2)
    }

    fn has_axes(&self, written: &str, axes: usize) -> bool {
        let is_enclosed = self.syntax.values.has_enclosed_points;
        let inside = if is_enclosed {
            let opened = written.trim().strip_prefix('(');
            opened.and_then(|rest| rest.strip_suffix(')'))
        } else {
            let rest = written.split_once('(').map_or(written, |(_, rest)| rest);
            rest.split_once(')').map(|(inside, _)| inside)
        };
        let is_axis = |axis: &str| match is_enclosed {
            true => dotnet::integer(&axis.trim().to_ascii_lowercase()).is_some(),
            false => dotnet::decimal_integer(axis).is_some(),
        };
        inside.is_some_and(|inside| {
            inside.split(',').count() == axes && inside.split(',').all(is_axis)
        })
    }

    /// Reports a spawner's count that is below 0. One of 0 is a matter for the rules about spawners.
    pub fn check_count(&mut self, count: &str, span: Span) {
        if dotnet::decimal_integer(count).is_some_and(|count| count < 0) {
            let fault = Fault::new(span, "the count is negative", "write a count from 1 up");
            self.refuses(fault, "spawns nothing for it");
        }
    }

    /// Warns of a time span that is days long and does not look it.
    pub fn check_days(&mut self, name: &str, written: &str, span: Span) {
        if let Some(days) = time_span::hidden_days(written) {
            let problem = format!("`{name}` is `{}`", written.trim());
            let hint = "write hours:minutes:seconds, as in `00:05:00`, or `1.00:00:00` for a day";
            let unit = if days == 1 { "day" } else { "days" };
            let consequence = format!("reads its first number as {days} {unit}");
            let minutes = written.trim().parse::<u32>().ok();
            let as_minutes = minutes.map(|minutes| Cure::Respell {
                within: Some(span),
                written: written.trim().into(),
                meant: format!("{:02}:{:02}:00", minutes / 60, minutes % 60).into(),
            });
            let fault = Fault::new(span, problem, hint).with_remedy(as_minutes.map(Cure::perhaps));
            self.misreads(fault, &consequence);
        }
    }
}
