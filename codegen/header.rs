//! The C API as data. The build script makes it, and the tests read it back as JSON.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Constant {
    pub doc: String,
    pub name: String,
    pub value: String,
}

/// A field, a parameter, or a function's name and result.
#[derive(Clone, Serialize, Deserialize)]
pub struct Variable {
    pub doc: String,
    pub name: String,
    /// The type without `const`, `struct` and `*`.
    pub base: String,
    pub is_const: bool,
    pub is_pointer: bool,
    pub length: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Struct {
    pub doc: String,
    pub name: String,
    pub fields: Vec<Variable>,
}

#[derive(Serialize, Deserialize)]
pub struct Function {
    pub result: Variable,
    pub parameters: Vec<Variable>,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub constants: Vec<Constant>,
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
}

impl Struct {
    pub fn is_handle(&self) -> bool {
        matches!(&self.fields[..], [only] if only.name == "id")
    }

    pub fn is_sized(&self) -> bool {
        self.fields[0].name == "size"
    }
}
