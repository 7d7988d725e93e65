//! An update evaluates the classes that an edit can have changed, and no others.

use shardwright_content::Era;

use crate::shard::{SECOND_SOURCE, Shard};

const WADER: u32 = 10;
const HERON: u32 = 20;
const SMOCK: u32 = 40;

fn fen() -> Shard {
    let wader = "public abstract class Wader : BaseCreature {
        public Wader() : base(AIType.AI_Animal) { Fame = Renown(); Preen(); }
        public void OnThink() { Say(1); }
        public virtual int Renown() => 5;
    }";
    let heron = "public class Heron : Wader {
        [Constructable] public Heron() { Body = 6; Hue = Tints.Grey; AddItem(new Smock(3)); }
    }";
    let crane = "public class Crane : Wader { [Constructable] public Crane() { Body = 7; } }";
    let smock = "public class Smock : Item {
        [Constructable] public Smock(int hue = 0) : base(9) { Hue = hue; }
    }";
    Shard::with(&[(WADER, wader), (HERON, heron), (30, crane), (SMOCK, smock)])
}

#[test]
fn nothing_changed_evaluates_nothing() {
    assert_eq!(fen().update(), 0);
}

#[test]
fn an_edited_constructor_evaluates_its_class_and_those_that_run_it() {
    let mut shard = fen();
    shard.replace(HERON, "Body = 6", "Body = 8");
    assert_eq!(shard.update(), 1);
    shard.replace(SMOCK, "base(9)", "base(10)");
    assert_eq!(shard.update(), 2);
    shard.replace(WADER, "=> 5", "=> 6");
    assert_eq!(shard.update(), 2);
}

#[test]
fn an_edit_to_what_no_template_needs_only_moves_spans() {
    let mut shard = fen();
    shard.replace(WADER, "Say(1);", "Say(1); Say(2);");
    assert_eq!(shard.update(), 0);
    shard.replace(WADER, "public abstract", "// Long legs.\npublic abstract");
    assert_eq!(shard.update(), 0);
    shard.replace(
        WADER,
        "public Wader",
        "class Stalk : Timer { } int _mood; public Wader",
    );
    assert_eq!(shard.update(), 0);
}

#[test]
fn a_name_that_was_not_found_is_looked_for_again() {
    let mut shard = fen();
    shard.save(15, "static class Tints { public const int Grey = 900; }");
    assert_eq!(shard.update(), 1);
    shard.replace(
        WADER,
        "public void OnThink",
        "void Preen() { Karma = 1; } void OnThink",
    );
    assert_eq!(shard.update(), 2);
    shard.remove(15);
    assert_eq!(shard.update(), 1);
}

#[test]
fn a_new_class_evaluates_only_itself() {
    let mut shard = fen();
    let egret = "public class Egret : Heron { [Constructable] public Egret() { } }";
    shard.save(SECOND_SOURCE, egret);
    assert_eq!(shard.update(), 1);
    shard.remove(SECOND_SOURCE);
    assert_eq!(shard.update(), 0);
}

#[test]
fn another_era_evaluates_everything() {
    let mut shard = fen();
    shard.era = Era::T2a;
    assert_eq!(shard.update(), 3);
}

#[test]
fn a_new_override_reaches_every_subclass() {
    let mut shard = fen();
    shard.replace(
        WADER,
        "public void",
        "public override int Feathers => 9; public void",
    );
    assert_eq!(shard.update(), 2);
}

#[test]
fn an_alias_changes_what_unchanged_members_mean() {
    let mut shard = fen();
    shard.replace(
        HERON,
        "public class",
        "using Smock = Fen.Apron; public class",
    );
    assert_eq!(shard.update(), 1);
}

#[test]
fn a_mark_makes_a_nested_class_a_template() {
    let mut shard = fen();
    shard.replace(
        HERON,
        "new Smock(3)); }",
        "new Ring()); } class Ring : Item { Ring() { } }",
    );
    assert_eq!(shard.update(), 1);
    shard.replace(HERON, "{ Ring()", "{ [Constructable] Ring()");
    assert_eq!(shard.update(), 2);
}
