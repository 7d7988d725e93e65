//! The constructors and properties of a server's classes.

use shardwright_content::Text;
use shardwright_content::classes::{Class, Constructor, Property, Setter};

use super::{ServerClasses, needs_no_argument};

/// The type of a property.
#[derive(Clone, Copy)]
pub(crate) enum PropertyType<'a> {
    /// One that is no enum, by its name.
    Plain(&'a str),
    /// An enum that written code can name, with its values.
    Enum(&'a str, &'a [Text]),
}

impl<'a> ServerClasses<'a> {
    /// Whether a spawner can make a class from so many arguments. It is true if that is not known.
    pub fn takes_arguments(&self, class: &str, count: usize) -> bool {
        let fits = |constructor: &Constructor| {
            let has_count = constructor.parameters.len() == count;
            let uses_defaults = count == 0 && needs_no_argument(constructor);
            constructor.mark.is_some() && (has_count || uses_defaults)
        };
        self.declared(class, None)
            .is_none_or(|class| class.constructors().any(fits))
    }

    /// Whether a spawner can set a property of a class. It is true if that is not known.
    pub fn can_set(&self, class: &str, name: &str) -> bool {
        let lineage = self.lineage(class);
        let root = lineage.last();
        let is_complete = root.is_some_and(|root| root.base_name().is_none());
        let mut properties = lineage.iter().flat_map(Class::properties);
        !is_complete
            || properties.any(|own| is_settable(own) && own.name.eq_ignore_ascii_case(name))
    }

    /// The type of a property that code can surely set, such as `Attributes.Luck`.
    pub fn type_of(&self, class: &str, path: &str) -> Option<PropertyType<'a>> {
        if let Some((first, rest)) = path.split_once('.') {
            return self.type_of(&self.property(class, first)?.type_name, rest);
        }
        let property = self.property(class, path).filter(|own| is_settable(own))?;
        let namesakes = self.scripts?.classes().named_exactly(&property.type_name);
        let Some(declared) = namesakes.first().map(Class::heading) else {
            return Some(PropertyType::Plain(&property.type_name));
        };
        let is_in_sight = namesakes.len() == 1
            && declared.outer.is_none()
            && super::USED_NAMESPACES.contains(&declared.namespace.as_str());
        let values = declared.enum_values.as_ref().filter(|_| is_in_sight)?;
        Some(PropertyType::Enum(&declared.name, values))
    }

    fn property(&self, class: &str, name: &str) -> Option<&'a Property> {
        let lineage = self.lineage(class);
        let mut properties = lineage.iter().flat_map(Class::properties);
        properties.find(|own| own.name == name)
    }

    /// One of the server's classes, with its bases.
    fn lineage(&self, class: &str) -> Vec<Class<'a>> {
        let Some(classes) = self.scripts.map(|scripts| scripts.classes()) else {
            return Vec::new();
        };
        let namesakes = classes.named(class).into_iter();
        let own = namesakes.min_by_key(|own| (own.heading().outer.is_some(), !own.is_marked()));
        own.map_or_else(Vec::new, |own| classes.with_bases(own).collect())
    }
}

/// A property can be marked for staff to see, and have no setter.
fn is_settable(property: &Property) -> bool {
    property.set_by.is_some() && property.setter == Setter::Inherited
}
