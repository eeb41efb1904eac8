//! Turns an error into a status and a per-thread message.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::{self, Write};

use crate::ffi::status::*;
use crate::{Error, ErrorKind};

const MESSAGE_SIZE: usize = 256;

thread_local! {
    // No destructor, so it works from finalizers and after the library's users have gone.
    static LAST_ERROR: Cell<[u8; MESSAGE_SIZE]> = const { Cell::new([0; MESSAGE_SIZE]) };
}

/// An error whose message has been kept. Only its status is left, which is all that an export returns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Refused(pub(super) i32);

pub(crate) type Checked<T> = Result<T, Refused>;

impl From<Error> for Refused {
    fn from(error: Error) -> Self {
        Self(status_of(&error))
    }
}

#[cold]
#[inline(never)]
pub(super) fn refuse(kind: ErrorKind, subject: &'static str, rule: &'static str) -> Refused {
    Error::new(kind, subject, rule).into()
}

/// Keeps the message for `tl_last_error`, and gives the status.
#[cold]
#[inline(never)]
pub(crate) fn status_of(error: &Error) -> i32 {
    let mut message = Message { text: [0; MESSAGE_SIZE], len: 0 };
    // A message that does not fit is kept as far as it goes.
    let _ = write!(message, "{error}");
    LAST_ERROR.set(message.text);
    match error.kind() {
        ErrorKind::Null => TL_ERROR_NULL,
        ErrorKind::Handle => TL_ERROR_HANDLE,
        ErrorKind::Argument => TL_ERROR_ARGUMENT,
        ErrorKind::Buffer => TL_ERROR_BUFFER,
        ErrorKind::Limit => TL_ERROR_LIMIT,
        ErrorKind::Memory => TL_ERROR_MEMORY,
        ErrorKind::Packet => TL_ERROR_PACKET,
        ErrorKind::Mismatch => TL_ERROR_MISMATCH,
        ErrorKind::NotFound => TL_ERROR_NOT_FOUND,
        ErrorKind::State => TL_ERROR_STATE,
        ErrorKind::Internal => TL_ERROR_INTERNAL,
    }
}

pub(crate) fn last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast_const().cast())
}

struct Message {
    text: [u8; MESSAGE_SIZE],
    len: usize,
}

impl Write for Message {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        // The last byte stays zero, to end the C string.
        let fits = piece.floor_char_boundary(MESSAGE_SIZE - 1 - self.len);
        self.text[self.len..][..fits].copy_from_slice(&piece.as_bytes()[..fits]);
        self.len += fits;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::ffi::boundary::call;

    fn message() -> String {
        // SAFETY: the thread's buffer always ends in a zero.
        unsafe { CStr::from_ptr(last_error()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_stops_at_the_boundary() {
        assert_eq!(call(|| panic!("on purpose")), TL_ERROR_INTERNAL);
        assert!(message().contains("bug"));
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        status_of(&Error::argument("xy", "é".repeat(300).leak()));
        assert_eq!(message().len(), MESSAGE_SIZE - 2);
    }
}
