const NOTICE = "<!-- Generated from the code by `npm run docs`. Do not edit. -->";

export const page = (title, ...parts) => `${[NOTICE, `# ${title}`, ...parts.flat(Infinity)].join("\n\n")}\n`;

export const code = (text) => (text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``);

export const codeList = (texts) => texts.map(code).join(", ");

export const block = (language, text) => `\`\`\`${language}\n${text.trimEnd()}\n\`\`\``;

export function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}
