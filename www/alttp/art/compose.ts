type Rows = readonly string[];

export function mirrored(rows: Rows): string[] {
  return rows.map((row) => [...row].reverse().join(""));
}

/** A whole picture from its left half. */
export function symmetric(half: Rows): string[] {
  return mirrored(half).map((right, y) => half[y] + right);
}
