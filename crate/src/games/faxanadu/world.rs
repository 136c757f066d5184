//! A room of sprites on any engine. RAM is the state: only inputs go in.

use std::rc::Rc;

use super::bank::Bank;
use super::event::{SpriteContact, SpriteEvent, SpriteState, SpriteStep};
use super::ram::{BUTTONS, CURRENT_SLOT, FRAME_COUNTER, Ram, SLOTS};
use super::{model, rom};
use crate::Result;
use crate::machine::{Limits, System};
use crate::scene::{Calls, Code, Driver, Engine};

/// Our 6502 assembly, with `Tick` at the game's own entry address.
pub const ASSEMBLY: &str = concat!(
    include_str!("asm/ram.asm"),
    include_str!("asm/rules.asm"),
    include_str!("asm/actions.asm"),
    include_str!("asm/sub_rules.asm"),
    include_str!("asm/parts.asm"),
    include_str!("asm/movement.asm"),
    include_str!("asm/creatures.asm"),
);

/// Enough for the most rules that the model allows in a tick.
const TICK_LIMITS: Limits = Limits {
    max_cycles: 300_000,
    until: None,
};

#[derive(Clone)]
pub struct World {
    /// On a console, a copy of its RAM after the last tick.
    ram: Ram,
    bank: Rc<Bank>,
    console: Option<Console>,
}

#[derive(Clone)]
struct Console {
    driver: Driver,
    entry: u32,
    engine: Engine,
    /// Edited or patched code may give a meaning to what the model takes for an error.
    altered: bool,
}

/// What one sprite did in a frame.
#[derive(Clone, Debug, Default)]
pub struct Tick {
    pub slot: u8,
    pub steps: Vec<SpriteStep>,
    /// The code that ran left the sprite otherwise than the model would have.
    pub differs: bool,
}

impl World {
    /// On the `rom` engine, `bank` must have been made by [`rom::bank`].
    pub fn new(ram: Ram, bank: Bank, code: &Code) -> Result<Self> {
        let loaded = match code {
            Code::Model => None,
            Code::Assembly(edited) => {
                let source = edited.as_deref().unwrap_or(ASSEMBLY);
                Some((Driver::assembled(System::Nes, source)?, edited.is_some()))
            }
            Code::Rom(cartridge) => Some((rom::driver(cartridge), !rom::is_original(cartridge)?)),
        };
        let mut console = None;
        if let Some((mut driver, altered)) = loaded {
            driver.machine.load(0, &ram.0[..])?;
            for (address, bytes) in bank.patches() {
                driver.machine.load(address.into(), bytes)?;
            }
            let (entry, engine) = (driver.address("Tick")?, code.engine());
            console = Some(Console {
                driver,
                entry,
                engine,
                altered,
            });
        }
        let bank = Rc::new(bank);
        Ok(Self { ram, bank, console })
    }

    pub fn engine(&self) -> Engine {
        self.console.as_ref().map_or(Engine::Model, |it| it.engine)
    }

    pub fn ram(&self) -> &Ram {
        &self.ram
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        self.ram[address] = value;
        if let Some(console) = &mut self.console {
            console.driver.machine.poke(address.into(), value);
        }
    }

    /// The sprites in the room, in the order that they tick.
    pub fn sprites(&self) -> impl Iterator<Item = SpriteState> {
        let used = (0..SLOTS).rev().filter(|&slot| self.ram.is_used(slot));
        used.map(|slot| SpriteState::read(&self.ram, slot))
    }

    pub fn frame(&mut self, buttons: u8, calls: &mut Calls) -> Result<Vec<Tick>> {
        self.poke(BUTTONS, buttons);
        self.poke(FRAME_COUNTER, self.ram[FRAME_COUNTER].wrapping_add(1));
        let mut ticks = Vec::new();
        for slot in (0..SLOTS).rev() {
            if self.ram.is_used(slot) {
                ticks.push(self.tick(slot, calls)?);
            }
        }
        Ok(ticks)
    }

    /// Machine code tells nobody which rules it ran. So the model goes first, on the copy of RAM,
    /// and its account stands if the code then ends in the same state.
    fn tick(&mut self, slot: u8, calls: &mut Calls) -> Result<Tick> {
        let before = SpriteState::read(&self.ram, slot);
        let mut tick = Tick {
            slot,
            ..Tick::default()
        };
        let modelled = model::tick(&mut self.ram, &self.bank, slot, &mut tick.steps);
        let Some(console) = &mut self.console else {
            return modelled.map(|()| tick);
        };
        let only_in_game = console.engine == Engine::Rom
            && modelled
                .as_ref()
                .is_err_and(|error| error.code == model::NOT_MODELLED);
        if !only_in_game && !console.altered {
            modelled.clone()?;
        }
        match console.tick(slot, calls) {
            Err(_) if modelled.is_err() && !only_in_game => return modelled.map(|()| tick),
            outcome => outcome?,
        }
        let expected = SpriteState::read(&self.ram, slot);
        console.driver.machine.peek_start(&mut *self.ram.0);
        let after = SpriteState::read(&self.ram, slot);
        if modelled.is_err() || after != expected {
            tick.differs = !only_in_game;
            tick.correct(&before, after);
        }
        Ok(tick)
    }
}

impl Console {
    fn tick(&mut self, slot: u8, calls: &mut Calls) -> Result<()> {
        let machine = &mut self.driver.machine;
        machine.poke(CURRENT_SLOT.into(), slot);
        let mut registers = machine.registers();
        (registers.x, registers.s) = (slot.into(), 0xFD);
        machine.set_registers(registers);
        let name = format!("Tick, for the sprite in slot {slot}");
        self.driver
            .call_at(&name, self.entry, TICK_LIMITS, calls)
            .map(drop)
    }
}

impl Tick {
    /// Keeps the model's rules only if they led to the same place, and ends on the real result.
    fn correct(&mut self, before: &SpriteState, sprite: SpriteState) {
        let agrees = |step: &SpriteStep| {
            (step.sprite.pointer, step.sprite.sub_rule) == (sprite.pointer, sprite.sub_rule)
        };
        if !self.steps.last().is_some_and(agrees) {
            self.steps.clear();
        }
        self.steps
            .pop_if(|step| matches!(step.event, SpriteEvent::Ran { .. }));
        let start = self.steps.last().map_or(*before, |step| step.sprite);
        let event = SpriteEvent::Ran {
            dx: sprite.x.wrapping_sub(start.x) as i8,
            dy: sprite.y.wrapping_sub(start.y) as i8,
            contact: SpriteContact::default(),
        };
        let address = self
            .steps
            .last()
            .map_or(before.pointer, |step| step.address);
        self.steps.push(SpriteStep {
            address,
            event,
            sprite,
        });
    }
}
