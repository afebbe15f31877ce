title: Sharing the work with a hardware multiplier
goal: See how an MSP430X keeps itself and its multiplier busy at the same time.
parts:
  - heading: A multiplier next door
    text: |
      The [[MSP430X]] has 16-bit words and **no multiply instruction**. Its multiplier is a separate circuit on the same chip, a [[peripheral]], which the processor reaches as if it were memory.

      The processor stores two 32-bit operands at special addresses, and some cycles later it can load their product. In [[multiply-accumulate]] mode the multiplier also adds each product to the last, which is just what a column of product scanning needs.

      So a dot here is 32 bits by 32. Step through one: it is nearly all `mov`, which copies a word.
    figure: "#/processors?kernel=msp430x/p256/mul/paper&tab=rhombus&step=40"
  - heading: Two workers
    text: |
      While the multiplier works, the processor is free, and a result that is read too early is wrong. A careless kernel waits.

      This one, after the MSP430X paper, has something better to do. Its modulus is P-256, whose reduction needs only additions, as lesson 6 showed. So the processor reduces **while** the multiplier multiplies.

      The figure shows both against time. Step on, and watch them overlap.
    figure: "#/processors?kernel=msp430x/p256/mul/paper&tab=lanes&step=120"
  - heading: What the shape of the prime is worth
    text: |
      A general Montgomery multiplication must send Q·M through the multiplier as well as A·B. Feeding the multiplier and fetching its results takes {Multiply.share} of this kernel's {cycles} cycles.
    figure: "#/processors?kernel=msp430x/p256/mul/paper&tab=profile"
    controls:
      - field: kernel
        label: Kernel, modulo P-256
        choices:
          - [msp430x/p256/mul/paper, Reduction by additions]
          - [msp430x/p256/mul/generic, General Montgomery]
    question:
      ask: How much longer does the general kernel take than the one that reduces by additions?
      choices: [A tenth longer, Nearly twice as long, Five times as long]
      answer: Nearly twice as long
      hint: It has two full rhombi to multiply instead of one.
      explain: Switch between the two kernels above, and compare their cycles.
