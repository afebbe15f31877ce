//! Numbers, moduli, and word-by-word multiplication methods.

pub mod curves;
