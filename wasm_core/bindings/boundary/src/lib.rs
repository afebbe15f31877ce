//! What every WASM module does at its edge: values in, values out, refusals and panics thrown.

use arithmetic::Refusal;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A [`Refusal`] is thrown as a plain object; anything else that is thrown is a fault of ours.
pub struct Thrown(JsValue);

pub type Answer<T> = Result<Ts<T>, Thrown>;

pub fn take<T: Tsify + DeserializeOwned>(value: Ts<T>) -> Result<T, Thrown>
where
    T::JsType: Clone,
{
    Ok(value.to_rust()?)
}

pub fn give<T: Tsify + Serialize>(value: T) -> Answer<T> {
    Ok(value.into_ts()?)
}

impl From<Refusal> for Thrown {
    fn from(refusal: Refusal) -> Self {
        give(refusal).map_or_else(|fault| fault, |refusal| Self(refusal.into()))
    }
}

impl From<tsify::Error> for Thrown {
    fn from(error: tsify::Error) -> Self {
        Self(JsError::new(&error.to_string()).into())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

/// Call it from a module's start function, or a panic reaches JavaScript as a bare "unreachable".
pub fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("The core {panic}"))));
}
