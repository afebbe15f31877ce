//! The kinds of exercise, a file each.

mod accumulator;
mod digit;
mod dot;
mod inverse;
mod row;

use arithmetic::random::Random;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::{Exercise, ExerciseLevel};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ExerciseKind {
    Inverse,
    Digit,
    Accumulator,
    Dot,
    Row,
}

impl ExerciseKind {
    pub const ALL: [Self; 5] = [Self::Inverse, Self::Digit, Self::Accumulator, Self::Dot, Self::Row];

    /// The `ordinal`th of its kind on a sheet, which picks among its forms. `None` asks for another draw.
    pub(crate) fn draw(self, level: ExerciseLevel, ordinal: usize, random: &mut Random) -> Option<Exercise> {
        match self {
            Self::Inverse => inverse::draw(level, ordinal, random),
            Self::Digit => Some(digit::draw(level, random)),
            Self::Accumulator => accumulator::draw(level, ordinal, random),
            Self::Dot => dot::draw(level, ordinal, random),
            Self::Row => Some(row::draw(level, random)),
        }
    }
}
