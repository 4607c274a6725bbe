/** The dialects differ here only in what their references mean. Other old keywords are plain from their shape. */
export type Dialect = "undeclared" | "draft-04" | "draft-06/07" | "2019-09/2020-12";

const DIALECTS: [RegExp, Dialect][] = [
  [/^https?:\/\/json-schema\.org\/schema#?$/, "undeclared"],
  [/^https?:\/\/json-schema\.org\/draft[-/]0?4\/schema#?$/, "draft-04"],
  [/^https?:\/\/json-schema\.org\/draft[-/]0?[67]\/schema#?$/, "draft-06/07"],
  [/^https?:\/\/json-schema\.org\/draft[-/](2019-09|2020-12)\/schema#?$/, "2019-09/2020-12"],
  [/^https:\/\/spec\.openapis\.org\/oas\/3\.\d\/dialect\//, "2019-09/2020-12"],
];

/** The dialect that a `$schema` names; nothing for one that is not known. */
export function dialectNamed(uri: unknown): Dialect | undefined {
  return typeof uri === "string" ? DIALECTS.find(([pattern]) => pattern.test(uri))?.[1] : undefined;
}

export function ignoresRefSiblings(dialect: Dialect): boolean {
  return dialect === "draft-04" || dialect === "draft-06/07";
}
