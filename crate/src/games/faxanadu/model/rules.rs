//! The main rules $00 to $07, the end marker, and the actions of rule $02.

use super::Sprite;
use crate::games::faxanadu::event::{SpriteAxis, SpriteEvent, SpriteState};
use crate::games::faxanadu::ram::*;
use crate::{Error, Result};

/// The game has no limit and would hang. A frame of its time is enough for a few hundred rules.
pub const MAX_RULES_PER_TICK: usize = 1000;

/// How far rule $03 finds the player to be.
///
/// Across, it is the gap between the two bodies, with the player 16 wide but the sprite a pixel
/// short of its width. Up and down, it is simply from top to top.
pub fn distance(axis: SpriteAxis, sprite: &SpriteState, [player_x, player_y]: [u8; 2]) -> u8 {
    match axis {
        SpriteAxis::X if sprite.x >= player_x => (sprite.x - player_x).saturating_sub(16),
        SpriteAxis::X => (player_x - sprite.x).saturating_sub(sprite.width - 1),
        SpriteAxis::Y => sprite.y.abs_diff(player_y),
    }
}

impl Sprite<'_> {
    pub(super) fn run_rules(&mut self) -> Result<()> {
        use SpriteEvent::{Ended, Jumped, Started, Tested, Waited};
        let mut last_jump = self.pointer();
        for _ in 0..MAX_RULES_PER_TICK {
            let rule = self.byte(0)?;
            self.rule = self.pointer();
            let event = self.run_rule(rule)?;
            Self::check_range("sprite size", self[SIZE], EXTENTS.len())?;
            self.note(event);
            match event {
                Waited | Started | Tested { .. } | Ended => return Ok(()),
                Jumped { .. } => last_jump = self.rule,
                _ => {}
            }
        }
        self.rule = last_jump;
        let message = format!(
            "This loop never stops: {MAX_RULES_PER_TICK} rules ran in one frame, and the game \
             would hang. Put a behaviour in it, such as Behavior_Wait 1."
        );
        Err(Error::new("endless-loop", message))
    }

    fn run_rule(&mut self, rule: u8) -> Result<SpriteEvent> {
        let running = self[SUB_RULE] & FINISHED == 0;
        Ok(match rule {
            0x00 | 0x01 | 0x02 | 0x05 | 0x07 if running => SpriteEvent::Waited,
            0x00 => self.start_sub_rule()?,
            0x01 => self.jump(false)?,
            0x02 => self.act()?,
            0x03 if running => self.test_distance()?,
            0x03 => {
                self.advance(7);
                SpriteEvent::Skipped
            }
            0x04 => {
                self.finish();
                self.advance(1);
                SpriteEvent::CutShort
            }
            0x05 => self.jump(true)?,
            0x06 => self.add_to_ram()?,
            0x07 => {
                self[PHASE] = self.byte(1)?;
                self.advance(2);
                SpriteEvent::SetPhase
            }
            0xFF => {
                self[SUB_RULE] &= !FINISHED;
                SpriteEvent::Ended
            }
            _ => {
                let message =
                    format!("${rule:02X} is not a rule. The rules are $00 to $07 and $FF.");
                return Err(Error::new("bad-rule", message));
            }
        })
    }

    fn start_sub_rule(&mut self) -> Result<SpriteEvent> {
        self.add(PHASE, 1);
        self[SUB_RULE] = self.byte(1)?;
        self[DURATION] = self.byte(2)?;
        self.advance(3);
        if self[SUB_RULE] == 0x06 {
            self.set_up_parts();
        }
        Ok(SpriteEvent::Started)
    }

    fn jump(&mut self, restarted: bool) -> Result<SpriteEvent> {
        let target = self.go_to(1)?;
        if restarted {
            self[PHASE] = 0;
        }
        self.finish();
        Ok(SpriteEvent::Jumped { target, restarted })
    }

    /// Moves the pointer to the address at `offset` from it.
    fn go_to(&mut self, offset: u16) -> Result<u16> {
        let target = self.word(offset)?;
        if !self.bounds.contains(&target) {
            let message =
                format!("This rule sends the pointer outside the script, to ${target:04X}.");
            return Err(Error::new("pointer-outside-script", message));
        }
        self.set_pointer(target);
        Ok(target)
    }

    fn act(&mut self) -> Result<SpriteEvent> {
        let action = self.byte(1)?;
        Self::check_range("action", action, 8)?;
        let (mut random, mut shot) = (None, None);
        match action {
            0 => self.face_x(),
            1 => self.flip(RIGHT),
            2 => self.face_y(),
            3 => self.flip(DOWN),
            4 => random = Some(self.choose(RIGHT)),
            5 => random = Some(self.choose(DOWN)),
            6 => self.set(DOWN, false),
            _ => shot = self.cast(),
        }
        self.advance(2);
        Ok(SpriteEvent::Acted {
            action,
            random,
            shot,
        })
    }

    fn cast(&mut self) -> Option<u8> {
        let slot = (0..SLOTS).rev().find(|&slot| !self.ram.is_used(slot))?;
        let facing = self[FLAGS] & RIGHT;
        self.ram.spawn(Spawn {
            slot,
            entity: SHOT,
            x: self[X],
            y: self[Y].wrapping_add(8),
            size: 0,
            pointer: self.bank.script_of(SHOT),
        });
        self.ram[FLAGS.of(slot)] = facing;
        Some(slot)
    }

    fn test_distance(&mut self) -> Result<SpriteEvent> {
        Self::check_range("direction", self.byte(1)?, 2)?;
        let axis = if self.byte(1)? == 0 {
            SpriteAxis::X
        } else {
            SpriteAxis::Y
        };
        let player = [self.ram[PLAYER_X], self.ram[PLAYER_Y]];
        let distance = distance(axis, &SpriteState::read(self.ram, self.slot), player);
        let limit = self.byte(2)?;
        let near = distance < limit;
        let target = self.go_to(if near { 3 } else { 5 })?;
        Ok(SpriteEvent::Tested {
            axis,
            distance,
            limit,
            near,
            target,
        })
    }

    fn add_to_ram(&mut self) -> Result<SpriteEvent> {
        let address = self.word(1)?.wrapping_add(self.slot.into());
        if address >= 0x2000 {
            let message = format!("${address:04X} is not in RAM, which is $0000 to $07FF.");
            return Err(Error::new("bad-operand", message));
        }
        let value = self.byte(3)? as i8;
        let sum = self.ram.add(address, value);
        self.advance(4);
        Ok(SpriteEvent::Added {
            address,
            value,
            sum,
        })
    }
}
