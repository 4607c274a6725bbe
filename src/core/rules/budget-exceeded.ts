import type { Path } from "../model/index.js";
import { filterTools, formatNumber, groupOf, listWords, plainDefinition } from "../model/index.js";
import { defineRule } from "./rule.js";

/** Budgets count uncompressed definitions, so a better compressor cannot hide growth, nor a worse one fail a build. */
export const budgetExceeded = defineRule({
  code: "budget-exceeded",
  severity: "error",
  description: "The tools take more tokens than `build.budgets` allows.",
  catalog(context) {
    const { manifest, budgets, count } = context;
    if (!budgets || !count) return;
    const weighed = filterTools(manifest)
      .tools.map((tool) => ({ tool, tokens: count(JSON.stringify(plainDefinition(tool))) }))
      .sort((a, b) => b.tokens - a.tokens);
    const over = (tokens: number, budget: number) =>
      `${formatNumber(tokens)} tokens, over the budget of ${formatNumber(budget)}`;

    for (const { tool, tokens } of weighed) {
      if (budgets.per_tool === undefined || tokens <= budgets.per_tool) break;
      context.report(tool, [], `"${tool.tool_id}" takes ${over(tokens, budgets.per_tool)}.`, {
        fix: "Move detail from its descriptions to `usage` or a topic, or raise `build.budgets.per_tool`.",
      });
    }

    const checkSum = (subject: string, members: typeof weighed, budget: number | undefined, path: Path) => {
      const sum = members.reduce((total, { tokens }) => total + tokens, 0);
      if (budget === undefined || sum <= budget) return;
      const heaviest = members.slice(0, 3).map(({ tool, tokens }) => `${tool.tool_id} (${formatNumber(tokens)})`);
      context.report(undefined, ["build", "budgets", ...path], `${subject} take ${over(sum, budget)}.`, {
        fix: `Shorten the heaviest, ${listWords(heaviest)}, or raise the budget.`,
      });
    };
    checkSum("The tools", weighed, budgets.total, ["total"]);
    for (const [group, budget] of Object.entries(budgets.groups ?? {})) {
      const members = weighed.filter(({ tool }) => groupOf(manifest, tool) === group);
      checkSum(`The tools of the group "${group}"`, members, budget, ["groups", group]);
    }
  },
});
