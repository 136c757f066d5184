import jump from "../../examples/jump.html?raw";
import password from "../../examples/password.html?raw";
import rng from "../../examples/rng.html?raw";
import { DEFAULT_EXAMPLE } from "../routine/default-example.ts";
import { codeBlockText } from "../shared/element/code-block.ts";
import type { Work } from "./storage.ts";

const SQUARE_ROOT = `; Subtracts 1, 3, 5... while it can.
SquareRoot:
    LDX #0
    LDY #1
.next
    STY odd
    SEC
    SBC odd
    BCC .done
    INX
    INY
    INY
    BRA .next
.done
    RTS`;

const DAMAGE = `; An excerpt, as an article prints it.
C18200 LDA $10     ; attack
C18202 SEC
C18203 SBC $11     ; less defence
C18205 BCS $C18209
C18207 LDA #$00
C18209 STA $4202
C1820C JSR $F000   ; 224 to 255
C1820F STA $4203
C18212 NOP         ; the multiplier
C18213 NOP         ; needs 8 cycles
C18214 NOP
C18215 LDA $4217   ; product / 256
C18218 RTS`;

/** The widget on one of the site's example pages. */
function fromPage(page: string): Work {
  const element = new DOMParser()
    .parseFromString(page, "text/html")
    .querySelector("framestep-routine");
  if (!element) return {};
  const attributes = [...element.attributes].filter(({ name }) => name !== "id");
  const texts = attributes.map(({ name, value }) => [name, value.replace(/\s+/g, " ")]);
  return { ...Object.fromEntries(texts), listing: codeBlockText(element) };
}

export const EXAMPLES: Readonly<Record<string, () => Work>> = {
  "Aiming without division": () => DEFAULT_EXAMPLE,
  "Square root, checked by a formula": () => ({
    listing: SQUARE_ROOT,
    names: "odd = $00",
    inputs: "n: A = 200",
    outputs: "root: X; expected = floor(sqrt(n))",
    sweep: "cycles by n",
    compare: "root with expected",
  }),
  "Damage, with a replaced call": () => ({
    listing: DAMAGE,
    inputs: "attack: $10 = 120; defence: $11 = 40; roll: 224..255 = 240",
    outputs: "damage: A",
    calls: "$F000: A = roll",
    sweep: "damage by attack defence",
  }),
  "Random numbers": () => fromPage(rng),
  "A jump": () => fromPage(jump),
  "A password": () => fromPage(password),
};
