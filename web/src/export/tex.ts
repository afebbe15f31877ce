// Text and whole files for pdfLaTeX.

const SPECIAL: Record<string, string> = {
  ...Object.fromEntries([..."&%$#_{}"].map((character) => [character, `\\${character}`])),
  ...Object.fromEntries([..."[]"].map((character) => [character, `{${character}}`])),
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  '"': "''",
  "–": "--",
  "—": "---",
  "…": "\\ldots{}",
  "‘": "`",
  "’": "'",
  "“": "``",
  "”": "''",
};

const MATH: Record<string, string> = {
  ...Object.fromEntries([..."⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"].map((character, index) => [character, `^{${"0123456789+-"[index]}}`])),
  ...Object.fromEntries([..."₀₁₂₃₄₅₆₇₈₉"].map((character, index) => [character, `_{${index}}`])),
  "·": "\\cdot",
  "×": "\\times",
  "−": "-",
  "′": "'",
  "≡": "\\equiv",
  "≈": "\\approx",
  "≤": "\\le",
  "≥": "\\ge",
  "←": "\\leftarrow",
  "→": "\\rightarrow",
  "†": "\\dagger",
  "±": "\\pm",
  µ: "\\mu",
  μ: "\\mu",
  Δ: "\\Delta",
};

/** Letters that LaTeX's default encoding can set as they are. */
const PLAIN = /[ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿčćłńřśšźżžČĆŁŚŠŽ]/;

/** Text that typesets as itself. A character with no glyph in LaTeX's own fonts is spelled by its code. */
export function escapeTex(text: string): string {
  const spell = (character: string): string => {
    if (MATH[character]) return `\\ensuremath{${MATH[character]}}`;
    if (/\s|\p{Cc}/u.test(character)) return " ";
    return (
      SPECIAL[character] ??
      (PLAIN.test(character) ? character : `(U+${character.codePointAt(0)?.toString(16).toUpperCase()})`)
    );
  };
  return [...text.normalize()].map(spell).join("");
}

/** A file that compiles by itself, on paper of this many inches, and that a paper can `\input` too. */
export function texFile(preamble: string, body: string, comments: string[], paper = { width: 16, height: 12 }): string {
  return [
    ...comments.map((comment) => `% ${comment.replace(/\s+/g, " ")}`),
    `% Compile this file as it is, or \\input it with this in your preamble: ${preamble}`,
    "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\\let\\modmulend\\relax\\else",
    `  \\documentclass{article}\\usepackage[paperwidth=${paper.width.toFixed(1)}in,paperheight=${paper.height.toFixed(1)}in,margin=0.2in]{geometry}${preamble}`,
    "  \\pagestyle{empty}\\def\\modmulend{\\end{document}}\\begin{document}\\noindent",
    "\\fi",
    `${body}%`,
    "\\modmulend",
    "",
  ].join("\n");
}
