//! Numbers as symbols and bits.
//!
//! A small number is a symbol of its own. A large one is a symbol for its length, then its bits.

use std::ops::Range;

use super::model::{Model, STRIDE, Trainer};
use super::range_coder::{Decoder, Encoder, Interval, Output, PROBABILITY_BITS, TOTAL};
use super::vector::{BLOCK, Isa, Vector};
use crate::{Result, memory};

const SMALL_COUNTS: u32 = 20;
const SMALL_RESIDUALS: u32 = 4;
/// Added to the top bit's place in a large residual, it gives the symbol.
const LARGE_RESIDUALS: u32 = 2 * SMALL_RESIDUALS - 1 - SMALL_RESIDUALS.ilog2();
/// A token for bits is this plus how many.
const BITS: i32 = i32::MIN;

/// Symbols that wait to be coded.
pub(crate) struct Symbols {
    /// A symbol's place in the model, or else the complement of a large residual's context, or else
    /// [`BITS`] and a count. Beside the last two kinds stands their value.
    tokens: Box<[i32]>,
    values: Box<[i32]>,
}

/// A list of symbols that is being made.
pub(super) struct List<'a> {
    tokens: &'a mut [i32],
    values: &'a mut [i32],
    pub len: usize,
}

impl Symbols {
    /// More than an update's header takes, and the rest of its last block.
    pub(super) const HEADER: usize = 32;

    pub fn new(max_lanes: usize) -> Result<Self> {
        let len = max_lanes + Self::HEADER + 320;
        Ok(Self { tokens: memory::filled(len, 0)?, values: memory::filled(len, 0)? })
    }

    /// Goes on after the first `len`.
    #[inline(always)]
    pub(super) fn list(&mut self, len: usize) -> List<'_> {
        let values = &mut self.values[..self.tokens.len()];
        List { tokens: &mut self.tokens, values, len }
    }

    /// How many more fit after the first `len`.
    pub(super) fn room(&self, len: usize) -> usize {
        self.tokens.len() - len
    }

    #[inline(never)]
    pub(super) fn encode(&self, range: Range<usize>, model: &Model, encoder: &mut Encoder<'_>) {
        // A copy, so that it stays in registers.
        let (interval, ends) = (encoder.interval, &model.starts()[1..]);
        let starts = &model.starts()[..ends.len()];
        let mut coding = Coding { interval, output: &mut encoder.output, starts, ends };
        let (mut tokens, values) = (&self.tokens[range.clone()], &self.values[range]);
        loop {
            if !coding.interval.is_mid_pair {
                while let &[first, second, ref rest @ ..] = tokens
                    && let Some(first) = coding.find(first)
                    && let Some(second) = coding.find(second)
                {
                    coding.interval.narrow_by_pair([first, second], coding.output);
                    tokens = rest;
                }
            }
            let Some((&token, rest)) = tokens.split_first() else { break };
            expand(token, values[values.len() - tokens.len()], &mut coding);
            tokens = rest;
        }
        encoder.interval = coding.interval;
    }

    pub(super) fn train(&self, len: usize, trainer: &mut Trainer) {
        for (&token, &value) in self.tokens[..len].iter().zip(&self.values) {
            expand(token, value, trainer);
        }
    }
}

#[inline(always)]
fn expand(token: i32, value: i32, sink: &mut impl Sink) {
    if token >= 0 {
        sink.symbol(token as usize);
    } else if token <= BITS + 32 {
        sink.bits(value as u32, (token - BITS) as u32);
    } else {
        // The sign takes the place of the top bit, which the symbol implies.
        let (size, top) = (value.unsigned_abs(), value.unsigned_abs().ilog2());
        sink.symbol((!token as u32 + top + LARGE_RESIDUALS) as usize);
        sink.bits(size - (u32::from(value > 0) << top), top + 1);
    }
}

impl List<'_> {
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.tokens.len() - self.len
    }

    #[inline(always)]
    pub fn symbol(&mut self, context: usize, symbol: u32) {
        self.tokens[self.len] = (context * STRIDE) as i32 + symbol as i32;
        self.len += 1;
    }

    #[inline(always)]
    pub fn bits(&mut self, value: u32, count: u32) {
        (self.tokens[self.len], self.values[self.len]) = (BITS + count as i32, value as i32);
        self.len += 1;
    }

    #[inline(always)]
    pub fn count(&mut self, context: usize, count: u32) {
        if count < SMALL_COUNTS {
            return self.symbol(context, count);
        }
        let top = count.ilog2();
        self.symbol(context, SMALL_COUNTS + top - SMALL_COUNTS.ilog2());
        self.bits(count - (1 << top), top);
    }

    /// The first `count` of a block. Small ones are numbered 0, 1, -1, 2, -2 and so on.
    #[inline(always)]
    pub fn residuals<I: Isa>(
        &mut self,
        isa: I,
        contexts: I::Vector,
        residuals: I::Vector,
        count: usize,
    ) {
        let (first, size, zero) =
            (contexts * isa.splat(STRIDE as i32), residuals.abs(), isa.splat(0));
        let is_small = (size & isa.splat(-(SMALL_RESIDUALS as i32))).eq(zero);
        let tokens =
            is_small.select(first + size + size + residuals.gt(zero), first ^ isa.splat(-1));
        self.tokens[self.len..self.len + BLOCK].copy_from_slice(&tokens.block());
        self.values[self.len..self.len + BLOCK].copy_from_slice(&residuals.block());
        self.len += count;
    }
}

/// A datagram, or the counts of a training.
trait Sink {
    fn symbol(&mut self, place: usize);
    fn bits(&mut self, value: u32, count: u32);
}

struct Coding<'a, 'b> {
    interval: Interval,
    output: &'a mut Output<'b>,
    starts: &'a [u16],
    ends: &'a [u16],
}

impl Coding<'_, '_> {
    /// The interval of a token that is a symbol's place. A negative one is past every place.
    #[inline(always)]
    fn find(&self, token: i32) -> Option<(u32, u32)> {
        let place = token as u32 as usize;
        (place < self.ends.len()).then(|| self.at(place))
    }

    #[inline(always)]
    fn at(&self, place: usize) -> (u32, u32) {
        let start = u32::from(self.starts[place]);
        (start, u32::from(self.ends[place]) - start)
    }
}

impl Sink for Coding<'_, '_> {
    #[inline(always)]
    fn symbol(&mut self, place: usize) {
        self.interval.narrow(self.at(place), self.output);
    }

    #[inline(always)]
    fn bits(&mut self, mut value: u32, mut count: u32) {
        while count > 0 {
            let taken = count.min(PROBABILITY_BITS);
            let size = TOTAL >> taken;
            self.interval.narrow((value % (1 << taken) * size, size), self.output);
            (value, count) = (value >> taken, count - taken);
        }
    }
}

impl Sink for Trainer {
    #[inline(always)]
    fn symbol(&mut self, place: usize) {
        self.counts.as_flattened_mut()[place] += 1;
    }

    #[inline(always)]
    fn bits(&mut self, _: u32, _: u32) {}
}

/// Reads symbols, and counts them if the datagram trains.
pub(super) struct Source<'a> {
    pub decoder: Decoder<'a>,
    pub model: &'a Model,
    pub trainer: Option<&'a mut Trainer>,
}

impl Source<'_> {
    #[inline(always)]
    pub fn symbol(&mut self, context: usize) -> u32 {
        let distribution = &self.model.distributions[context];
        let symbol = distribution.symbol_at(self.decoder.peek());
        self.decoder.consume(distribution.interval(symbol));
        if let Some(trainer) = &mut self.trainer {
            trainer.counts[context][symbol] += 1;
        }
        symbol as u32
    }

    #[inline(always)]
    pub fn bits(&mut self, count: u32) -> u32 {
        let (mut value, mut done) = (0, 0);
        while done < count {
            let taken = (count - done).min(PROBABILITY_BITS);
            let (bits, size) = (self.decoder.peek() >> (PROBABILITY_BITS - taken), TOTAL >> taken);
            self.decoder.consume((bits * size, size));
            (value, done) = (value | bits << done, done + taken);
        }
        value
    }

    pub fn count(&mut self, context: usize) -> u32 {
        let symbol = self.symbol(context);
        if symbol < SMALL_COUNTS {
            return symbol;
        }
        let top = symbol - SMALL_COUNTS + SMALL_COUNTS.ilog2();
        1 << top | self.bits(top)
    }

    #[inline(always)]
    pub fn residual(&mut self, context: usize) -> i32 {
        let symbol = self.symbol(context);
        let (size, is_positive) = if symbol < 2 * SMALL_RESIDUALS - 1 {
            (symbol.div_ceil(2), symbol % 2 == 1)
        } else {
            let top = symbol - LARGE_RESIDUALS;
            let bits = self.bits(top + 1);
            (bits | 1 << top, bits >> top == 0)
        };
        let sign = u32::from(is_positive).wrapping_sub(1);
        (size ^ sign).wrapping_sub(sign) as i32
    }
}
