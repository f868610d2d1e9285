//! Numbers and text as bits, lowest first.

use std::ops::Range;

use crate::Result;
use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum CodecError {
    #[error("it ends too soon")]
    CutShort,
    #[error("it goes on past its end")]
    TrailingBytes,
    #[error("its {0} is out of range")]
    OutOfRange(&'static str),
    #[error("its text is not UTF-8")]
    NotText,
}

impl Fault for CodecError {}

/// The longest run of zeros that a Rice code starts with. After it the number follows whole.
const LONGEST_RUN: u32 = 8;
/// With it, a Rice code still fits in what a reader sees at once.
pub const MAX_SHIFT: u32 = 57 - LONGEST_RUN;

/// Folds the sign into the lowest bit, so that numbers near zero are small.
#[inline]
pub fn zigzag(number: i64) -> u64 {
    (number << 1 ^ number >> 63).cast_unsigned()
}

#[inline]
pub fn unzigzag(code: u64) -> i64 {
    (code >> 1).cast_signed() ^ -(code & 1).cast_signed()
}

#[inline]
fn low(bits: u64, count: u32) -> u64 {
    bits & !u64::MAX.unbounded_shl(count)
}

#[derive(Clone, Debug, Default)]
pub struct BitWriter {
    words: Vec<u64>,
    last: u64,
    /// How many bits of `last` are written.
    used: u32,
}

impl BitWriter {
    /// How many bits are written.
    pub fn position(&self) -> usize {
        self.words.len() * 64 + self.used as usize
    }

    pub fn clear(&mut self) {
        self.words.clear();
        (self.last, self.used) = (0, 0);
    }

    /// Writes a number that fits in `count` bits.
    #[inline]
    pub fn bits(&mut self, bits: u64, count: u32) {
        self.last |= bits << self.used;
        self.used += count;
        if self.used >= 64 {
            self.words.push(self.last);
            self.used -= 64;
            self.last = bits.unbounded_shr(count - self.used);
        }
    }

    /// Writes a flag, and gives it back.
    pub fn flag(&mut self, flag: bool) -> bool {
        self.bits(flag.into(), 1);
        flag
    }

    /// For a count or a gap: 0 takes one bit, and each doubling two more.
    #[inline]
    pub fn small(&mut self, number: u32) {
        let number = u64::from(number) + 1;
        let length = number.ilog2();
        if length < 32 {
            self.bits((low(number, length) << 1 | 1) << length, 2 * length + 1);
        } else {
            self.bits(1 << length, length + 1);
            self.bits(0, length);
        }
    }

    /// For a number of any size: 0 takes one bit, and any other six more than its own.
    pub fn wide(&mut self, number: u64) {
        if self.flag(number != 0) {
            let length = number.ilog2();
            self.bits(length.into(), 6);
            self.bits(low(number, length), length);
        }
    }

    pub fn signed(&mut self, number: i64) {
        self.wide(zigzag(number));
    }

    /// For a number that is expected to take about `shift` bits, which is at most [`MAX_SHIFT`].
    #[inline]
    pub fn rice(&mut self, number: u64, shift: u32) {
        match number >> shift {
            run if run < LONGEST_RUN.into() => {
                self.bits((low(number, shift) << 1 | 1) << run, run as u32 + 1 + shift)
            }
            _ => {
                self.bits(0, LONGEST_RUN);
                self.wide(number);
            }
        }
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|word| self.bits(u64::from_le_bytes(*word), 64));
        rest.iter().for_each(|byte| self.bits((*byte).into(), 8));
    }

    pub fn text(&mut self, text: &str) {
        self.wide(text.len() as u64);
        self.bytes(text.as_bytes());
    }

    /// Writes some of the bits that `source` holds.
    #[inline]
    pub fn copy(&mut self, source: &Self, range: Range<usize>) {
        let word = |index| source.words.get(index).copied().unwrap_or(source.last);
        let mut start = range.start;
        while start < range.end {
            let (index, shift, count) = (start / 64, start as u32 % 64, (range.end - start).min(64) as u32);
            self.bits(low(word(index) >> shift | word(index + 1).unbounded_shl(64 - shift), count), count);
            start += 64;
        }
    }

    pub fn append(&mut self, source: &Self) {
        let (last, used) = (&mut self.last, self.used);
        let shifted = |word: &u64| std::mem::replace(last, word.unbounded_shr(64 - used)) | word << used;
        self.words.extend(source.words.iter().map(shifted));
        self.bits(source.last, source.used);
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        const { assert!(cfg!(target_endian = "little")) };
        [bytemuck::cast_slice(&self.words), &self.last.to_le_bytes()[..self.used.div_ceil(8) as usize]]
            .concat()
    }
}

/// Past the end it reads zeros. [`Self::count`] and [`Self::finish`] report that it has.
pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// At least the next 57 bits.
    #[inline]
    fn peek(&self) -> u64 {
        let rest = self.bytes.get((self.position / 8) as usize..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(word) => u64::from_le_bytes(*word),
            None => rest.iter().rfold(0, |word, byte| word << 8 | u64::from(*byte)),
        };
        word >> (self.position % 8)
    }

    #[inline]
    pub fn bits(&mut self, count: u32) -> u64 {
        if count > 56 {
            return self.long(count);
        }
        let bits = low(self.peek(), count);
        self.position += u64::from(count);
        bits
    }

    #[inline(never)]
    fn long(&mut self, count: u32) -> u64 {
        self.bits(32) | self.bits(count - 32) << 32
    }

    pub fn flag(&mut self) -> bool {
        self.bits(1) == 1
    }

    #[inline]
    pub fn small(&mut self) -> u32 {
        let length = self.peek().trailing_zeros().min(32);
        self.position += u64::from(length) + 1;
        ((1 << length | self.bits(length)) - 1).try_into().unwrap_or(u32::MAX)
    }

    pub fn wide(&mut self) -> u64 {
        if !self.flag() {
            return 0;
        }
        let length = self.bits(6) as u32;
        1 << length | self.bits(length)
    }

    pub fn signed(&mut self) -> i64 {
        unzigzag(self.wide())
    }

    #[inline]
    pub fn rice(&mut self, shift: u32) -> u64 {
        let bits = self.peek();
        let run = bits.trailing_zeros();
        if run >= LONGEST_RUN {
            self.position += u64::from(LONGEST_RUN);
            return self.wide();
        }
        self.position += u64::from(run + 1 + shift);
        u64::from(run) << shift | low(bits >> (run + 1), shift)
    }

    /// A [wide](Self::wide) number of at most `limit`.
    pub fn up_to(&mut self, limit: u32, what: &'static str) -> Result<u32> {
        let number = self.wide();
        self.require(number <= limit.into(), what).map(|()| number as u32)
    }

    /// A [small](Self::small) count of things that each take a bit or more.
    pub fn count(&mut self) -> Result<u32> {
        let count = self.small();
        self.expect(count.into()).map(|()| count)
    }

    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.bits(8) as u8)
    }

    pub fn text(&mut self) -> Result<String> {
        let length = self.wide();
        self.expect(length.saturating_mul(8))?;
        let bytes = (0..length).map(|_| self.bits(8) as u8).collect();
        Ok(String::from_utf8(bytes).map_err(|_| CodecError::NotText)?)
    }

    /// Fails unless what was just read `holds`, or if it was read from past the end.
    #[inline]
    pub fn require(&self, holds: bool, what: &'static str) -> Result {
        self.expect(0)?;
        if holds { Ok(()) } else { Err(CodecError::OutOfRange(what).into()) }
    }

    pub fn finish(&self) -> Result {
        self.expect(0)?;
        if self.expect(8).is_ok() || self.peek() != 0 {
            Err(CodecError::TrailingBytes.into())
        } else {
            Ok(())
        }
    }

    #[inline]
    fn expect(&self, bits: u64) -> Result {
        let fits = self.position.saturating_add(bits) <= self.bytes.len() as u64 * 8;
        if fits { Ok(()) } else { Err(CodecError::CutShort.into()) }
    }
}
