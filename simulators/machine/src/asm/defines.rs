//! The part of the C preprocessor that assembler files use: `#define` and conditionals.

use std::collections::HashMap;

use super::blocks::Conditions;
use super::expression::{self, Dialect, Names, Value};
use super::text::{Problem, Text, literal_length};
use super::{Diagnostic, MAX_EXPANDED_BYTES, MAX_NESTING, Statement, Syntax};

struct Define {
    parameters: Option<Vec<String>>,
    body: String,
}

#[derive(Default)]
struct Defines {
    table: HashMap<String, Define>,
}

/// What is being expanded, and how much may still be.
struct Expansion {
    active: Vec<String>,
    bytes_left: usize,
}

pub(super) fn preprocess(lines: Vec<Statement>, syntax: &impl Syntax) -> Result<Vec<Statement>, Diagnostic> {
    let mut defines = Defines::default();
    let title = syntax.device().title;
    let family = if title.starts_with("MSP430") { "MSP430".into() } else { format!("AVR_{title}") };
    for name in ["ASSEMBLER", title, &family, family.split('_').next().unwrap_or_default()] {
        defines.table.insert(format!("__{name}__"), Define { parameters: None, body: "1".into() });
    }
    let mut expansion = Expansion { active: Vec::new(), bytes_left: MAX_EXPANDED_BYTES };
    let mut conditions = Conditions::default();
    let mut kept = Vec::new();
    for line in lines {
        if let Some(directive) = line.text().after("#") {
            let done = defines.directive(directive, line.line, &mut conditions, &mut expansion);
            done.map_err(|problem| line.report(problem))?;
        } else if conditions.active() {
            let text = defines.expand(&line.text, &mut expansion);
            kept.push(Statement {
                text: text.map_err(|message| line.report(line.text().problem(message)))?,
                ..line
            });
        }
    }
    conditions.finish("#if has no #endif")?;
    Ok(kept)
}

impl Defines {
    fn directive(
        &mut self,
        text: Text,
        line: usize,
        conditions: &mut Conditions,
        expansion: &mut Expansion,
    ) -> Result<(), Problem> {
        let (keyword, rest) = text.word();
        let (name, after_name) = rest.word();
        let mut holds = || self.condition(rest, expansion);
        match keyword.text {
            "if" => conditions.open(line, holds)?,
            "ifdef" => conditions.open(line, || Ok(self.table.contains_key(name.text)))?,
            "ifndef" => conditions.open(line, || Ok(!self.table.contains_key(name.text)))?,
            "elif" => conditions.otherwise(keyword, &mut holds)?,
            "else" => conditions.otherwise(keyword, || Ok(true))?,
            "endif" => conditions.close(keyword)?,
            _ if !conditions.active() => {}
            "define" if name.is_empty() => return Err(rest.problem("#define needs a name")),
            "define" => {
                let takes_arguments = rest.text[name.text.len()..].starts_with('(');
                let define = match after_name.text.split_once(')').filter(|_| takes_arguments) {
                    Some((list, body)) => {
                        let parameters =
                            Text::new(&list[1..], 1).list().iter().map(|name| name.text.into()).collect();
                        Define { parameters: Some(parameters), body: body.trim().into() }
                    }
                    None => Define { parameters: None, body: after_name.text.into() },
                };
                self.table.insert(name.text.into(), define);
            }
            "undef" => _ = self.table.remove(name.text),
            // The names in the device's own headers are built in.
            "include"
                if ["<avr/", "<msp430", "\"msp430", "<io.h"]
                    .iter()
                    .any(|known| rest.after(known).is_some()) => {}
            "include" => return Err(rest.problem("#include is not supported: paste the file's text in here")),
            "error" => return Err(keyword.problem(format!("#error {}", rest.text))),
            // To GNU as, any other line that begins with # is a comment.
            _ => {}
        }
        Ok(())
    }

    fn condition(&self, text: Text, expansion: &mut Expansion) -> Result<bool, Problem> {
        let mut resolved = String::new();
        let mut asks = false;
        for piece in pieces(text.text) {
            if piece == "defined" {
                asks = true;
            } else if asks && piece.starts_with(is_identifier_character) {
                resolved.push(if self.table.contains_key(piece) { '1' } else { '0' });
                asks = false;
            } else {
                resolved.push_str(piece);
            }
        }
        let expanded = self.expand(&resolved, expansion).map_err(|message| text.problem(message))?;
        Ok(expression::evaluate(Text::new(&expanded, text.column), Dialect::C, &mut Undefined)?.number != 0)
    }

    fn expand(&self, text: &str, expansion: &mut Expansion) -> Result<String, String> {
        if expansion.active.len() > MAX_NESTING {
            return Err(format!("#define is nested more than {MAX_NESTING} deep"));
        }
        let (mut out, mut rest) = (String::new(), text);
        while let Some(piece) = pieces(rest).next() {
            rest = &rest[piece.len()..];
            let define = self.table.get(piece).filter(|_| !expansion.active.iter().any(|name| name == piece));
            let body = match define {
                Some(Define { parameters: None, body }) => body.clone(),
                Some(Define { parameters: Some(parameters), body }) if rest.trim_start().starts_with('(') => {
                    let arguments = take_arguments(&mut rest).filter(|list| list.len() == parameters.len());
                    let arguments =
                        arguments.ok_or_else(|| format!("{piece} takes {} arguments", parameters.len()))?;
                    self.substitute(body, parameters, &arguments, expansion)?
                }
                _ => {
                    out.push_str(piece);
                    continue;
                }
            };
            expansion.spend(body.len() + 16)?;
            expansion.active.push(piece.into());
            out.push_str(&self.expand(&body, expansion)?);
            expansion.active.pop();
        }
        Ok(out)
    }

    fn substitute(
        &self,
        body: &str,
        parameters: &[String],
        arguments: &[Text],
        expansion: &mut Expansion,
    ) -> Result<String, String> {
        let mut out = String::new();
        for piece in body.split("##").flat_map(|part| pieces(part.trim())) {
            match parameters.iter().position(|parameter| parameter == piece) {
                Some(index) => {
                    expansion.spend(arguments[index].text.len())?;
                    expansion.active.push(String::new());
                    out.push_str(&self.expand(arguments[index].text, expansion)?);
                    expansion.active.pop();
                }
                None => out.push_str(piece),
            }
        }
        Ok(out)
    }
}

impl Expansion {
    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or("#define expands to more than 32 MiB")?;
        Ok(())
    }
}

/// Moves `rest` past a list in parentheses.
fn take_arguments<'a>(rest: &mut &'a str) -> Option<Vec<Text<'a>>> {
    let call = rest.trim_start();
    let (end, ..) = Text::new(call, 1).unquoted().find(|&(_, _, depth)| depth == 0)?;
    *rest = &call[end + 1..];
    Some(Text::new(&call[1..end], 1).list())
}

fn is_identifier_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Identifiers, literals, and single characters.
fn pieces(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let word = rest.find(|character| !is_identifier_character(character)).unwrap_or(rest.len());
        let piece;
        (piece, rest) = rest.split_at(literal_length(rest).unwrap_or(word.max(first.len_utf8())));
        Some(piece)
    })
}

/// In `#if`, a name that is not defined counts as 0.
struct Undefined;

impl Names for Undefined {
    fn value(&mut self, _: Text) -> Result<Value, Problem> {
        Ok(Value::number(0))
    }

    fn apply(&mut self, _: &str, _: Value) -> Option<Value> {
        None
    }
}
