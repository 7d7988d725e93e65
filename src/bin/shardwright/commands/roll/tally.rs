//! How often each drop of a table fell.

use shardwright::content::{DropCount, Tally};

use super::Roller;
use crate::failure::Failure;
use crate::output::{Format, Record, RecordWriter};

pub fn write(roller: &Roller) -> Result<(), Failure> {
    let mut total = Tally::default();
    roller.roll_all(
        |_, drops| Tally::of_roll(drops),
        |tally| {
            total.add(tally);
            Ok(())
        },
    )?;
    let mut writer = RecordWriter::new(Format::Table, &["drop", "rolls", "share", "amount"])?;
    for (label, DropCount { rolls, amount }) in total.into_counts() {
        let percent = 100.0 * rolls as f64 / roller.count as f64;
        let record = Record::new()
            .with("drop", label)
            .with("rolls", rolls)
            .with("share", format!("{percent:.2}%"))
            .with("amount", (amount > 0).then_some(amount));
        writer.write(&record)?;
    }
    Ok(writer.finish()?)
}
