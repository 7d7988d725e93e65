//! Fingerprints: hashes of all that can change what a template or a target makes.
//!
//! Worlds store them, so they are built only from the model's JSON and from names, never from
//! spans, addresses or the order of definitions. A change to what is hashed rolls every untouched
//! creature of every world again.

use std::sync::{Mutex, PoisonError};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::mention::{in_statement, in_target};
use crate::{
    Action, Content, Definition, Field, Kind, Mentioned, Slot, Statement, Target, Template, Text,
    loose_key,
};

/// The fingerprints that have been worked out so far.
#[derive(Debug, Default)]
pub(crate) struct Fingerprints(Mutex<Known>);

type Known = FxHashMap<NodeName, u64>;

/// Something that a name can lead to.
#[derive(Clone)]
enum Node<'a> {
    Definition(Definition<'a>),
    /// All the items with a tag. It is a node of its own so that they are listed once, however many
    /// use the tag.
    Tag(Text),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
struct NodeName {
    /// None for a tag.
    kind: Option<Kind>,
    id: Text,
    key: Text,
}

impl Node<'_> {
    fn name(&self) -> NodeName {
        match self {
            Node::Definition(definition) => NodeName {
                kind: Some(definition.kind()),
                id: definition.id().clone(),
                key: definition.key().clone(),
            },
            Node::Tag(tag) => NodeName {
                kind: None,
                id: tag.clone(),
                key: Text::default(),
            },
        }
    }
}

impl Content {
    /// A hash of a template and of all that it leads to: bases, lists, gear and loot. It is the
    /// same on every machine, and wherever in the sources those are written.
    pub fn fingerprint(&self, template: &Template) -> u64 {
        self.fingerprint_of_node(Node::Definition(Definition::Template(template)))
    }

    /// As [`Content::fingerprint`], for whatever a target makes. A name has the fingerprint of what
    /// it names.
    pub fn fingerprint_of_target(&self, target: &Target) -> u64 {
        let mut outline = Outline::new(self);
        outline.write(target);
        in_target(target, &mut |name| outline.mention(name));
        let own = xxh3_64(&outline.bytes);
        let reached: Vec<u64> = outline
            .leads_to
            .into_iter()
            .map(|node| self.fingerprint_of_node(node))
            .collect();
        match (target, reached.as_slice()) {
            (Target::Named(_) | Target::Reference(_), &[named]) => named,
            _ => hash_all([own].into_iter().chain(reached)),
        }
    }

    fn fingerprint_of_node(&self, node: Node) -> u64 {
        let name = node.name();
        let mut known = self
            .fingerprints
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(&name) {
            learn(&self.unknown_graph(node, &known), &mut known);
        }
        known[&name]
    }

    /// What can be reached from `root` without passing through a node whose fingerprint is known.
    fn unknown_graph<'a>(&'a self, root: Node<'a>, known: &Known) -> DiGraph<Vertex, ()> {
        let mut graph = DiGraph::new();
        let first = graph.add_node(Vertex::new(root.name()));
        let mut indexes = FxHashMap::from_iter([(root.name(), first)]);
        let mut pending = vec![(first, root)];
        while let Some((index, node)) = pending.pop() {
            let outline = Outline::of(&node, self);
            graph[index].own = xxh3_64(&outline.bytes);
            for next in outline.leads_to {
                let name = next.name();
                if let Some(&fingerprint) = known.get(&name) {
                    graph[index].leads_to_known.push(fingerprint);
                    continue;
                }
                let next_index = *indexes.entry(name).or_insert_with_key(|name| {
                    let added = graph.add_node(Vertex::new(name.clone()));
                    pending.push((added, next));
                    added
                });
                graph.add_edge(index, next_index, ());
            }
        }
        graph
    }
}

/// A node whose fingerprint is being worked out.
struct Vertex {
    name: NodeName,
    /// The hash of its outline.
    own: u64,
    leads_to_known: Vec<u64>,
}

impl Vertex {
    fn new(name: NodeName) -> Vertex {
        Vertex {
            name,
            own: 0,
            leads_to_known: Vec::new(),
        }
    }
}

/// Gives each vertex its fingerprint.
///
/// The nodes of a cycle all reach the same things, so they are hashed as one group. Each group
/// comes after all that it leads to, and a group's hashes are sorted, so that it does not matter
/// where the search began.
fn learn(graph: &DiGraph<Vertex, ()>, known: &mut Known) {
    let mut learnt: Vec<Option<u64>> = vec![None; graph.node_count()];
    for group in kosaraju_scc(graph) {
        let mut reached = Vec::new();
        for &member in &group {
            reached.push(graph[member].own);
            reached.extend(&graph[member].leads_to_known);
            let of_other_group = |next: NodeIndex| learnt[next.index()];
            reached.extend(graph.neighbors(member).filter_map(of_other_group));
        }
        reached.sort_unstable();
        let of_group = hash_all(reached);
        for member in group {
            let fingerprint = hash_all([graph[member].own, of_group]);
            learnt[member.index()] = Some(fingerprint);
            known.insert(graph[member].name.clone(), fingerprint);
        }
    }
}

fn hash_all(hashes: impl IntoIterator<Item = u64>) -> u64 {
    let bytes: Vec<u8> = hashes.into_iter().flat_map(u64::to_le_bytes).collect();
    xxh3_64(&bytes)
}

/// What one node says itself, with each name followed by what it stands for.
struct Outline<'a> {
    content: &'a Content,
    bytes: Vec<u8>,
    leads_to: Vec<Node<'a>>,
}

impl<'a> Outline<'a> {
    fn new(content: &'a Content) -> Outline<'a> {
        Outline {
            content,
            bytes: Vec::new(),
            leads_to: Vec::new(),
        }
    }

    fn of(node: &Node<'a>, content: &'a Content) -> Outline<'a> {
        let mut outline = Outline::new(content);
        outline.write(node.name());
        match node {
            Node::Definition(Definition::Template(template)) => {
                outline.statements(&template.statements);
            }
            Node::Definition(Definition::Table(table)) => {
                outline.write(table.mode);
                for entry in &table.entries {
                    outline.write((&entry.target, entry.weight, &entry.amount, entry.chance));
                    in_target(&entry.target, &mut |name| outline.mention(name));
                }
            }
            Node::Definition(Definition::Values(list)) => outline.write(&list.values),
            Node::Tag(tag) => {
                let items = content.tagged(tag).map(Definition::Template);
                outline.leads_to.extend(items.map(Node::Definition));
            }
        }
        outline
    }

    fn write(&mut self, value: impl Serialize) {
        // Writing to memory cannot fail, and the model has no map with keys that are not text.
        let _ = serde_json::to_writer(&mut self.bytes, &value);
        self.bytes.push(b'\n');
    }

    fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            match &statement.action {
                Action::InEra(era, inner) if *era == self.content.template_era() => {
                    self.statements(inner);
                }
                // None of these shows in what is made.
                Action::InEra(..) | Action::NotUnderstood(_) => {}
                Action::Set(field, _) | Action::Append(field, _) if is_for_builders(field) => {}
                Action::Choose(arms) => {
                    self.write(("choose", arms.len()));
                    for arm in arms {
                        self.write(arm.weight);
                        self.statements(&arm.value);
                        self.write("end");
                    }
                }
                // A shopkeeper has only the names of its lists, not what is in them.
                Action::Add(part) if matches!(part.slot, Slot::Sells | Slot::Buys) => {
                    self.write(statement);
                }
                _ => {
                    self.write(statement);
                    in_statement(statement, &mut |name| self.mention(name));
                }
            }
        }
    }

    fn mention(&mut self, name: Mentioned) {
        let node = match name {
            Mentioned::Tag(tag) => Some(Node::Tag(loose_key(tag))),
            _ => self.content.mentioned(name).ok().map(Node::Definition),
        };
        self.write(node.as_ref().map(Node::name));
        self.leads_to.extend(node);
    }
}

fn is_for_builders(field: &Field) -> bool {
    matches!(field, Field::Category | Field::Description | Field::Tags)
}
