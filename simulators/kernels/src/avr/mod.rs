//! Kernels for the ATmega128.

pub mod emitter;

use crate::Recipe;

pub fn recipes() -> Vec<Recipe> {
    Vec::new()
}
