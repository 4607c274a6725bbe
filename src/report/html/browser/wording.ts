// How the page and its script put the same things.

export function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  return share > 0 && share < 1 ? "<1%" : `${Math.round(share)}%`;
}

/** Pairs of backticks mark names and values, which `code` is given. A lone one is part of a user's text. */
export function splitAtCode<T>(message: string, code: (text: string) => T): (string | T)[] {
  return message.split(/`([^`]*)`/).map((part, index) => (index % 2 === 1 ? code(part) : part));
}
