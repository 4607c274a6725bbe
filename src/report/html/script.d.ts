/** The text of browser/main.ts with what it imports, which bundle.mjs writes. */
declare module "#page-script" {
  const script: string;
  export default script;
}
