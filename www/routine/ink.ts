import type { Role } from "../shared/stage/pen.ts";
import type { Quantity } from "./views.ts";

/** What the code computes is orange, a formula is blue, and what the reader sets is violet. */
export function inkOf({ field }: Pick<Quantity, "field">): Role {
  return field?.isFormula ? "truth" : "game";
}
