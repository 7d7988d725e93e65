//! Faults that only UOX3 content can have.

family! {}
