import type { Level } from "../core/model/index.js";
import type { AnyTargetName } from "../core/targets/index.js";
import type { Extensions, Plugin } from "./plugins.js";

export const DEFAULT_TIMEOUT_SECONDS = 60;

/** For whatever asks running servers for their tools. */
export interface LiveOptions {
  /** How long each server may take, its start included. Default: 60. */
  timeoutSeconds?: number;
  /** Stops the asking. The call rejects once the servers' processes have ended. */
  signal?: AbortSignal;
}

/** What every command takes. A `Project` is made from these, and hands them to each phase. */
export interface CommonOptions extends LiveOptions {
  /** What relative paths start from. Default: the working directory. */
  cwd?: string;
  /** Further rules, targets and source formats. */
  plugins?: readonly Plugin[];
  /** Start the input's servers and ask them, instead of reading their snapshots. */
  live?: boolean;
  onProgress?: (status: string) => void;
}

/** The common options as the phases get them. */
export type Context = CommonOptions & { cwd: string; extensions: Extensions; skipFailedServers?: boolean };

/** Which bundles to make. Default: those of the catalog's `build` section. */
export interface BundleChoice {
  targets?: AnyTargetName[];
  levels?: Level[];
}

export interface BuildOptions extends CommonOptions, BundleChoice {
  /** Default: the catalog's `build.out`, or dist-manifests. */
  out?: string;
  /** Write only this profile's bundles and prompts. */
  profile?: string;
  /** An INPUT or an archived version to compare with, instead of the last build. */
  baseline?: string;
  /** Give the build its number and archive it, under `versioning: release`. Text names the number. */
  release?: boolean | string;
  /** Redo the newest version instead of adding one, unless git has it committed. */
  amend?: boolean;
  /** Replace another catalog's manifest, and files that toolreg did not write. */
  force?: boolean;
  /** Where results are kept for the next build, or false for nowhere. Default: TOOLREG_CACHE, or ~/.cache/toolreg. */
  cache?: string | boolean;
  /** Write nothing. */
  dryRun?: boolean;
  /** Write nothing, and fail if anything would have been written or removed. */
  check?: boolean;
}
