//! Why an input was turned down, and how to mend it.

use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// The input at fault: `a`, `b`, `modulus`, `word`, `method`, or the key of a setting.
    pub field: Option<String>,
    pub message: String,
    pub remedies: Vec<Remedy>,
}

/// A one-click repair: put `value` into `field`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Remedy {
    pub label: String,
    pub field: String,
    pub value: String,
}

impl Refusal {
    pub fn new(field: &str, message: impl Into<String>) -> Self {
        Self { field: Some(field.into()), message: message.into(), remedies: Vec::new() }
    }

    /// A refusal that no single input is to blame for.
    pub fn general(message: impl Into<String>) -> Self {
        Self { field: None, message: message.into(), remedies: Vec::new() }
    }

    pub fn remedy(mut self, label: impl Into<String>, field: &str, value: impl Into<String>) -> Self {
        self.remedies.push(Remedy { label: label.into(), field: field.into(), value: value.into() });
        self
    }
}
