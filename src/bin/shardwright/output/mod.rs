//! Results on standard output, as a table, JSON lines or TSV.

mod json;
mod readable;
mod record;
mod text;
mod writer;

use clap::{Args, ValueEnum};

pub use readable::{readable, ware_name};
pub use record::Record;
pub use text::{printable, printable_lines};
pub use writer::RecordWriter;

/// The form of the results.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    Table,
    /// One object a line, with every key
    Json,
    /// A heading, then one row a line
    Tsv,
}

/// The `--format` flag.
#[derive(Args)]
pub struct FormatArgs {
    /// The form of the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    pub format: Format,
}
