//! Facets, points and areas, for which ModernUO has JSON converters of its own.

use shardwright_content::Remedy;

use super::json::{Walk, plain_integers};
use crate::dialects::loading::{FacetName, Fault};
use crate::syntax::Shape;
use crate::syntax::json::Json;

const AXES: [&str; 3] = ["x", "y", "z"];

/// The keys of each way to write an area, and those that it cannot do without.
struct AreaForm {
    keys: &'static [&'static str],
    /// Each is given in all its spellings.
    needs: &'static [&'static [&'static str]],
}

const AREA_FORMS: [AreaForm; 3] = [
    AreaForm {
        keys: &["x1", "y1", "z1", "x2", "y2", "z2"],
        needs: &[&["x1"], &["y1"], &["x2"], &["y2"]],
    },
    AreaForm {
        keys: &["start", "end"],
        needs: &[&["start"], &["end"]],
    },
    AreaForm {
        keys: &["x", "y", "z", "w", "width", "h", "height", "d", "depth"],
        needs: &[&["x"], &["y"], &["width", "w"], &["height", "h"]],
    },
];

impl Walk<'_, '_> {
    pub fn facet(&mut self, value: Json) {
        let name = match value.shape() {
            Shape::Text => value.as_str().unwrap_or_default(),
            Shape::Number => value.markup(),
            _ => return self.refuse_type(value, "the name of a facet"),
        };
        let found = self.loading.facet(name);
        if matches!(found, FacetName::Known(_)) {
            return;
        }
        let fault = self.loading.no_facet(name, value.span());
        if found == FacetName::Unknown && value.shape() == Shape::Text {
            self.loading.fails(fault, self.file.on_bad_text);
        } else {
            self.loading.refuses(fault, "has nowhere to put the entry");
        }
    }

    pub fn point(&mut self, value: Json) {
        match (value.shape(), value.as_str()) {
            (Shape::List, _) => self.numbers(value, 2, AXES.len(), "a point, `[x, y, z]`"),
            (Shape::Table, _) => {
                if self.has_only_keys(value, &AXES) {
                    self.integers(value);
                    self.check_axes(value, &[&["x"], &["y"]]);
                }
            }
            (_, Some(text)) if self.loading.is_point(text) => {}
            (_, Some(_)) => self.refuse(value, "a point, `[x, y, z]`", self.file.on_bad_text),
            (_, None) => self.refuse_type(value, "a point, `[x, y, z]`"),
        }
    }

    pub fn place(&mut self, value: Json) {
        const WANTED: &str = "an object with `map` and `loc`";
        if let Some(text) = value.as_str() {
            let is_place =
                crate::runuo::teleporters::split_place(text).is_some_and(|(point, facet)| {
                    self.loading.is_point(point) && self.loading.facet(facet) != FacetName::Unknown
                });
            if !is_place {
                self.refuse(value, WANTED, self.file.on_bad_text);
            }
            return;
        }
        // The converter has code for a list too, but that never reads one to its end.
        if value.shape() != Shape::Table {
            return self.refuse_type(value, WANTED);
        }
        let keys: &[&str] = match value.get("loc") {
            Some(_) => &["map", "loc"],
            None => &["map", "x", "y", "z"],
        };
        if !self.has_only_keys(value, keys) {
            return;
        }
        for member in value.members_and_nulls() {
            match member.key {
                "map" => self.facet(member),
                "loc" => self.point(member),
                _ => self.integer(member),
            }
        }
        if !has_key(value, "map") {
            let fault = Fault::absent("map", value.span());
            self.loading.fails(fault, self.file.on_bad_json);
        } else if !has_key(value, "loc") && !has_key(value, "x") {
            let fault = Fault::absent("loc", value.span());
            self.loading.misreads(fault, "takes it to be 0, 0, 0");
        }
    }

    pub fn area(&mut self, value: Json) {
        const WANTED: &str = "an area, such as `x1`, `y1`, `x2` and `y2` in an object";
        match (value.shape(), value.as_str()) {
            (Shape::List, _) => self.numbers(value, 6, 6, WANTED),
            (Shape::Table, _) => self.area_object(value),
            (_, Some(text)) => {
                let is_area = text.split_once('+').is_some_and(|(start, end)| {
                    self.loading.is_point(start) && self.loading.is_point(end)
                });
                if !is_area {
                    self.refuse(value, WANTED, self.file.on_bad_text);
                }
            }
            (_, None) => self.refuse_type(value, WANTED),
        }
    }

    fn area_object(&mut self, area: Json) {
        let fitting = AREA_FORMS
            .iter()
            .find(|form| form.keys.iter().any(|key| area.get(key).is_some()));
        let form = fitting.unwrap_or(&AREA_FORMS[0]);
        if !self.has_only_keys(area, form.keys) {
            return;
        }
        for member in area.members_and_nulls() {
            match member.key {
                "start" | "end" => self.point(member),
                _ => self.integer(member),
            }
        }
        self.check_axes(area, form.needs);
    }

    pub fn region_name(&mut self, value: Json) {
        let is_text = |key| {
            value
                .get(key)
                .is_some_and(|text| text.shape() == Shape::Text)
        };
        if !is_text("Name") || !is_text("Map") || value.members_and_nulls().count() != 2 {
            return self.refuse_type(value, "an object of just a region's `Name` and `Map`");
        }
        if let Some(facet) = value.get("Map") {
            self.facet(facet);
        }
    }

    /// A list of numbers. What is no number is passed over, and those that then lack are 0.
    fn numbers(&mut self, list: Json, fewest: usize, most: usize, wanted: &str) {
        let numbers = list.elements().filter(|each| each.shape() == Shape::Number);
        let count = numbers.clone().count();
        // The converter takes the end of an inner list for the end of this one.
        if count > most || list.elements().any(|each| each.shape() == Shape::List) {
            return self.refuse_type(list, wanted);
        }
        if count < fewest || count < list.elements().len() {
            let hint = format!("write {wanted}, with no number in quotes");
            let fault = Fault::bad_value(list.key, wanted, list.span()).with_hint(hint);
            let fault = fault.with_remedy(plain_integers(list));
            let consequence = "keeps only the plain numbers, and fills up with 0";
            return self.loading.misreads(fault, consequence);
        }
        for number in numbers {
            self.integer(number);
        }
    }

    fn integers(&mut self, object: Json) {
        for member in object.members_and_nulls() {
            self.integer(member);
        }
    }

    /// These converters, unlike the rest, refuse a key that they do not know.
    fn has_only_keys(&mut self, object: Json, keys: &[&str]) -> bool {
        let mut members = object.members_and_nulls();
        let Some(stranger) = members.find(|member| !keys.contains(&member.key)) else {
            return true;
        };
        // The whole object is at fault, since the reader may miss the key that was meant.
        let span = object.span();
        let problem = format!("`{}` cannot have the key `{}`", object.key, stranger.key);
        let hint = format!("its keys are {}, in lower case", keys.join(", "));
        let meant = keys.iter().find(|key| stranger.has_key(key));
        let meant = meant.filter(|key| !has_key(object, key));
        let within = Some(stranger.key_span());
        let respelling = meant.map(|meant| Remedy::respelling(within, stranger.key, meant));
        let fault = Fault::new(span, problem, hint).with_remedy(respelling);
        self.loading.fails(fault, self.file.on_bad_json);
        false
    }

    fn check_axes(&mut self, object: Json, needs: &[&[&'static str]]) {
        for spellings in needs {
            if !spellings.iter().any(|key| has_key(object, key)) {
                let fault = Fault::absent(spellings[0], object.span());
                self.loading.misreads(fault, "takes it to be 0");
            }
        }
    }
}

fn has_key(object: Json, key: &str) -> bool {
    object.members_and_nulls().any(|member| member.key == key)
}
