//! Whether a spawner can set a property of what it has made.

use shardwright_content::classes::{Access, Declaration, Property, Setter};
use shardwright_content::{Severity, codes, nearest};

use super::lineage::Lineage;
use super::server::Server;
use super::values::UNKNOWABLE;
use super::verdict::{Verdict, fault, unplaced};

/// A property that an entry sets.
#[derive(Clone, Copy)]
pub struct Setting<'t> {
    pub name: &'t str,
    /// None if it is worked out as the spawner runs.
    pub value: Option<&'t str>,
    /// The spawner's rank, if it sets only a `[CommandProperty]`.
    pub access: Option<Access>,
    /// As [`Usage::outcome`](super::server::Usage).
    pub outcome: &'t str,
}

/// A property of a class or of one of its bases.
pub struct Found<'a> {
    pub property: &'a Property,
    pub declared_in: &'a Declaration,
    is_inherited: bool,
}

impl<'a> Lineage<'a> {
    /// The public property of a name, in any case. An override hides what it overrides.
    pub fn property(&self, name: &str) -> Option<Found<'a>> {
        self.declared.iter().enumerate().find_map(|(depth, class)| {
            let mut own = class.properties();
            Some(Found {
                property: own.find(|property| property.name.eq_ignore_ascii_case(name))?,
                declared_in: class.heading(),
                is_inherited: depth > 0,
            })
        })
    }
}

impl Server<'_> {
    pub fn set(&self, lineage: &Lineage, setting: Setting) -> Option<Verdict> {
        let Setting { name, outcome, .. } = setting;
        if name.contains(UNKNOWABLE) {
            return None;
        }
        let Some(found) = lineage.property(name) else {
            return self.unknown_property(lineage, setting);
        };
        let property = found.property;
        let called = format!("`{}` of `{}`", property.name, lineage.name());
        let is_writable = match property.setter {
            Setter::None => false,
            Setter::Private => !found.is_inherited,
            Setter::Inherited => true,
        };
        if !is_writable {
            let message = format!("{called} cannot be set, so {outcome}");
            return Some(fault(codes::BAD_PROPERTY, message));
        }
        if let Some(access) = setting.access
            && property.set_by.is_none_or(|least| least > access)
        {
            let message =
                format!("{called} is no `[CommandProperty]` that a spawner may set, so {outcome}");
            return Some(fault(codes::BAD_PROPERTY, message));
        }
        let value = setting.value?;
        let misfit = self.read_value(&property.type_name, value).err()?;
        let message = format!(
            "{called} is given `{value}`, but must be {}, so {outcome}",
            misfit.expected
        );
        let mut diagnostic = unplaced(codes::BAD_PROPERTY, message);
        if value.is_empty() {
            // Nothing was asked for, so nothing is missed.
            diagnostic = diagnostic.with_severity(Severity::Note);
        }
        Some(Verdict::Fault(
            diagnostic.with_suggestion(value, misfit.near.as_deref()),
        ))
    }

    fn unknown_property(&self, lineage: &Lineage, setting: Setting) -> Option<Verdict> {
        let Setting { name, outcome, .. } = setting;
        let mut known: Vec<&str> = Vec::new();
        let mut is_all_known = lineage.is_complete;
        for base in &lineage.undeclared {
            let mut stock = self.naming.stock.properties.iter();
            match stock.find(|(class, _)| class == base) {
                Some((_, properties)) => known.extend(*properties),
                None => is_all_known = false,
            }
        }
        if known.iter().any(|own| own.eq_ignore_ascii_case(name)) {
            return None;
        }
        if !is_all_known {
            return Some(Verdict::Unchecked(name.into()));
        }
        let declared = lineage.declared.iter().flat_map(|class| class.properties());
        known.extend(declared.map(|property| property.name.as_str()));
        let message = format!(
            "`{}` has no property `{name}`, so {outcome}",
            lineage.name()
        );
        let diagnostic = unplaced(codes::BAD_PROPERTY, message)
            .with_cause(name.to_ascii_lowercase())
            .with_suggestion(name, nearest(name, known));
        // The table knows the stock bases, and a shard may have added to its own.
        Some(if lineage.undeclared.is_empty() || self.is_whole {
            Verdict::Fault(diagnostic.with_cause(format!("{}.{name}", lineage.name())))
        } else {
            Verdict::Unsure(diagnostic.with_severity(Severity::Warning))
        })
    }
}
