//! Ultima Online client files, and where a mobile can stand.
