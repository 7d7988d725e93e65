//! A lock belongs to its doorway.
