//! Scripts, client files and printed text do no harm.
