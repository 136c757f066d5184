import type { SpriteRow, SpriteView } from "#wasm";

/** The sub-rule that only landing finishes. */
export const HOP = 0x09;

/** The rule that has a byte at `address`. */
export function rowAt({ rows }: SpriteView, address: number | undefined): SpriteRow | undefined {
  if (address === undefined) return undefined;
  return rows.find((row) => address >= row.address && address < row.address + row.bytes.length);
}

/** "Fall", for a rule $00. */
export function behaviourOf(row: SpriteRow | undefined): string {
  return /^behavior_(\w+)/i.exec(row?.text ?? "")?.[1] ?? "";
}

const LONGEST_NAME = 24;

/** A short comment on a rule $00 names the phase that it starts. */
export function phaseName(row: SpriteRow | undefined): string {
  return row?.comment && row.comment.length <= LONGEST_NAME ? row.comment : behaviourOf(row);
}
