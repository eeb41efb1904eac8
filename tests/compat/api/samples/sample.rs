//! An API in two versions. What is named `lost` breaks in the later one; the rest only grows.

#[cfg(not(later))]
pub use earlier::*;
#[cfg(later)]
pub use later::*;

#[cfg(not(later))]
mod earlier {
    pub fn lost_removed() {}
    pub fn lost_retyped(_: u32) {}
    #[derive(Clone)]
    pub struct LostClone(());
    pub struct LostLiteral {
        pub a: u32,
    }
    pub enum LostMatch {
        A,
    }
    #[non_exhaustive]
    pub enum Kept {
        A,
    }
    pub fn kept(_old_name: Kept) {}
}

#[cfg(later)]
mod later {
    pub fn lost_retyped(_: u64) {}
    pub struct LostClone(());
    pub struct LostLiteral {
        pub a: u32,
        pub b: u32,
    }
    pub enum LostMatch {
        A,
        B,
    }
    #[non_exhaustive]
    pub enum Kept {
        A,
        B,
    }
    pub const fn kept(_new_name: Kept) {}
}
