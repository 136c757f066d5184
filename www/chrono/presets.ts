import type { BattleEnemySetup, BattleOrder, BattlePoint, BattleSetup } from "#wasm";

function at(x: number, y: number): BattlePoint {
  return { x, y };
}

/** Twice a Blue Imp's pace, so that a mover shows its shape in a few seconds. */
function brisk(x: number, y: number, move: number): BattleEnemySetup {
  return { x, y, move, delay: 1 };
}

function order(frame: number, move: number): BattleOrder {
  return { frame, edit: { kind: "setEnemy", enemy: 0, settings: { move } } };
}

/** Set-ups to start from. Links name them, so an existing one never changes. */
export const battlePresets = {
  "truce-canyon": {
    party: [at(120, 144)],
    enemies: [at(156, 84), at(64, 112), at(184, 168)],
    obstacles: [at(9, 6), at(10, 6)],
  },
  approach: {
    party: [at(128, 128)],
    enemies: [brisk(40, 64, 1), brisk(216, 64, 2), brisk(216, 184, 3), brisk(48, 184, 5)],
    obstacles: [at(10, 9), at(10, 10)],
  },
  idle: {
    party: [at(104, 120)],
    enemies: [brisk(168, 120, 1)],
    orders: [
      order(65, 4),
      { frame: 115, edit: { kind: "place", slot: 0, x: 64, y: 168 } },
      order(122, 1),
    ],
  },
  charge: {
    party: [at(128, 128)],
    enemies: [brisk(40, 72, 7), brisk(216, 184, 7), brisk(216, 72, 7)],
    obstacles: [at(10, 5), at(10, 6)],
  },
  axis: {
    party: [at(112, 144)],
    enemies: [brisk(192, 56, 8), brisk(32, 72, 9)],
  },
  "keep-range": {
    party: [at(112, 128)],
    enemies: [brisk(136, 128, 6), brisk(32, 56, 6), brisk(136, 96, 0x10)],
  },
  orbit: {
    party: [at(128, 124)],
    enemies: [brisk(216, 72, 0x0e), brisk(56, 168, 0x0f)].map((imp) => ({ ...imp, speed: 2 })),
  },
  loop: {
    party: [at(40, 184)],
    enemies: [brisk(144, 120, 0x0b), brisk(96, 56, 0x0a)],
  },
  "fixed-direction": {
    party: [at(128, 128)],
    enemies: [
      brisk(128, 100, 0x11),
      brisk(128, 156, 0x12),
      brisk(160, 128, 0x13),
      brisk(96, 128, 0x14),
      brisk(160, 160, 0x15),
      brisk(96, 160, 0x16),
      brisk(96, 96, 0x17),
      brisk(160, 96, 0x18),
    ],
  },
  "to-centre": {
    party: [at(176, 152)],
    enemies: [brisk(40, 64, 0x19), brisk(216, 192, 0x19)],
    obstacles: [at(5, 4), at(5, 5), at(4, 5)],
  },
  crowd: {
    party: [at(128, 120), at(100, 144), at(156, 144)],
    enemies: [32, 96, 160, 224].flatMap((x) => [brisk(x, 56, 1), brisk(x, 196, 1)]),
    obstacles: [at(4, 6), at(11, 6)],
  },
  "open-field": { party: [at(88, 144)], enemies: [at(184, 88)] },
} satisfies Record<string, BattleSetup>;

export type BattlePreset = keyof typeof battlePresets;
