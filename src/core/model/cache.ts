import { jsonDigest, sha256Hex } from "./digest.js";

/** Results by the digest of their inputs. Each is plain JSON, so it may come from another thread or an earlier build. */
export interface ResultCache {
  get(key: string): unknown;
  set(key: string, value: unknown): void;
}

let current: ResultCache | undefined;

/** Lends `cache` to all that `work` calls. `work` must be synchronous, so that no other build can see the cache. */
export function withCache<T>(cache: ResultCache | undefined, work: () => T): T {
  const outer = current;
  current = cache;
  try {
    return work();
  } finally {
    current = outer;
  }
}

export function currentCache(): ResultCache | undefined {
  return current;
}

export type CacheInput = string | boolean | object | undefined;

/** In hexadecimal digits. */
const KEY_LENGTH = 32;

export function keyOf(inputs: readonly CacheInput[]): string {
  const texts = inputs.map((input) => (typeof input === "object" ? jsonDigest(input) : input));
  return sha256Hex(JSON.stringify(texts)).slice(0, KEY_LENGTH);
}

/** `inputs` are a name for the computation, and all that it reads. Without a cache, this only calls `compute`. */
export function cached<T>(inputs: readonly CacheInput[], compute: () => T): T {
  return cachedUnder(current && keyOf(inputs), compute);
}

export function cachedUnder<T>(key: string | undefined, compute: () => T): T {
  if (!current || key === undefined) return compute();
  const known = current.get(key) as T | undefined;
  if (known !== undefined) return known;
  const result = compute();
  current.set(key, result);
  return result;
}

/** Runs a check, unless the same `inputs` have passed it before. `passes` reports its own findings. */
export function unlessPassed(inputs: readonly CacheInput[], passes: () => boolean): void {
  const key = current && keyOf(inputs);
  if (key === undefined) passes();
  else if (!current?.get(key) && passes()) current?.set(key, true);
}

/** Questions about a word, such as whether it names a tool. */
type Questions<Name extends string> = Record<Name, (word: string) => boolean>;

interface Answered<Name extends string, T> {
  result: T;
  /** By question, the words that were asked about: those that got a no, and those that got a yes. */
  asked: Record<Name, [string[], string[]]>;
}

/**
 * `cached` for a computation that also looks at a few words of something large, such as the other tools' names. Its
 * result is used again wherever the same questions get the same answers. Where they do not, `owner` keeps its own.
 */
export function cachedByAnswers<Name extends string, T>(
  inputs: readonly CacheInput[],
  owner: string,
  questions: Questions<Name>,
  compute: (questions: Questions<Name>) => T,
): T {
  if (!current) return compute(questions);
  let key = keyOf(inputs);
  let known = current.get(key) as Answered<Name, T> | undefined;
  if (known && answersHold(known, questions)) return known.result;
  if (known) {
    key = keyOf([key, owner]);
    known = current.get(key) as typeof known;
    if (known && answersHold(known, questions)) return known.result;
  }
  const answered = recordAnswers(questions, compute);
  current.set(key, answered);
  return answered.result;
}

function answersHold<Name extends string>({ asked }: Answered<Name, unknown>, questions: Questions<Name>): boolean {
  return (Object.keys(asked) as Name[]).every((name) => {
    const [no, yes] = asked[name];
    return !no.some(questions[name]) && yes.every(questions[name]);
  });
}

function recordAnswers<Name extends string, T>(
  questions: Questions<Name>,
  compute: (questions: Questions<Name>) => T,
): Answered<Name, T> {
  const asked = {} as Answered<Name, T>["asked"];
  const recording = { ...questions };
  for (const name of Object.keys(questions) as Name[]) {
    const seen = new Set<string>();
    const [no, yes]: [string[], string[]] = [[], []];
    asked[name] = [no, yes];
    recording[name] = (word) => {
      const answer = questions[name](word);
      if (!seen.has(word)) (answer ? yes : no).push(word);
      seen.add(word);
      return answer;
    };
  }
  return { result: compute(recording), asked };
}
