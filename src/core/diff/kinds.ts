/** What can happen to one value in a schema. The severity comes from comparing the schemas, not from the kind. */
export const SCHEMA_EDITS = {
  added: "The value is new and optional. A new required one is `now-required`.",
  removed: "The value is gone.",
  renamed: "The value probably has a new name.",
  "now-required": "The value joined `required`.",
  "now-optional": "The value left `required`.",
  "type-changed": "The value has other types.",
  "enum-narrowed": "Its list of values lost some.",
  "enum-widened": "Its list of values gained some.",
  "constraint-tightened":
    "A bound, length, pattern, format, `multipleOf`, `uniqueItems` or the ban on undeclared properties allows less.",
  "constraint-relaxed": "Such a constraint allows more.",
  "constraint-changed": "Such a constraint changed in another way.",
  "default-changed": "Its default moved. Calls still pass, but may do something else.",
  deprecated: "The value is now marked as deprecated.",
  "description-changed": "Its description changed.",
  "annotation-changed": "A keyword that constrains nothing changed, such as `examples`.",
  "order-changed": "Its properties are in another order.",
  "schema-narrowed": "It accepts less, in a way that no other kind names, such as under `not` or `if`.",
  "schema-widened": "It accepts more, in a way that no other kind names.",
  "schema-rewritten": "The schema is written differently and means the same.",
};
export type EditKind = keyof typeof SCHEMA_EDITS;

type KindInfo = [severity: string, description: string];

export const TOOL_KINDS = {
  "tool-removed": ["breaking", "The tool is gone."],
  "tool-disabled": ["breaking", "The tool was switched off or made internal, or needs a disabled tool."],
  "tool-renamed": [
    "breaking",
    "The tool is gone, and one new tool is much like it in name, description and parameters. This is a guess.",
  ],
  "tool-left-profile": ["breaking", "A profile no longer offers the tool."],
  "route-changed": ["breaking", "Its HTTP method or path changed."],
  "parameter-moved": ["breaking", "An argument is sent in another part of the HTTP request, or under another name."],
  "unread-code-changed": ["unproven", "Code that toolreg could not evaluate has changed."],
  "unread-wording-changed": ["unproven", "The same, for code that only makes a description or a title."],
  "context-changed": ["breaking if narrower, else minor", "Its `when` changed."],
  "tool-added": ["minor", "The tool is new."],
  "tool-enabled": ["minor", "The tool was not offered before, and now is."],
  "tool-joined-profile": ["minor", "A profile now offers the tool."],
  "tool-deprecated": ["minor", "Its `stability` is now `deprecated`."],
  "stability-changed": ["minor", "Its `stability` changed in another way."],
  "tool-no-longer-read-only": ["minor", "It lost `readOnlyHint`."],
  "dependency-added": ["minor", "Its `dependencies` gained a tool."],
  "dependency-removed": ["minor", "Its `dependencies` lost a tool."],
  "format-changed": ["minor", "Its input or output format changed."],
  "placement-changed": ["minor", "Its category or group changed."],
  "fixed-argument-changed": [
    "minor",
    "One of its `fixed_arguments` changed. The value is not shown. Fixing a parameter also removes it.",
  ],
  "annotation-changed": ["minor if a hint's meaning moved, else patch", "Another MCP annotation changed."],
  "selection-changed": ["minor for `core`, else patch", "Its `core`, `tags`, `related`, `goals` or `level` changed."],
  "suspicious-instruction-added": ["patch", "The tool, or the catalog, gained text that seems to give a model orders."],
  "description-changed": ["patch", "Its description, title, summary, usage or limitations changed."],
  "example-changed": ["patch", "Its sample call changed."],
  "binding-changed": ["patch", "Its `binding` changed. Only the keys are shown, since reports get posted."],
  "metadata-changed": ["patch", "Its `metadata` changed. Only the keys are shown."],
  "tool-changed": ["patch", "Anything else changed, such as the order of its dependencies."],
} satisfies Record<string, KindInfo>;

export const CATALOG_KINDS = {
  "profile-removed": ["breaking", "A profile is gone, so a host that asks for it gets no tools."],
  "profile-added": ["minor", "A profile is new."],
  "convention-added": ["minor", "A convention is new. Conventions say how to fill in arguments."],
  "convention-removed": ["minor", "A convention is gone."],
  "convention-changed": ["minor, or patch for a new order", "A convention was reworded or moved."],
  "group-added": ["minor", "A group is new."],
  "group-removed": ["minor", "A group is gone."],
  "topic-added": ["minor", "A help topic is new."],
  "topic-removed": ["minor", "A help topic is gone."],
  "category-added": ["patch", "A category gained a display name."],
  "category-removed": ["patch", "A category lost its display name."],
  "profile-changed": ["patch", "A field of a profile changed. Of `metadata`, only the keys are shown."],
  "group-changed": ["patch", "A field of a group changed."],
  "category-changed": ["patch", "A field of a category changed."],
  "topic-changed": ["patch", "A field of a help topic changed."],
  "prompt-changed": ["patch", "The preamble, the invocation guide or a group's prompt changed."],
  "catalog-changed": ["patch", "The catalog's name changed, or a build setting that the runtime uses."],
} satisfies Record<string, KindInfo>;

export type ChangeKind =
  `${"parameter" | "output"}-${keyof typeof SCHEMA_EDITS}` | keyof typeof TOOL_KINDS | keyof typeof CATALOG_KINDS;

export const CHANGE_KINDS = [
  ...["parameter", "output"].flatMap((side) => Object.keys(SCHEMA_EDITS).map((edit) => `${side}-${edit}`)),
  ...Object.keys({ ...TOOL_KINDS, ...CATALOG_KINDS }),
] as readonly ChangeKind[];
