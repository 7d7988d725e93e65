//! The creatures that nothing spawns.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Content, Definition, Kind, Mentioned, Template, Text, User, loose_key};

/// A definition by its kind and key, or a tag.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Node<'a> {
    Definition(Kind, &'a Text),
    Tag(Text),
}

impl<'a> Node<'a> {
    fn of(definition: Definition<'a>) -> Node<'a> {
        Node::Definition(definition.kind(), definition.key())
    }
}

impl Content {
    /// The mobiles to which no spawner, region or decoration leads: not by name, through
    /// lists, as a follower or a ware, nor as the base of one that is spawned.
    pub fn unused_mobiles(&self) -> Vec<&Template> {
        let mut waiting = Vec::new();
        let mut named_by: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
        self.for_each_mention(|mention| {
            let named = match mention.name {
                Mentioned::Tag(tag) => Some(Node::Tag(loose_key(tag))),
                name => self.mentioned(name).ok().map(Node::of),
            };
            match mention.user {
                User::Definition(user) => named_by.entry(Node::of(user)).or_default().extend(named),
                User::Spawner(_) | User::Decoration(_) => waiting.extend(named),
            }
        });
        for class in &self.region_spawns {
            let template = self.spawnable(&class.name).map(Definition::Template);
            waiting.extend(template.ok().map(Node::of));
        }

        let mut used = FxHashSet::default();
        while let Some(node) = waiting.pop() {
            if !used.insert(node.clone()) {
                continue;
            }
            waiting.extend(named_by.remove(&node).unwrap_or_default());
            if let Node::Tag(tag) = &node {
                waiting.extend(self.tagged(tag).map(Definition::Template).map(Node::of));
            }
        }
        self.templates_of(Kind::Mobile)
            .filter(|mobile| !used.contains(&Node::of(Definition::Template(mobile))))
            .collect()
    }
}
