//! Eight lanes at once: with AVX2 where the processor has it, and as plain arrays elsewhere.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

pub(crate) const BLOCK: usize = 8;
pub(crate) type Block = [i32; BLOCK];

/// A set of instructions.
pub(crate) trait Isa: Copy {
    type Vector: Vector;

    fn load(self, block: &Block) -> Self::Vector;

    #[inline(always)]
    fn splat(self, value: i32) -> Self::Vector {
        self.load(&[value; BLOCK])
    }
}

/// Arithmetic wraps, and a comparison gives all ones where it holds.
pub(crate) trait Vector:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn block(self) -> Block;
    fn shl<const BITS: i32>(self) -> Self;
    fn shr<const BITS: i32>(self) -> Self;
    fn abs(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn gt(self, other: Self) -> Self;
    fn eq(self, other: Self) -> Self;
    /// `set` where this mask is, and `clear` elsewhere.
    fn select(self, set: Self, clear: Self) -> Self;
    /// Of a number from 1 to 2^24: 16 times the place of its top bit, plus the next four bits.
    fn logarithm(self) -> Self;
}

/// Runs `$body` with `$isa` bound to the widest instructions, for which it is compiled as far as it
/// is inlined.
macro_rules! with_widest {
    ($isa:ident => $body:expr) => {
        match $crate::replication::codec::avx2() {
            #[cfg(target_arch = "x86_64")]
            Some($isa) => $crate::replication::codec::vectorized(
                $isa,
                #[inline(always)]
                || $body,
            ),
            None => {
                let $isa = $crate::replication::codec::Portable;
                $body
            }
        }
    };
}
pub(crate) use with_widest;

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn avx2() -> Option<pulp::x86::V3> {
    pulp::x86::V3::try_new()
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn avx2() -> Option<std::convert::Infallible> {
    None
}

/// A closure of any other kind than `FnOnce` is called through a shim, which is not inlined.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn vectorized<R>(avx2: pulp::x86::V3, body: impl FnOnce() -> R) -> R {
    avx2.vectorize(body)
}

macro_rules! lanewise {
    ($($operator:ident $name:ident $combine:expr),*) => {$(
        impl $operator for Array {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                self.zip(other, $combine)
            }
        }
    )*};
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;

#[derive(Clone, Copy)]
pub(crate) struct Array(Block);

impl Isa for Portable {
    type Vector = Array;

    #[inline(always)]
    fn load(self, block: &Block) -> Array {
        Array(*block)
    }
}

impl Array {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        for lane in 0..BLOCK {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

lanewise!(Add add i32::wrapping_add, Sub sub i32::wrapping_sub, Mul mul i32::wrapping_mul);
lanewise!(BitAnd bitand i32::bitand, BitOr bitor i32::bitor, BitXor bitxor i32::bitxor);

impl Vector for Array {
    #[inline(always)]
    fn block(self) -> Block {
        self.0
    }

    #[inline(always)]
    fn shl<const BITS: i32>(self) -> Self {
        self.zip(self, |lane, _| lane << BITS)
    }

    #[inline(always)]
    fn shr<const BITS: i32>(self) -> Self {
        self.zip(self, |lane, _| lane >> BITS)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.zip(self, |lane, _| lane.wrapping_abs())
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, i32::min)
    }

    #[inline(always)]
    fn gt(self, other: Self) -> Self {
        self.zip(other, |a, b| -i32::from(a > b))
    }

    #[inline(always)]
    fn eq(self, other: Self) -> Self {
        self.zip(other, |a, b| -i32::from(a == b))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        (set ^ clear) & self ^ clear
    }

    #[inline(always)]
    fn logarithm(self) -> Self {
        self.zip(self, |lane, _| {
            let top = (lane | 1).cast_unsigned().ilog2() as i32;
            16 * top + (lane << 4 >> top & 15)
        })
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::__m256i;

    use bytemuck::cast;
    use pulp::x86::V3;

    use super::*;

    #[derive(Clone, Copy)]
    pub(crate) struct Register(V3, __m256i);

    impl Isa for V3 {
        type Vector = Register;

        #[inline(always)]
        fn load(self, block: &Block) -> Register {
            Register(self, cast(*block))
        }
    }

    macro_rules! intrinsics {
        ($($operator:ident $name:ident $intrinsic:ident),*) => {$(
            impl $operator for Register {
                type Output = Self;

                #[inline(always)]
                fn $name(self, other: Self) -> Self {
                    Self(self.0, self.0.avx2.$intrinsic(self.1, other.1))
                }
            }
        )*};
    }

    intrinsics!(Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32, Mul mul _mm256_mullo_epi32);
    intrinsics!(BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256);
    intrinsics!(BitXor bitxor _mm256_xor_si256);

    impl Vector for Register {
        #[inline(always)]
        fn block(self) -> Block {
            cast(self.1)
        }

        #[inline(always)]
        fn shl<const BITS: i32>(self) -> Self {
            Self(self.0, self.0.avx2._mm256_slli_epi32::<BITS>(self.1))
        }

        #[inline(always)]
        fn shr<const BITS: i32>(self) -> Self {
            Self(self.0, self.0.avx2._mm256_srai_epi32::<BITS>(self.1))
        }

        #[inline(always)]
        fn abs(self) -> Self {
            Self(self.0, self.0.avx2._mm256_abs_epi32(self.1))
        }

        #[inline(always)]
        fn min(self, other: Self) -> Self {
            Self(self.0, self.0.avx2._mm256_min_epi32(self.1, other.1))
        }

        #[inline(always)]
        fn gt(self, other: Self) -> Self {
            Self(self.0, self.0.avx2._mm256_cmpgt_epi32(self.1, other.1))
        }

        #[inline(always)]
        fn eq(self, other: Self) -> Self {
            Self(self.0, self.0.avx2._mm256_cmpeq_epi32(self.1, other.1))
        }

        #[inline(always)]
        fn select(self, set: Self, clear: Self) -> Self {
            Self(self.0, self.0.avx2._mm256_blendv_epi8(clear.1, set.1, self.1))
        }

        #[inline(always)]
        fn logarithm(self) -> Self {
            // Such a number is exact as a float, whose top bits are these.
            let bits = Self(self.0, cast(self.0.avx._mm256_cvtepi32_ps(self.1)));
            bits.shr::<19>() - Self(self.0, cast([127 << 4; BLOCK]))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[inline(always)]
    fn every_operation<I: Isa>(isa: I, a: &Block, b: &Block) -> [Block; 14] {
        let (a, b) = (isa.load(a), isa.load(b));
        let (greater, equal) = (a.gt(b), a.eq(b));
        [
            a + b,
            a - b,
            a * b,
            a & b,
            a | b,
            a ^ b,
            a.shl::<12>(),
            a.shr::<3>(),
            a.abs(),
            a.min(b),
            greater,
            equal,
            greater.select(a, b),
            (a & isa.splat(0xFF_FFFF) | isa.splat(1)).logarithm(),
        ]
        .map(Vector::block)
    }

    #[test]
    fn the_widest_instructions_give_the_same_bits_as_arrays() {
        let (a, mut b) = (
            [i32::MIN, i32::MAX, -1, 0, 1, 4097, -123_456_789, 77],
            [i32::MIN, 5, -1, 0, 1 << 30, -9, 77, i32::MAX],
        );
        for _ in 0..BLOCK {
            b.rotate_left(1);
            assert_eq!(
                with_widest!(isa => every_operation(isa, &a, &b)),
                every_operation(Portable, &a, &b)
            );
        }
    }
}
