//! A persistent, living Ultima Online world and the pipeline that generates it.
