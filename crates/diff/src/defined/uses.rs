//! Which definitions use which. A definition is known by its position in its content.

use std::collections::VecDeque;

use rayon::prelude::*;
use shardwright_content::{Content, Definition, Mentioned};

pub(super) struct Uses {
    /// For each definition, those that name it.
    users: Vec<Vec<usize>>,
}

impl Uses {
    pub fn of(definitions: &[Definition], content: &Content) -> Uses {
        let named: Vec<Vec<usize>> = definitions
            .par_iter()
            .map(|&definition| named_by(definition, content))
            .collect();
        let mut users = vec![Vec::new(); definitions.len()];
        for (user, used) in named.into_iter().enumerate() {
            for position in used {
                users[position].push(user);
            }
        }
        Uses { users }
    }

    pub fn users_of(&self, position: usize) -> &[usize] {
        &self.users[position]
    }

    /// For each definition, the nearest of `causes` that it is or leads to, if there is one.
    pub fn nearest_of(&self, causes: impl Iterator<Item = usize>) -> Vec<Option<usize>> {
        let mut nearest = vec![None; self.users.len()];
        let mut pending: VecDeque<usize> = causes.collect();
        for &cause in &pending {
            nearest[cause] = Some(cause);
        }
        while let Some(used) = pending.pop_front() {
            for &user in &self.users[used] {
                if nearest[user].is_none() {
                    nearest[user] = nearest[used];
                    pending.push_back(user);
                }
            }
        }
        nearest
    }
}

fn named_by(definition: Definition, content: &Content) -> Vec<usize> {
    let mut named = Vec::new();
    definition.for_each_mention(|mention| match mention.name {
        Mentioned::Tag(tag) => named.extend(content.tagged(tag).map(Definition::Template)),
        name => named.extend(content.mentioned(name).ok()),
    });
    let positions = named
        .into_iter()
        .filter_map(|used| content.position_of(used));
    let mut positions: Vec<usize> = positions.collect();
    positions.sort_unstable();
    positions.dedup();
    positions
}
