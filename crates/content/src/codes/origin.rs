//! Faults that only Origin's template bank can have.

family! {}
