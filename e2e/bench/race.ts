// Runs in the page: the same machine code on the same operands, in our emulator and in avr8js.

import { avrInstruction, CPU } from "avr8js";
import init, { SpeedTrial } from "../../web/generated/processors/processors";

const WARM_UP_ROUNDS = 20;
const ROUNDS = 60;
const ROUND_MILLISECONDS = 25;
const RAM_START = 0x100;
/** The word address that our emulator's call returns to. */
const CALLER = 0xffff;

/** Repeats `batch` for a round, and gives how fast each of `counts` grew, a second. */
function rates(batch, counts) {
  const [before, start] = [counts(), performance.now()];
  while (performance.now() - start < ROUND_MILLISECONDS) batch();
  const seconds = (performance.now() - start) / 1000;
  return counts().map((count, index) => (count - before[index]) / seconds);
}

function timeOurs(trial) {
  const [cycles, instructions] = rates(
    () => trial.call(50),
    () => [trial.cycles, trial.instructions],
  );
  return { cycles, instructions };
}

export async function race(id) {
  await init({ module_or_path: "/race.wasm" });
  // An inversion, since one multiplication is so short that copying the chip for it would count.
  const [avr, msp] = [id, "msp430x/p256/inv/best"].map((kernel) => new SpeedTrial(kernel));
  const memory = avr.memory();
  const flash = new Uint8Array(0x20000);
  flash.set(avr.code());
  const cpu = new CPU(new Uint16Array(flash.buffer), memory.length - RAM_START);
  const callPeer = () => {
    cpu.data.set(memory);
    cpu.pc = 0;
    while (cpu.pc !== CALLER) avrInstruction(cpu);
  };
  const rounds = [];
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    const [ours, [peer]] = [timeOurs(avr), rates(callPeer, () => [cpu.cycles])];
    const agree = avr.memory().every((byte, address) => address < RAM_START || byte === cpu.data[address]);
    rounds.push({ ours, peer, msp: timeOurs(msp), agree });
    await new Promise((resolve) => setTimeout(resolve));
  }
  return rounds.slice(WARM_UP_ROUNDS);
}
