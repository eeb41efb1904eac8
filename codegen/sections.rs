//! The header's outline, which is that of the modules under `src/ffi`.

use std::error::Error;
use std::fs;
use std::path::Path;

use syn::{Attribute, Expr, ExprLit, Item, Lit};

/// A module. Its doc's first paragraph is the title, and the rest is the introduction.
pub struct Section {
    pub title: String,
    pub introduction: Vec<String>,
    /// Of its own constants, structs and functions, in the order of the source.
    pub names: Vec<String>,
    pub parts: Vec<Section>,
}

fn doc_lines(attributes: &[Attribute]) -> Vec<String> {
    let docs = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    docs.filter_map(|attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    })
    .map(|line| line.strip_prefix(' ').unwrap_or(&line).to_owned())
    .collect()
}

fn is_ignored(attributes: &[Attribute]) -> bool {
    doc_lines(attributes).iter().any(|line| line == "cbindgen:ignore")
}

impl Section {
    /// Reads `module.rs` or `module/mod.rs`, and the modules that it declares.
    pub fn read(module: &Path) -> Result<Self, Box<dyn Error>> {
        let file = Some(module.with_extension("rs")).filter(|file| file.exists());
        let source = syn::parse_file(&fs::read_to_string(file.unwrap_or(module.join("mod.rs")))?)?;
        let mut doc = doc_lines(&source.attrs).into_iter();
        let title: Vec<_> = doc.by_ref().take_while(|line| !line.is_empty()).collect();
        let (mut names, mut parts) = (Vec::new(), Vec::new());
        for item in source.items {
            match item {
                Item::Const(item) => names.push(item.ident.to_string()),
                Item::Struct(item) => names.push(item.ident.to_string()),
                Item::Fn(item) => names.push(item.sig.ident.to_string()),
                Item::Mod(item) if item.content.is_none() && !is_ignored(&item.attrs) => {
                    parts.push(Self::read(&module.join(item.ident.to_string()))?);
                }
                _ => {}
            }
        }
        let title = title.join(" ").trim_end_matches('.').to_owned();
        Ok(Self { title, introduction: doc.collect(), names, parts })
    }
}
