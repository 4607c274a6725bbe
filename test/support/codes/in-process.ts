import { vi } from "vitest";

// Every diagnostic is made by this one function, so wrapping it sees all that a test produces in its own process.
vi.mock("../../../src/core/model/diagnostic.js", async (importOriginal) => {
  const [original, { recordCode }] = await Promise.all([importOriginal(), import("./record.js")]);
  const diagnostic = (code, ...rest) => {
    recordCode(code);
    return original.diagnostic(code, ...rest);
  };
  return { ...original, diagnostic };
});
