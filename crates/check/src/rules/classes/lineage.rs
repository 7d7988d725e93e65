//! A class with its bases, as far as the scripts and the server's table show them.

use shardwright_content::Text;
use shardwright_content::classes::Class;

use super::server::Server;

pub struct Lineage<'a> {
    /// The class and those of its bases that scripts declare, most derived first.
    pub declared: Vec<Class<'a>>,
    /// The names of the further ones.
    pub undeclared: Vec<Text>,
    /// Whether the last is known to have no base.
    pub is_complete: bool,
    /// Whether it is one of the stock doors, which all need a facing.
    pub is_stock_door: bool,
}

impl<'a> Lineage<'a> {
    pub fn of(server: &Server<'a>, class: Class<'a>) -> Lineage<'a> {
        let declared: Vec<Class> = server.classes.with_bases(class).collect();
        match declared.last().and_then(Class::base_name) {
            Some(base) => Lineage {
                declared,
                ..Lineage::of_stock(server, base.clone())
            },
            None => Lineage {
                declared,
                undeclared: Vec::new(),
                is_complete: true,
                is_stock_door: false,
            },
        }
    }

    /// The lineage of a class that no script declares.
    pub fn of_stock(server: &Server, name: Text) -> Lineage<'a> {
        let base_of = |name: &Text| {
            let mut bases = server.naming.stock.bases.iter();
            let (_, base) = bases.find(|(class, _)| class == name)?;
            Some(Text::new_static(base))
        };
        let mut undeclared: Vec<Text> = std::iter::successors(Some(name), base_of).collect();
        let is_complete = undeclared.pop_if(|last| last.is_empty()).is_some();
        Lineage {
            declared: Vec::new(),
            undeclared,
            is_complete,
            is_stock_door: false,
        }
    }

    /// The lineage of a class of which only the name is known.
    pub fn of_unknown(name: &str) -> Lineage<'a> {
        Lineage {
            declared: Vec::new(),
            undeclared: vec![name.into()],
            is_complete: false,
            is_stock_door: false,
        }
    }

    pub fn of_stock_door(server: &Server, name: Text) -> Lineage<'a> {
        let mut lineage = Lineage::of_stock(server, Text::new_static("BaseDoor"));
        lineage.undeclared.insert(0, name);
        lineage.is_stock_door = true;
        lineage
    }

    /// The class itself, if a script declares it.
    pub fn class(&self) -> Option<&Class<'a>> {
        self.declared.first()
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let declared = self.declared.iter().map(|class| class.name().as_str());
        declared.chain(self.undeclared.iter().map(Text::as_str))
    }

    pub fn name(&self) -> &str {
        self.names().next().unwrap_or_default()
    }

    /// Whether one of its bases has a name. None if that cannot be told.
    pub fn derives_from(&self, base: &str) -> Option<bool> {
        let is_found = self.names().skip(1).any(|name| name == base);
        (is_found || self.is_complete).then_some(is_found)
    }

    /// Whether it is surely none of some classes, and derives from none.
    pub fn is_none_of(&self, classes: &[&str]) -> bool {
        self.is_complete && !self.is_one_of(classes)
    }

    /// Whether it is surely one of some classes, or derives from one.
    pub fn is_one_of(&self, classes: &[&str]) -> bool {
        self.names().any(|name| classes.contains(&name))
    }
}
