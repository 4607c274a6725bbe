import type { Diagnostic } from "../core/model/index.js";
import { decodeText, disk } from "../host/files/index.js";
import { writeAtomically } from "../host/store/index.js";
import { askServers, NO_TOOLS, Project, supplySnapshots } from "../pipeline/index.js";
import { portablePath } from "../sources/index.js";
import { type CatalogOptions, declaredServers } from "./declared-servers.js";
import { compareSides, type DiffOptions, type DiffResult, type PlacedDiff } from "./diff.js";
import { readSide, type Side } from "./diff-sides.js";

export interface SyncOptions extends CatalogOptions, Omit<DiffOptions, "live"> {
  /** Only these. Default: all that the catalog declares. */
  servers?: string[];
  /** Write nothing. `failOn` then defaults to `any`. */
  check?: boolean;
}

export interface SyncedServer {
  name: string;
  /** Of its snapshot. One that `failed` keeps the snapshot that it had. */
  status: "new" | "changed" | "unchanged" | "failed";
  /** Relative to the working directory. */
  file: string;
}

/** The report is from the catalog with its old snapshots to the same with the new ones. */
export interface SyncResult extends DiffResult {
  servers: SyncedServer[];
}

export async function sync(options: SyncOptions): Promise<SyncResult & PlacedDiff> {
  const { from, check, failOn = check ? "any" : undefined } = options;
  const project = new Project(options);
  const { errors, servers, paths, place, sourceLine } = await declaredServers(project, from, options.servers ?? []);
  const noReport = { ok: false, failing: [], locate: () => ({}) };
  if (errors.length > 0) return { ...noReport, servers: [], diagnostics: errors, sourceLine };
  const answers = await askServers(servers, place, options);

  const fileOf = (name: string) => portablePath(project.cwd, paths.get(name) as string);
  const saved = new Map([...paths].map(([name, path]) => [name, disk.stat(path) && disk.read(path)]));
  /** The catalog with these snapshots. One that has errors is replaced by its `fallback`, and the errors are kept. */
  const readWith = async (snapshots: Map<string, Uint8Array>, fallback: (name: string) => Uint8Array) => {
    const read = async () => {
      const fresh = new Project(options);
      supplySnapshots(await fresh.open(from), paths, snapshots);
      return readSide(from, fresh);
    };
    const first = await read();
    const errorsOf = (name: string) =>
      first.diagnostics.filter(({ severity, file }) => severity === "error" && file === fileOf(name));
    const refused = [...snapshots.keys()].filter((name) => errorsOf(name).length > 0);
    for (const name of refused) snapshots.set(name, fallback(name));
    return { side: refused.length > 0 ? await read() : first, first, refused, errors: refused.flatMap(errorsOf) };
  };
  const old = new Map([...saved].map(([name, bytes]) => [name, bytes ?? NO_TOOLS]));
  const before = await readWith(old, () => NO_TOOLS);
  const next = new Map([...old].map(([name, bytes]) => [name, answers.get(name)?.bytes ?? bytes]));
  const after = await readWith(next, (name) => old.get(name) as Uint8Array);

  options.signal?.throwIfAborted();
  const synced = [...answers].map(([name, { bytes }]): SyncedServer => {
    const earlier = saved.get(name);
    const status =
      !bytes || after.refused.includes(name)
        ? "failed"
        : !earlier
          ? "new"
          : isSame(earlier, bytes)
            ? "unchanged"
            : "changed";
    if (bytes && !check && (status === "new" || status === "changed"))
      writeAtomically(paths.get(name) as string, bytes);
    return { name, status, file: fileOf(name) };
  });

  const labelled = (side: Side, label: string) => ({ ...side, label });
  const compared = before.side.manifest
    ? await compareSides(labelled(before.side, "snapshots"), labelled(after.side, "servers"), project, {
        ...options,
        failOn,
      })
    : { ...noReport, ok: after.side.ok && !check };
  const diagnostics = [
    ...[...answers.values()].flatMap((answer) => answer.diagnostics),
    ...after.errors.map(withWayOut),
    ...after.side.diagnostics.filter(({ severity, code }) => severity === "error" || ABOUT_SERVERS.includes(code)),
  ];
  const ok = compared.ok && synced.every(({ status }) => status !== "failed");
  return { ...compared, ok, servers: synced, diagnostics, sourceLine: after.first.sourceLine };
}

const ABOUT_SERVERS = ["prefixed-tool", "skipped-server", "unmatched-pattern"];

function withWayOut(found: Diagnostic): Diagnostic {
  return { ...found, fix: "The snapshot was not saved. To do without the tool, list it under the server's `exclude`." };
}

/** A formatter or a checkout may have changed the layout. The order of parameters counts, so keys are not sorted. */
function isSame(saved: Uint8Array, fresh: Buffer): boolean {
  const decoded = decodeText(saved);
  try {
    return (
      "text" in decoded && JSON.stringify(JSON.parse(decoded.text)) === JSON.stringify(JSON.parse(fresh.toString()))
    );
  } catch {
    return false;
  }
}
