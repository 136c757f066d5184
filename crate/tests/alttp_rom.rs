//! The ROM engine, on images that hold our own assembly at the game's entry addresses.
#![cfg(not(target_arch = "wasm32"))]

#[path = "support/rom_vectors.rs"]
mod rom_vectors;

use framestep::asm::{Options, assemble};
use framestep::bus::cartridge::{Cartridge, HeaderFacts, Image, Mapping};
use framestep::cpu::{Cpu, Registers};
use framestep::games::alttp::aimer::{Aimer, SOURCE};
use framestep::games::alttp::chase::{Chase, ChaseSetup};
use framestep::games::alttp::project_speed::{Aim, Routine};
use framestep::games::alttp::rom::{self, PROFILE, ROM};
use framestep::games::alttp::{Point, Velocity};
use framestep::machine::Limits;
use framestep::scene::{Calls, Code, Engine, Pad, Scene};
use rom_vectors::assert_vectors_pass;

const US: usize = 0;
const JP: usize = 1;

fn image(release: usize, source: &str) -> Image {
    let source = match release {
        US => source.to_owned(),
        _ => source
            .replace("$06E991", "$06E997")
            .replace("$06E9C6", "$06E9CC")
            .replace("$06EA2D", "$06EA33"),
    };
    let mut image = Image::new(&PROFILE.releases[release].header);
    for segment in assemble(&source, &Options::new(Cpu::Wdc65816))
        .unwrap()
        .segments
    {
        image.place(segment.address, &segment.bytes).unwrap();
    }
    image
}

fn cartridge(release: usize, source: &str) -> Cartridge {
    Cartridge::read(&image(release, source).file()).unwrap()
}

fn aim(cartridge: Cartridge, routine: Routine) -> framestep::Result<(Velocity, Engine)> {
    let mut aimer = Aimer::new(&Code::Rom(cartridge))?;
    let aim = Aim::at_location(Point::new(120, 88), Point::new(60, 160), 32);
    Ok((
        aimer.aim(aim, routine, &mut Calls::default())?.value,
        aimer.engine(routine),
    ))
}

#[test]
fn both_releases_run_from_each_kind_of_file() {
    for release in [US, JP] {
        for (name, file) in image(release, SOURCE).variants() {
            let result = aim(Cartridge::read(&file).unwrap(), Routine::Game);
            assert_eq!(result, Ok((Velocity::new(-26, 32), Engine::Rom)), "{name}");
        }
    }
}

#[test]
fn the_vectors_pass_on_both_releases() {
    for rom in [US, JP].map(|release| image(release, SOURCE).file()) {
        assert_vectors_pass("alttp", &rom);
    }
}

#[test]
fn one_changed_byte_changes_the_aim_the_chase_and_the_check() {
    let patched = cartridge(US, &SOURCE.replace("INC !result", "DEC !result"));
    let intact = cartridge(US, SOURCE);
    assert_eq!(
        aim(patched.clone(), Routine::Game).unwrap().0,
        Velocity::new(26, 32)
    );
    assert_eq!(
        aim(patched.clone(), Routine::Hardware),
        Ok((Velocity::new(-26, 32), Engine::Assembly))
    );

    let guard_speeds = [&intact, &patched].map(|cartridge| {
        let mut chase = Chase::new(&ChaseSetup::default(), &Code::Rom(cartridge.clone())).unwrap();
        chase.step(Pad::default(), &mut Calls::default()).unwrap();
        chase.view().guard_velocity
    });
    assert_eq!(
        guard_speeds,
        [Velocity::new(18, 18), Velocity::new(18, -18)]
    );

    let agreed = (ROM.check)(&intact, 7).unwrap();
    assert_eq!((agreed.cases, agreed.first_difference), (2000, None));
    assert!(
        (ROM.check)(&patched, 7)
            .unwrap()
            .first_difference
            .unwrap()
            .contains("the ROM gives")
    );
}

#[test]
fn another_game_is_refused_and_runaway_code_stops() {
    let other = Image::new(&HeaderFacts::snes(
        Mapping::LoRom,
        0x10_0000,
        "SOMETHING ELSE",
    ))
    .file();
    assert_eq!(
        aim(Cartridge::read(&other).unwrap(), Routine::Game)
            .unwrap_err()
            .code,
        "wrong-game"
    );
    let endless = cartridge(US, &SOURCE.replace("BNE .round", "BRA .round"));
    assert_eq!(
        aim(endless, Routine::Game).unwrap_err().code,
        "cycle-budget"
    );
}

/// Our assembly would forgive some other entry states, which the original would not.
#[test]
fn the_routine_is_entered_as_the_game_enters_it() {
    let mut aimer = Aimer::new(&Code::Rom(cartridge(JP, SOURCE))).unwrap();
    let mut calls = Calls::noting();
    let aim = Aim::at_link(Point::new(0x1A78, 0x0158), Point::new(0x1A3C, 0x01A0), 48);
    aimer
        .aim(Aim { height: 5, ..aim }, Routine::Game, &mut calls)
        .unwrap();
    let call = &calls.as_slice()[0];
    let Registers {
        a,
        x,
        s,
        d,
        dbr,
        p,
        e,
        ..
    } = call.machine.registers();
    assert_eq!(
        (call.entry, a, x, s, d, dbr, p & 0x38, e),
        (0x06_E997, 48, 0, 0x01FF, 0, 0, 0x30, false)
    );
    let ram = [
        0x0D10, 0x0D30, 0x0D00, 0x0D20, 0x0F70, 0x22, 0x23, 0x20, 0x21,
    ]
    .map(|at| call.machine.peek(at));
    assert_eq!(ram, [0x78, 0x1A, 0x58, 0x01, 5, 0x3C, 0x1A, 0xA0, 0x01]);
}

#[test]
fn our_routine_reads_its_slot_and_keeps_x_and_y() {
    let mut driver = rom::driver(&cartridge(US, SOURCE)).unwrap();
    driver.machine.poke(0x0D10 + 9, 100);
    driver.machine.set_registers(Registers {
        a: 32,
        x: 9,
        y: 77,
        e: false,
        ..Registers::default()
    });
    driver
        .call("AimAtLocation", Limits::default(), &mut Calls::default())
        .unwrap();
    let Registers { x, y, .. } = driver.machine.registers();
    assert_eq!((x, y, driver.machine.peek(0x01) as i8), (9, 77, -32));
}
