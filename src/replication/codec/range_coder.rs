//! A range coder with 64 bits of state, which moves 32 bits at a time.
//!
//! The range is rounded and refilled only once for each pair of symbols. The encoder can then take
//! both in one step, and its steps are what it waits for.

/// The frequencies of a distribution add up to 2 to this power.
pub(super) const PROBABILITY_BITS: u32 = 15;
pub(super) const TOTAL: u32 = 1 << PROBABILITY_BITS;
const WORD: usize = size_of::<u32>();
const MIN_RANGE: u64 = 1 << 32;

/// The part of all numbers that the symbols so far leave.
#[derive(Clone, Copy)]
pub(super) struct Interval {
    low: u64,
    range: u64,
    /// `low` as the last word left it. Below that, it has carried, which it can do only once.
    base: u64,
    /// The first symbol of a pair has been coded.
    pub is_mid_pair: bool,
}

/// One [`TOTAL`]th of a range. Before a pair, it is rounded so that it divides by that again.
#[inline(always)]
fn part_of(range: u64, is_mid_pair: bool) -> u64 {
    range >> PROBABILITY_BITS & !(u64::from(!is_mid_pair) * u64::from(TOTAL - 1))
}

impl Interval {
    /// To `size` parts from `start`, of [`TOTAL`].
    #[inline(always)]
    pub fn narrow(&mut self, (start, size): (u32, u32), output: &mut Output<'_>) {
        self.scale(part_of(self.range, self.is_mid_pair), start, size);
        self.is_mid_pair = !self.is_mid_pair;
        if !self.is_mid_pair {
            self.refill(output);
        }
    }

    /// The same as narrowing twice, from the start of a pair.
    #[inline(always)]
    pub fn narrow_by_pair(&mut self, pair: [(u32, u32); 2], output: &mut Output<'_>) {
        let [(start, size), (second_start, second_size)] = pair;
        let start = start * TOTAL + size * second_start;
        self.scale(self.range >> (2 * PROBABILITY_BITS), start, size * second_size);
        self.refill(output);
    }

    #[inline(always)]
    fn scale(&mut self, part: u64, start: u32, size: u32) {
        self.low = self.low.wrapping_add(part * u64::from(start));
        self.range = part * u64::from(size);
    }

    #[inline(always)]
    fn refill(&mut self, output: &mut Output<'_>) {
        if self.range < MIN_RANGE {
            output.put((self.low >> 32) as u32, (self.low < self.base).into());
            (self.low, self.range, self.base) = (self.low << 32, self.range << 32, self.low << 32);
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// The first of the words that a carry may still change. The others are all ones.
    held: u32,
    held_count: usize,
    written: usize,
}

pub(super) struct Output<'a> {
    progress: Progress,
    bytes: &'a mut [u8],
}

impl Output<'_> {
    #[inline(always)]
    fn put(&mut self, word: u32, carry: u32) {
        if word != u32::MAX || carry > 0 || self.progress.held_count == 0 {
            self.release(carry);
            self.progress.held = word;
        }
        self.progress.held_count += 1;
    }

    /// Words past the end are only counted: [`Encoder::has_room`] then says no.
    #[inline(always)]
    fn release(&mut self, carry: u32) {
        let Progress { held, held_count, written } = &mut self.progress;
        while *held_count > 0 {
            if let Some(place) = self.bytes.get_mut(*written..*written + WORD) {
                place.copy_from_slice(&held.wrapping_add(carry).to_be_bytes());
            }
            (*held, *held_count, *written) = (u32::MAX, *held_count - 1, *written + WORD);
        }
    }
}

pub(super) struct Encoder<'a> {
    pub interval: Interval,
    pub output: Output<'a>,
}

impl<'a> Encoder<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        let interval = Interval { low: 0, range: u64::MAX, base: 0, is_mid_pair: false };
        Self { interval, output: Output { progress: Progress::default(), bytes } }
    }

    /// All that is needed to take back what is coded after it.
    #[inline(always)]
    pub fn mark(&self) -> (Interval, Progress) {
        (self.interval, self.output.progress)
    }

    #[inline(always)]
    pub fn go_back(&mut self, mark: (Interval, Progress)) {
        (self.interval, self.output.progress) = mark;
    }

    /// Whether one more symbol could be coded and the whole still fit.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        let Progress { held_count, written, .. } = self.output.progress;
        written + (held_count + 2) * WORD <= self.output.bytes.len()
    }

    /// The length in bytes. Zeros at the end are left out, since the decoder supplies them.
    pub fn finish(mut self) -> usize {
        if self.interval.is_mid_pair {
            self.interval.narrow((0, TOTAL), &mut self.output);
        }
        let (Interval { low, range, base, .. }, mut output) = (self.interval, self.output);
        let steps = [56, 48, 40, 32].map(|zeros| low.wrapping_neg() & ((1 << zeros) - 1));
        let low = low.wrapping_add(steps.into_iter().find(|&step| step < range).unwrap_or(0));
        output.put((low >> 32) as u32, (low < base).into());
        output.release(0);
        output.bytes[..output.progress.written]
            .iter()
            .rposition(|&byte| byte != 0)
            .map_or(0, |at| at + 1)
    }
}

pub(super) struct Decoder<'a> {
    /// How far the coded number lies above the bottom of the range.
    offset: u64,
    range: u64,
    part: u64,
    is_mid_pair: bool,
    bytes: &'a [u8],
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut decoder = Self { offset: 0, range: u64::MAX, part: 0, is_mid_pair: false, bytes };
        decoder.offset = decoder.next_word() << 32 | decoder.next_word();
        decoder
    }

    /// Which of [`TOTAL`] parts the number lies in. Follow it with [`Self::consume`].
    #[inline(always)]
    pub fn peek(&mut self) -> u32 {
        self.part = part_of(self.range, self.is_mid_pair);
        // Only bytes that no encoder wrote lie past the last part.
        (self.offset / self.part).min(u64::from(TOTAL - 1)) as u32
    }

    #[inline(always)]
    pub fn consume(&mut self, (start, size): (u32, u32)) {
        self.offset -= self.part * u64::from(start);
        self.range = self.part * u64::from(size);
        let least = u64::from(self.is_mid_pair) * MIN_RANGE;
        self.is_mid_pair = !self.is_mid_pair;
        if self.range < least {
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
                let before = encoder.mark();
                encoder.interval.narrow((start, size), &mut encoder.output);
                if !is_kept {
                    encoder.go_back(before);
                }
            }
            let len = encoder.finish();
            let mut decoder = Decoder::new(&bytes[..len]);
            for &((start, size), _) in steps.iter().filter(|step| step.1) {
                prop_assert!((start..start + size).contains(&decoder.peek()));
                decoder.consume((start, size));
            }
        }

        #[test]
        fn a_pair_gives_the_bytes_of_its_two_symbols(
            pairs in prop::collection::vec([interval(), interval()], 0..100),
        ) {
            let (mut paired, mut single) = ([0; 512], [0; 512]);
            let (mut pairwise, mut singly) = (Encoder::new(&mut paired), Encoder::new(&mut single));
            for pair in pairs {
                pairwise.interval.narrow_by_pair(pair, &mut pairwise.output);
                for symbol in pair {
                    singly.interval.narrow(symbol, &mut singly.output);
                }
            }
            prop_assert_eq!(pairwise.finish(), singly.finish());
            prop_assert_eq!(paired, single);
        }
    }
}
