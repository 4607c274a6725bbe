export type Bump = "major" | "minor" | "patch" | "none";

export const FIRST_VERSION = "1.0.0";

export function isVersion(text: string): boolean {
  return /^(0|[1-9]\d{0,14})(\.(0|[1-9]\d{0,14})){2}$/.test(text);
}

/** Takes `2`, `1.10` and `v1.2.3` as people write them. */
export function parseVersion(text: string): string | undefined {
  const [, ...parts] = /^v?(\d{1,15})(?:\.(\d{1,15}))?(?:\.(\d{1,15}))?$/i.exec(text.trim()) ?? [];
  return parts.length === 0 ? undefined : parts.map((part) => Number(part ?? 0)).join(".");
}

/** A build that is not released yet is named after the version that it would be, and after its content. */
export function preRelease(version: string, digest: string): string {
  return `${version}-dev-${digest.slice("sha256:".length).slice(0, 8)}`;
}

/** The version that a pre-release would be. */
export function releaseOf(version: string): string {
  return version.replace(/-.*/, "");
}

export function isPreRelease(version: string): boolean {
  return version.includes("-");
}

const numbers = (version: string) => releaseOf(version).split(".").map(Number) as [number, number, number];

export function compareVersions(a: string, b: string): number {
  const [x, y] = [numbers(a), numbers(b)];
  return x[0] - y[0] || x[1] - y[1] || x[2] - y[2] || Number(isPreRelease(b)) - Number(isPreRelease(a));
}

export function highestVersion(first: string, ...others: (string | undefined)[]): string {
  return others.reduce<string>((best, other) => (other && compareVersions(other, best) > 0 ? other : best), first);
}

export function bumpVersion(version: string, bump: Bump): string {
  const [major, minor, patch] = numbers(version);
  if (bump === "major") return `${major + 1}.0.0`;
  if (bump === "minor") return `${major}.${minor + 1}.0`;
  return bump === "patch" ? `${major}.${minor}.${patch + 1}` : version;
}
