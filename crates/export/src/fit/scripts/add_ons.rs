//! The class of an add-on: a thing of several pieces, such as a forge.

use shardwright_content::{
    Definition, Field, Offset, Resolved, ResolvedPart, Slot, Template, Text, Value,
};
use shardwright_formats::print::csharp::{Class, Expression, Statement};

use super::Scribe;
use super::items::derived;
use super::values::Sheet;
use crate::aspect::Aspect;

impl<'c> Scribe<'c> {
    /// None for an item that is no add-on.
    pub(super) fn add_on(
        &mut self,
        template: &'c Template,
        resolved: &Resolved<'c>,
        name: &Text,
    ) -> Option<Class> {
        if !self.server.derives_from(template, "BaseAddon") {
            return None;
        }
        let mut class = Class {
            base: "BaseAddon",
            base_arguments: Vec::new(),
            ..derived(name, None, 0.into())
        };
        for added in &resolved.parts {
            match self.piece(added) {
                Some(piece) => class.constructor.push(piece),
                None => self
                    .fitting(Definition::Template(template), added.span)
                    .lose(
                        Aspect::Parts,
                        "a part of an add-on that is not always the same piece is left out",
                    ),
            }
        }
        let mut sheet = Sheet::new(template, resolved);
        // The hue comes last, since the server passes it on to the pieces that are there.
        let own = [(Field::Name, "Name"), (Field::Hue, "Hue")];
        self.assign(&own, &mut sheet, &mut class.constructor);
        for of_every_add_on in [Field::Graphic, Field::Movable, Field::Raw("Visible".into())] {
            sheet.values.remove(&of_every_add_on);
        }
        self.leave_out_the_rest(sheet, resolved);
        Some(class)
    }

    fn piece(&mut self, added: &ResolvedPart<'c>) -> Option<Statement> {
        let Slot::Component(Offset { x, y, z }) = added.part.slot else {
            return None;
        };
        let own = |wanted: Field| {
            let mut fields = added.part.fields.iter();
            let (_, value) = fields.rfind(|(field, _)| *field == wanted)?;
            Value::as_integer(value)
        };
        let graphic = own(Field::Graphic).or_else(|| {
            let (thing, _) = self.options(&added.part.target).shares.pop_first()?;
            self.graphic_of(thing).map(i64::from)
        });
        let graphic = graphic.filter(|_| !added.varies)?;
        let mut piece = format!("new AddonComponent(0x{graphic:X})");
        if let Some(hue) = own(Field::Hue).filter(|hue| *hue > 0) {
            piece += &format!(" {{ Hue = 0x{hue:X} }}");
        }
        let offset = [x, y, z].map(|tiles| Expression::Number(i64::from(tiles).into()));
        let arguments = [Expression::code(piece)].into_iter().chain(offset);
        Some(Statement::Call("AddComponent".into(), arguments.collect()))
    }
}
