export { type Automaton, advance, hasAccepted, type State, settle } from "./automaton.js";
export { splitLookaheads } from "./lookaheads.js";
export { automatonOf, matchesPattern, patternProblem, testPattern, testPythonPattern } from "./match.js";
