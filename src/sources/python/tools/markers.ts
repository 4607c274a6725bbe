import type { Diagnostic } from "../../../core/model/index.js";
import { type ClassValue, constant, type FunctionValue, type Machine, type Value } from "../evaluate/index.js";
import { invalidDocTag } from "../findings.js";
import { isRecordClass } from "../schema/index.js";
import type { Span } from "../syntax/index.js";
import { siteOf } from "./calls.js";
import { attributesOf, defaultInstanceOf, runMethodOf } from "./classes.js";
import { tagsOf } from "./comments.js";
import type { Site } from "./site.js";

/** The functions, methods and classes under a `# @tool` comment, and a finding for each comment that marks none. */
export function markedSites(
  machine: Machine,
  markers: readonly Span[],
  targets: readonly (FunctionValue | ClassValue)[],
): { sites: Site[]; findings: Diagnostic[] } {
  const unused = new Map(markers.map((marker) => [marker.start, marker]));
  const sites: Site[] = [];
  for (const target of targets) {
    const tag = tagsOf(target.definition).find(
      ({ name, file, start }) => name === "tool" && unused.get(start)?.file === file,
    );
    if (!tag) continue;
    unused.delete(tag.start);
    const isName = /^\S+$/.test(tag.text);
    const options = new Map<string, Value>(isName ? [["name", constant(tag.text, tag)]] : []);
    sites.push({ ...markedSite(machine, target, options), form: "marker" });
  }
  const fix = "Put it on the line above a `def` or `class`.";
  const findings = [...unused.values()].map((marker) =>
    invalidDocTag("This `# @tool` marks no function or class.", marker, fix),
  );
  return { sites, findings };
}

function markedSite(machine: Machine, target: FunctionValue | ClassValue, given: Site["options"]): Site {
  const example = target.kind === "class" && !isRecordClass(target) ? defaultInstanceOf(machine, target) : undefined;
  if (!example) return siteOf(machine, target, given, target.at);
  const options = new Map([...attributesOf(machine, example), ...given]);
  const name = options.get("name") ?? constant(target.definition.name, target.at);
  return {
    form: "marker",
    at: target.at,
    name,
    options,
    class: example.class,
    function: runMethodOf(machine, example),
  };
}
