//! The arithmetic, and the status flags that it sets.

/// SREG, kept as the raw results that its flags follow from. Most flags are overwritten unread,
/// so working them out only on demand is much faster.
#[derive(Debug, Clone, Copy)]
pub struct Status {
    /// C, as 0 or 1.
    pub carry: u32,
    /// Z is set when this is zero.
    nonzero: u32,
    /// H is bit 4.
    half: u32,
    /// N is bit 7. V is bit 15 xor bit 16: the carries into and out of the sign. S is N xor V,
    /// unless a program has set it otherwise, which bit 17 records.
    signs: u32,
    /// I and T, in their places.
    control: u8,
}

const OVERFLOW: u32 = 1 << 15;

impl Status {
    #[inline(always)]
    pub fn from_byte(sreg: u8) -> Self {
        let [c, z, n, v, s, h] = [0, 1, 2, 3, 4, 5].map(|bit| u32::from(sreg >> bit & 1));
        let signs = n << 7 | v << 15 | (s ^ n ^ v) << 17;
        Self { carry: c, nonzero: z ^ 1, half: h << 4, signs, control: sreg & 0xC0 }
    }

    /// Its fields, for translated code.
    pub fn words(self) -> [u32; 5] {
        [self.carry, self.nonzero, self.half, self.signs, self.control.into()]
    }

    pub fn from_words([carry, nonzero, half, signs, control]: [u32; 5]) -> Self {
        Self { carry, nonzero, half, signs, control: control as u8 }
    }

    #[inline(always)]
    pub fn byte(self) -> u8 {
        let z = u32::from(self.nonzero == 0);
        let n = self.signs >> 7 & 1;
        let v = (self.signs >> 15 ^ self.signs >> 16) & 1;
        let s = n ^ v ^ self.signs >> 17 & 1;
        let h = self.half >> 4 & 1;
        self.control | (self.carry | z << 1 | n << 2 | v << 3 | s << 4 | h << 5) as u8
    }

    #[inline(always)]
    pub fn flag(self, bit: u8) -> bool {
        match bit {
            0 => self.carry != 0,
            1 => self.nonzero == 0,
            _ => self.byte() >> bit & 1 != 0,
        }
    }

    #[inline(always)]
    pub fn set_flag(&mut self, bit: u8, value: bool) {
        *self = Self::from_byte(self.byte() & !(1 << bit) | u8::from(value) << bit);
    }

    /// `result` has nine bits. Each bit of `a ^ b ^ result` is the carry or borrow into that place.
    #[inline(always)]
    fn arithmetic(&mut self, a: u8, b: u8, result: u32) -> u8 {
        let carries = u32::from(a ^ b) ^ result;
        self.carry = result >> 8;
        self.nonzero = result & 0xFF;
        self.half = carries;
        self.signs = carries << 8 | result & 0xFF;
        result as u8
    }

    #[inline(always)]
    pub fn add(&mut self, a: u8, b: u8, carry: u32) -> u8 {
        self.arithmetic(a, b, u32::from(a) + u32::from(b) + carry)
    }

    #[inline(always)]
    pub fn subtract(&mut self, a: u8, b: u8) -> u8 {
        self.arithmetic(a, b, u32::from(a).wrapping_sub(b.into()) & 0x1FF)
    }

    /// Z can only be cleared, so that a chain of these tests a whole number.
    #[inline(always)]
    pub fn subtract_with_carry(&mut self, a: u8, b: u8) -> u8 {
        let earlier = self.nonzero;
        let result = self.arithmetic(a, b, u32::from(a).wrapping_sub(u32::from(b) + self.carry) & 0x1FF);
        self.nonzero |= earlier;
        result
    }

    /// Sets Z, N, V and S, and leaves C and H.
    #[inline(always)]
    pub fn test(&mut self, result: u8, overflow: bool) -> u8 {
        self.nonzero = result.into();
        self.signs = u32::from(result) | (u32::from(overflow) * OVERFLOW);
        result
    }

    #[inline(always)]
    pub fn shift_right(&mut self, value: u8, top_bit: u8) -> u8 {
        self.carry = u32::from(value & 1);
        self.test(value >> 1 | top_bit << 7, top_bit != value & 1)
    }

    /// ADIW, or SBIW for a negative `step`.
    #[inline(always)]
    pub fn step_word(&mut self, value: u16, step: i16) -> u16 {
        let (result, carry) = value.overflowing_add_signed(step);
        self.test((result >> 8) as u8, (value as i16).checked_add(step).is_none());
        self.carry = carry.into();
        self.nonzero = result.into();
        result
    }

    /// The fractional multiplies shift their product left by one.
    #[inline(always)]
    pub fn multiply(&mut self, a: i32, b: i32, shift: u32) -> u16 {
        let product = (a * b) as u16;
        self.carry = u32::from(product >> 15);
        self.nonzero = u32::from(product << shift);
        product << shift
    }
}
