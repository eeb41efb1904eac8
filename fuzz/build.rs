//! Gives the drivers the API as data, as the library's build script does for its tests.

#[path = "../codegen/mod.rs"]
mod codegen;

use std::path::Path;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../src/ffi");
    for (name, text) in codegen::files(Path::new(".."))? {
        fs::write(Path::new(&env::var("OUT_DIR")?).join(name), text)?;
    }
    Ok(())
}
