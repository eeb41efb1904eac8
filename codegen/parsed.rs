//! Takes the API from what cbindgen parsed of `src/ffi`.

use std::error::Error;
use std::path::Path;

use cbindgen::ir::{self, Documentation, ItemContainer, Literal, Type};
use cbindgen::{Bindings, Builder, Config};

use super::header::{Constant, Function, Header, Struct, Variable};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub fn bindings(checkout: &Path) -> Result<Bindings> {
    // Reading the sources alone, not the crate, keeps the core's constants out of the header.
    Ok(Builder::new()
        .with_config(Config::from_file(checkout.join("cbindgen.toml"))?)
        .with_src(checkout.join("src/ffi/mod.rs"))
        .generate()?)
}

pub fn header(bindings: &Bindings) -> Result<Header> {
    let structs = bindings.items.iter().map(|item| match item {
        ItemContainer::Struct(item) => structure(bindings, item),
        other => {
            Err(format!("{}: only #[repr(C)] structs cross the ABI", other.deref().name()).into())
        }
    });
    Ok(Header {
        constants: bindings.constants.iter().map(constant).collect::<Result<_>>()?,
        structs: structs.collect::<Result<_>>()?,
        functions: bindings
            .functions
            .iter()
            .map(|f| function(bindings, f))
            .collect::<Result<_>>()?,
    })
}

fn paragraph(doc: &Documentation) -> String {
    let lines = doc.doc_comment.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}

fn number(literal: &Literal) -> Option<String> {
    match literal {
        Literal::Expr(digits) => Some(digits.clone()),
        Literal::PostfixUnaryOp { op: "-", value } => Some(format!("-{}", number(value)?)),
        _ => None,
    }
}

fn constant(item: &ir::Constant) -> Result<Constant> {
    let name = item.export_name.clone();
    let value = number(&item.value).ok_or_else(|| format!("{name}: write it as a plain number"))?;
    Ok(Constant { doc: paragraph(&item.documentation), name, value })
}

fn structure(bindings: &Bindings, item: &ir::Struct) -> Result<Struct> {
    let field = |f: &ir::Field| variable(bindings, paragraph(&f.documentation), &f.name, &f.ty);
    Ok(Struct {
        doc: paragraph(&item.documentation),
        name: item.export_name.clone(),
        fields: item.fields.iter().map(field).collect::<Result<_>>()?,
    })
}

fn function(bindings: &Bindings, item: &ir::Function) -> Result<Function> {
    let parameters = item.args.iter().map(|argument| {
        variable(bindings, String::new(), argument.name.as_deref().unwrap_or("_"), &argument.ty)
    });
    Ok(Function {
        result: variable(bindings, paragraph(&item.documentation), item.path.name(), &item.ret)?,
        parameters: parameters.collect::<Result<_>>()?,
    })
}

fn variable(bindings: &Bindings, doc: String, name: &str, of: &Type) -> Result<Variable> {
    let (of, length) = match of {
        Type::Array(item, length) => (&**item, Some(array_length(bindings, length.as_str())?)),
        _ => (of, None),
    };
    let (of, is_const, is_pointer) = match of {
        Type::Ptr { ty, is_const, .. } => (&**ty, *is_const, true),
        _ => (of, false, false),
    };
    let base = match of {
        Type::Primitive(primitive) => primitive.to_repr_c(&bindings.config),
        Type::Path(path) => path.export_name(),
        _ => return Err(format!("{name}: nested pointers and arrays do not cross the ABI").into()),
    };
    Ok(Variable { doc, name: name.into(), base: base.into(), is_const, is_pointer, length })
}

/// `length` is a number, or the name of one.
fn array_length(bindings: &Bindings, length: &str) -> Result<usize> {
    let named = bindings.constants.iter().find(|constant| constant.export_name == length);
    let digits = named.and_then(|constant| number(&constant.value));
    Ok(digits.as_deref().unwrap_or(length).parse().map_err(|_| format!("{length} is no length"))?)
}
