//! Finds the spilled values places in the stack frame.
//!
//! Y reaches the first 63 bytes. Z reaches 64 more, but it also reads the operands and writes the
//! result, and each change of its target costs four cycles.

use std::collections::HashMap;
use std::ops::Range;

use super::allocate::{Action, Allocation};
use super::program::{Origin, Program, Value};

/// The displacements of LDD and STD.
pub const REACH: usize = 64;
/// What Z can point at: r, a, b, and the far part of the frame.
pub const RESULT: usize = 0;
pub const FAR: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// At Y plus this.
    Near(usize),
    /// At Y + 64 plus this.
    Far(usize),
}

pub struct Frame {
    pub slots: HashMap<Value, Slot>,
    /// The displacement of the saved pointer to each target of Z that is used.
    pub pointers: [Option<usize>; 4],
    pub bytes: usize,
}

/// A value's time in the frame.
struct Stay {
    value: Value,
    /// Indices of actions: its store, then its loads.
    accesses: Vec<usize>,
    is_far: bool,
}

impl Stay {
    fn span(&self) -> Range<usize> {
        self.accesses[0]..self.accesses[self.accesses.len() - 1]
    }
}

impl Frame {
    /// `None` if the values do not fit within reach.
    pub fn new(program: &Program, allocation: &Allocation) -> Option<Self> {
        Self::fit(program, allocation, false).or_else(|| Self::fit(program, allocation, true))
    }

    fn fit(program: &Program, allocation: &Allocation, has_far: bool) -> Option<Self> {
        let mut targets: Vec<Option<usize>> =
            allocation.iter().map(|(_, action)| fixed_target(program, action)).collect();
        let mut pointers = [None; 4];
        // Y + 0 is not ours: the next push goes there.
        let mut first_near = 1;
        for target in (0..4).filter(|&target| targets.contains(&Some(target)) || target == FAR && has_far) {
            pointers[target] = Some(first_near);
            first_near += 2;
        }
        let mut stays = stays(allocation);
        if has_far {
            relieve(&mut stays, &mut targets, REACH - first_near);
        }

        // For each byte of the near part and of the far part, when it is next free.
        let mut free_from = [Vec::new(), Vec::new()];
        let mut slots = HashMap::new();
        for stay in &stays {
            let (part, span): (&mut Vec<usize>, _) = (&mut free_from[usize::from(stay.is_far)], stay.span());
            let index = part.iter().position(|&free| free <= span.start).unwrap_or(part.len());
            part.resize(part.len().max(index + 1), 0);
            part[index] = span.end;
            slots.insert(
                stay.value,
                if stay.is_far { Slot::Far(index) } else { Slot::Near(first_near + index) },
            );
        }
        let (near_end, far) = (first_near + free_from[0].len(), free_from[1].len());
        let bytes = if far == 0 { near_end - 1 } else { REACH - 1 + far };
        (near_end <= REACH && far <= REACH).then_some(Self { slots, pointers, bytes })
    }
}

/// What Z must point at for an access to an argument.
fn fixed_target(program: &Program, action: &Action) -> Option<usize> {
    match *action {
        Action::Output(..) => Some(RESULT),
        Action::Load(_, value) => match program.origins[value.0] {
            Origin::Argument(argument, _) => Some(argument),
            _ => None,
        },
        _ => None,
    }
}

/// In the order of their stores.
fn stays(allocation: &Allocation) -> Vec<Stay> {
    let mut stays: Vec<Stay> = Vec::new();
    let mut index_of = HashMap::new();
    for (time, &(_, action)) in allocation.iter().enumerate() {
        match action {
            Action::Spill(_, value) => {
                index_of.insert(value, stays.len());
                stays.push(Stay { value, accesses: vec![time], is_far: false });
            }
            Action::Load(_, value) => {
                index_of.get(&value).into_iter().for_each(|&index| stays[index].accesses.push(time))
            }
            _ => {}
        }
    }
    stays
}

/// While the near part is too full, moves out a value that stays through its fullest moment: the
/// one that adds the fewest changes of Z for the overfull time that it covers.
fn relieve(stays: &mut [Stay], targets: &mut [Option<usize>], capacity: usize) {
    let mut load = vec![0; targets.len()];
    stays.iter().for_each(|stay| load[stay.span()].iter_mut().for_each(|count| *count += 1));
    while let Some(peak) =
        (0..load.len()).max_by_key(|&time| load[time]).filter(|&time| load[time] > capacity)
    {
        let price = |stay: &Stay| {
            let relief = load[stay.span()].iter().filter(|&&count| count > capacity).count();
            let changes: usize = stay.accesses.iter().map(|&time| added_changes(targets, time)).sum();
            ((1 + 2 * changes) << 16) / relief
        };
        let candidates = stays.iter_mut().filter(|stay| !stay.is_far && stay.span().contains(&peak));
        let stay = candidates.min_by_key(|stay| price(stay)).expect("the near part is not empty");
        stay.is_far = true;
        stay.accesses.iter().for_each(|&time| targets[time] = Some(FAR));
        load[stay.span()].iter_mut().for_each(|count| *count -= 1);
    }
}

fn added_changes(targets: &[Option<usize>], time: usize) -> usize {
    let (before, after) =
        (targets[..time].iter().rev().flatten().next(), targets[time..].iter().flatten().next());
    usize::from(before != Some(&FAR)) + usize::from(after != Some(&FAR)) - usize::from(before != after)
}
