//! The mnemonics, their operands, and one rule to and from bytes.

/// By id. In the text, each follows `Behavior_`.
#[rustfmt::skip]
pub const SUB_RULE_NAMES: [&str; 66] = [
    "MoveX", "Wait", "BounceAndExpire", "Rock", // $00
    "WalkForward", "NOP", "Unused_06", "Lightningball", // $04
    "Charron", "Hop", "Wyvern", "NOP_2", // $08
    "Borabora", "Pakukame", "Zorugeriru", "Grieve", // $0C
    "ShadowEura", "MoveXY", "Zoradohna", "MoveY", // $10
    "a8d7", "Fall", "NecronAides", "Bihoruda", // $14
    "Lilith", "Yuinaru", "Nash", "MagicA", // $18
    "MagicB", "MagicC", "ClearReadySetBit7", "FlashDamagePlayer", // $1C
    "GiantBees", "Naga", "Yareeka", "Magman", // $20
    "Unused_24", "Unused_25", "Unused_26", "Tamazutsu", // $24
    "SirGawaineWolfman", "ItemOintment", "ItemGlove", "ItemBattleSuit", // $28
    "ItemBattleHelmet", "ItemDragonSlayer", "ItemMattockQuest", "ItemWingBootsQuest", // $2C
    "ItemBlackOnyx", "ItemPendant", "ItemMattockRandom", "ItemHourGlassRandom", // $30
    "ItemRedPotionRandom", "ItemPoisonRandom", "ItemGloveRandom", "ItemWingBootsRandom", // $34
    "ItemOintmentRandom", "SpringFinal", "SpringFortress", "SpringSky", // $38
    "SpringJoker", "ItemMagicalRod", "BossDeath", "Buzz", // $3C
    "Ishiisu", "ExecutionHood", // $40
];

const RULE_NAMES: [(u8, &str); 8] = [
    (0x01, "DisableJump"),
    (0x02, "Action"),
    (0x03, "IfDistLessThan"),
    (0x04, "EndBehavior"),
    (0x05, "Jump"),
    (0x06, "AddValue"),
    (0x07, "SetPhase"),
    (0xFF, "End"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Byte,
    /// A byte that reads better from -128 to 127.
    Signed,
    Word,
    Label,
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub name: &'static str,
    pub kind: Kind,
    /// The names that extracted files define for its values.
    pub constants: &'static [(&'static str, u16)],
}

const fn plain(name: &'static str, kind: Kind) -> Operand {
    Operand {
        name,
        kind,
        constants: &[],
    }
}

/// The duration of a sub-rule that ignores it, and the only operand that may be left out.
pub const ZERO: Operand = plain("zero", Kind::Byte);
const TICKS: Operand = plain("ticks", Kind::Byte);
// The tools' names mislead: `pixels` is in 1/256 pixel, and `blocks` in whole pixels.
const PIXELS: Operand = plain("pixels", Kind::Byte);
const BLOCKS: Operand = plain("blocks", Kind::Byte);
const PIXELS_Y: Operand = plain("pixels_y", Kind::Byte);
const BLOCKS_Y: Operand = plain("blocks_y", Kind::Byte);
const WAVE_MODE: Operand = plain("byte", Kind::Byte);
const ADDRESS: Operand = plain("addr", Kind::Label);
const NEAR: Operand = plain("true", Kind::Label);
const FAR: Operand = plain("false", Kind::Label);
const VALUE: Operand = plain("value", Kind::Signed);
const PHASE: Operand = plain("phase", Kind::Byte);
const ACTION: Operand = Operand {
    constants: &[
        ("ACTION_FACE_PLAYER_X", 0),
        ("ACTION_FLIP_X", 1),
        ("ACTION_FACE_PLAYER_Y", 2),
        ("ACTION_FLIP_Y", 3),
        ("ACTION_RANDOMLY_FLIP_X", 4),
        ("ACTION_RANDOMLY_FLIP_Y", 5),
        ("ACTION_FLY_UP", 6),
        ("ACTION_CAST_MAGIC", 7),
    ],
    ..plain("action", Kind::Byte)
};
const HOP_MODE: Operand = Operand {
    constants: &[
        ("HOPMODE_0", 0),
        ("HOPMODE_1", 1),
        ("HOPMODE_2", 2),
        ("HOPMODE_3", 3),
        ("HOPMODE_4", 4),
    ],
    ..plain("mode", Kind::Byte)
};
const DIRECTION: Operand = Operand {
    constants: &[("DIR_X", 0), ("DIR_Y", 1)],
    ..plain("direction", Kind::Byte)
};
const RAM: Operand = Operand {
    constants: &[
        ("RAM_SPRITE_X_POS", 0xBA),
        ("RAM_SPRITE_Y_POS", 0xC2),
        ("RAM_SPRITE_FLAGS", 0x2DC),
        ("RAM_SPRITE_HIT_COUNTER", 0x34C),
        ("RAM_SPRITE_VALUES", 0x36C),
    ],
    ..plain("ram", Kind::Word)
};

pub const CONSTANT_OPERANDS: [Operand; 4] = [ACTION, HOP_MODE, DIRECTION, RAM];

impl Operand {
    pub fn length(&self) -> usize {
        match self.kind {
            Kind::Byte | Kind::Signed => 1,
            Kind::Word | Kind::Label => 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mnemonic {
    /// A main rule other than $00, or the end marker.
    Rule(u8),
    /// Rule $00 with this sub-rule.
    Behavior(u8),
}

impl Mnemonic {
    pub fn all() -> impl Iterator<Item = Self> {
        let rules = RULE_NAMES.iter().map(|&(byte, _)| Self::Rule(byte));
        rules.chain((0..SUB_RULE_NAMES.len() as u8).map(Self::Behavior))
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::all().find(|mnemonic| {
            let (prefix, name) = mnemonic.spelling();
            word.split_at_checked(prefix.len())
                .is_some_and(|(start, rest)| {
                    start.eq_ignore_ascii_case(prefix) && rest.eq_ignore_ascii_case(name)
                })
        })
    }

    fn spelling(self) -> (&'static str, &'static str) {
        match self {
            Self::Rule(byte) => (
                "",
                RULE_NAMES
                    .iter()
                    .find(|it| it.0 == byte)
                    .map_or("", |it| it.1),
            ),
            Self::Behavior(id) => (
                "Behavior_",
                SUB_RULE_NAMES.get(usize::from(id)).unwrap_or(&""),
            ),
        }
    }

    pub fn name(self) -> String {
        let (prefix, name) = self.spelling();
        [prefix, name].concat()
    }

    /// The bytes before the operands.
    pub fn opcode(self) -> Vec<u8> {
        match self {
            Self::Rule(byte) => vec![byte],
            Self::Behavior(id) => vec![0x00, id],
        }
    }

    /// In byte order.
    pub fn operands(self) -> &'static [Operand] {
        match self {
            Self::Rule(0x01 | 0x05) => &[ADDRESS],
            Self::Rule(0x02) => &[ACTION],
            Self::Rule(0x03) => &[DIRECTION, PIXELS, NEAR, FAR],
            Self::Rule(0x06) => &[RAM, VALUE],
            Self::Rule(0x07) => &[PHASE],
            Self::Rule(_) => &[],
            Self::Behavior(0x01 | 0x15) => &[TICKS],
            Self::Behavior(0x00 | 0x04 | 0x13 | 0x14) => &[TICKS, PIXELS, BLOCKS],
            Self::Behavior(0x09) => &[ZERO, PIXELS, BLOCKS, HOP_MODE],
            Self::Behavior(0x11) => &[TICKS, PIXELS, BLOCKS, PIXELS_Y, BLOCKS_Y],
            Self::Behavior(0x12) => &[TICKS, PIXELS, BLOCKS, WAVE_MODE],
            Self::Behavior(_) => &[ZERO],
        }
    }

    pub fn length(self) -> usize {
        self.opcode().len() + self.operands().iter().map(Operand::length).sum::<usize>()
    }
}

/// A mnemonic with a value for each of its operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub mnemonic: Mnemonic,
    pub values: Vec<u16>,
}

impl Rule {
    /// The rule at the start of `bytes`, if it is whole and the text has a name for it.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (mnemonic, mut rest) = match bytes {
            [0x00, id, rest @ ..] => (Mnemonic::Behavior(*id), rest),
            [byte, rest @ ..] => (Mnemonic::Rule(*byte), rest),
            [] => return None,
        };
        Mnemonic::all().find(|&known| known == mnemonic)?;
        let mut values = Vec::new();
        for operand in mnemonic.operands() {
            let bytes = rest.split_off(..operand.length())?;
            values.push(u16::from_le_bytes([bytes[0], *bytes.get(1).unwrap_or(&0)]));
        }
        Some(Self { mnemonic, values })
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = self.mnemonic.opcode();
        for (operand, value) in self.operands() {
            bytes.extend(&value.to_le_bytes()[..operand.length()]);
        }
        bytes
    }

    pub fn operands(&self) -> impl Iterator<Item = (&'static Operand, u16)> {
        self.mnemonic
            .operands()
            .iter()
            .zip(self.values.iter().copied())
    }

    /// The addresses that it can send the pointer to.
    pub fn targets(&self) -> impl Iterator<Item = u16> {
        let labels = self
            .operands()
            .filter(|(operand, _)| operand.kind == Kind::Label);
        labels.map(|(_, address)| address)
    }

    /// Whether the pointer can go on to the rule below.
    pub fn falls_through(&self) -> bool {
        !matches!(self.mnemonic, Mnemonic::Rule(0x01 | 0x05 | 0xFF))
    }
}
