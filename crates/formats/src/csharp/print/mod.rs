//! Classes as C# text, in the manner of one server's own scripts.

mod classes;
mod code;
mod shops;

use std::fmt::Write;

use shardwright_servers::ScriptFiles;

pub use self::classes::{Class, Method, Override, Role, class, helper_class};
pub use self::code::{Expression, Statement};
pub use self::shops::{Shop, ShopLine, shop};

/// What the name of every written class starts with. The servers find a class by its short name,
/// in any case, and none of their own starts so.
pub const PREFIX: &str = "Imported";
/// The class with the methods of [`helper_class`].
pub const HELPERS: &str = "Imported_Helpers";
/// The class with a method for each loot table, and for the contents of each container.
pub const LOOT: &str = "Imported_Loot";
/// The class with a method for each list of names or hues.
pub const LISTS: &str = "Imported_Lists";

/// A file of some classes' texts.
pub fn file(namespace: &str, classes: &[String], files: &ScriptFiles) -> String {
    let mut used = vec!["System", "System.Collections.Generic"];
    if files.generates_serialization {
        used.push("ModernUO.Serialization");
    }
    used.extend(["Server.Items", "Server.Mobiles"]);
    let mut code = Code::default();
    for other in used.into_iter().filter(|other| *other != namespace) {
        code.line(format_args!("using {other};"));
    }
    code.blank();
    code.block(format_args!("namespace {namespace}"), |code| {
        for class in classes {
            code.gap();
            for line in class.lines() {
                match line {
                    "" => code.blank(),
                    _ => code.line(line),
                }
            }
        }
    });
    code.text
}

/// A static class of some methods.
pub fn static_class(name: &str, methods: &[Method]) -> String {
    let mut code = Code::default();
    code.block(format_args!("public static class {name}"), |code| {
        for method in methods {
            code.method(method);
        }
    });
    code.text
}

/// Indented lines.
#[derive(Default)]
struct Code {
    text: String,
    depth: usize,
}

impl Code {
    fn line(&mut self, line: impl std::fmt::Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "{:1$}{line}", "", 4 * self.depth);
    }

    fn blank(&mut self) {
        self.text.push('\n');
    }

    /// A blank line, unless this is the start of a block or there is one.
    fn gap(&mut self) {
        if !self.text.ends_with("{\n") && !self.text.ends_with("\n\n") {
            self.blank();
        }
    }

    fn indented(&mut self, write: impl FnOnce(&mut Code)) {
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    fn block(&mut self, head: impl std::fmt::Display, write: impl FnOnce(&mut Code)) {
        self.line(head);
        self.line("{");
        self.indented(write);
        self.line("}");
    }
}
