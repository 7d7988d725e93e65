//! Items and NPCs of UOX3 that load, but are not what their own block says they are.
//!
//! Such blocks are written by copying the one above, and these are the lines that get left as they
//! were.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{
    Action, Content, Diagnostic, Era, Field, Kind, Reference, Remedy, Severity, Span, Statement,
    Template, Text, Value, codes, loose_key, parse_integer,
};

use super::Survey;
use super::dfn_lists::is_dfn;

/// Shards number the items that have no graphic of their own from here on.
const FIRST_MADE_UP_GRAPHIC: i64 = 0xC000;

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let mut blocks: Vec<&Template> = content.templates.iter().collect();
    blocks.retain(|template| is_dfn(content, template.span));
    let by_name = items_by_name(&blocks);
    // Items alone cannot show that an NPC is missing.
    let has_mobiles = blocks.iter().any(|block| block.kind == Kind::Mobile);
    let of_block = |block: &&Template| {
        let mut diagnostics = replaced_lines(block);
        diagnostics.extend(other_graphic(block));
        diagnostics.extend(alias_of_another(content, block, &by_name));
        for statement in block.statements.iter() {
            diagnostics.extend(base_of_another_era(content, statement));
            if has_mobiles {
                diagnostics.extend(unknown_spawn(content, statement));
            }
        }
        diagnostics
    };
    blocks.par_iter().flat_map_iter(of_block).collect()
}

fn without_article(name: &str) -> &str {
    let rest = name.strip_prefix("a ").or(name.strip_prefix("an "));
    rest.unwrap_or(name)
}

/// For each name that an item gives itself, the last such item.
fn items_by_name<'a>(blocks: &[&'a Template]) -> FxHashMap<Text, &'a Template> {
    let mut by_name = FxHashMap::default();
    for &block in blocks.iter().filter(|block| block.kind == Kind::Item) {
        if let Some(name) = block.own_value(&Field::Name).and_then(Value::as_text) {
            by_name.insert(loose_key(without_article(name)), block);
        }
    }
    by_name
}

/// The bases of a block that is no more than a second name for one of them.
fn aliased(block: &Template) -> Vec<(&Reference, Span)> {
    let mut bases = Vec::new();
    if let [only] = &block.statements[..]
        && matches!(only.action, Action::Inherit(_) | Action::Choose(_))
    {
        block.for_each_statement(&mut |statement| {
            if let Action::Inherit(base) = &statement.action {
                bases.push((base, statement.span));
            }
        });
    }
    bases
}

/// `[kasa]` that gives a pair of boots, while another item is called "kasa".
fn alias_of_another(
    content: &Content,
    block: &Template,
    by_name: &FxHashMap<Text, &Template>,
) -> Option<Diagnostic> {
    let bases = aliased(block);
    if block.kind != Kind::Item || bases.is_empty() {
        return None;
    }
    let key = loose_key(&block.key);
    let namesake = by_name.get(&key)?;
    bases.into_iter().find_map(|(base, span)| {
        let resolved = content.resolve(content.template(base)?);
        let name = without_article(resolved.get(&Field::Name)?.as_text()?);
        // "Bone gauntlets" will do for `bonegloves`, and "open keg" for `keg`.
        let first_word = loose_key(name.split(' ').next()?);
        if key.contains(first_word.as_str()) || loose_key(name).contains(key.as_str()) {
            return None;
        }
        let message = format!("`{}` gives `{}`, which is \"{name}\"", block.key, base.name);
        let diagnostic = Diagnostic::new(codes::WRONG_BASE, span, message);
        Some(diagnostic.with_related(namesake.span, "this item has its name"))
    })
}

/// `getlbr=x_t2a`, although there is an `x_lbr`.
fn base_of_another_era(content: &Content, statement: &Statement) -> Option<Diagnostic> {
    let Action::InEra(era, inner) = &statement.action else {
        return None;
    };
    let Action::Inherit(base) = &inner.first()?.action else {
        return None;
    };
    let (stem, suffix) = base.name.rsplit_once('_')?;
    let mut other_eras = Era::ALL.into_iter().filter(|other| other != era);
    let other = other_eras.find(|other| other.name().eq_ignore_ascii_case(suffix))?;
    let meant = content.template(&Reference::literal(base.kind, format!("{stem}_{era}")))?;
    let message = format!(
        "in era {era} this takes `{}`, although there is a `{}`",
        base.name, meant.key
    );
    let severity = if *era == content.template_era() {
        Severity::Warning
    } else {
        Severity::Note
    };
    let diagnostic = Diagnostic::new(codes::WRONG_BASE, statement.span, message);
    Some(
        diagnostic
            .with_severity(severity)
            .with_remedy(Remedy::respelling(None, &base.name, &meant.key))
            .with_cause(format!("{era} {other}")),
    )
}

fn other_graphic(block: &Template) -> Option<Diagnostic> {
    let own = block.own_field(&Field::Graphic)?;
    let graphic = own.value.as_integer()?;
    let in_header = parse_integer(&block.key).filter(|_| block.key.starts_with("0x"))?;
    (in_header != graphic && in_header < FIRST_MADE_UP_GRAPHIC).then(|| {
        let message = format!("`[{}]` has the graphic 0x{graphic:04X}", block.key);
        Diagnostic::new(codes::HEADER_GRAPHIC_DIFFERS, own.span, message)
    })
}

fn replaced_lines(block: &Template) -> Vec<Diagnostic> {
    let mut latest = FxHashMap::default();
    let mut diagnostics = Vec::new();
    // An NPC gets its sounds from another file, and its name from the dictionary.
    let written = block.own_fields();
    for own in written.filter(|own| own.span.file == block.span.file) {
        if let Some(earlier) = latest.insert(own.field, own)
            && earlier.span != own.span
            && earlier.value != own.value
            // A name above a name list is what is left if the list goes.
            && !matches!(own.value, Value::Draw(_))
        {
            let message = format!("a later line of `{}` sets {} again", block.key, own.field);
            let diagnostic = Diagnostic::new(codes::NO_EFFECT, earlier.span, message);
            diagnostics.push(
                diagnostic
                    .with_related(own.span, "this line counts")
                    .with_cause(block.key.clone()),
            );
        }
    }
    diagnostics
}

/// What a spawning item makes is kept as text, so no other rule looks it up.
fn unknown_spawn(content: &Content, statement: &Statement) -> Option<Diagnostic> {
    let Action::Set(Field::Raw(tag), Value::Text(name)) = &statement.action else {
        return None;
    };
    if tag != "spawnobj" {
        return None;
    }
    let is_known = |&kind: &Kind| {
        content
            .follow(&Reference::literal(kind, name.clone()))
            .is_ok()
    };
    if Kind::TEMPLATES.iter().any(is_known) {
        return None;
    }
    let message = format!("no source defines `{name}`, so this item spawns nothing");
    Some(Diagnostic::new(
        codes::SPAWN_NAME_UNKNOWN,
        statement.span,
        message,
    ))
}
