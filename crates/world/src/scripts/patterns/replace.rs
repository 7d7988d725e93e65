//! `string.gsub`.

use std::ops::Range;

use mlua::{Error, Function, LuaString, Result, Table, Value};

use super::call::{Call, type_name};
use super::matcher::Capture;
use super::search::{Search, Start, parse};
use super::{Arguments, without_anchor};
use crate::scripts::budget::MEMORY;
use crate::scripts::errors::rethrown;

enum Replacement {
    Template(LuaString),
    Lookup(Table),
    Callback(Function),
}

/// `pcall` is Lua's own. Through it, what a callback raises arrives as the value that it is.
pub(super) fn gsub(
    call: Call,
    pcall: &Function,
    (text, pattern, replacement, most): Arguments,
) -> Result<(LuaString, i64)> {
    let original = call.text(1, text)?;
    let source = call.text(2, pattern)?.as_bytes();
    let most = call.integer(4, most)?.unwrap_or(i64::MAX);
    let replacement = match replacement {
        Value::Table(table) => Replacement::Lookup(table),
        Value::Function(function) => Replacement::Callback(function),
        other => match call.lua.coerce_string(other.clone())? {
            Some(template) => Replacement::Template(template),
            None => return Err(call.wrong_type(3, "string/function/table", &other)),
        },
    };

    let text = original.as_bytes();
    let (source, is_anchored) = without_anchor(&source);
    let pattern = parse(call, source)?;
    let mut search = Search::new(call, &pattern, &text);
    let mut output = Output {
        call,
        bytes: Vec::new(),
    };
    let mut start = Start {
        offset: 0,
        is_anchored,
        last_end: None,
    };
    let mut count = 0;
    while count < most
        && let Some(found) = search.find(start)?
    {
        count += 1;
        output.push(&text[start.offset..found.start])?;
        start.offset = found.end;
        start.last_end = Some(found.end);
        match &replacement {
            Replacement::Template(template) => {
                output.push_template(&template.as_bytes(), &search, found)?;
            }
            Replacement::Lookup(table) => {
                output.push_value(table.get(search.value(0)?)?, &text[found])?;
            }
            Replacement::Callback(callback) => {
                let (succeeded, value): (bool, Value) = pcall.call((callback, search.values()?))?;
                if !succeeded {
                    return Err(rethrown(call.lua, value));
                }
                output.push_value(value, &text[found])?;
            }
        }
        if is_anchored {
            break;
        }
    }
    if count == 0 {
        return Ok((original.clone(), 0));
    }
    output.push(&text[start.offset..])?;
    Ok((call.lua.create_string(&output.bytes)?, count))
}

struct Output<'a> {
    call: Call<'a>,
    bytes: Vec<u8>,
}

impl Output<'_> {
    fn push(&mut self, bytes: &[u8]) -> Result<()> {
        // Lua's limit on memory does not see this buffer.
        if self.bytes.len() + bytes.len() > MEMORY {
            return Err(Error::MemoryError("not enough memory".into()));
        }
        self.call.charge_bytes(bytes.len())?;
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// Adds what a table or a function gave. False and nil keep the text that was matched.
    fn push_value(&mut self, value: Value, matched: &[u8]) -> Result<()> {
        if matches!(value, Value::Nil | Value::Boolean(false)) {
            return self.push(matched);
        }
        let kind = type_name(&value);
        match self.call.lua.coerce_string(value)? {
            Some(text) => self.push(&text.as_bytes()),
            None => Err(self
                .call
                .error(&format!("invalid replacement value (a {kind})"))),
        }
    }

    fn push_template(
        &mut self,
        mut template: &[u8],
        search: &Search,
        found: Range<usize>,
    ) -> Result<()> {
        while let Some(percent) = memchr::memchr(b'%', template) {
            // An empty capture adds no bytes, and must still cost something.
            self.call.budget.charge(self.call.lua, 1)?;
            self.push(&template[..percent])?;
            match template.get(percent + 1) {
                Some(b'%') => self.push(b"%")?,
                Some(b'0') => self.push(&search.text[found.clone()])?,
                Some(digit @ b'1'..=b'9') => match search.capture(usize::from(digit - b'1'))? {
                    Capture::Text(range) => self.push(&search.text[range])?,
                    Capture::Position(offset) => self.push((offset + 1).to_string().as_bytes())?,
                },
                _ => return Err(self.call.error("invalid use of '%' in replacement string")),
            }
            template = &template[percent + 2..];
        }
        self.push(template)
    }
}
