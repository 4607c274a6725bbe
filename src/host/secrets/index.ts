export { commandWords, credentialsIn, MASK, maskLine, namedArguments, replaceCredentials } from "./credentials.js";
export { Secrets } from "./secrets.js";
export { Expander, requiredVariables, type Variables } from "./variables.js";
