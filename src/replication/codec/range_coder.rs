//! A range coder with 64 bits of state, which moves 32 bits at a time.

/// The frequencies of a distribution add up to 2 to this power.
pub(super) const PROBABILITY_BITS: u32 = 15;
const WORD: usize = size_of::<u32>();
const MIN_RANGE: u64 = 1 << 32;

/// All that is needed to take back what is coded after it.
#[derive(Clone, Copy)]
pub(super) struct EncoderState {
    low: u64,
    range: u64,
    carry: bool,
    /// The first of the words that a carry may still change. The others are all ones.
    held: u32,
    held_count: usize,
    written: usize,
}

pub(super) struct Encoder<'a> {
    pub state: EncoderState,
    bytes: &'a mut [u8],
}

impl<'a> Encoder<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        let state = EncoderState {
            low: 0,
            range: u64::MAX,
            carry: false,
            held: 0,
            held_count: 0,
            written: 0,
        };
        Self { state, bytes }
    }

    /// Narrows the range to `size` parts from `start`, of 2 to the power `bits`.
    #[inline(always)]
    pub fn encode(&mut self, start: u32, size: u32, bits: u32) {
        let state = &mut self.state;
        let part = state.range >> bits;
        let (low, carry) = state.low.overflowing_add(part * u64::from(start));
        (state.low, state.range) = (low, part * u64::from(size));
        state.carry |= carry;
        if state.range < MIN_RANGE {
            self.shift();
        }
    }

    /// Whether one more symbol could be coded and the whole still fit.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.state.written + (self.state.held_count + 2) * WORD <= self.bytes.len()
    }

    /// The length in bytes. Zeros at the end are left out, since the decoder supplies them.
    pub fn finish(mut self) -> usize {
        let EncoderState { low, range, .. } = self.state;
        let steps = [56, 48, 40, 32].map(|zeros| low.wrapping_neg() & ((1 << zeros) - 1));
        let (low, carry) = low.overflowing_add(steps.into_iter().find(|&s| s < range).unwrap_or(0));
        self.state.low = low;
        self.state.carry |= carry;
        self.shift();
        self.release();
        self.bytes[..self.state.written].iter().rposition(|&byte| byte != 0).map_or(0, |at| at + 1)
    }

    #[inline(always)]
    fn shift(&mut self) {
        let word = (self.state.low >> 32) as u32;
        if word != u32::MAX || self.state.carry || self.state.held_count == 0 {
            self.release();
            self.state.held = word;
        }
        self.state.held_count += 1;
        self.state.low <<= 32;
        self.state.range <<= 32;
    }

    /// Words past the end are only counted: [`Self::has_room`] then says no.
    #[inline(always)]
    fn release(&mut self) {
        let state = &mut self.state;
        let mut word = state.held;
        for _ in 0..state.held_count {
            if let Some(place) = self.bytes.get_mut(state.written..state.written + WORD) {
                place.copy_from_slice(&word.wrapping_add(state.carry.into()).to_be_bytes());
            }
            (word, state.written) = (u32::MAX, state.written + WORD);
        }
        (state.held_count, state.carry) = (0, false);
    }
}

pub(super) struct Decoder<'a> {
    /// How far the coded number lies above the bottom of the range.
    offset: u64,
    range: u64,
    part: u64,
    bytes: &'a [u8],
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut decoder = Self { offset: 0, range: u64::MAX, part: 0, bytes };
        decoder.offset = decoder.next_word() << 32 | decoder.next_word();
        decoder
    }

    /// Which of 2 to the power `bits` parts the number lies in. Follow it with [`Self::consume`].
    #[inline(always)]
    pub fn peek(&mut self, bits: u32) -> u32 {
        self.part = self.range >> bits;
        // Only bytes that no encoder wrote lie past the last part.
        (self.offset / self.part).min((1 << bits) - 1) as u32
    }

    #[inline(always)]
    pub fn consume(&mut self, start: u32, size: u32) {
        self.offset -= self.part * u64::from(start);
        self.range = self.part * u64::from(size);
        if self.range < MIN_RANGE {
            self.offset = self.offset << 32 | self.next_word();
            self.range <<= 32;
        }
    }

    #[inline]
    fn next_word(&mut self) -> u64 {
        let (taken, rest) = self.bytes.split_at(self.bytes.len().min(WORD));
        let mut word = [0; WORD];
        word[..taken.len()].copy_from_slice(taken);
        self.bytes = rest;
        u32::from_be_bytes(word).into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const TOTAL: u32 = 1 << PROBABILITY_BITS;

    /// The top of the range comes often, since it makes the long carries.
    fn interval() -> impl Strategy<Value = (u32, u32)> {
        let anywhere = (0..TOTAL).prop_flat_map(|start| (Just(start), 1..=TOTAL - start));
        prop_oneof![anywhere, Just((TOTAL - 1, 1)), Just((0, 1)), Just((TOTAL / 2 - 1, 2))]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn what_was_not_taken_back_decodes(
            steps in prop::collection::vec((interval(), any::<bool>()), 0..200),
        ) {
            let mut bytes = [0; 512];
            let mut encoder = Encoder::new(&mut bytes);
            for &((start, size), is_kept) in &steps {
                let before = encoder.state;
                encoder.encode(start, size, PROBABILITY_BITS);
                if !is_kept {
                    encoder.state = before;
                }
            }
            let len = encoder.finish();
            let mut decoder = Decoder::new(&bytes[..len]);
            for &((start, size), _) in steps.iter().filter(|step| step.1) {
                prop_assert!((start..start + size).contains(&decoder.peek(PROBABILITY_BITS)));
                decoder.consume(start, size);
            }
        }
    }
}
