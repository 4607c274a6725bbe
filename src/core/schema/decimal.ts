/** `digits` times ten to the `exponent`. The digits end in no zero, so equal numbers have equal parts. */
export interface Decimal {
  digits: bigint;
  exponent: number;
}

/** The value that a JSON number's text denotes. A double stands for its shortest text, as it does in JSON. */
export function toDecimal(value: number | bigint | string): Decimal {
  const [mantissa = "", power = "0"] = String(value).toLowerCase().split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  const written = whole + fraction;
  let end = written.length;
  while (written[end - 1] === "0") end--;
  const digits = /[1-9]/.test(written) ? BigInt(written.slice(0, end)) : 0n;
  return { digits, exponent: digits === 0n ? 0 : Number(power) + whole.length - end };
}

/** In decimal arithmetic, so 19.99 is a multiple of 0.01, although the doubles do not divide. */
export function isMultiple(value: number | bigint, divisor: number): boolean {
  if (typeof value === "number" && !Number.isFinite(value)) return false;
  if (Number.isSafeInteger(value) && Number.isSafeInteger(divisor)) return (value as number) % divisor === 0;
  const [dividend, by] = [toDecimal(value), toDecimal(divisor)];
  const shift = dividend.exponent - by.exponent;
  return dividend.digits === 0n || (shift >= 0 && (dividend.digits * 10n ** BigInt(shift)) % by.digits === 0n);
}
