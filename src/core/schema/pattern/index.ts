export { type Automaton, advance, buildAutomaton, hasAccepted, runAutomaton, type State, settle } from "./automaton.js";
export { splitLookaheads } from "./lookaheads.js";
export { type ParsedPattern, parsePattern } from "./parse.js";
