//! Assembles and links one file of GNU assembler source. A processor supplies its [`Syntax`].
//!
//! Each pass reads the whole source, macros and all, with the symbols that the pass before it
//! found. The result stands once a pass changes none of them.

mod blocks;
mod comments;
mod data;
mod defines;
mod expression;
mod macros;
mod pass;
mod sections;
mod symbols;
mod text;

pub use expression::{Kind, Value};
use serde::Serialize;
pub use text::{Problem, Text};
use thiserror::Error;
use tsify::Tsify;

use crate::{Device, Image};

/// After macros and repetitions are expanded.
pub const MAX_LINES: usize = 500_000;
const MAX_EXPANDED_BYTES: usize = 32 << 20;
const MAX_NESTING: usize = 64;
const MAX_PASSES: usize = 12;
const MAX_DIAGNOSTICS: usize = 50;

/// What differs from one processor's assembler to another's. Each pass starts from a fresh clone.
pub trait Syntax: Clone {
    /// Separates two statements on one line.
    const SEPARATOR: u8;
    /// How far past an instruction's start `.` stands in its operands.
    const DOT_OFFSET: u32;

    fn device(&self) -> &'static Device;

    /// A register, or a name from the device's header. `name` is in lower case.
    fn predefined(&self, name: &str) -> Option<Value>;

    /// A function such as `lo8`. `name` is in lower case.
    fn function(&self, name: &str, argument: Value) -> Option<Value>;

    fn encode(
        &mut self,
        mnemonic: Text,
        operands: &[Text],
        scope: &mut dyn Scope,
    ) -> Result<Vec<u8>, Problem>;
}

/// Where an instruction stands.
pub trait Scope {
    fn address(&self) -> u32;
    fn evaluate(&mut self, expression: Text) -> Result<Value, Problem>;
}

#[derive(Debug, Clone, PartialEq, Eq, Error, Serialize, Tsify)]
#[error("line {line}, column {column}: {message}")]
pub struct Diagnostic {
    /// Both count from 1.
    pub line: usize,
    pub column: usize,
    pub message: String,
}

#[derive(Debug, Clone, Default)]
pub struct Assembly {
    pub image: Image,
    /// Each instruction's address, and the line it came from: for a macro, the outermost call.
    pub lines: Vec<(u32, usize)>,
}

/// One statement, without comments.
#[derive(Debug, Clone)]
struct Statement {
    line: usize,
    column: usize,
    text: String,
}

impl Statement {
    fn text(&self) -> Text<'_> {
        Text::new(&self.text, self.column).trim()
    }

    fn report(&self, problem: Problem) -> Diagnostic {
        Diagnostic { line: self.line, column: problem.column, message: problem.message }
    }
}

pub fn assemble<S: Syntax>(source: &str, syntax: &S) -> Result<Assembly, Vec<Diagnostic>> {
    let lines = comments::strip(source).and_then(|lines| defines::preprocess(lines, syntax));
    let lines = lines.map_err(|error| vec![error])?;
    let statements: Vec<_> = lines.iter().flat_map(|line| comments::split(line, S::SEPARATOR)).collect();
    let mut earlier = pass::Layout::default();
    for number in 1.. {
        let outcome = pass::run(&statements, syntax.clone(), &earlier).map_err(|fatal| vec![fatal])?;
        let settled = outcome.layout == earlier || !outcome.looked_ahead;
        if !outcome.diagnostics.is_empty() && (settled || number == MAX_PASSES) {
            return Err(outcome.diagnostics);
        } else if settled {
            return Ok(outcome.assembly);
        } else if number == MAX_PASSES {
            break;
        }
        earlier = outcome.layout;
    }
    let message = "the addresses never settle: a size depends on a label that it moves".into();
    Err(vec![Diagnostic { line: 1, column: 1, message }])
}
