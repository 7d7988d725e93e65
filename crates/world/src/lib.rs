//! A persistent, living Ultima Online world and the pipeline that generates it.
//!
//! A [`World`] is entities in memory. A [`Pipeline`] brings it into line with a shard's content, a
//! [`Simulation`] makes it live, and a [`Store`] keeps it in a SQLite file. Nothing here knows a
//! file format of any server.

pub mod keys;

mod blueprint;
mod changes;
mod door;
mod door_scan;
mod entity;
mod hash;
mod header;
mod history;
mod indexes;
mod locks;
mod pipeline;
mod placement;
mod props;
mod record;
mod scripts;
mod simulation;
mod spatial;
mod spawning;
mod steps;
mod store;
mod teleporter;
mod undo;
mod world;

pub use blueprint::Blueprint;
pub use changes::{Change, ChangeKind, ChangeSet};
pub use door_scan::{FoundDoor, find_doors};
pub use entity::{Entity, EntityKind, ParseEntityError, Provenance, Serial};
pub use header::{Header, ProvenanceFile};
pub use history::{PastRun, RUNS_KEPT, Removals, RunRecord, RunSummary, StepCounts};
pub use locks::KeptLock;
pub use pipeline::{
    Client, Pipeline, PipelineBuilder, PipelineError, Planned, Run, RunOutcome, Scope, SpawnNames,
    Step, StepContext, StepReport,
};
pub use props::Props;
pub use record::{Record, RecordValue};
pub use simulation::{Event, Refusal, Runtime, Simulation};
pub use spatial::SpatialIndex;
pub use steps::StandardStep;
pub use store::{Filter, Store, StoreError, StoreErrorKind};
pub use undo::TakenBack;
pub use world::World;
