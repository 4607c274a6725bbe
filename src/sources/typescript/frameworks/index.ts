export type { Candidate, Occurrence } from "./candidate.js";
export { instructionsIn } from "./instructions.js";
export { whatIsOffered } from "./offered.js";
export { isPassingOn, reconcile, withoutClashingGuesses } from "./reconcile.js";
export { candidatesIn, Search } from "./search.js";
