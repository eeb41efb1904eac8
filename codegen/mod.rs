//! Writes the C header and the C# declarations from one parse of `src/ffi`, so they cannot disagree.

mod c;
mod enums;
mod header;
mod names;
mod parsed;
mod raw;
mod sections;
mod structs;
mod text;

use std::error::Error;
use std::path::Path;

use sections::Section;

/// The name and text of the header, of the C# files, and of the API as data for the tests.
pub fn files(checkout: &Path) -> Result<[(&'static str, String); 5], Box<dyn Error>> {
    let bindings = parsed::bindings(checkout)?;
    let api = parsed::header(&bindings)?;
    Ok([
        ("tickline.h", c::header(bindings, &api, &Section::read(&checkout.join("src/ffi"))?)?),
        ("Api.g.cs", raw::file(&api)),
        ("Enums.g.cs", enums::file(&api)),
        ("Structs.g.cs", structs::file(&api)),
        ("api.json", serde_json::to_string(&api)?),
    ])
}
