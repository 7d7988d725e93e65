//! What cannot be understood changes nothing.
