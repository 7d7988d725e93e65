//! Showing that a long step is under way.

use std::time::Duration;

use indicatif::ProgressBar;

/// A spinner on standard error, if that is a terminal. It is wiped when dropped.
pub fn spinner(message: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(message);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
