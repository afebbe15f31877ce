/** Every page and section, with a text that shows once it has finished loading. */
export const VIEWS = [
  ["#/algorithms?step=20", "Round 1"],
  ["#/algorithms?figure=blocks&versus=fips&step=20", "Round 1"],
  ["#/processors?step=200", "This step"],
  ["#/processors?kernel=msp430x/p256/mul/best&step=100", "This step"],
  ["#/processors?program=own", "This step"],
  ["#/hardware?step=9", "LUT4"],
  ["#/hardware?design=pp-r2wmm&step=3", "Frequency"],
  ["#/benchmarks", "measured in this browser"],
  ["#/benchmarks?tab=explore", "measured in this browser"],
  ["#/benchmarks?tab=papers&paper=radix2", "measured in this browser"],
  ["#/benchmarks?tab=own", "never leave it"],
  ["#/learn", "Pipelines that guess"],
  ["#/learn?lesson=montgomery", "97·67 = 6499"],
  ["#/learn?lesson=words&part=2", "A[1]·B[1]"],
  ["#/learn?lesson=glossary", "Running sum"],
  ["#/experiments?table=1", "Karatsuba"],
];
