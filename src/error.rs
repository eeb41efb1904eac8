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
    kind: ErrorKind,
    subject: &'static str,
    rule: &'static str,
    numbers: [Option<Number>; 3],
}

impl Error {
    /// Reads as "`subject`: `rule`". Each `{}` in either is filled by a call to [`Self::with`].
    #[cold]
    pub(crate) fn new(kind: ErrorKind, subject: &'static str, rule: &'static str) -> Self {
        Self { kind, subject, rule, numbers: [None; 3] }
    }

    #[cold]
    pub(crate) fn argument(subject: &'static str, rule: &'static str) -> Self {
        Self::new(ErrorKind::Argument, subject, rule)
    }

    #[must_use]
    pub(crate) fn with(mut self, number: impl Into<Number>) -> Self {
        if let Some(free) = self.numbers.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(number.into());
        }
        self
    }

    /// What kind of rule was broken.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut numbers = self.numbers.iter().flatten();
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

/// A number in a message.
#[derive(Clone, Copy)]
pub(crate) enum Number {
    Signed(i64),
    Unsigned(u64),
    Real(f64),
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Signed(a), Self::Signed(b)) => a == b,
            (Self::Unsigned(a), Self::Unsigned(b)) => a == b,
            // An error about a NaN equals itself.
            (Self::Real(a), Self::Real(b)) => a.total_cmp(b).is_eq(),
            _ => false,
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Signed(n) => write!(f, "{n}"),
            Self::Unsigned(n) => write!(f, "{n}"),
            // Written in full, 1e300 would push the rule out of the message buffer.
            Self::Real(n) if n != 0.0 && !(1e-9..1e15).contains(&n.abs()) => write!(f, "{n:e}"),
            Self::Real(n) => write!(f, "{n}"),
        }
    }
}

macro_rules! number_from {
    ($variant:ident as $wide:ty: $($narrow:ty),*) => {$(
        impl From<$narrow> for Number {
            fn from(n: $narrow) -> Self {
                Self::$variant(n as $wide)
            }
        }
    )*};
}
number_from!(Signed as i64: i32, i64);
number_from!(Unsigned as u64: u8, u16, u32, u64, usize);
number_from!(Real as f64: f32, f64);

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_fill_the_message_in_order() {
        let error = Error::argument("field {}", "{} is not {}").with(u64::MAX).with(-2).with(1e300);
        assert_eq!(error.to_string(), "field 18446744073709551615: -2 is not 1e300");
    }

    #[test]
    fn an_error_about_nan_equals_itself() {
        assert_eq!(finite("time", f64::NAN), finite("time", f64::NAN));
        assert_ne!(finite("time", f64::NAN), finite("time", f64::INFINITY));
    }
}
