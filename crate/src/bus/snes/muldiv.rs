//! The multiply and divide unit, which works out one bit per CPU cycle.
//!
//! It is not ticked. Whoever looks at it first makes it catch up with the cycles that have passed.

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MulDiv {
    pub factor: u8,
    pub dividend: [u8; 2],
    /// `$4214`. A multiplication uses it to shift its factors out.
    pub quotient: u16,
    /// `$4216`: the product or the remainder.
    pub product: u16,
    /// The second factor or the divisor, shifted once per step.
    shifter: u32,
    dividing: bool,
    steps_left: u8,
    /// The first cycle whose step has not been made.
    next_cycle: u64,
}

impl MulDiv {
    pub const POWER_ON: Self = Self {
        factor: 0xFF,
        dividend: [0xFF; 2],
        quotient: 0,
        product: 0,
        shifter: 0,
        dividing: false,
        steps_left: 0,
        next_cycle: 0,
    };

    /// The unit as an access on `cycle` finds it.
    pub fn at(mut self, cycle: u64) -> Self {
        while self.steps_left > 0 && self.next_cycle < cycle {
            self.step();
        }
        self
    }

    /// A write to `$4203` on `cycle`.
    pub fn multiply(&mut self, factor: u8, cycle: u64) {
        *self = self.at(cycle);
        self.product = 0;
        if self.steps_left == 0 {
            self.quotient = u16::from_le_bytes([self.factor, factor]);
            self.shifter = factor.into();
            (self.dividing, self.steps_left, self.next_cycle) = (false, 8, cycle + 1);
        }
    }

    /// A write to `$4206` on `cycle`.
    pub fn divide(&mut self, divisor: u8, cycle: u64) {
        *self = self.at(cycle);
        self.product = u16::from_le_bytes(self.dividend);
        if self.steps_left == 0 {
            self.shifter = u32::from(divisor) << 16;
            (self.dividing, self.steps_left, self.next_cycle) = (true, 16, cycle + 1);
        }
    }

    fn step(&mut self) {
        if self.dividing {
            self.quotient <<= 1;
            self.shifter >>= 1;
            if u32::from(self.product) >= self.shifter {
                self.product -= self.shifter as u16;
                self.quotient |= 1;
            }
        } else {
            if self.quotient & 1 != 0 {
                self.product = self.product.wrapping_add(self.shifter as u16);
            }
            self.quotient >>= 1;
            self.shifter <<= 1;
        }
        self.steps_left -= 1;
        self.next_cycle += 1;
    }
}
