//! Where the game keeps a battle, and how its routines take their arguments.

use super::model::{Battle, PARTY};
use crate::machine::Machine;

pub const ANGLE_TABLE: u32 = 0xC0_F300;
pub const FACING_TABLE: u32 = 0xC0_F700;
pub const SINE_TABLE: u32 = 0xC0_F900;

/// The nearest-target routine takes a slot here, between two bytes that must be 0.
pub const SEEKER: u32 = 0x7E_986F;
pub const NEAREST: u32 = 0x7E_9873;

/// Reads the battle that the machine holds.
pub fn read(machine: &Machine) -> Battle {
    let mut battle = Battle::default();
    visit(&mut battle, &mut |address, byte| {
        *byte = machine.peek(address);
    });
    battle
}

/// Writes only the bytes in which `battle` differs from what the machine holds, so that whatever
/// the code keeps in RAM and the model does not know of stays as it is.
pub fn write(machine: &mut Machine, battle: &Battle) {
    let mut held = Vec::new();
    visit(&mut read(machine), &mut |_, byte| held.push(*byte));
    let mut held = held.into_iter();
    visit(&mut battle.clone(), &mut |address, byte| {
        if held.next() != Some(*byte) {
            machine.poke(address, *byte);
        }
    });
}

/// Shows each byte of a battle, with its address, to something that reads or sets it.
struct Visitor<'a>(&'a mut dyn FnMut(u32, &mut u8));

impl Visitor<'_> {
    fn bytes(&mut self, index: usize, fields: &mut [(u16, &mut u8)]) {
        for (array, byte) in fields {
            self.0(0x7E_0000 + u32::from(*array) + index as u32, byte);
        }
    }

    /// A flag is set if any bit of its mask is, and is written as the lowest of them.
    fn flags(&mut self, index: usize, fields: &mut [(u16, u8, &mut bool)]) {
        for (array, mask, flag) in fields {
            let mut byte = u8::from(**flag) << mask.trailing_zeros();
            self.bytes(index, &mut [(*array, &mut byte)]);
            **flag = byte & *mask != 0;
        }
    }
}

fn visit(battle: &mut Battle, each: &mut dyn FnMut(u32, &mut u8)) {
    const ANY: u8 = 0xFF;
    const BIT_7: u8 = 0x80;
    let mut visitor = Visitor(each);
    for (slot, battler) in battle.battlers.iter_mut().enumerate() {
        let bytes = &mut [
            (0x1D0C, &mut battler.position.x),
            (0x1D23, &mut battler.position.y),
            (0x96DB, &mut battler.facing),
            (0x971E, &mut battler.half_width),
            (0x9729, &mut battler.height),
            (0x975A, &mut battler.bounds.left),
            (0x9765, &mut battler.bounds.top),
            (0x9770, &mut battler.bounds.right),
            (0x977B, &mut battler.bounds.bottom),
            (0xA039, &mut battler.probe.x),
            (0xA050, &mut battler.probe.y),
        ];
        visitor.bytes(slot, bytes);
        let flags = &mut [
            (0x96F5, ANY, &mut battler.present),
            (0x9FF7, BIT_7, &mut battler.hidden),
            (0xA5CD, BIT_7, &mut battler.not_solid),
        ];
        visitor.flags(slot, flags);
        if slot < PARTY {
            let status = &mut [(0x5E4A, BIT_7, &mut battler.knocked_out)];
            visitor.flags(slot * 0x80, status);
        }
    }
    for (index, enemy) in battle.enemies.iter_mut().enumerate() {
        let bytes = &mut [
            (0x5E0D, &mut enemy.requested_move),
            (0x5E15, &mut enemy.requested_target),
            (0x5E1D, &mut enemy.resume_move),
            (0x9737, &mut enemy.progress),
            (0x9742, &mut enemy.delay),
            (0x974A, &mut enemy.live_move),
            (0x9752, &mut enemy.target),
            (0x9786, &mut enemy.direction),
            (0x9791, &mut enemy.collisions),
            (0x9819, &mut enemy.step_timer),
            (0x9829, &mut enemy.arrived),
            (0x9831, &mut enemy.seen.x),
            (0x9839, &mut enemy.seen.y),
            (0x9897, &mut enemy.timer),
            (0x989F, &mut enemy.interval),
            (0x98AF, &mut enemy.start.x),
            (0x98B7, &mut enemy.start.y),
            (0x98C2, &mut enemy.speed),
            (0xA5E4, &mut enemy.goal.x),
            (0xA5EC, &mut enemy.goal.y),
            (0xA605, &mut enemy.centre.x),
            (0xA60D, &mut enemy.centre.y),
            (0xA615, &mut enemy.phase),
        ];
        visitor.bytes(index, bytes);
        let flags = &mut [
            (0x98A7, ANY, &mut enemy.moving),
            (0xA5F4, ANY, &mut enemy.orbit_reverse),
            (0xA5FD, ANY, &mut enemy.loop_started),
            (0xA61D, ANY, &mut enemy.loop_reverse),
        ];
        visitor.flags(index, flags);
    }
    for (index, cell) in battle.cells.0.iter_mut().enumerate() {
        visitor.bytes(index, &mut [(0x7BFD, cell)]);
    }
    visitor.bytes(0, &mut [(0xA5FC, &mut battle.orbit_radius)]);
    let flags = &mut [
        (0x2989, 0x04, &mut battle.flat_boxes),
        (0x99E0, ANY, &mut battle.paused),
    ];
    visitor.flags(0, flags);
}
