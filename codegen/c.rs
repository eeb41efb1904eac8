//! Has cbindgen write the C header one section at a time. Left alone, it writes all constants,
//! then all structs, then all functions.

use std::collections::HashSet;
use std::error::Error;
use std::mem::{replace, take};

use cbindgen::ir::{Constant, Function, ItemContainer};
use cbindgen::{Bindings, Config};

use super::header::Header;
use super::sections::Section;

const WIDTH: usize = 100;
const OPEN_C: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif";
const CLOSE_C: &str = "#ifdef __cplusplus\n}\n#endif";

/// Each module of `ffi` becomes a section, and the files within it become its parts.
pub fn header(
    mut bindings: Bindings,
    api: &Header,
    ffi: &Section,
) -> Result<String, Box<dyn Error>> {
    let declarations_only = Config {
        header: None,
        include_guard: None,
        sys_includes: Vec::new(),
        ..bindings.config.clone()
    };
    let mut whole = replace(&mut bindings.config, declarations_only);
    let mut writer = Writer {
        constants: take(&mut bindings.constants),
        structs: take(&mut bindings.items),
        functions: take(&mut bindings.functions),
        declared: HashSet::new(),
        bindings,
        api,
    };
    let (mut contents, mut body) = (String::new(), String::new());
    for (number, section) in (1..).zip(&ffi.parts) {
        let (title, rule) = (format!("{number}. {}", section.title), "=".repeat(WIDTH - 3));
        contents += &format!("\n//   {title}");
        body += &format!("// {rule}\n{}// {rule}\n\n", heading(&title, section));
        body += &writer.section(section);
    }
    if writer.constants.len() + writer.structs.len() + writer.functions.len() > 0 {
        return Err("every export must stand in a module file under src/ffi".into());
    }
    whole.header =
        whole.header.map(|conventions| format!("{conventions}\n//\n// Contents:{contents}"));
    whole.after_includes = Some(format!("\n{OPEN_C}\n\n{body}{CLOSE_C}"));
    writer.bindings.config = whole;
    Ok(text_of(&writer.bindings))
}

fn heading(title: &str, section: &Section) -> String {
    let mut text = format!("// {title}\n");
    if !section.introduction.is_empty() {
        text += "//\n";
    }
    section
        .introduction
        .iter()
        .fold(text, |text, line| text + format!("// {line}").trim_end() + "\n")
}

fn text_of(bindings: &Bindings) -> String {
    let mut bytes = Vec::new();
    bindings.write(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

struct Writer<'a> {
    bindings: Bindings,
    api: &'a Header,
    // What has not been written yet.
    constants: Vec<Constant>,
    structs: Vec<ItemContainer>,
    functions: Vec<Function>,
    /// Structs that have been named ahead of their definitions.
    declared: HashSet<&'a str>,
}

impl Writer<'_> {
    fn section(&mut self, section: &Section) -> String {
        let mut text = self.declarations(&section.names);
        for part in &section.parts {
            let body = self.section(part);
            if !body.is_empty() {
                let title = format!("{:-<1$}", format!("--- {} ---", part.title), WIDTH - 3);
                text += &format!("{}\n{body}", heading(&title, part));
            }
        }
        text
    }

    fn declarations(&mut self, names: &[String]) -> String {
        let is_listed = |name: &str| names.iter().any(|listed| listed == name);
        self.bindings.constants =
            self.constants.extract_if(.., |c| is_listed(&c.export_name)).collect();
        self.bindings.functions =
            self.functions.extract_if(.., |f| is_listed(f.path.name())).collect();
        names.iter().for_each(|name| self.define(name));

        let mut text = String::new();
        let functions = self.api.functions.iter().filter(|f| is_listed(&f.result.name));
        let variables = functions.flat_map(|f| f.parameters.iter().chain([&f.result]));
        let structs = self.api.structs.iter().filter(|item| is_listed(&item.name));
        for used in variables.chain(structs.flat_map(|item| &item.fields)) {
            if self.unwritten(&used.base).is_some() && self.declared.insert(&used.base) {
                text += &format!("struct {}; // Defined below.\n", used.base);
            }
        }
        let written = text_of(&self.bindings);
        (self.bindings.constants, self.bindings.items, self.bindings.functions) =
            Default::default();
        let blocks = [text.trim(), written.trim()].into_iter().filter(|block| !block.is_empty());
        blocks.fold(String::new(), |all, block| all + block + "\n\n")
    }

    fn unwritten(&self, name: &str) -> Option<usize> {
        self.structs.iter().position(|item| item.deref().name() == name)
    }

    /// Adds a struct to the present section, after any that it holds by value.
    fn define(&mut self, name: &str) {
        let Some(place) = self.unwritten(name) else { return };
        let item = self.structs.remove(place);
        let fields = self.api.structs.iter().filter(|s| s.name == name).flat_map(|s| &s.fields);
        fields.filter(|field| !field.is_pointer).for_each(|field| self.define(&field.base));
        self.bindings.items.push(item);
    }
}
