import { hex } from "../../shared/attributes/text.ts";

const FIXED = ["up", "down", "right", "left", "down-right", "down-left", "up-left", "up-right"];

/** From move 0 up. */
const MOVES = [
  "Frozen",
  "Approach to 32",
  "Approach to 64",
  "Approach to 4, passing",
  "Idle",
  "Face the target",
  "Keep range 64",
  "Charge",
  "Line up vertically",
  "Line up horizontally",
  "Small loop",
  "Large loop",
  "Large loop, passing",
  "Orbit at 32, if near",
  "Orbit at 64",
  "Orbit at 32, passing",
  "Keep range 128",
  ...FIXED.map((way) => `Go ${way}`),
  "To the centre",
];

/** Every move's label, by its number. `current` is listed too, if it is another way to say none. */
export function moveOptions(current: number): Record<string, string> {
  const moves = [...MOVES.keys(), current, 0xff];
  return Object.fromEntries(
    moves.map((move) => [move, `${hex(move)} ${MOVES[move] ?? "None yet"}`]),
  );
}
