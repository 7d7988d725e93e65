//! Item and mobile templates.
//!
//! A template is a list of statements applied in order, because that is the only shape that holds
//! every format: a base is a statement at the top, an overlay one in the middle, and a variant a
//! choice between lists of statements.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::{
    Era, Field, Graphic, Kind, Offset, Reference, Roll, Span, Statements, Text, Value, Weighted,
    is_default, snake_case,
};

/// The recipe for an item or a mobile.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Template {
    /// Which kind of template it is.
    #[schemars(schema_with = "template_kinds")]
    pub kind: Kind,
    /// Its name in the model. A later source's template of the same kind and id replaces it.
    pub id: Text,
    /// The header, number or class name, as its source wrote it.
    pub key: Text,
    /// Further names that find it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Text>,
    /// What it does, in order.
    pub statements: Statements,
    /// Where it starts.
    #[serde(skip)]
    pub span: Span,
}

impl Template {
    /// An empty template whose id is its key in snake case.
    pub fn new(kind: Kind, key: &str, span: Span) -> Template {
        Template {
            kind,
            id: snake_case(key),
            key: key.into(),
            aliases: Vec::new(),
            statements: Statements::default(),
            span,
        }
    }

    /// Adds a statement.
    pub fn push(&mut self, action: Action, span: Span) {
        self.statements.push(Statement { action, span });
    }

    /// The fields that it sets itself, in order. Those of its bases, choices and eras are not among
    /// them.
    pub fn own_fields(&self) -> impl DoubleEndedIterator<Item = OwnField<'_>> + Clone {
        self.statements
            .iter()
            .filter_map(|statement| match &statement.action {
                Action::Set(field, value) => Some(OwnField {
                    field,
                    value,
                    span: statement.span,
                }),
                _ => None,
            })
    }

    /// The last of its [own fields](Template::own_fields) that sets `field`.
    pub fn own_field(&self, field: &Field) -> Option<OwnField<'_>> {
        self.own_fields().rfind(|own| own.field == field)
    }

    /// The value of [`Template::own_field`].
    pub fn own_value(&self, field: &Field) -> Option<&Value> {
        self.own_field(field).map(|own| own.value)
    }

    /// Calls `visit` with each of its own statements, those inside choices and eras included.
    pub fn for_each_statement<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        visit_statements(&self.statements, visit);
    }
}

fn visit_statements<'a>(statements: &'a [Statement], visit: &mut impl FnMut(&'a Statement)) {
    for statement in statements {
        visit(statement);
        match &statement.action {
            Action::Choose(arms) => {
                for arm in arms {
                    visit_statements(&arm.value, visit);
                }
            }
            Action::InEra(_, inner) => visit_statements(inner, visit),
            _ => {}
        }
    }
}

/// A field that a template sets itself.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OwnField<'a> {
    /// The field.
    pub field: &'a Field,
    /// Its value.
    pub value: &'a Value,
    /// Where it is set.
    pub span: Span,
}

/// One step of a template, and the line that declares it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Statement {
    /// What it does.
    pub action: Action,
    /// Where it is written.
    #[serde(skip)]
    pub span: Span,
}

/// What a statement does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Sets a field. The last write wins.
    Set(Field, Value),
    /// Adds a value to the list that a field holds.
    Append(Field, Value),
    /// Applies all of a base's statements here.
    Inherit(Reference),
    /// Applies another template's statements here, without making it a base. It counts as one more
    /// level of templates within templates.
    Overlay(Reference),
    /// Applies one list of statements, chosen by weight: variants, and picks between templates.
    Choose(Vec<Weighted<Vec<Statement>>>),
    /// Applies the statements in exactly this era.
    InEra(Era, Vec<Statement>),
    /// Gives the object equipment, contents, stock, followers or components.
    Add(Box<Part>),
    /// Takes away the parts added to this slot so far, for formats whose lists replace those of the
    /// base.
    Clear(Slot),
    /// Takes away the parts with this label, for formats that have several such lists for one slot.
    ClearLabelled(Text),
    /// Sets the hue of the worn part that was added last.
    TintLastWorn(Value),
    /// Makes the object something else altogether, such as a pick from a list.
    Become(Target),
    /// Source text whose effect cannot be known. It does nothing.
    NotUnderstood(Text),
}

impl Action {
    /// Whether it takes away a part that was added before it.
    pub(crate) fn clears(&self, part: &Part) -> bool {
        match self {
            Action::Clear(slot) => part.slot == *slot,
            Action::ClearLabelled(label) => part.label.as_ref() == Some(label),
            _ => false,
        }
    }
}

/// Something to make.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// A real chance of nothing.
    Nothing,
    /// A plain item of this graphic.
    Graphic(Graphic),
    /// A house or tent, as one object.
    Multi(u16),
    /// An instance of a template, or a roll on a table, as the reference's kind says.
    Reference(Reference),
    /// What a spawner means by a bare name: see [`Content::spawnable`](crate::Content::spawnable).
    Named(Text),
    /// Any item template with this tag.
    Tagged(Text),
    /// One of several, by weight.
    OneOf(Vec<Weighted<Target>>),
    /// Something that only the source's server can make, such as a loot pack. It makes nothing
    /// here, and is not reported.
    Opaque(Text),
}

impl Target {
    /// Whether a creature can stand in for it where no source defines it.
    pub fn may_be_creature(&self) -> bool {
        !matches!(self, Target::Reference(reference) if reference.kind != Kind::Mobile)
    }

    /// Calls `visit` with each target that is not itself a choice.
    pub fn for_each_leaf<'a>(&'a self, visit: &mut impl FnMut(&'a Target)) {
        match self {
            Target::OneOf(options) => {
                for option in options {
                    option.value.for_each_leaf(visit);
                }
            }
            leaf => visit(leaf),
        }
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Target::Nothing => f.write_str("nothing"),
            Target::Graphic(graphic) => write!(f, "{graphic}"),
            Target::Multi(multi) => write!(f, "multi {multi}"),
            Target::Reference(Reference { name, .. })
            | Target::Named(name)
            | Target::Opaque(name) => f.write_str(name),
            Target::Tagged(tag) => write!(f, "any item tagged {tag}"),
            Target::OneOf(options) => {
                let names: Vec<String> = options
                    .iter()
                    .map(|option| option.value.to_string())
                    .collect();
                write!(f, "one of ({})", names.join(", "))
            }
        }
    }
}

/// Where a part goes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    /// On a mobile.
    Worn,
    /// In the mobile's backpack or, if it wears none, inside it.
    Pack,
    /// Directly inside the object.
    Inside,
    /// Inside the earlier part with this label.
    In(Text),
    /// Rolled when the mobile dies.
    Loot,
    /// Listed as sold by a shopkeeper, not made. A [`Kind::Shop`] table's entries say which way
    /// they trade.
    Sells,
    /// Listed as bought by a shopkeeper, not made.
    Buys,
    /// Loose in the world nearby: a member of a camp or a pack.
    Beside(Offset),
    /// A fixed piece of an add-on.
    Component(Offset),
}

impl Slot {
    /// Whether parts in this slot are only listed when their owner is made.
    pub(crate) fn is_deferred(&self) -> bool {
        matches!(self, Slot::Loot | Slot::Sells | Slot::Buys)
    }

    /// Whether parts in this slot are sold or bought.
    pub fn is_traded(&self) -> bool {
        matches!(self, Slot::Sells | Slot::Buys)
    }

    /// Whether parts in this slot are worn or carried.
    pub fn is_held(&self) -> bool {
        matches!(self, Slot::Worn | Slot::Pack | Slot::Inside | Slot::In(_))
    }

    /// Its name in records.
    pub fn name(&self) -> &'static str {
        match self {
            Slot::Worn => "worn",
            Slot::Pack => "pack",
            Slot::Inside | Slot::In(_) => "inside",
            Slot::Loot => "loot",
            Slot::Sells => "sells",
            Slot::Buys => "buys",
            Slot::Beside(_) => "beside",
            Slot::Component(_) => "component",
        }
    }
}

/// Something that comes with an object.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Part {
    /// Where it goes.
    pub slot: Slot,
    /// What it is.
    pub target: Target,
    /// An item's stack size, a number of mobiles, or a number of rolls on a table. Unset leaves an
    /// item its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<Roll>,
    /// The probability that it is there, from 0 to 1. Unset is always.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    /// Fields that replace the part's own, such as its hue or layer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<(Field, Value)>,
    /// Whether its owner is not made at all when this makes nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub required: bool,
    /// The name by which [`Slot::In`] and [`Action::ClearLabelled`] find it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<Text>,
}

impl Part {
    /// One of the target, always.
    pub fn new(slot: Slot, target: Target) -> Part {
        Part {
            slot,
            target,
            amount: None,
            chance: None,
            fields: Vec::new(),
            required: false,
            label: None,
        }
    }
}

fn template_kinds(_: &mut SchemaGenerator) -> Schema {
    Kind::schema(Kind::TEMPLATES)
}
