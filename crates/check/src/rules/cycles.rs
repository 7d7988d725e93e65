//! Templates and tables that contain each other.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;
use shardwright_content::{Content, Diagnostic, Mentioned, User, codes};

/// The most names and lines that one fault lists.
const LISTED: usize = 8;

pub(super) fn check(content: &Content) -> Vec<Diagnostic> {
    let mut graph = DiGraph::new();
    let nodes: FxHashMap<_, _> = content
        .definitions()
        .map(|it| ((it.kind(), it.key()), graph.add_node(it)))
        .collect();
    content.for_each_mention(|mention| {
        if let (User::Definition(user), Mentioned::Base(name) | Mentioned::Reference(name)) =
            (mention.user, mention.name)
            && let Ok(used) = content.follow(name)
            && let Some(&used) = nodes.get(&(used.kind(), used.key()))
        {
            graph.add_edge(nodes[&(user.kind(), user.key())], used, mention);
        }
    });

    let mut faults = Vec::new();
    for mut group in kosaraju_scc(&graph) {
        group.sort_unstable();
        let edges = group.iter().flat_map(|&node| graph.edges(node));
        let within = edges.filter(|edge| group.binary_search(&edge.target()).is_ok());
        // A circle of bases alone is an inheritance cycle, and is reported as that.
        let mut links: Vec<_> = within
            .filter(|edge| !matches!(edge.weight().name, Mentioned::Base(_)))
            .collect();
        links.sort_by_key(|edge| (edge.source(), edge.weight().span));
        links.dedup_by_key(|edge| edge.weight().span);
        let Some((opening, rest)) = links.split_first() else {
            continue;
        };
        let first = graph[opening.source()];
        let others = group
            .iter()
            .filter(|&&node| node != opening.source())
            .take(LISTED);
        let others: Vec<String> = others
            .map(|&node| format!("`{}`", graph[node].key()))
            .collect();
        let through = if others.is_empty() {
            String::new()
        } else {
            format!(", through {}", others.join(", "))
        };
        let message = format!(
            "the {} `{}` can contain itself{through}",
            first.kind().noun(),
            first.key()
        );
        let fault = Diagnostic::new(codes::NESTING_CYCLE, opening.weight().span, message);
        faults.push(rest.iter().take(LISTED).fold(fault, |fault, edge| {
            let (user, used) = (graph[edge.source()].key(), graph[edge.target()].key());
            fault.with_related(edge.weight().span, format!("`{user}` has `{used}`"))
        }));
    }
    faults
}
