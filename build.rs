//! Generates the C header and the C# declarations into `OUT_DIR`; a test keeps the committed copies
//! equal to them.

mod codegen;

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    for (name, text) in codegen::files(Path::new("."))? {
        fs::write(Path::new(&env::var("OUT_DIR")?).join(name), text)?;
    }
    if let Some(flag) = shared_library_flag(&env::var("CARGO_CFG_TARGET_OS")?) {
        println!("cargo::rustc-link-arg-cdylib={flag}");
    }
    Ok(())
}

/// Lets a program find the library wherever it is copied, and Android load it on 16 KB pages.
fn shared_library_flag(system: &str) -> Option<&'static str> {
    match system {
        "linux" => Some("-Wl,-soname,libtickline.so"),
        "android" => Some("-Wl,-soname,libtickline.so,-z,max-page-size=16384"),
        "macos" => Some("-Wl,-install_name,@rpath/libtickline.dylib"),
        _ => None,
    }
}
