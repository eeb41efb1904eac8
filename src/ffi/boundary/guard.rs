//! Stops errors and panics at the boundary.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::refusal::{Checked, Refused, refuse};
use crate::ErrorKind;

/// Runs the body of an export.
#[inline]
pub(crate) fn call(body: impl FnOnce() -> Checked<i32>) -> i32 {
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|_| {
        let rule = "hit a bug and stopped the call; destroy the handle and please report it";
        Err(refuse(ErrorKind::Internal, "tickline", rule))
    });
    result.unwrap_or_else(|Refused(status)| status)
}
