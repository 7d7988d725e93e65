//! Giving decorations and the entries of spawners classes that the server will have.

use shardwright_content::{Graphic, Kind, Object, Role, SpawnEntry, SpawnRule, Target, Text};
use shardwright_formats::print::runuo::is_type_name;
use shardwright_formats::print::xml_spawner::SPEC;

use super::{Counterpart, ServerClasses, is_script};
use crate::aspect::Aspect;
use crate::canonical::{STATIC, spell_out};
use crate::fit::scripts::Scripts;
use crate::losses::Fitting;

/// The server's classes, and those that are written for it.
#[derive(Clone, Copy)]
pub(crate) struct Naming<'a> {
    pub server: &'a ServerClasses<'a>,
    pub scripts: &'a Scripts,
}

impl Naming<'_> {
    /// Gives an object the class of its template, and tells whether the export has one for it.
    pub fn give_written_class(self, object: &mut Object, fitting: &mut Fitting) -> bool {
        let template = self.server.source.decoration_template(object);
        let class = template.and_then(|own| self.scripts.of_templates.get(&own.into()));
        let Some(class) = class.filter(|_| self.scripts.are_written && object.role == Role::Item)
        else {
            return false;
        };
        object.type_name = class.clone();
        fitting.adapt(&[Aspect::Type], "an object has the class of its template");
        true
    }

    /// Gives an object a class that the server has. It is false for one that is left out.
    pub fn fit_object(self, object: &mut Object, fitting: &mut Fitting) -> bool {
        if let Role::Spawner(rule) = &mut object.role {
            for entry in rule.pools.iter_mut().flat_map(|pool| &mut pool.entries) {
                self.name_written_class(entry, Aspect::Role, fitting);
            }
            self.rename_spawned(rule, Aspect::Role, fitting);
        }
        if let Some(own) = self.own_name(&object.type_name, Kind::Item, Aspect::Type, fitting) {
            object.type_name = own;
        }
        if !self.lacks(&object.type_name) {
            return true;
        }
        if object.graphic == Graphic(0) && object.role == Role::Item {
            fitting.leave_out(
                "an object is left out, since the server lacks its class and it has no graphic",
            );
            return false;
        }
        let foreign = std::mem::take(&mut object.type_name);
        let role = object.role.clone();
        spell_out(object);
        if object.type_name.is_empty() || self.lacks(&object.type_name) {
            object.type_name = Text::new_static(STATIC);
            object.role = Role::Item;
        }
        fitting.lose(
            Aspect::Type,
            format!(
                "`{foreign}`, which the server lacks, becomes `{}`",
                object.type_name
            ),
        );
        if object.role != role {
            fitting.follows(Aspect::Role);
        }
        true
    }

    /// The base of a class that is written.
    pub fn base_of_written(self, name: &str) -> Option<&'static str> {
        let mut written = self.scripts.classes.iter();
        let (class, _) = written.find(|(class, _)| class.name == name)?;
        Some(class.base)
    }

    fn lacks(self, class: &str) -> bool {
        self.server.counterpart(class, Some(Kind::Item)) == Counterpart::Lacking
    }

    /// Has an entry that names a template make the class of that, and tells whether it has one.
    pub fn name_written_class(
        self,
        entry: &mut SpawnEntry,
        aspect: Aspect,
        fitting: &mut Fitting,
    ) -> bool {
        let named = crate::flatten::definition(&entry.target, self.server.source);
        let Some(class) = named.and_then(|own| self.scripts.of_templates.get(&own.into())) else {
            return false;
        };
        rename_entry(entry, class.clone());
        fitting.follows(aspect);
        if entry
            .properties
            .iter()
            .any(|(name, _)| name == "parameters")
        {
            entry
                .properties
                .retain(|(name, _)| name != "parameters" && name != SPEC);
            let what = "an entry's arguments are left out, since a written class takes none";
            fitting.at(entry.span).lose(Aspect::EntryProperties, what);
        }
        true
    }

    /// Renames the classes that a spawner makes, which are `aspect` of its record.
    pub fn rename_spawned(self, rule: &mut SpawnRule, aspect: Aspect, fitting: &mut Fitting) {
        for entry in rule.pools.iter_mut().flat_map(|pool| &mut pool.entries) {
            let Target::Named(name) = &entry.target else {
                continue;
            };
            let template = self.server.source.spawnable(name);
            let kind = template.map_or(Kind::Item, |template| template.kind);
            if let Some(own) = self.own_name(name, kind, aspect.clone(), fitting) {
                rename_entry(entry, own);
            }
        }
    }

    /// The server's name for a class, if that is another.
    fn own_name(
        self,
        written: &str,
        kind: Kind,
        aspect: Aspect,
        fitting: &mut Fitting,
    ) -> Option<Text> {
        let mut meant = None;
        if let Some(alias) = self
            .server
            .alias_of(written)
            .filter(|own| is_type_name(own))
        {
            // An alias may spell a class loosely, and a server takes only its very name.
            let source = self.server.source;
            let template = source.spawnable(alias).ok();
            let script = template.filter(|template| is_script(template, source));
            meant = Some(script.map_or(alias.into(), |script| script.key.clone()));
            let what = "a name of `[aliases]` becomes the class that it stands for";
            fitting.adapt(std::slice::from_ref(&aspect), what);
        }
        let class = meant.as_deref().unwrap_or(written);
        let Counterpart::Renamed(own) = self.server.counterpart(class, Some(kind)) else {
            return meant;
        };
        // The sources spell one class in many cases, and the report should count them together.
        let usual = self.server.table.renaming(class);
        let foreign = usual.map_or(class, |(foreign, _)| foreign);
        fitting.lose(aspect, format!("`{foreign}` becomes the server's `{own}`"));
        Some(own)
    }
}

/// XmlSpawner's text of an entry starts with its class.
fn rename_entry(entry: &mut SpawnEntry, class: Text) {
    let old = entry.target.to_string();
    for (_, spec) in entry.properties.iter_mut().filter(|(name, _)| name == SPEC) {
        if let Some(rest) = spec.trim_start().strip_prefix(&old) {
            *spec = format!("{class}{rest}").into();
        }
    }
    entry.target = Target::Named(class);
}
