//! What the header says of each export and struct. Arguments are made, and results checked, from
//! these types and names, so a new field needs no code here.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::exports::{EXPORTS, Export};
use super::header::{Header, Variable};

pub static ABI: LazyLock<Abi> = LazyLock::new(Abi::read);

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    F32,
    F64,
    Bits32,
    Bits64,
}

impl Number {
    pub fn of(base: &str) -> Self {
        match base {
            "float" => Self::F32,
            "double" => Self::F64,
            "int64_t" | "uint64_t" => Self::Bits64,
            _ => Self::Bits32,
        }
    }

    pub fn size(self) -> usize {
        if matches!(self, Self::F32 | Self::Bits32) { 4 } else { 8 }
    }

    pub fn word(self, value: f64) -> u64 {
        match self {
            Self::F32 => (value as f32).to_bits().into(),
            Self::F64 => value.to_bits(),
            Self::Bits32 | Self::Bits64 => value as i64 as u64,
        }
    }

    pub fn write(self, word: u64, bytes: &mut [u8]) {
        bytes[..self.size()].copy_from_slice(&word.to_le_bytes()[..self.size()]);
    }

    pub fn is_finite(self, bytes: &[u8]) -> bool {
        match self {
            Self::F32 => bytes.first_chunk().is_none_or(|x| f32::from_le_bytes(*x).is_finite()),
            Self::F64 => bytes.first_chunk().is_none_or(|x| f64::from_le_bytes(*x).is_finite()),
            Self::Bits32 | Self::Bits64 => true,
        }
    }
}

/// One number of a struct.
pub struct Member {
    pub name: String,
    pub number: Number,
    pub offset: usize,
}

#[derive(Default)]
pub struct Record {
    pub is_handle: bool,
    pub is_sized: bool,
    /// Without `size`.
    pub members: Vec<Member>,
    pub defaults: Vec<u8>,
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub gives_status: bool,
    pub export: Export,
}

pub struct Abi {
    pub functions: Vec<Function>,
    pub records: BTreeMap<String, Record>,
}

impl Abi {
    fn read() -> Self {
        let json = include_str!(concat!(env!("OUT_DIR"), "/api.json"));
        let header: Header = serde_json::from_str(json).unwrap();
        let export = |name: &str| EXPORTS.iter().find(|(known, _)| *known == name).map(|e| e.1);
        let mut records = BTreeMap::new();
        for declared in &header.structs {
            let (is_handle, is_sized) = (declared.is_handle(), declared.is_sized());
            let mut record = Record { is_handle, is_sized, ..Record::default() };
            for field in &declared.fields {
                for _ in 0..field.length.unwrap_or(1) {
                    let (number, offset) = (Number::of(&field.base), record.defaults.len());
                    record.members.push(Member { name: field.name.clone(), number, offset });
                    record.defaults.resize(offset + number.size(), 0);
                }
            }
            if is_sized {
                let size = record.defaults.len() as u64;
                record.members.remove(0).number.write(size, &mut record.defaults);
                if let Some(init) = export(&format!("{}_init", declared.name)) {
                    // SAFETY: these calls take a struct and its size.
                    assert_eq!(unsafe { init(&[record.defaults.as_mut_ptr() as u64, size]) }, 0);
                }
            }
            records.insert(declared.name.clone(), record);
        }
        let functions = header.functions.into_iter().map(|function| {
            let name = function.result.name;
            Function {
                export: export(&name).unwrap_or_else(|| panic!("add {name} to drivers/exports.rs")),
                gives_status: function.result.base == "int32_t",
                parameters: function.parameters,
                name,
            }
        });
        Self { functions: functions.collect(), records }
    }

    pub fn function(&self, name: &str) -> &Function {
        let found = self.functions.iter().find(|function| function.name[3..] == *name);
        found.unwrap_or_else(|| panic!("there is no export tl_{name}"))
    }
}
