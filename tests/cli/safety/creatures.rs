//! Creatures follow their templates, and large spawners stay cheap.
