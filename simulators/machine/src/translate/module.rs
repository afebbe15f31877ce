//! The translated module: the layout of its memory, and the loop that goes from block to block.

use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, ElementSection, Elements, ExportKind, ExportSection, Function,
    FunctionSection, MemorySection, MemoryType, Module, RefType, TableSection, TableType, TypeSection,
    ValType,
};

use super::code::Exit;
use super::value::{Operand, Place, Value, Width};

/// The memory below this is the core's.
pub const FLAG_CELLS: u32 = 0x5_0000;

/// The words that `run` takes and leaves: these four, and the end of the log.
pub const PROGRESS: u32 = FLAG_CELLS + 32;
pub const NEXT: Place = progress(0);
const STEPS_LEFT: Place = progress(1);
const CYCLES: Place = progress(2);
pub const LOWEST_STACK_POINTER: Place = progress(3);
const LOG_END: Place = progress(4);

/// A record has the exit, the next address, and then what its block logs.
pub const RECORD_HEADER_WORDS: u32 = 2;
pub const LOG: u32 = PROGRESS + 32;
/// No block begins once the log is this long. As much again is kept free for the last record.
pub const LOG_BYTES: u32 = 0x8000;

/// A half word for each word of a 20-bit address space: one more than the block that begins there.
pub const BLOCK_TABLE: u32 = LOG + 2 * LOG_BYTES;
pub const MOST_BLOCKS: usize = 0xFFFF;
pub const LONGEST_BLOCK: usize = 128;
/// A [`row`] for each exit.
pub const EXIT_TABLE: u32 = BLOCK_TABLE + (1 << 20);
const ROW_BYTES: u32 = 16;

/// Added to the next address if the interpreter must go on from there.
pub const DECLINED: u32 = 1;
const COMPUTED: u32 = u32::MAX;

const fn progress(word: u32) -> Place {
    Place::Memory(Width::Word, PROGRESS + 4 * word)
}

pub fn row(exit: &Exit) -> [u32; 4] {
    let next = exit.next.map_or(COMPUTED, |next| next + u32::from(exit.declines) * DECLINED);
    [exit.extent.steps as u32, exit.extent.cycles, 4 * exit.extent.words, next]
}

/// `run`: calls one block after another until none begins at the next address, or steps or log run short.
fn dispatcher() -> Function {
    let [next, left, cycles, record, block, exit] = [0, 1, 2, 3, 4, 5];
    let local = Place::Local;
    let of_exit = |column: u32| (local(exit) * ROW_BYTES).load(Width::Word, EXIT_TABLE + 4 * column);
    let mut text = Value::default();
    let set = |text: &mut Value, index, value: Value| {
        value.append_to(text);
        text.sink().local_set(index);
    };
    let store = |text: &mut Value, address: Value, value: Place, base| {
        address.append_to(text);
        value.append_to(text);
        Width::Word.store(&mut text.sink(), base);
    };
    let kept = [(next, NEXT), (left, STEPS_LEFT), (cycles, CYCLES), (record, LOG_END)];
    kept.iter().for_each(|&(index, place)| set(&mut text, index, place.value()));

    text.sink().block(BlockType::Empty).loop_(BlockType::Empty);
    set(&mut text, block, local(next).load(Width::Half, BLOCK_TABLE));
    let is_short = local(left).lies_below(LONGEST_BLOCK as u32) | (LOG + LOG_BYTES).lies_below(local(record));
    (local(block).equals(0) | local(next) & DECLINED | is_short).append_to(&mut text);
    text.sink()
        .br_if(1)
        .local_get(record)
        .local_get(cycles)
        .local_get(block)
        .call_indirect(0, 1)
        .local_set(exit);
    set(&mut text, next, of_exit(3).equals(COMPUTED).choose(NEXT, of_exit(3)));
    store(&mut text, local(record).value(), local(exit), 0);
    store(&mut text, local(record).value(), local(next), 4);
    set(&mut text, left, local(left) - of_exit(0));
    set(&mut text, cycles, local(cycles) + of_exit(1));
    set(&mut text, record, local(record) + of_exit(2));
    text.sink().br(0).end().end();

    for (index, place) in kept {
        store(&mut text, 0.value(), local(index), place.address());
    }
    text.sink().end();
    let mut function = Function::new([(6, ValType::I32)]);
    function.raw(text.bytes);
    function
}

pub fn assemble(blocks: &[Function], exits: usize) -> Vec<u8> {
    let mut types = TypeSection::new();
    types.ty().function([], []);
    types.ty().function([ValType::I32; 2], [ValType::I32]);
    let (mut functions, mut bodies) = (FunctionSection::new(), CodeSection::new());
    functions.function(0);
    bodies.function(&dispatcher());
    for block in blocks {
        functions.function(1);
        bodies.function(block);
    }

    let count = blocks.len() as u32;
    let (mut tables, mut elements) = (TableSection::new(), ElementSection::new());
    let size = u64::from(count) + 1;
    let element_type = RefType::FUNCREF;
    tables.table(TableType {
        element_type,
        table64: false,
        minimum: size,
        maximum: Some(size),
        shared: false,
    });
    elements.active(None, &ConstExpr::i32_const(1), Elements::Functions((1..=count).collect()));

    let pages = u64::from(EXIT_TABLE + ROW_BYTES * exits as u32).div_ceil(0x1_0000);
    let mut memories = MemorySection::new();
    memories.memory(MemoryType {
        minimum: pages,
        maximum: Some(pages),
        memory64: false,
        shared: false,
        page_size_log2: None,
    });
    let mut exports = ExportSection::new();
    exports.export("run", ExportKind::Func, 0).export("memory", ExportKind::Memory, 0);

    let mut module = Module::new();
    module.section(&types).section(&functions).section(&tables).section(&memories);
    module.section(&exports).section(&elements).section(&bodies);
    module.finish()
}
