import { type ModelClient, RequestFailure } from "../../host/model/index.js";
import { forEachConcurrently } from "../concurrently.js";
import type { Question } from "./prompt.js";
import { type Answer, answerTo, listsIn } from "./reply.js";

/** By tool id: its answer, or why it has none. */
export type Outcomes = Map<string, Answer | string>;

interface Asking {
  client: ModelClient;
  promptOf(questions: readonly Question[]): string;
  batchSize: number;
  concurrency: number;
  onProgress?: (status: string) => void;
}

/** Fills `outcomes` as replies come, so that an error which ends the run loses none of them. */
export function askModel(questions: readonly Question[], outcomes: Outcomes, asking: Asking): Promise<void> {
  const { client, promptOf, batchSize, concurrency, onProgress } = asking;
  const ask = async (batch: readonly Question[]) => {
    onProgress?.(`Asking ${client.model}: ${outcomes.size} of ${questions.length} tools done`);
    // A malformed reply in the cache would otherwise be the answer for good.
    const isUsable = ({ text }: { text: string }) => answersIn(text, batch).size > 0;
    const reply = await client.ask({ turns: [{ role: "user", text: promptOf(batch) }] }, isUsable).catch((error) => {
      if (error instanceof RequestFailure) return error;
      throw error;
    });
    if (reply instanceof RequestFailure) {
      for (const { tool } of batch) outcomes.set(tool.tool_id, reply.message);
      return;
    }
    const answers = answersIn(reply.text, batch);
    for (const [id, answer] of answers) outcomes.set(id, answer);
    for (const question of batch.filter(({ tool }) => !answers.has(tool.tool_id))) {
      const problem = reply.truncated ? "The reply was cut off." : "The reply had no JSON list of usable requests.";
      // A small model that fails at several tools often manages one.
      if (batch.length > 1) await ask([question]);
      else outcomes.set(question.tool.tool_id, problem);
    }
  };
  const batches = Array.from({ length: Math.ceil(questions.length / batchSize) }, (_, index) =>
    questions.slice(index * batchSize, (index + 1) * batchSize),
  );
  return forEachConcurrently(batches, concurrency, ask);
}

/** Only for the tools that the reply has something usable for. */
export function answersIn(reply: string, questions: readonly Question[]): Map<string, Answer> {
  const lists = listsIn(reply);
  const answers = questions.map((one) => [one.tool.tool_id, answerTo(one, lists.get(one.tool.tool_id))] as const);
  return new Map(answers.filter(([, { goals, cases }]) => goals.length + cases.length > 0));
}
