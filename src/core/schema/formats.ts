import { fullFormats } from "ajv-formats/dist/formats.js";
import { getOwn } from "../model/index.js";

type Test = RegExp | ((value: string | number) => boolean);
type Definition = true | Test | { type?: "number"; validate: Test };

const DEFINITIONS = fullFormats as unknown as Record<string, Definition>;

const EXAMPLES: Record<string, string> = {
  date: "2025-01-31",
  time: "09:30:00Z",
  "date-time": "2025-01-31T09:30:00Z",
  "iso-time": "09:30:00",
  "iso-date-time": "2025-01-31T09:30:00",
  duration: "PT1H",
  uri: "https://example.com",
  "uri-reference": "/example",
  "uri-template": "/items/{id}",
  url: "https://example.com",
  email: "user@example.com",
  hostname: "example.com",
  ipv4: "192.0.2.1",
  ipv6: "2001:db8::1",
  regex: "^example$",
  uuid: "123e4567-e89b-42d3-a456-426614174000",
  "json-pointer": "/example",
  "json-pointer-uri-fragment": "#/example",
  "relative-json-pointer": "0/example",
  byte: "ZXhhbXBsZQ==",
};

/** How ajv-formats tests a value of this type. Nothing for a format that is only an annotation to it. */
export function formatTest(format: string, type: "string" | "number"): Test | undefined {
  const definition = getOwn(DEFINITIONS, format);
  if (definition === undefined || definition === true) return undefined;
  if (definition instanceof RegExp || typeof definition === "function") {
    return type === "string" ? definition : undefined;
  }
  return (definition.type ?? "string") === type ? definition.validate : undefined;
}

export function matchesFormat(format: string, value: string | number): boolean {
  const test = formatTest(format, typeof value === "string" ? "string" : "number");
  return test === undefined || (test instanceof RegExp ? test.test(String(value)) : test(value));
}

export function formatExample(format: string): string | undefined {
  return getOwn(EXAMPLES, format);
}
