//! The one error type. It never allocates, since a bad packet is an everyday event.

use std::fmt;

/// The result of a fallible call. An error means that nothing changed.
pub type Result<T> = std::result::Result<T, Error>;

/// What kind of rule a call broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum ErrorKind {
    /// A required pointer was null.
    Null,
    /// A handle was null, destroyed or of another type.
    Handle,
    /// A value was not finite, out of range or at odds with another.
    Argument,
    /// A buffer or struct was too short.
    Buffer,
    /// A request went past a stated limit or a configured capacity.
    Limit,
    /// The system had no memory to give.
    Memory,
    /// A packet was truncated or made no sense.
    Packet,
    /// The other end uses another tick rate or input size.
    Mismatch,
    /// No such entity, tick or record is held.
    NotFound,
    /// The call does not suit the object's role or present state.
    State,
    /// A bug in Tickline.
    Internal,
}

/// A refused call: the argument at fault and the rule it broke.
#[derive(Clone, Copy, PartialEq)]
pub struct Error {
    // No field is narrower than 32 bits: a `Result` would be tagged and moved byte by byte.
    kind: ErrorKind,
    /// A byte for each number's [`Notation`], with the last one's lowest.
    notations: u32,
    numbers: [u64; 3],
    subject: &'static str,
    rule: &'static str,
}

impl Error {
    /// Reads as "`subject`: `rule`". Each `{}` in either is filled by a call to [`Self::with`].
    #[inline(always)]
    pub(crate) fn new(kind: ErrorKind, subject: &'static str, rule: &'static str) -> Self {
        cold_path();
        Self { kind, notations: 0, numbers: [0; 3], subject, rule }
    }

    #[inline(always)]
    pub(crate) fn argument(subject: &'static str, rule: &'static str) -> Self {
        Self::new(ErrorKind::Argument, subject, rule)
    }

    #[must_use]
    #[inline(always)]
    pub(crate) fn with(self, number: impl Into<Number>) -> Self {
        let (Number { notation, bits }, [_, second, third]) = (number.into(), self.numbers);
        let notations = self.notations << 8 | notation as u32;
        Self { notations, numbers: [second, third, bits], ..self }
    }

    /// What kind of rule was broken.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    fn numbers(&self) -> impl Iterator<Item = Number> {
        let [_, codes @ ..] = self.notations.to_be_bytes();
        codes.into_iter().zip(self.numbers).filter_map(|(code, bits)| {
            let all = [Notation::Signed, Notation::Unsigned, Notation::Real];
            Some(Number { notation: all.into_iter().find(|&one| one as u8 == code)?, bits })
        })
    }
}

/// Marks the branch that calls it as seldom taken.
#[cold]
#[inline(always)]
fn cold_path() {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut numbers = self.numbers();
        for template in [self.subject, ": ", self.rule] {
            let mut pieces = template.split("{}");
            f.write_str(pieces.next().unwrap_or_default())?;
            for piece in pieces {
                numbers.next().map_or(Ok(()), |number| number.fmt(f))?;
                f.write_str(piece)?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.kind)
    }
}

#[derive(Clone, Copy)]
enum Notation {
    Signed = 1,
    Unsigned,
    Real,
}

#[derive(Clone, Copy)]
pub(crate) struct Number {
    notation: Notation,
    bits: u64,
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let real = f64::from_bits(self.bits);
        match self.notation {
            Notation::Signed => write!(f, "{}", self.bits as i64),
            Notation::Unsigned => write!(f, "{}", self.bits),
            // Written in full, 1e300 would push the rule out of the message buffer.
            Notation::Real if real != 0.0 && !(1e-9..1e15).contains(&real.abs()) => {
                write!(f, "{real:e}")
            }
            Notation::Real => write!(f, "{real}"),
        }
    }
}

macro_rules! number_from {
    ($notation:ident, $bits:expr, $($source:ty),*) => {$(
        impl From<$source> for Number {
            fn from(n: $source) -> Self {
                Self { notation: Notation::$notation, bits: $bits(n as _) }
            }
        }
    )*};
}
number_from!(Signed, i64::cast_unsigned, i32, i64);
number_from!(Unsigned, std::convert::identity::<u64>, u8, u16, u32, u64, usize);
number_from!(Real, f64::to_bits, f32, f64);

/// Passes `value` through if it lies within `min..=max`; NaN never does.
#[inline]
pub(crate) fn in_range<T>(subject: &'static str, value: T, min: T, max: T) -> Result<T>
where
    T: PartialOrd + Copy + Into<Number>,
{
    if value >= min && value <= max {
        return Ok(value);
    }
    Err(Error::argument(subject, "must be from {} to {}, but is {}")
        .with(min)
        .with(max)
        .with(value))
}

/// Passes a size or count through if it is at least `min` and not past its stated `limit`.
pub(crate) fn within_limit(
    subject: &'static str,
    value: usize,
    min: usize,
    limit: usize,
) -> Result<usize> {
    if value > limit {
        let rule = "{} is past the limit of {}";
        return Err(Error::new(ErrorKind::Limit, subject, rule).with(value).with(limit));
    }
    in_range(subject, value, min, limit)
}

#[inline]
pub(crate) fn finite(subject: &'static str, value: f64) -> Result<f64> {
    if value.is_finite() {
        return Ok(value);
    }
    Err(Error::argument(subject, "must be finite, but is {}").with(value))
}
