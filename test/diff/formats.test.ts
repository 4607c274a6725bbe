import { Chalk } from "chalk";
import { expect, test } from "vitest";
import { diffManifests } from "../../src/core/diff/index.js";
import { diffAnnotations } from "../../src/report/diff-github.js";
import { diffMarkdown } from "../../src/report/diff-markdown.js";
import { diffText } from "../../src/report/diff-text.js";
import { manifestOf } from "../support/manifest.js";
import { object } from "./schema-pairs.js";

const plain = new Chalk({ level: 0 });
const between = (old, next) =>
  diffManifests(manifestOf(old), manifestOf(next, { version: "2.0.0" }), { count: ({ length }) => length });

const release = between(
  [
    { tool_id: "archive", annotations: { readOnlyHint: true } },
    {
      tool_id: "search",
      description: "Finds recent documents.",
      input_schema: object({ sort: { enum: ["new", "top"] } }),
    },
  ],
  [
    { tool_id: "archive" },
    {
      tool_id: "search",
      description: "Finds all documents.",
      input_schema: object({ sort: { enum: ["new"] }, page: { type: "integer" } }),
    },
    { tool_id: "upload", description: "Stores a file." },
  ],
);

test("the terminal form", () => {
  expect(diffText(release, plain)).toMatchInlineSnapshot(`
    "Breaking (1)
      search
        Parameter \`sort\` can no longer be \`"top"\`. [69f452ea]
          Now rejected: {"sort":"top"}

    Worth a look (1)
      archive
        The tool is no longer read-only. Hosts that ran it without asking may have to ask. [1a6f3d6e]

    New tools (1)
      upload: Stores a file.

    Compatible changes (1)
      search
        Parameter \`page\` is new and optional (an integer).

    Wording and details (1)
      search
        The description changed.
          Finds [-recent-] {+all+} documents.

    Tokens: 219 → 333 (+114, +52.1%).
      +97  upload  0 → 97
      +17  search  135 → 152
    The cached prompt prefix is invalidated, from \`search\` on.

    3 tools read in full.
    1.0.0 → 2.0.0: major. 5 changes: 1 breaking, 3 minor, 1 patch."
  `);
});

test("the pull request comment", () => {
  expect(diffMarkdown(release)).toMatchInlineSnapshot(`
    "## Tool changes: major version bump

    \`1.0.0\` → \`2.0.0\`: 5 changes: 1 breaking, 3 minor, 1 patch.

    3 tools read in full. Tokens: 219 → 333 (+114, +52.1%). The cached prompt prefix is invalidated, from \`search\` on.

    ### Breaking (1)

    - **\`search\`**: Parameter \`sort\` can no longer be \`"top"\`. <sub>69f452ea</sub><br>Now rejected: \`{"sort":"top"}\`

    ### Worth a look (1)

    - **\`archive\`**: The tool is no longer read-only. Hosts that ran it without asking may have to ask. <sub>1a6f3d6e</sub>

    ### New tools (1)

    - **\`upload\`**: Stores a file.

    ### Compatible changes (1)

    - **\`search\`**: Parameter \`page\` is new and optional (an integer).

    ### Wording and details (1)

    - **\`search\`**: The description changed.<br>Finds <del>recent</del> <ins>all</ins> documents.

    <details>
    <summary>Tokens by tool</summary>

    | Tool | Before | After | Change |
    | --- | ---: | ---: | ---: |
    | \`upload\` | 0 | 97 | +97 |
    | \`search\` | 135 | 152 | +17 |

    </details>

    To accept these breaks, run \`toolreg accept OLD --reason "Say why"\`, which adds them to \`accepted_changes\`.
    "
  `);
});

test("GitHub annotations go only to what needs attention", () => {
  expect(diffAnnotations(release, [], () => ({ file: "tools.yaml", line: 3 }))).toMatchInlineSnapshot(`
    "::notice title=Tool changes::1.0.0 → 2.0.0: major. 5 changes: 1 breaking, 3 minor, 1 patch. 3 tools read in full. Tokens: 219 → 333 (+114, +52.1%25). The cached prompt prefix is invalidated, from \`search\` on.
    ::error file=tools.yaml,line=3,title=parameter-enum-narrowed::search: Parameter \`sort\` can no longer be \`"top"\`.%0ANow rejected: {"sort":"top"}%0AFingerprint: 69f452ea
    ::warning file=tools.yaml,line=3,title=tool-no-longer-read-only::archive: The tool is no longer read-only. Hosts that ran it without asking may have to ask.%0AFingerprint: 1a6f3d6e"
  `);
});

test("a huge change still fits in a comment, keeps its breaks and says what it left out", () => {
  const tools = (suffix) =>
    Array.from({ length: 3000 }, (_, i) => ({ tool_id: `t${i}`, description: `说明 ${i}${suffix.repeat(40)}` }));
  const comment = diffMarkdown(between([...tools("甲"), { tool_id: "zebra" }], tools("乙")));
  expect(Buffer.byteLength(comment)).toBeLessThan(65_536);
  expect(comment).toMatch(/`zebra`.*was removed.*more changes did not fit/s);
  expect(comment.match(/<details>/g)).toHaveLength(comment.match(/<\/details>/g).length);
});

test("users' text stays text in every form", () => {
  const markup = "</details><b>@team #12 [a](b) `c` \x1b[2J\n::error::x";
  const report = between(
    [{ tool_id: "t", input_schema: object({ [markup]: {}, mode: { enum: [markup, 1] } }) }],
    [
      { tool_id: "t", description: `${markup}\u{e0041}`, input_schema: object({ mode: { enum: [1] } }) },
      { tool_id: "u", description: markup },
    ],
  );
  const outsideCode = diffMarkdown(report)
    .replace(/\\./g, "")
    .replace(/(`+).+?\1/g, "")
    .replace(/^<\/details>$/gm, "");
  expect(outsideCode).not.toMatch(/<\/details>|<b>|@team|#12|\[a]/);

  const [terminal, annotations] = [diffText(report, plain), diffAnnotations(report, [], () => ({}))];
  expect(terminal + annotations).not.toContain("\x1b");
  expect(`${terminal}\n${annotations}`).not.toMatch(/^\s*::error::x/m);
  expect(terminal).toContain("\\u{e0041}");
});
