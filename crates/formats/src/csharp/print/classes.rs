//! The classes of creatures and items, with what each server needs to save and load them.

use shardwright_content::Text;
use shardwright_servers::ScriptFiles;

use super::code::joined;
use super::{Code, Expression, HELPERS, Statement};

/// A creature or an item.
#[derive(Debug, Clone)]
pub struct Class {
    /// Its name, which is a C# identifier.
    pub name: Text,
    /// The class that it derives from.
    pub base: &'static str,
    /// The arguments for the constructor of that class.
    pub base_arguments: Vec<Expression>,
    /// What sort of class it is.
    pub role: Role,
    /// The body of its constructor.
    pub constructor: Vec<Statement>,
    /// The name of a creature's corpse.
    pub corpse_name: Option<Text>,
    /// The members of its base that it replaces.
    pub overrides: Vec<Override>,
    /// The body of a creature's `GenerateLoot`, if it has one.
    pub loot: Vec<Statement>,
    /// The methods that its source had in C#, and that it lacks.
    pub methods_to_port: Vec<Text>,
}

/// What sort of class a [`Class`] is.
#[derive(Debug, Clone, PartialEq)]
pub enum Role {
    /// An item.
    Item,
    /// A creature that is no vendor.
    Creature,
    /// A vendor, with the classes of its shops.
    Vendor(Vec<Text>),
}

/// A property, or a method without arguments, that only gives a value.
#[derive(Debug, Clone, PartialEq)]
pub struct Override {
    /// Its type and name, such as `int Meat` or `int GetIdleSound()`.
    pub signature: Text,
    /// Its value.
    pub value: Expression,
}

/// A static method.
#[derive(Debug, Clone)]
pub struct Method {
    /// Its type, name and parameters.
    pub signature: String,
    /// What it does.
    pub body: Vec<Statement>,
}

/// The text of a creature or an item.
pub fn class(class: &Class, files: &ScriptFiles) -> String {
    let Class { name, base, .. } = class;
    let mut code = Code::default();
    if !class.methods_to_port.is_empty() {
        let methods = joined(&class.methods_to_port);
        code.line(format_args!("// To port by hand: {methods}"));
    }
    let corpse_name = class.corpse_name.clone().map(Expression::Text);
    if files.has_corpse_attribute
        && let Some(corpse_name) = &corpse_name
    {
        code.line(format_args!("[CorpseName({corpse_name})]"));
    }
    let mut modifiers = "public";
    if files.generates_serialization {
        code.line("[SerializationGenerator(0, false)]");
        modifiers = "public partial";
    }
    code.block(format_args!("{modifiers} class {name} : {base}"), |code| {
        code.constructor(class, files);
        code.gap();
        if !files.has_corpse_attribute
            && let Some(corpse_name) = &corpse_name
        {
            code.short_member("public override string CorpseName", corpse_name, files);
        }
        for Override { signature, value } in &class.overrides {
            code.short_member(&format!("public override {signature}"), value, files);
        }
        if !class.loot.is_empty() {
            code.gap();
            code.block("public override void GenerateLoot()", |code| {
                code.statements(&class.loot);
            });
        }
        if let Role::Vendor(shops) = &class.role {
            code.vendor_members(base, shops, files);
        }
        if !files.generates_serialization {
            code.serialization(name);
        }
        code.text.truncate(code.text.trim_end().len() + 1);
    });
    code.text
}

impl Code {
    fn constructor(&mut self, class: &Class, files: &ScriptFiles) {
        let mut head = format!("public {}()", class.name);
        if !class.base_arguments.is_empty() {
            let mut arguments = joined(&class.base_arguments);
            if class.role == Role::Creature {
                arguments += files.further_creature_arguments;
            }
            head += &format!(" : base({arguments})");
        }
        self.line(format_args!("[{}]", files.constructor_mark));
        self.block(head, |code| code.statements(&class.constructor));
    }

    fn vendor_members(&mut self, base: &str, shops: &[Text], files: &ScriptFiles) {
        // A banker and its kin have this list already.
        if base == "BaseVendor" {
            self.gap();
            self.kept_member("protected SBInfos", "List<SBInfo>", "List<SBInfo>", files);
        }
        self.gap();
        self.block("public override void InitSBInfo()", |code| {
            for shop in shops {
                code.line(format_args!("SBInfos.Add(new {shop}());"));
            }
        });
        self.gap();
        self.line("// The constructor gives the looks and the clothes.");
        self.block("public override void InitBody()", |_| {});
        self.gap();
        self.block("public override void InitOutfit()", |_| {});
    }

    fn serialization(&mut self, name: &str) {
        self.gap();
        self.block(
            format_args!("public {name}(Serial serial) : base(serial)"),
            |_| {},
        );
        self.gap();
        self.block(
            "public override void Serialize(GenericWriter writer)",
            |code| {
                code.line("base.Serialize(writer);");
                code.line("writer.Write(0); // version");
            },
        );
        self.gap();
        self.block(
            "public override void Deserialize(GenericReader reader)",
            |code| {
                code.line("base.Deserialize(reader);");
                code.line("reader.ReadInt(); // version");
            },
        );
    }

    pub(super) fn method(&mut self, Method { signature, body }: &Method) {
        self.gap();
        self.block(format_args!("public static {signature}"), |code| {
            code.statements(body);
        });
    }
}

/// The class that the others call for what the servers have no method for.
pub fn helper_class() -> String {
    let mut code = Code::default();
    code.block(format_args!("public static class {HELPERS}"), |code| {
        for line in include_str!("helpers.txt").lines() {
            match line {
                "" => code.blank(),
                _ => code.line(line),
            }
        }
    });
    code.text
}
