//! An object that a step wants in the world.

use shardwright_content::Span;

use crate::Blueprint;
use crate::hash::Hash;

/// An object that a step wants in the world.
#[derive(Debug, Clone)]
pub struct Planned {
    pub(crate) blueprint: Blueprint,
    /// The hash of what makes it this object and no other.
    pub(super) identity: u64,
    /// The hash of all that is planned for it.
    pub(super) digest: u64,
    pub(super) span: Span,
}

impl Planned {
    /// An object that is known, from one run to the next, by `key`. Its other traits can change
    /// under the same serial.
    pub fn new(key: &str, blueprint: impl Into<Blueprint>) -> Planned {
        Planned::known_as(Hash::default().text(key), blueprint.into(), Span::BUILT_IN)
    }

    /// Notes the line of the content that declares it.
    pub fn declared_at(self, span: Span) -> Planned {
        Planned { span, ..self }
    }

    pub(crate) fn known_as(identity: Hash, mut blueprint: Blueprint, span: Span) -> Planned {
        // Worlds store the digest, so what goes into it, and in which order, is part of their
        // format.
        let mut digest = Hash::default();
        blueprint.visit_entities(&mut |entity| {
            let looks = [
                entity.kind as i32,
                entity.graphic.into(),
                entity.hue.into(),
                entity.held.into(),
            ];
            digest = digest.place(entity.place).numbers(looks);
            for text in [
                entity.name.as_deref(),
                entity.template.as_deref(),
                entity.props.as_json(),
            ] {
                digest = digest.text(text.unwrap_or(""));
            }
        });
        Planned {
            blueprint,
            identity: identity.0,
            digest: digest.0,
            span,
        }
    }
}
