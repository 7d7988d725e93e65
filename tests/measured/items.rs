//! The columns of a measured item.

use shardwright::content::{Content, Field, Layer, Resolved, Template, Value};

use super::{Row, alternatives, compare_ends, compare_text, ends};

/// From here on, a label is the one that the server derives from the graphic.
const TILE_LABELS: [i64; 2] = [1_020_000, 1_078_872];

pub fn compare(content: &Content, template: &Template, row: &Row) -> Vec<String> {
    let item = content.resolve(template);
    let mut faults = vec![
        compare_ends(&item, &Field::Graphic, row.ends("graphic"), 0),
        compare_ends(&item, &Field::Hue, row.ends("hue"), 0),
        compare_text(&item, &Field::Name, row.text("name")),
        compare_label(&item, row),
    ];
    if !row.text("amount").contains("values") {
        faults.push(compare_ends(
            &item,
            &Field::Amount,
            ends(row.text("amount")),
            1,
        ));
    }
    if row.text("weight_is_tile") != "true" {
        faults.push(compare_weight(&item, row));
    }
    if let Some(layer) = Layer::named(row.text("layer"))
        && row.text("layer_is_tile") != "true"
    {
        faults.push(compare_text(&item, &Field::Layer, layer.name()));
    }
    for (field, unset) in [
        (Field::Movable, "true"),
        (Field::Stackable, "false"),
        (Field::LootType, "regular"),
    ] {
        let seen = row.text(&field.to_string()).to_lowercase();
        let can_be_it = |value: &Value| match value {
            Value::Flag(flag) => seen.ends_with(&flag.to_string()),
            Value::Text(text) => seen.ends_with(text.as_str()),
            _ => seen.ends_with(unset),
        };
        let agrees = alternatives(&item, &field).iter().any(can_be_it);
        faults.push((!agrees).then(|| format!("{field} is not {seen}")));
    }
    faults.into_iter().flatten().collect()
}

fn compare_label(item: &Resolved, row: &Row) -> Option<String> {
    let cell = row.text("label_number");
    let seen = ends(cell.rsplit(' ').next()?);
    let (least, most) = row.ends("graphic");
    let is_of_tile = |first: &i64| (least..=most).contains(&(seen.0 - first));
    // A multi's is that of its first tile, which the client knows.
    let is_from_client = TILE_LABELS.iter().any(is_of_tile) || seen.0 == TILE_LABELS[0];
    if is_from_client && item.get(&Field::LabelNumber).is_none() {
        return None;
    }
    let labels = alternatives(item, &Field::LabelNumber);
    let mut ranges = labels.iter().filter_map(Value::bounds);
    let agrees = ranges.any(|(min, max)| (min..=max).contains(&seen.0));
    (!agrees).then(|| format!("label is {labels:?}, not {cell}"))
}

fn compare_weight(item: &Resolved, row: &Row) -> Option<String> {
    let weights = alternatives(item, &Field::Weight);
    let can_occur = |seen: f64| {
        weights
            .iter()
            .any(|weight| match (weight, weight.bounds()) {
                (Value::Decimal(stones), _) => (stones - seen).abs() < 0.001,
                (_, Some((min, max))) => (min..=max).contains(&(seen as i64)),
                _ => false,
            })
    };
    let seen = [row.decimal("weight_min"), row.decimal("weight_max")];
    (!seen.into_iter().all(can_occur)).then(|| format!("weight is {weights:?}, not {seen:?}"))
}
