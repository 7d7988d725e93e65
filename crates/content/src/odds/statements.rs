//! What a template's statements come to, over all its variants.
//!
//! Twenty choices give a million variants, so those are never listed. The statements are taken from
//! the last to the first instead. All that one then needs to know of the later ones is what they
//! overrule, and variants that overrule the same are joined at once.

use super::calculator::Calculator;
use super::outcome::Outcome;
use super::probabilities;
use crate::inherit::{Visitor, Walk};
use crate::{Action, Field, Instance, Part, Slot, Statement, Target, Template, Value};
use crate::{Weighted, limits};

/// Past this many branches that overrule different things, the rest are joined to the last.
const MOST_BRANCHES: usize = 64;

/// What a template is made as.
pub(super) struct Applied<'a> {
    /// The probability that it is made as itself.
    pub probability: f64,
    /// Its parts when it is.
    pub parts: Outcome<'a>,
    /// The mean size of its stack when it is.
    pub size: f64,
    /// What else it becomes, each after its probability.
    pub instead: Vec<(f64, &'a Target)>,
}

/// Takes from the outcome of a worn part what is not left on a corpse.
pub(super) type Undress<'u, 'a> = &'u mut dyn FnMut(&Part, &mut Outcome<'a>);

/// A statement that bears on what is made, with inheritance applied.
enum Step<'a> {
    /// The part at this position among all that the template can have.
    Add(usize),
    Clear(&'a Action),
    Gold(&'a Value),
    Size(&'a Value),
    Become(&'a Target),
    Choose(Vec<(f64, Vec<Step<'a>>)>),
}

#[derive(Default)]
struct StepList<'a> {
    steps: Vec<Step<'a>>,
    /// Each part, with the level of its statement.
    parts: Vec<(&'a Part, usize)>,
}

impl<'a> Visitor<'a> for StepList<'a> {
    fn apply(&mut self, statement: &'a Statement, walk: &Walk<'a>) {
        let step = match &statement.action {
            Action::Add(part) => {
                self.parts.push((part, walk.level));
                Step::Add(self.parts.len() - 1)
            }
            action @ (Action::Clear(_) | Action::ClearLabelled(_)) => Step::Clear(action),
            Action::Set(Field::Gold, value) => Step::Gold(value),
            Action::Set(Field::Amount, value) => Step::Size(value),
            Action::Become(target) => Step::Become(target),
            _ => return,
        };
        self.steps.push(step);
    }

    fn choose(&mut self, arms: &'a [Weighted<Vec<Statement>>], walk: &mut Walk<'a>) {
        let before = std::mem::take(&mut self.steps);
        let mut choice = Vec::new();
        for (probability, arm) in probabilities(arms) {
            walk.run(arm, self);
            choice.push((probability, std::mem::take(&mut self.steps)));
        }
        self.steps = before;
        if choice.iter().any(|(_, steps)| !steps.is_empty()) {
            self.steps.push(Step::Choose(choice));
        }
    }
}

/// What later statements overrule.
#[derive(Clone, Default, PartialEq)]
struct Overruled<'a> {
    clears: Vec<&'a Action>,
    gold: bool,
    size: bool,
}

/// The variants that overrule the same.
struct Branch<'a> {
    overruled: Overruled<'a>,
    probability: f64,
    /// The probability of the branch with all its required parts there.
    complete: f64,
    /// The parts and the mean size of the stack, when it is complete.
    parts: Outcome<'a>,
    size: f64,
}

/// A part, and what it adds where it is not overruled.
struct Addition<'a> {
    part: &'a Part,
    /// The probability that it does not stop its owner from being made.
    passes: f64,
    outcome: Outcome<'a>,
}

impl<'a> Calculator<'a> {
    /// With `death` it is a mobile that dies, and its parts are what it then leaves.
    pub(super) fn apply_statements(
        &mut self,
        template: &'a Template,
        level: usize,
        mut death: Option<Undress<'_, 'a>>,
    ) -> Applied<'a> {
        let mut list = StepList::default();
        let statements = Walk::over(self.content, template, level, &mut list);
        self.spend(statements as usize);

        let mut additions = Vec::new();
        for (part, level) in list.parts {
            let is_counted = match death {
                Some(_) => part.slot.is_held() || part.slot == Slot::Loot,
                None => self.counts_parts(&part.slot, template.kind),
            };
            let mut addition = self.addition(part, level, is_counted);
            if let Some(undress) = &mut death
                && part.slot == Slot::Worn
            {
                undress(part, &mut addition.outcome);
            }
            additions.push(addition);
        }

        let mut run = Run {
            calculator: self,
            additions,
            leaves_gold: death.is_some(),
            instead: Vec::new(),
        };
        let start = Branch {
            overruled: Overruled::default(),
            probability: 1.0,
            complete: 1.0,
            parts: Outcome::default(),
            size: 1.0,
        };
        let mut whole = joined(run.backwards(&list.steps, start));
        whole.parts.is_estimate |= statements == limits::COUNT;
        Applied {
            probability: whole.complete,
            parts: whole.parts,
            size: whole.size,
            instead: run.instead,
        }
    }

    fn addition(&mut self, part: &'a Part, level: usize, is_counted: bool) -> Addition<'a> {
        let is_required = part.required && !part.slot.is_deferred();
        let mut addition = Addition {
            part,
            passes: 1.0,
            outcome: Outcome::default(),
        };
        if is_counted || is_required {
            // Loot is a roll of its own, which starts at the top.
            let is_loot = part.slot == Slot::Loot;
            addition.outcome = self.part(part, if is_loot { 1 } else { level + 1 });
        }
        if is_required {
            addition.passes = addition.outcome.any;
            addition.outcome = addition.outcome.given_any();
        }
        if !is_counted {
            addition.outcome.shares.clear();
        }
        addition
    }
}

struct Run<'r, 'a> {
    calculator: &'r mut Calculator<'a>,
    additions: Vec<Addition<'a>>,
    leaves_gold: bool,
    instead: Vec<(f64, &'a Target)>,
}

impl<'a> Run<'_, 'a> {
    /// The branches that come of one, but for those that become something else.
    fn backwards(&mut self, steps: &[Step<'a>], start: Branch<'a>) -> Vec<Branch<'a>> {
        let mut branches = vec![start];
        for step in steps.iter().rev() {
            let mut next = Vec::new();
            for branch in branches {
                if self.calculator.spend(1 + branch.overruled.clears.len()) {
                    self.take(step, branch, &mut next);
                }
            }
            branches = self.join_alike(next);
        }
        branches
    }

    /// Adds what comes of a branch to `next`.
    fn take(&mut self, step: &Step<'a>, mut branch: Branch<'a>, next: &mut Vec<Branch<'a>>) {
        let overruled = &mut branch.overruled;
        match *step {
            Step::Choose(ref arms) => return self.choose(arms, branch, next),
            Step::Become(target) => return self.instead.push((branch.probability, target)),
            Step::Add(position) => {
                let addition = &self.additions[position];
                let mut clears = overruled.clears.iter();
                if !clears.any(|action| action.clears(addition.part)) {
                    self.calculator.spend(addition.outcome.shares.len());
                    branch.complete *= addition.passes;
                    branch.parts.add_independent(&addition.outcome, 1.0);
                }
            }
            Step::Clear(action) if !overruled.clears.contains(&action) => {
                overruled.clears.push(action);
            }
            Step::Gold(value) if self.leaves_gold && !overruled.gold => {
                overruled.gold = true;
                let coins = self.calculator.plain_item(Instance::GOLD, None);
                let pile = coins.stacked(self.calculator.size(value));
                branch.parts.add_independent(&pile, 1.0);
            }
            Step::Size(value) if !overruled.size => {
                overruled.size = true;
                let size = self.calculator.size(value);
                branch.size = size.mean + size.unset;
                branch.parts.is_estimate |= size.is_estimate;
            }
            Step::Clear(_) | Step::Gold(_) | Step::Size(_) => {}
        }
        next.push(branch);
    }

    /// The arms start with no parts, so that those of `later` are not copied for each.
    fn choose(
        &mut self,
        arms: &[(f64, Vec<Step<'a>>)],
        mut later: Branch<'a>,
        next: &mut Vec<Branch<'a>>,
    ) {
        let mut of_arms = Vec::new();
        for (share, steps) in arms {
            if !self.calculator.spend(1 + later.overruled.clears.len()) {
                return;
            }
            let start = Branch {
                overruled: later.overruled.clone(),
                probability: later.probability * share,
                complete: later.complete * share,
                parts: Outcome::default(),
                size: later.size,
            };
            of_arms.append(&mut self.backwards(steps, start));
        }
        let mut branches = self.join_alike(of_arms).into_iter().peekable();
        while let Some(branch) = branches.next() {
            let mut parts = match branches.peek() {
                Some(_) => later.parts.clone(),
                None => std::mem::take(&mut later.parts),
            };
            let copied = later.parts.shares.len();
            self.calculator.spend(copied + branch.parts.shares.len());
            parts.add_independent(&branch.parts, 1.0);
            next.push(Branch { parts, ..branch });
        }
    }

    fn join_alike(&mut self, branches: Vec<Branch<'a>>) -> Vec<Branch<'a>> {
        if branches.len() < 2 {
            return branches;
        }
        let mut groups: Vec<Vec<Branch>> = Vec::new();
        for mut branch in branches {
            self.calculator.spend(groups.len());
            let mut known = groups.iter();
            match known.position(|group| group[0].overruled == branch.overruled) {
                Some(alike) => groups[alike].push(branch),
                None if groups.len() < MOST_BRANCHES => groups.push(vec![branch]),
                None => {
                    branch.parts.is_estimate = true;
                    groups[MOST_BRANCHES - 1].push(branch);
                }
            }
        }
        for branch in groups.iter().filter(|group| group.len() > 1).flatten() {
            self.calculator.spend(branch.parts.shares.len());
        }
        groups.into_iter().map(joined).collect()
    }
}

/// One branch for several. It overrules what the first does.
fn joined(mut branches: Vec<Branch>) -> Branch {
    if branches.len() == 1 {
        return branches.swap_remove(0);
    }
    let first = branches.first();
    let mut whole = Branch {
        overruled: first
            .map(|first| first.overruled.clone())
            .unwrap_or_default(),
        probability: branches.iter().map(|branch| branch.probability).sum(),
        complete: branches.iter().map(|branch| branch.complete).sum(),
        parts: Outcome::default(),
        size: 0.0,
    };
    for branch in branches.iter().filter(|branch| branch.complete > 0.0) {
        let share = branch.complete / whole.complete;
        whole.parts.add_alternative(&branch.parts, share);
        whole.size += branch.size * share;
    }
    whole
}
