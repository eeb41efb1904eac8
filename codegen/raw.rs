//! The raw layer: the header, name for name.

use super::header::{Constant, Function, Header, Struct, Variable};
use super::text::Source;

/// The keywords of C# that Rust and C allow as names.
const KEYWORDS: &str = "base byte checked decimal delegate event finally fixed foreach implicit \
    interface internal is lock null object out params readonly sbyte sealed stackalloc string uint \
    ulong unchecked ushort";

fn declaration(variable: &Variable) -> String {
    let escape = if KEYWORDS.split(' ').any(|word| word == variable.name) { "@" } else { "" };
    format!("{} {escape}{}", type_of(variable), variable.name)
}

pub fn type_of(variable: &Variable) -> String {
    let base = match variable.base.as_str() {
        "char" | "uint8_t" => "byte",
        "int8_t" => "sbyte",
        "int16_t" => "short",
        "uint16_t" => "ushort",
        "int32_t" => "int",
        "uint32_t" => "uint",
        "int64_t" => "long",
        "uint64_t" => "ulong",
        same => same,
    };
    format!("{base}{}", if variable.is_pointer { "*" } else { "" })
}

pub fn file(header: &Header) -> String {
    let mut source = Source::new(&["System.Runtime.InteropServices"], "Tickline.Native");
    for item in &header.structs {
        write_struct(&mut source, item);
    }
    source
        .summary("The C API. It is blittable and never throws, so it suits Burst.", str::to_owned);
    source.open("public static unsafe class Api");
    source.line("#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR");
    source.line("internal const string LibraryName = \"__Internal\";");
    source.line("#else");
    source.line("internal const string LibraryName = \"tickline\";");
    source.line("#endif");
    for constant in &header.constants {
        write_constant(&mut source, constant);
    }
    for function in &header.functions {
        write_function(&mut source, function);
    }
    source.close();
    source.finish()
}

fn write_struct(source: &mut Source, item: &Struct) {
    source.summary(&item.doc, str::to_owned);
    source.line("[StructLayout(LayoutKind.Sequential)]");
    source.open(&format!("public unsafe struct {}", item.name));
    for field in &item.fields {
        source.summary(
            if field.doc.is_empty() { "Zero is null." } else { &field.doc },
            str::to_owned,
        );
        let declaration = declaration(field);
        source.line(&match field.length {
            Some(length) => format!("public fixed {declaration}[{length}];"),
            None => format!("public {declaration};"),
        });
    }
    source.close();
}

fn write_constant(source: &mut Source, Constant { doc, name, value }: &Constant) {
    let types = [("int", value.parse::<i32>().is_ok()), ("uint", value.parse::<u32>().is_ok())];
    let fitting = types.iter().find(|(_, fits)| *fits).map(|(name, _)| *name);
    let kind = fitting.unwrap_or(if value.contains('.') { "double" } else { "ulong" });
    source.summary(doc, str::to_owned);
    source.line(&format!("public const {kind} {name} = {};", value.trim_end_matches("ull")));
}

fn write_function(source: &mut Source, Function { result, parameters }: &Function) {
    let list: Vec<_> = parameters.iter().map(declaration).collect();
    source.summary(&result.doc, str::to_owned);
    source.line("[DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]");
    let (kind, name) = (type_of(result), &result.name);
    source.line(&format!("public static extern {kind} {name}({});", list.join(", ")));
}
