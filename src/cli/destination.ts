// Where results go: standard output, or the file of --output. Every byte passes through `write`.
import type { Stats } from "node:fs";
import {
  accessSync,
  constants,
  fchmodSync,
  fstatSync,
  ftruncateSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { Socket } from "node:net";
import { dirname } from "node:path";
import { KnightwiseError } from "../index.js";

const STDOUT = 1;

let path: string | undefined;
/** Opened by the first write, so that a command that fails before then touches nothing. */
let descriptor: number | undefined;
/** A file that exists already is not written over. The output goes to a draft beside it, until `keepOutput`. */
let draft: { path: string; replaces: string } | undefined;

export const cannotWrite = (cause: unknown): KnightwiseError =>
  new KnightwiseError("disk-failed", `cannot write ${path ?? "the output"} (${(cause as Error).message})`, { cause });

function attempt<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw cannotWrite(cause);
  }
}

const statsOf = (file: string): Stats | undefined => statSync(file, { throwIfNoEntry: false });

/** A file that cannot be written is refused now, and not after the work. */
export function sendOutputTo(file = "-"): void {
  [path, descriptor] = [file === "-" ? undefined : file, undefined];
  if (path === undefined) return;
  try {
    const stats = statsOf(file);
    if (stats?.isDirectory() || file === "") throw new Error("give the name of a file");
    accessSync(!stats ? dirname(file) : file, constants.W_OK);
    if (stats?.isFile()) accessSync(dirname(realpathSync(file)), constants.W_OK);
  } catch (cause) {
    throw new KnightwiseError("bad-option", cannotWrite(cause).message, { cause });
  }
}

export const hasOutputFile = (): boolean => path !== undefined;
export const isTerminal = (): boolean => path === undefined && process.stdout.isTTY;
/** Whether the output goes to a terminal, or to a program that may print there. */
export const isStream = (): boolean => path === undefined && process.stdout instanceof Socket;

function open(): number {
  if (path === undefined) return STDOUT;
  const old = statsOf(path);
  if (!old?.isFile()) return openSync(path, "w");
  const replaces = realpathSync(path);
  const name = `${replaces}.${process.pid}.draft`;
  const opened = openSync(name, "wx", old.mode);
  draft = { path: name, replaces };
  fchmodSync(opened, old.mode);
  return opened;
}

const opened = (): number => (descriptor ??= open());

/**
 * Node's own stream for a file drops the rest of a write that a full disk has cut short, so files are written here.
 * A stream reports its failure as an event. Waiting for the result lets a slow reader set the pace.
 */
export function write(data: string | Uint8Array): Promise<unknown> | undefined {
  if (isStream()) return new Promise((written) => process.stdout.write(data, written));
  return void attempt(() => writeFileSync(opened(), data));
}

/** Whether the output is a file that is still empty, and whose first bytes can be written again later. */
export function isRewritable(): boolean {
  if (isStream()) return false;
  return attempt(() => {
    const file = opened();
    if (!fstatSync(file).isFile() || fstatSync(file).size > 0) return false;
    // A file that the shell opened with ">>" ignores the position, and so gets two bytes.
    for (const probe of "??") writeSync(file, probe, 0);
    const { size } = fstatSync(file);
    ftruncateSync(file);
    return size === 1;
  });
}

export function rewriteStart(bytes: Uint8Array): void {
  attempt(() => writeSync(opened(), bytes, 0, bytes.length, 0));
}

/** Whether a draft is waiting to replace this file. */
export function wouldReplace(file: string | number): boolean {
  const [one, other] = [draft && statsOf(draft.replaces), typeof file === "number" ? fstatSync(file) : statsOf(file)];
  return one !== undefined && one.ino === other?.ino && one.dev === other.dev;
}

/** Puts the draft in the old file's place. Any further output follows it there. */
export function keepOutput(): void {
  attempt(() => draft && renameSync(draft.path, draft.replaces));
  draft = undefined;
}

export function discardDraft(): void {
  if (draft) rmSync(draft.path, { force: true });
}
