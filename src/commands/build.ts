import {
  type BuildHooks,
  type BuildOptions,
  type BuildResult,
  type Compilation,
  runBuild,
  type SourceLines,
} from "../pipeline/index.js";
import { diffMarkdown, tokenReport, tokensMarkdown } from "../report/index.js";

export async function build(
  input: string | undefined,
  options: BuildOptions,
  { onCompiled, memory }: Pick<BuildHooks, "onCompiled" | "memory"> = {},
): Promise<BuildResult & SourceLines> {
  let compiled: Compilation | undefined;
  const result = await runBuild(input, options, {
    onCompiled(compilation) {
      compiled = compilation;
      onCompiled?.(compilation);
    },
    memory,
    tokens(counted) {
      const report = tokenReport(counted);
      return { report, markdown: tokensMarkdown(report) };
    },
    diff: diffMarkdown,
  });
  return { ...result, sourceLine: (place) => compiled?.sourceLine(place) };
}
