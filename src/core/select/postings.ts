/** BM25's k1: the term frequency at which a term reaches half of its highest score. */
const K1 = 1.4;

/** The tools in which one term occurs, with its weight in each. */
export class Postings {
  /** Ascending. */
  readonly tools: number[] = [];
  readonly weights: number[] = [];
  /** How many tools use the term. One that only mentions it in passing counts in part. */
  #documentFrequency = 0;

  /** A negative weight takes back an earlier one. */
  add(tool: number, weight: number): void {
    const at = this.#placeOf(tool);
    if (at === this.tools.length) {
      this.tools.push(tool);
      this.weights.push(0);
    } else if (this.tools[at] !== tool) {
      this.tools.splice(at, 0, tool);
      this.weights.splice(at, 0, 0);
    }
    const before = this.weights[at] as number;
    this.weights[at] = before + weight;
    this.#documentFrequency += Math.min(1, before + weight) - Math.min(1, before);
  }

  weightOf(tool: number): number {
    const at = this.#placeOf(tool);
    return this.tools[at] === tool ? (this.weights[at] as number) : 0;
  }

  visit(visitor: (tool: number, weight: number) => void): void {
    const { tools, weights } = this;
    for (let at = 0; at < tools.length; at++) visitor(tools[at] as number, weights[at] as number);
  }

  idf(toolCount: number): number {
    return idf(this.#documentFrequency, toolCount);
  }

  #placeOf(tool: number): number {
    let [low, high] = [0, this.tools.length];
    // An index is mostly built in order.
    if (high > 0 && (this.tools[high - 1] as number) <= tool) low = high - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.tools[middle] as number) < tool) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** BM25's inverse document frequency. */
export function idf(documentFrequency: number, toolCount: number): number {
  return Math.log(1 + (toolCount - documentFrequency + 0.5) / (documentFrequency + 0.5));
}

/** 1 for one plain mention. Each further one adds less. */
export function saturate(weight: number): number {
  return (weight * (K1 + 1)) / (weight + K1);
}

export function postingsOf(index: Map<string, Postings>, term: string): Postings {
  let postings = index.get(term);
  if (!postings) {
    postings = new Postings();
    index.set(term, postings);
  }
  return postings;
}
