//! Any file is read or refused, and one that is read can be identified and run.
#![no_main]

use framestep::bus::cartridge::Cartridge;
use framestep::games::{alttp, chrono, faxanadu, zelda1};
use framestep::machine::Machine;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    try_file(bytes);
    // Short inputs would never reach a header, so each is also put in place of one.
    if let [place, blocks, rest @ ..] = bytes {
        let start = [0, 0x7FC0, 0xFFC0, 0x81C0][usize::from(place % 4)];
        let extra = [0, 16, 512, 528][usize::from(place / 4 % 4)];
        let mut file = vec![0x78; usize::from(blocks % 9) * 0x4000 + extra];
        for (byte, value) in file.iter_mut().skip(start).zip(rest) {
            *byte = *value;
        }
        try_file(&file);
    }
});

fn try_file(file: &[u8]) {
    let Ok(cartridge) = Cartridge::read(file) else {
        return;
    };
    for game in [alttp::rom::ROM, chrono::ROM, zelda1::ROM, faxanadu::ROM] {
        let _ = cartridge.identify(game.profile);
    }
    let mut machine = Machine::with_cartridge(&cartridge);
    let _ = machine.reset().and_then(|_| machine.run(200));
}
