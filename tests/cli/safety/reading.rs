//! Files as people save them, and files that only look like content.
