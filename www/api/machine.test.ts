import { beforeAll, describe, expect, test } from "vitest";
import { FramestepError } from "../runtime/error.ts";
import { init } from "../runtime/wasm.ts";
import { Machine } from "./machine.ts";

beforeAll(init);

const INC_10_RTS = [0xe6, 0x10, 0x60];

function failure(action: () => unknown): FramestepError {
  try {
    action();
  } catch (error) {
    if (error instanceof FramestepError) return error;
    throw error;
  }
  throw new Error("Nothing was thrown.");
}

describe.each(["65816", "6502", "2a03", "snes", "nes"] as const)("%s", (kind) => {
  test("calls, steps and runs", () => {
    const machine = new Machine(kind);
    machine.load(0x8000, new Uint8Array(INC_10_RTS));
    expect(machine.call(0x8000)).toEqual({ cycles: 11 });
    expect(machine.call(0x8000, { until: 0x8002, maxCycles: 5 })).toEqual({ cycles: 5 });
    machine.setRegisters({ pc: 0x8000 });
    expect(machine.step()).toBe(5);
    expect(machine.run(1)).toBe(6);
    expect(machine.peek(0x10)).toBe(3);
  });

  test("refuses bad arguments and goes on working", () => {
    const machine = new Machine(kind);
    const odd = [Number.NaN, -1, 0.5, 2 ** 32, 1e300, "1", null, true, 1n, Symbol(), () => 1];
    for (const value of [...odd, [-1], { size: 1 }] as never[]) {
      for (const action of [
        () => new Machine(value),
        () => new Machine(kind, value),
        () => new Machine(kind, { cartridge: value }),
        () => machine.load(value, [0]),
        () => machine.load(0, value),
        () => machine.load(0, [value]),
        () => machine.poke(value, 0),
        () => machine.poke(0, value),
        () => machine.peek(value),
        () => machine.setRegisters(value),
        () => machine.setRegisters({ pc: 1, a: value }),
        () => machine.selectBank(value),
        () => machine.run(value),
        () => machine.call(value),
        () => machine.call(0, value),
        () => machine.call(0, { maxCycles: value }),
        () => machine.call(0, { until: value }),
      ]) {
        expect(failure(action).code, `${action} with ${String(value)}`).toBe("bad-argument");
      }
    }
    expect(machine.registers).toEqual(new Machine(kind).registers);
    machine.load(0x8000, INC_10_RTS);
    expect(machine.call(0x8000).cycles).toBe(11);
  });
});

test("registers are numbers, and only those that the CPU has", () => {
  const common = { pc: 0, a: 0, x: 0, y: 0 };
  expect(new Machine("6502").registers).toEqual({ ...common, s: 0xff, p: 0x24 });
  const machine = new Machine("65816");
  machine.setRegisters({ e: 0, p: 0, d: 0x1200 });
  expect(machine.registers).toEqual({ ...common, s: 0x1ff, p: 0, dbr: 0, d: 0x1200, pbr: 0, e: 0 });
});

test("an error names the cartridge byte that nobody supplied", () => {
  const machine = new Machine("snes");
  machine.load(0x8000, [0xad, 0x34, 0x92]);
  const error = failure(() => machine.call(0x8000));
  expect(error).toMatchObject({ code: "missing-data", address: 0x9234 });
  expect(error.message).toContain("$009234");
});

test("a halt lasts until the registers are set", () => {
  const machine = new Machine("65816");
  machine.load(0, [0xdb, 0xea]);
  expect([machine.step(), machine.halted]).toEqual([3, true]);
  expect(failure(() => machine.step()).code).toBe("halted");
  machine.setRegisters({});
  expect(machine.step()).toBe(2);
});

test("takes a cartridge, for its own console only", () => {
  const cartridge = new Uint8Array(16 + 3 * 0x4000);
  cartridge.set([0x4e, 0x45, 0x53, 0x1a, 3, 0, 0x10]);
  cartridge.set(INC_10_RTS, 16 + 0x4000);
  cartridge.set([0x00, 0x80], cartridge.length - 4);
  const machine = new Machine("nes", { cartridge: cartridge.buffer });
  machine.selectBank(1);
  expect([machine.reset(), machine.step(), machine.masterClocks]).toEqual([7, 5, 12 * 12]);
  expect(failure(() => new Machine("snes", { cartridge })).code).toBe("wrong-console");
  const huge = { cartridge: new Array(2 ** 31) };
  expect(failure(() => new Machine("nes", huge)).code).toBe("too-large");
});

test("a freed machine says so", () => {
  const machine = new Machine("nes");
  machine.free();
  machine.free();
  expect(failure(() => machine.peek(0)).code).toBe("freed");
  expect(failure(() => machine.registers).code).toBe("freed");
});
