//! Output folders lose no byte that the user wrote.
