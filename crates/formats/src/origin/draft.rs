//! Reads a template's elements into statements.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Action, Field, Kind, Records, Span, Statement, Template, Text, Value, Weighted, codes,
};

use super::arguments::Arguments;
use super::bank::Kinds;
use super::blocks::{Element, single_spaced};
use super::elements;
use super::habitat::Habitat;
use super::keys::{Form, Key};
use super::symbols::Symbols;
use super::table::{Table, WrittenTemplate};
use super::traits::Traits;
use crate::diagnostics::Parsed;

/// A template that has been read, with what the rest of the bank needs to know of it.
pub(super) struct BankTemplate<'t> {
    pub written: &'t WrittenTemplate,
    pub template: Template,
    pub habitat: Habitat,
    /// The numbers of the templates that it can apply as overlays.
    pub overlays: Vec<u32>,
    pub name_draws: Vec<NameDraw>,
}

/// A statement that draws a name from a list.
pub(super) struct NameDraw {
    pub list: u32,
    /// Its position among the template's statements.
    pub statement: usize,
}

/// A template whose elements are being read.
pub(super) struct Draft<'a> {
    pub kind: Kind,
    pub is_shopkeeper: bool,
    pub kinds: &'a Kinds,
    pub habitat: Habitat,
    pub overlays: Vec<u32>,
    pub name_draws: Vec<NameDraw>,
    /// The line that last set each skill, by the skill's number.
    pub skill_lines: FxHashMap<usize, Span>,
    pub traits: Traits,
    pub statements: Vec<Statement>,
    /// The positions of the statements that say what it is and where it lives.
    identity: Vec<usize>,
    /// The key of the element being read.
    key: &'static str,
    /// The line of the element being read.
    line: Span,
}

impl Draft<'_> {
    pub fn read<'t, 's>(
        table: &'s Table,
        written: &'t WrittenTemplate,
        kinds: &Kinds,
        symbols: &mut Symbols<'s>,
        records: &mut Records,
    ) -> BankTemplate<'t> {
        let mut draft = Draft {
            kind: written.kind(),
            is_shopkeeper: written.is_shopkeeper(),
            kinds,
            habitat: Habitat::default(),
            overlays: Vec::new(),
            name_draws: Vec::new(),
            skill_lines: FxHashMap::default(),
            traits: Traits::default(),
            statements: Vec::with_capacity(written.elements.len() + 3),
            identity: Vec::new(),
            key: "",
            line: written.span,
        };
        if let Some(label) = &written.label
            && !draft.is_overlay()
        {
            draft.set_identity(Field::Description, Value::text(label));
        }
        for element in &written.elements {
            let mut arguments = Arguments::new(table.element(element), symbols, records);
            draft.read_element(element.key, &mut arguments);
        }
        draft.habitat.check(records);
        draft.restore_identity_after_overlays();

        let mut template = Template::new(draft.kind, &written.number.to_string(), written.span);
        template.statements = draft.statements.into();
        BankTemplate {
            written,
            template,
            habitat: draft.habitat,
            overlays: draft.overlays,
            name_draws: draft.name_draws,
        }
    }

    pub fn is_overlay(&self) -> bool {
        self.kind == Kind::Overlay
    }

    /// An element that cannot be read is reported, and is kept only as text.
    fn read_element(&mut self, key: Option<&'static Key>, arguments: &mut Arguments) {
        self.line = arguments.element.span;
        let Some(key) = key else {
            let field = Field::Raw(arguments.element.key.into());
            self.push(Action::Append(field, Value::Text(arguments.rest_as_text())));
            return;
        };
        self.key = key.name;
        match self.read_arguments(key, arguments) {
            Ok(()) => arguments.finish(),
            Err(diagnostic) => {
                arguments.records.report(diagnostic);
                self.keep_as_written(&arguments.element);
            }
        }
    }

    fn read_arguments(&mut self, key: &Key, arguments: &mut Arguments) -> Parsed<()> {
        if let Some(only) = key.only_for
            && only != self.kind
            && !self.is_overlay()
        {
            let message = format!("`{}` is only for {}s", key.name, only.noun());
            return Err(arguments.diagnostic(codes::MISPLACED_ELEMENT, message));
        }
        match &key.form {
            Form::Number(field) => self.set(field.clone(), arguments.roll()?.into()),
            Form::Text(field) => {
                let text = Some(arguments.rest_as_text()).filter(|text| !text.is_empty());
                self.set(field.clone(), text.map_or(Value::Unset, Value::Text));
            }
            Form::Word => self.append_property(Value::text(arguments.word("a word")?)),
            Form::Property => self.set_property(arguments.roll()?.into()),
            Form::Pool(pool) => elements::pool(self, arguments, pool)?,
            Form::Own(read) => read(self, arguments)?,
        }
        Ok(())
    }

    /// A mobile or an item can be applied as an overlay too, and then brings its own body, label
    /// and habitat. The host must keep its own, so it says them again at its end.
    fn restore_identity_after_overlays(&mut self) {
        let mut kinds = self.overlays.iter().filter_map(|used| self.kinds.get(used));
        if kinds.any(|&kind| kind != Kind::Overlay) {
            for &position in &self.identity {
                self.statements.push(self.statements[position].clone());
            }
        }
    }

    /// Adds a statement for the current element.
    pub fn push(&mut self, action: Action) {
        let span = self.line;
        self.statements.push(Statement { action, span });
    }

    /// Adds a statement that no overlay may undo.
    pub fn push_identity(&mut self, action: Action) {
        self.identity.push(self.statements.len());
        self.push(action);
    }

    pub fn set(&mut self, field: Field, value: Value) {
        self.push(Action::Set(field, value));
    }

    /// Sets a field that no overlay may change.
    pub fn set_identity(&mut self, field: Field, value: Value) {
        self.push_identity(Action::Set(field, value));
    }

    /// The field that keeps the current element if the model has no place for it.
    pub fn property(&self) -> Field {
        Field::Raw(Text::new_static(self.key))
    }

    pub fn set_property(&mut self, value: Value) {
        self.set(self.property(), value);
    }

    pub fn append_property(&mut self, value: Value) {
        self.push(Action::Append(self.property(), value));
    }

    pub fn keep_as_written(&mut self, element: &Element) {
        self.push(Action::NotUnderstood(single_spaced(element.line).into()));
    }
}

/// A choice between the actions of one line.
pub(super) fn choose(options: Vec<Weighted<Action>>, span: Span) -> Action {
    let arms = options.into_iter().map(|option| Weighted {
        weight: option.weight,
        value: vec![Statement {
            action: option.value,
            span,
        }],
    });
    Action::Choose(arms.collect())
}
