import { memoize, oneLine, type Place } from "../../../core/model/index.js";
import type { SourceFile } from "../../workspace/index.js";

/** A stretch of source text. */
export interface Span {
  file: SourceFile;
  start: number;
  end: number;
}

export type Primitive = string | number | boolean | null;

export type Expression = Span &
  (
    | { kind: "constant"; value: Primitive }
    | { kind: "name"; name: string }
    | { kind: "template"; parts: (string | Expression)[] }
    | { kind: "attribute"; object: Expression; name: string }
    | { kind: "subscript"; object: Expression; indexes: Expression[] }
    | { kind: "slice"; object: Expression; from?: Expression; to?: Expression }
    | { kind: "call"; callee: Expression; items: Item[] }
    | { kind: "sequence"; type: SequenceType; items: Item[] }
    | { kind: "dict"; items: Item[] }
    | { kind: "comprehension"; type: SequenceType | "dict"; item: Item; clauses: Clause[] }
    | { kind: "unary"; operator: string; operand: Expression }
    | { kind: "binary"; operator: string; left: Expression; right: Expression }
    | { kind: "conditional"; test: Expression; then: Expression; otherwise: Expression }
    | { kind: "walrus"; target: Expression; value: Expression }
    | { kind: "lambda"; definition: FunctionDefinition }
    // Its value is never known, but a tool may be declared inside it.
    | { kind: "other"; children: Expression[] }
  );

export type SequenceType = "list" | "tuple" | "set";

/** One of the things between commas: `value`, `keyword=value`, `key: value`, `*value` or `**value`. */
export interface Item {
  value: Expression;
  keyword?: string;
  key?: Expression;
  spread?: "*" | "**";
}

export type Clause = { target: Expression; iterable: Expression } | { test: Expression };

export interface Parameter extends Span {
  name: string;
  spread?: "*" | "**";
  isKeywordOnly: boolean;
  annotation?: Expression;
  default?: Expression;
}

interface Definition extends Span {
  name: string;
  nameSpan: Span;
  decorators: Expression[];
  typeParameters: string[];
  docstring?: Span & { text: string };
}

export interface FunctionDefinition extends Definition {
  kind: "function";
  isAsync: boolean;
  parameters: Parameter[];
  returns?: Expression;
  /** Where the code begins, after the docstring. */
  codeStart: number;
  /** Converted on first use: most bodies are never looked at. */
  body(): Statement[];
}

export interface ClassDefinition extends Definition {
  kind: "class";
  bases: Item[];
  body: Statement[];
}

export interface Branch {
  /** Absent for `else`. */
  test?: Expression;
  body: Statement[];
}

export type Statement =
  | FunctionDefinition
  | ClassDefinition
  | (Span &
      (
        | { kind: "assign"; targets: Expression[]; annotation?: Expression; value?: Expression }
        | { kind: "update"; target: Expression; operator: string; value: Expression }
        | { kind: "alias"; name: string; typeParameters: string[]; value: Expression }
        | { kind: "expression"; value: Expression }
        | { kind: "delete"; targets: Expression[] }
        | { kind: "import"; from?: string; names: { name: string; alias?: string }[] }
        | { kind: "global" | "nonlocal"; names: string[] }
        | { kind: "if"; branches: Branch[] }
        | { kind: "for"; target: Expression; iterable: Expression; body: Statement[]; otherwise: Statement[] }
        | { kind: "while"; test: Expression; body: Statement[]; otherwise: Statement[] }
        | { kind: "try"; body: Statement[]; handlers: Statement[][] }
        | { kind: "return"; value?: Expression }
        | { kind: "yield"; item: Item }
        | { kind: "raise" | "break" | "continue" }
        | { kind: "too-deep" }
      ));

export type ImportStatement = Extract<Statement, { kind: "import" }>;

export const sourceOf = ({ file, start, end }: Span): string => file.text.slice(start, end);

export const isInside = (inner: Span, outer: Span): boolean =>
  inner.file === outer.file && inner.start >= outer.start && inner.end <= outer.end;

/** A function's code without its docstring and, near enough, without its comments. */
export const codeOf = memoize(({ file, codeStart, end }: FunctionDefinition): string =>
  file.text.slice(codeStart, end).replace(/#[^\n]*/g, ""),
);

export function placeOf({ file, start }: Span): Required<Place> {
  return file.placeAt(start);
}

/** The source text, short enough for a message. */
export function quote({ file, start, end }: Span): string {
  const text = oneLine(file.text.slice(start, Math.min(end, start + 200)));
  return `\`${text.length > 60 ? `${text.slice(0, 59).toWellFormed()}…` : text}\``;
}

/** `c` for each of `@c`, `@a.c` and `@a.c(…)`. */
export function decoratorNames({ decorators }: FunctionDefinition | ClassDefinition): string[] {
  const heads = decorators.map((decorator) => (decorator.kind === "call" ? decorator.callee : decorator));
  return heads.flatMap((head) => (head.kind === "name" || head.kind === "attribute" ? head.name : []));
}
