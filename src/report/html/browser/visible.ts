/**
 * Spells out the characters that people cannot see, or that would reorder the text around them. The joiners that
 * emoji and some scripts need are kept.
 */
export function visible(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|[^\P{Cf}\u200c\u200d]|[\p{Cs}\u2028\u2029\u115f\u1160\u3164\uffa0]|[\u{e0100}-\u{e01ef}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}
