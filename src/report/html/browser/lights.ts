import { groupBy } from "../../../core/model/index.js";
import type { Element } from "./dom.js";
import { reachable } from "./reach.js";

/** Pointing at a tool of `graph`, or tabbing to it, lights the arrows to all that it needs and from all that needs it. */
export function lightArrowsOf(graph: Element): void {
  const arrows = [...graph.querySelectorAll("path")];
  const light = (node?: string) => {
    for (const arrow of arrows) arrow.setAttribute("class", "");
    if (node === undefined) return;
    for (const [near, far, tone] of [
      ["to", "from", "incoming"],
      ["from", "to", "outgoing"],
    ] as const) {
      const byEnd = groupBy(arrows, ({ dataset }) => dataset[near]);
      const beyond = reachable<string | undefined>(
        [node],
        (id) => byEnd.get(id)?.map(({ dataset }) => dataset[far]) ?? [],
      );
      for (const arrow of beyond.flatMap((id) => byEnd.get(id) ?? [])) arrow.setAttribute("class", `${tone} indirect`);
      for (const arrow of byEnd.get(node) ?? []) arrow.setAttribute("class", tone);
    }
  };
  for (const box of graph.querySelectorAll("a")) {
    for (const type of ["pointerenter", "focusin"] as const) box.addEventListener(type, () => light(box.dataset.node));
    for (const type of ["pointerleave", "focusout"] as const) box.addEventListener(type, () => light());
  }
}
