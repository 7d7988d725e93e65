//! Templates and tables that contain each other.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use shardwright_content::{
    Content, Definition, Diagnostic, Format, Mention, Mentioned, Severity, User, codes,
};

use super::{NameUse, Survey};

/// The most names and lines that one diagnostic lists.
const LISTED: usize = 8;

/// An edge leads from a definition to one that it names.
type Graph<'a> = DiGraph<Definition<'a>, Mention<'a>>;

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let graph = graph_of(survey);
    let groups = kosaraju_scc(&graph).into_iter();
    let mut diagnostics: Vec<_> = groups.filter_map(|group| report(&graph, group)).collect();
    for diagnostic in &mut diagnostics {
        // In Origin's bank a bag that may hold its like is a way to vary loot.
        if survey.content.format_of(diagnostic.span) == Some(Format::Origin) {
            diagnostic.severity = Severity::Note;
        }
    }
    diagnostics
}

/// Only a definition that another one names can lie on a circle. Leaving out the rest leaves out
/// most creatures, which have most of the names.
fn graph_of<'a>(survey: &Survey<'a>) -> Graph<'a> {
    let content = survey.content;
    let links = || {
        survey
            .uses
            .iter()
            .filter_map(|used| Link::of(content, used))
    };
    let mut is_named = vec![false; content.definitions().count()];
    for link in links() {
        is_named[link.used] = true;
    }

    let mut graph = Graph::new();
    let mut nodes = Vec::with_capacity(is_named.len());
    for (definition, is_named) in content.definitions().zip(is_named) {
        nodes.push(is_named.then(|| graph.add_node(definition)));
    }
    for link in links() {
        if let Some(user) = nodes[link.user]
            && let Some(used) = nodes[link.used]
        {
            graph.add_edge(user, used, link.mention);
        }
    }
    graph
}

/// One definition naming another. Each is given by its [`Content::position_of`].
struct Link<'a> {
    user: usize,
    used: usize,
    mention: Mention<'a>,
}

impl<'a> Link<'a> {
    fn of(content: &Content, NameUse { mention, found }: &NameUse<'a>) -> Option<Link<'a>> {
        let User::Definition(user) = mention.user else {
            return None;
        };
        if !matches!(mention.name, Mentioned::Base(_) | Mentioned::Reference(_)) {
            return None;
        }
        Some(Link {
            user: content.position_of(user)?,
            used: content.position_of(*found.as_ref().ok()?)?,
            mention: *mention,
        })
    }
}

/// The diagnostic for definitions that can all be reached from each other, if they form a circle.
fn report(graph: &Graph, mut group: Vec<NodeIndex>) -> Option<Diagnostic> {
    group.sort_unstable();
    let mut links: Vec<_> = group
        .iter()
        .flat_map(|&node| graph.edges(node))
        .filter(|edge| group.binary_search(&edge.target()).is_ok())
        // A circle of bases alone is an inheritance cycle, and is reported as that.
        .filter(|edge| !matches!(edge.weight().name, Mentioned::Base(_)))
        .collect();
    links.sort_by_key(|edge| (edge.source(), edge.weight().span));
    links.dedup_by_key(|edge| edge.weight().span);
    let (opening, rest) = links.split_first()?;

    let first = graph[opening.source()];
    let mut message = format!(
        "the {} `{}` can contain itself",
        first.kind().noun(),
        first.key()
    );
    let others = group.iter().filter(|&&node| node != opening.source());
    let others: Vec<String> = others
        .take(LISTED)
        .map(|&node| format!("`{}`", graph[node].key()))
        .collect();
    if !others.is_empty() {
        message += &format!(", through {}", others.join(", "));
    }

    let mut diagnostic = Diagnostic::new(codes::NESTING_CYCLE, opening.weight().span, message);
    for edge in rest.iter().take(LISTED) {
        let link = format!(
            "`{}` has `{}`",
            graph[edge.source()].key(),
            graph[edge.target()].key()
        );
        diagnostic = diagnostic.with_related(edge.weight().span, link);
    }
    Some(diagnostic)
}
