//! Classes as C# text, in the manner of one server's own scripts.

mod classes;
mod code;
mod shops;

use std::fmt::Write;

use shardwright_servers::{COMMAND_FOLDER, ScriptFiles};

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

/// Whether a path, with `/` between its folders, is that of a file of the placing command.
pub fn is_of_command(path: &str) -> bool {
    let folders = path.rsplit('/').skip(1);
    folders.take(2).eq([COMMAND_FOLDER, PREFIX])
}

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

    /// A property, or a method without arguments, that only gives a value.
    fn short_member(&mut self, head: &str, value: impl std::fmt::Display, files: &ScriptFiles) {
        if files.has_short_members {
            self.line(format_args!("{head} => {value};"));
        } else if head.ends_with(')') {
            self.line(format_args!("{head} {{ return {value}; }}"));
        } else {
            self.line(format_args!("{head} {{ get {{ return {value}; }} }}"));
        }
    }

    /// An overriding property that keeps one new object of a class.
    fn kept_member(&mut self, head: &str, of_type: &str, class: &str, files: &ScriptFiles) {
        let (access, name) = head.split_once(' ').unwrap_or_default();
        let property = format!("{access} override {of_type} {name}");
        if files.has_short_members {
            self.line(format_args!("{property} {{ get; }} = new {class}();"));
        } else {
            self.line(format_args!(
                "private readonly {of_type} m_{name} = new {class}();"
            ));
            self.short_member(&property, format_args!("m_{name}"), files);
        }
    }

    fn block(&mut self, head: impl std::fmt::Display, write: impl FnOnce(&mut Code)) {
        self.line(head);
        self.line("{");
        self.indented(write);
        self.line("}");
    }
}
