//! Every run can be taken back.
