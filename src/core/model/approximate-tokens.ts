// Costs in hundredths of a token.
const RUN = 100;
const LETTER_PAST_SHORT_WORD = 15;
const SHORT_WORD = 8;
const DIGIT_IN_RUN = 33;
const MARK_PAST_SHORT_RUN = 40;
const SHORT_PUNCTUATION = 3;
const ALPHABETIC_NON_ASCII = 35;
const IDEOGRAPH_OR_SYMBOL = 75;

type Kind = "lower" | "upper" | "digit" | "space" | "mark" | "foreign";

/**
 * A guess at the o200k_base count, from the runs of letters, digits and punctuation. It needs no tables, so the build
 * and the runtime can take the same decisions from it. Never show it as a count.
 */
export function approximateTokens(text: string): number {
  let cost = 0;
  let previous: Kind | undefined;
  let run = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const kind = kindOf(code);
    const continues = kind === previous || (kind === "lower" && previous === "upper");
    if (kind === "foreign") cost += code < 0x2000 ? ALPHABETIC_NON_ASCII : IDEOGRAPH_OR_SYMBOL;
    else if (continues) cost += costInRun(kind, run);
    // A word takes one space or mark before it into its own token.
    else if (!(run === 1 && joins(previous, kind))) cost += RUN;
    run = continues ? run + 1 : 1;
    previous = kind;
  }
  return Math.ceil(cost / 100);
}

function kindOf(code: number): Kind {
  if (code >= 0x61 && code <= 0x7a) return "lower";
  if (code >= 0x41 && code <= 0x5a) return "upper";
  if (code >= 0x30 && code <= 0x39) return "digit";
  return code <= 0x20 ? "space" : code < 0x80 ? "mark" : "foreign";
}

function costInRun(kind: Kind, run: number): number {
  if (kind === "digit") return DIGIT_IN_RUN;
  if (kind === "mark") return run >= SHORT_PUNCTUATION ? MARK_PAST_SHORT_RUN : 0;
  return kind !== "space" && run >= SHORT_WORD ? LETTER_PAST_SHORT_WORD : 0;
}

function joins(previous: Kind | undefined, kind: Kind): boolean {
  const isLetter = kind === "lower" || kind === "upper";
  return previous === "space" ? isLetter || kind === "mark" : previous === "mark" && isLetter;
}
