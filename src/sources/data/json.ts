import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import {
  type Diagnostic,
  diagnostic,
  formatNumber,
  type Json,
  type JsonObject,
  LIMITS,
  nameWords,
  setOwn,
} from "../../core/model/index.js";
import type { SourceFile } from "../workspace/index.js";
import { type DataDocument, dataDocument, type Span } from "../workspace/index.js";
import { checkNumber, duplicateKey, likelyCause, Refusal, tooDeep, tooLong, tooManyValues } from "./findings.js";

/** JSON, with the comments and trailing commas that editors allow. Throws a `Refusal`. */
export function parseJson(file: SourceFile, findings: Diagnostic[]): DataDocument[] {
  const top = { value: [] as Json[], members: new Map<string, Span>() };
  const open: { value: Json[] | JsonObject; members: Map<string, Span> }[] = [top];
  let key = { name: "", offset: 0 };
  let count = 0;

  const add = (value: Json, offset: number): Span => {
    if (++count > LIMITS.jsonValues) throw tooManyValues(file, `${formatNumber(LIMITS.jsonValues)} values`);
    const parent = open.at(-1) ?? top;
    const span: Span = { key: offset, value: offset };
    if (Array.isArray(parent.value)) {
      parent.members.set(String(parent.value.push(value) - 1), span);
      return span;
    }
    const first = parent.members.get(key.name);
    if (first) findings.push(duplicateKey(file, key.name, first.key, key.offset));
    span.key = key.offset;
    parent.members.set(key.name, span);
    setOwn(parent.value, key.name, value);
    return span;
  };
  const begin = (value: Json[] | JsonObject, offset: number) => {
    if (open.length > LIMITS.nesting) throw tooDeep(file, offset);
    const members = new Map<string, Span>();
    add(value, offset).members = members;
    open.push({ value, members });
  };
  const end = () => void open.pop();

  visit(
    file.text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(name, offset) {
        key = { name, offset };
      },
      onLiteralValue(value: Json, offset, length) {
        if (typeof value === "string" && value.length > LIMITS.text) throw tooLong(file, offset);
        const span = add(value, offset);
        const typed = typeof value === "number" ? file.text.slice(offset, offset + length) : undefined;
        if (typed === undefined || typed === String(value)) return;
        span.typed = typed;
        const finding = checkNumber(file, offset, typed, value as number);
        if (finding) findings.push(finding);
      },
      onError(code, offset) {
        throw new Refusal(syntaxError(file, code, offset));
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  const root = top.members.get("0");
  return root ? [dataDocument(file, top.value[0] ?? null, root)] : [];
}

function syntaxError(file: SourceFile, code: ParseErrorCode, offset: number): Diagnostic {
  const place = file.placeAt(offset);
  const problem = nameWords(printParseErrorCode(code)).join(" ");
  const around = file.text.slice(Math.max(offset - place.column + 1, offset - 40), offset + 40).split("\n")[0] ?? "";
  const { message, fix } = likelyCause(around) ?? {
    message: `This is not valid JSON: ${problem}.`,
    fix: suggestFix(file.text.slice(offset, offset + 200), problem),
  };
  return diagnostic("syntax-error", message, { ...place, fix });
}

function suggestFix(rest: string, problem: string): string {
  if (rest.trim() === "") return "The file ends too early. It may have been cut off while it was saved or copied.";
  if (/^('|True|False|None)/.test(rest))
    return "This looks like a printed Python value. Write it with json.dump instead.";
  if (/^-?(NaN|Infinity)/.test(rest)) return "JSON has no NaN or Infinity. Leave the keyword out instead.";
  if (problem === "end of file expected") return "A JSON file holds one value. Put several tools into one list.";
  if (problem.includes("escape")) return "Write a backslash inside a string as \\\\.";
  if (problem === "invalid character") return "Write a tab inside a string as \\t.";
  return "Check the commas, quotes and brackets on this line and the one before.";
}
