//! Writes a run as a Value Change Dump (IEEE 1364), for GTKWave, Surfer or a test bench.

use std::io;

use timeline::Stepper;
use vcd::{IdCode, SimulationCommand, TimescaleUnit, Value, Writer};

/// Nominal: the models count cycles and know no frequency. Cycle t starts at t·10 ns.
const PERIOD_NS: u64 = 10;

/// Receives a circuit's signals, which come in the same order every cycle.
pub trait Probe {
    /// The signals that follow belong to this module, numbered if there are several.
    fn module(&mut self, name: &str, number: Option<usize>);
    /// `None` is an undefined or idle signal. `bits` is at most 64.
    fn signal(&mut self, name: &str, bits: u32, value: Option<u64>);
}

pub trait Probed: Stepper {
    fn probe(&self, probe: &mut impl Probe);
}

struct Signal {
    name: String,
    bits: u32,
}

#[derive(Default)]
struct Declarations(Vec<(String, Vec<Signal>)>);

impl Probe for Declarations {
    fn module(&mut self, name: &str, number: Option<usize>) {
        self.0.push((number.map_or(name.into(), |number| format!("{name}{number}")), Vec::new()));
    }

    fn signal(&mut self, name: &str, bits: u32, _: Option<u64>) {
        let (_, signals) = self.0.last_mut().expect("a module comes before its signals");
        signals.push(Signal { name: name.into(), bits });
    }
}

impl Probe for Vec<Option<u64>> {
    fn module(&mut self, _: &str, _: Option<usize>) {}

    fn signal(&mut self, _: &str, _: u32, value: Option<u64>) {
        self.push(value);
    }
}

pub fn dump(design: &str, circuit: impl Probed) -> String {
    let mut bytes = Vec::new();
    write(&mut Writer::new(&mut bytes), design, circuit).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("a dump is ASCII")
}

fn write(out: &mut Writer<impl io::Write>, design: &str, mut circuit: impl Probed) -> io::Result<()> {
    out.version("Modmul Lab")?;
    out.comment(&format!("Cycle t starts at t x {PERIOD_NS} ns. The period is nominal."))?;
    out.timescale(1, TimescaleUnit::NS)?;
    out.add_module(&design.replace('-', "_"))?;
    let clock = out.add_wire(1, "clk")?;
    let wires = declare(out, &circuit)?;
    out.upscope()?;
    out.enddefinitions()?;

    let mut before = Vec::new();
    for cycle in 0.. {
        let mut now = Vec::with_capacity(wires.len());
        circuit.probe(&mut now);
        out.timestamp(cycle * PERIOD_NS)?;
        if cycle == 0 {
            out.begin(SimulationCommand::Dumpvars)?;
        }
        out.change_scalar(clock, cycle > 0)?;
        for (index, (&(id, bits), value)) in wires.iter().zip(&now).enumerate() {
            if before.get(index) != Some(value) {
                change(out, id, bits, *value)?;
            }
        }
        if cycle == 0 {
            out.end()?;
        } else {
            out.timestamp(cycle * PERIOD_NS + PERIOD_NS / 2)?;
            out.change_scalar(clock, false)?;
        }
        before = now;
        if !circuit.step() {
            return out.timestamp((cycle + 1) * PERIOD_NS);
        }
    }
    Ok(())
}

fn declare(out: &mut Writer<impl io::Write>, circuit: &impl Probed) -> io::Result<Vec<(IdCode, u32)>> {
    let mut declarations = Declarations::default();
    circuit.probe(&mut declarations);
    let mut wires = Vec::new();
    for (module, signals) in declarations.0 {
        out.add_module(&module)?;
        for Signal { name, bits } in signals {
            wires.push((out.add_wire(bits, &name)?, bits));
        }
        out.upscope()?;
    }
    Ok(wires)
}

fn change(out: &mut Writer<impl io::Write>, id: IdCode, bits: u32, value: Option<u64>) -> io::Result<()> {
    match (bits, value) {
        (1, _) => out.change_scalar(id, value.map_or(Value::X, |bit| (bit == 1).into())),
        (_, None) => out.change_vector(id, [Value::X]),
        // One formatted number is several times faster than the library's bit-by-bit vector.
        (_, Some(value)) => writeln!(out.writer(), "b{value:b} {id}"),
    }
}
