import type { Command } from "commander";
import * as algorithms from "../../generated/algorithms/algorithms";
import { load } from "../core";
import { jsonOption, setOption } from "../options";
import { columns, printJson } from "../print";

interface MulOptions {
  modulus?: string;
  a: string;
  b?: string;
  word: string;
  set: algorithms.Assignment[];
  json?: boolean;
}

export function addMul(program: Command): void {
  program
    .command("mul")
    .description("multiply word by word, and count the operations")
    .argument("<METHOD>", "a method from `list`, such as cios")
    .option("--modulus <M>", "a number, an expression, or a name such as P-256")
    .requiredOption("--a <A>", "the first operand")
    .option("--b <B>", "the second operand; squaring needs none")
    .option("--word <BITS>", "the word size, from 2 to 64", "8")
    .addOption(setOption())
    .addOption(jsonOption())
    .action((method: string, { modulus, a, b, word, set, json }: MulOptions) => {
      const outcome = load("algorithms", algorithms).multiply({
        method,
        modulus,
        a,
        b,
        word,
        settings: set,
        convert: false,
      });
      if (json) printJson(outcome);
      else console.log(describe(outcome));
    });
}

function describe({
  method,
  a,
  b,
  modulus,
  result,
  rBits,
  words,
  wordBits,
  settings,
  counts,
  remarks,
}: algorithms.MulOutcome): string {
  return columns([
    ["method", [method, ...settings.map(({ key, value }) => `${key}=${value}`)].join(" ")],
    ["words", `${words} of ${wordBits} bits`],
    ["a", a],
    ["b", b],
    ...(modulus ? [["modulus", modulus]] : []),
    ["result", rBits > 0 ? `${result}  ≡ a·b·2^−${rBits}` : result],
    ["counts", `${counts.mul} multiplications, ${counts.add} additions, ${counts.load} loads, ${counts.store} stores`],
    ...remarks.map((remark) => ["note", remark]),
  ]);
}
