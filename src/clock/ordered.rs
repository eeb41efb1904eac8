//! `f64::min` and `f64::max` for numbers that are never NaN: one instruction instead of five.

#[inline(always)]
pub(super) fn min(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

#[inline(always)]
pub(super) fn max(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}
