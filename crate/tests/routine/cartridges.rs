use framestep::bus::cartridge::{Cartridge, HeaderFacts, Image, Mapping};
use framestep::routine::Routine;
use framestep::scene::{Calls, Code};

use crate::{failure, spec, texts, values};

/// `INC A` and a long return at `$018000`, and a table at `$009000`.
fn snes() -> Code {
    let mut image = Image::new(&HeaderFacts::snes(Mapping::LoRom, 0x4_0000, "TEST"));
    image.place(0x01_8000, &[0x1A, 0x6B]).unwrap();
    image.place(0x00_9000, &[10, 20, 30]).unwrap();
    Code::Rom(Cartridge::read(&image.file()).unwrap())
}

fn run_on(code: &Code, listing: &str, attributes: &[(&str, &str)]) -> String {
    let routine = Routine::new(&spec(listing, attributes), code).unwrap();
    texts(&routine.call(&values(&[]), &mut Calls::default()).unwrap()).join("|")
}

#[test]
fn a_cartridge_supplies_missing_tables_and_subroutines() {
    let listing = "LDA $9000,X\nJSL $018000\nRTS";
    for cpu in ["", "snes", "65816"] {
        let attributes = [("cpu", cpu), ("inputs", "X = 2"), ("outputs", "A")];
        assert_eq!(failure(listing, &attributes).code, "missing-data");
        assert_eq!(run_on(&snes(), listing, &attributes), "31");
    }
}

#[test]
fn an_address_can_be_called_with_no_listing() {
    let attributes = [("start", "$018000")];
    assert_eq!(failure("", &attributes).code, "needs-cartridge");
    assert_eq!(run_on(&snes(), "", &attributes), "13");
}

#[test]
fn a_mapper_bank_can_be_chosen() {
    let mut image = Image::new(&HeaderFacts::nes(Mapping::Mmc1, 0x2_0000, 0));
    image
        .place_in_bank(5, 0x8000, &[0x20, 0x00, 0xC1, 0xE8, 0x60])
        .unwrap();
    let code = Code::Rom(Cartridge::read(&image.file()).unwrap());
    assert_eq!(
        run_on(
            &code,
            "",
            &[
                ("start", "$8000"),
                ("bank", "5"),
                ("calls", "$C100: X = 6"),
                ("outputs", "X")
            ]
        ),
        "7"
    );
}

#[test]
fn the_other_console_s_cartridge_is_left_out() {
    let routine = Routine::new(&spec("RTS", &[("cpu", "nes")]), &snes()).unwrap();
    assert!(!routine.info().on_cartridge);
}
