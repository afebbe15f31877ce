//! The classic core against mspdebug's simulator and LLVM. Neither knows the MSP430X.

mod gnu;
mod llvm;
mod mspdebug;
mod random_code;

use std::path::PathBuf;
use std::process::{Command, Stdio};

fn scratch(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("msp430");
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

/// Runs a tool, and returns whether it succeeded with what it printed on each stream.
fn try_tool(command: &mut Command) -> (bool, String, String) {
    let output = command.stdin(Stdio::null()).output();
    let output =
        output.unwrap_or_else(|error| panic!("{:?} is needed as an oracle: {error}", command.get_program()));
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

fn tool(command: &mut Command) -> String {
    let (succeeded, stdout, stderr) = try_tool(command);
    assert!(succeeded, "{command:?} failed: {stderr}");
    stdout
}
