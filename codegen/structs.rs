//! An idiomatic struct around each raw one, of the same bytes, which looks after `size`.

use super::header::{Header, Struct, Variable};
use super::text::Source;
use super::{names, raw};

/// The wrapper makes these from attributes.
const UNWRAPPED: &[&str] = &["tl_field", "tl_input_field"];
/// State that only the library reads and writes, apart from a `revision`.
const OPAQUE: &[&str] =
    &["tl_mover", "tl_train", "tl_game_time", "tl_motion_blend", "tl_motion_timeline", "tl_rider"];
/// Fields that are no use in C#, or that methods look after.
const HIDDEN: &[&str] = &["size", "parent", "ignored_count", "predicted_count"];
/// Ids and bit patterns. Every other integer is a count, which C# keeps signed.
const UNSIGNED: &[&str] = &[
    "id",
    "entity",
    "seed",
    "session",
    "layers",
    "revision",
    "generation",
    "teleports",
    "calls",
    "token",
];
/// Types that a field's documentation does not give away.
const TYPES: &[(&str, &str)] = &[
    ("limit_resims", "bool"),
    ("state_authority_mode", "PredictorMode"),
    ("proxy_mode", "PredictorMode"),
    ("playback", "Status"),
];
/// Defaults of structs that have no `_init`, for fields in which zero is an error.
const PRESETS: &[(&str, &str)] =
    &[("tl_hitbox", "layers = 1"), ("tl_ray", "max_distance = double.PositiveInfinity")];

#[derive(Clone, Copy, PartialEq)]
enum Kind<'a> {
    /// Only the library fills it.
    Result,
    /// The named export gives its defaults.
    Config(&'a str),
    /// It has a size, and this assignment gives its defaults.
    Preset(&'a str),
    /// It has a size, and zeros for defaults.
    Sized,
    Plain,
    Opaque,
}

impl Kind<'_> {
    fn has_defaults(self) -> bool {
        matches!(self, Kind::Config(_) | Kind::Preset(_))
    }

    /// The field that holds the raw struct. Where there are defaults it is private, since filling
    /// them in would overwrite whatever had been written to it directly.
    fn storage(self) -> &'static str {
        if self.has_defaults() { "stored" } else { "Raw" }
    }
}

fn kind_of<'a>(header: &'a Header, item: &Struct) -> Kind<'a> {
    if !item.is_sized() {
        return if OPAQUE.contains(&item.name.as_str()) { Kind::Opaque } else { Kind::Plain };
    }
    if let Some((_, preset)) = PRESETS.iter().find(|(name, _)| *name == item.name) {
        return Kind::Preset(preset);
    }
    let init = format!("{}_init", item.name);
    let mut parameters = header.functions.iter().flat_map(|function| &function.parameters);
    match header.functions.iter().find(|function| function.result.name == init) {
        Some(function) => Kind::Config(&function.result.name),
        None if item.name == "tl_frame" => Kind::Result,
        None if parameters.any(|p| p.is_const && p.base == item.name) => Kind::Sized,
        None => Kind::Result,
    }
}

pub fn file(header: &Header) -> String {
    let mut source = Source::new(&["System", "Tickline.Native"], "Tickline");
    for item in &header.structs {
        if !item.is_handle() && !UNWRAPPED.contains(&item.name.as_str()) {
            write_struct(&mut source, header, item);
        }
    }
    source.finish()
}

fn write_struct(source: &mut Source, header: &Header, item: &Struct) {
    let (kind, name, raw) = (kind_of(header, item), names::of_struct(&item.name), &item.name);
    let readonly = if kind == Kind::Result { "readonly " } else { "" };
    source.summary(&item.doc, |code| names::in_doc(header, code));
    if kind.has_defaults() {
        source.line("/// <remarks>A property that has not been set has its default.</remarks>");
    }
    source.open(&format!("public {readonly}unsafe partial struct {name}"));
    if kind.has_defaults() {
        source.line(&format!("private {raw} stored;"));
        source.summary("A copy for the raw layer, with the defaults filled in.", str::to_owned);
        source.line(&format!("public {raw} Raw => Filled();"));
    } else {
        source.summary("The same bytes, for the raw layer.", str::to_owned);
        source.line(&format!("public {readonly}{raw} Raw;"));
    }
    write_constructor(source, kind, &name, raw);
    for field in &item.fields {
        let is_hidden = HIDDEN.contains(&field.name.as_str()) || field.name.starts_with("reserved");
        if (!is_hidden || is_optional_id(field))
            && (kind != Kind::Opaque || field.name == "revision")
        {
            write_property(source, header, kind, field);
        }
    }
    if item.is_sized() {
        write_sizing(source, kind, raw);
    }
    source.close();
}

fn write_constructor(source: &mut Source, kind: Kind, name: &str, raw: &str) {
    let body = match kind {
        Kind::Config(init) => format!(
            "stored = raw.size != 0 ? raw : throw new ArgumentException(\"Start it with Api.{init}.\", nameof(raw));"
        ),
        Kind::Preset(_) => format!("stored = raw; stored.size = (uint)sizeof({raw});"),
        _ => "Raw = raw;".into(),
    };
    source.summary("Wraps what the raw layer gave.", str::to_owned);
    source.line(&format!("public {name}(in {raw} raw) {{ {body} }}"));
}

fn write_sizing(source: &mut Source, kind: Kind, raw: &str) {
    let size = format!("(uint)sizeof({raw})");
    source.gap();
    if !kind.has_defaults() {
        source.line(&format!("internal static {raw} Blank => new {raw} {{ size = {size} }};"));
        if kind == Kind::Result {
            return;
        }
        source.gap();
    }
    source.open(&format!("internal {raw} Filled()"));
    source.line(&format!("var raw = {};", kind.storage()));
    source.line(&match kind {
        Kind::Config(init) => format!(
            "if (raw.size == 0) {{ Library.Require(); Library.Check(Api.{init}(&raw, {size})); }}"
        ),
        Kind::Preset(preset) => {
            format!("if (raw.size == 0) {{ raw.size = {size}; raw.{preset}; }}")
        }
        _ => format!("raw.size = {size};"),
    });
    source.line("return raw;");
    source.close();
}

fn write_property(source: &mut Source, header: &Header, kind: Kind, field: &Variable) {
    let storage = kind.storage();
    let Some((public, get, set)) = accessors(storage, field) else { return };
    let heading = format!("public {public} {}", names::pascal(&field.name));
    source.summary(&property_doc(kind, field, &public), |code| names::in_doc(header, code));
    if matches!(kind, Kind::Result | Kind::Opaque) {
        return source.line(&format!("{heading} => {get};"));
    }
    let fill = match kind {
        Kind::Plain => String::new(),
        _ => format!("if ({storage}.size == 0) {storage} = Filled(); "),
    };
    source.open(&heading);
    source.line(&match kind {
        _ if kind.has_defaults() => format!("get {{ {fill}return {get}; }}"),
        _ => format!("get => {get};"),
    });
    source.line(&format!("set {{ {fill}{set} }}"));
    source.close();
}

fn property_doc(kind: Kind, field: &Variable, public: &str) -> String {
    let doc = &field.doc;
    if public == "bool" {
        let doc = doc.strip_prefix("1 ").map_or_else(|| doc.clone(), |rest| format!("True {rest}"));
        return doc.replace("Default 0", "Default false").replace("Default 1", "Default true");
    }
    let Kind::Preset(preset) = kind else { return doc.clone() };
    let value = preset.strip_prefix(&format!("{} = ", field.name));
    value.map_or_else(|| doc.clone(), |value| format!("{doc} Default `{value}`."))
}

/// A property's type, its getter's expression and its setter's statements.
fn accessors(storage: &str, field: &Variable) -> Option<(String, String, String)> {
    // Later versions of C# make `field` a keyword in properties.
    let (raw, place) =
        (raw::type_of(field), format!("{storage}.{}", field.name).replace(".field", ".@field"));
    if let Some(length) = field.length {
        return vector_accessors(&raw, &place, length);
    }
    if is_optional_id(field) {
        let (get, set) = (format!("Ids.OrNull({place})"), format!("{place} = Ids.OrNone(value);"));
        return Some(("ulong?".into(), get, set));
    }
    let public = scalar_type(field, &raw);
    let (get, set) = match public {
        "bool" => (format!("{place} != 0"), "value ? 1u : 0u".into()),
        _ if public == raw => (place.clone(), "value".into()),
        _ => (format!("unchecked(({public}){place})"), format!("unchecked(({raw})value)")),
    };
    Some((public.into(), get, format!("{place} = {set};")))
}

fn is_optional_id(field: &Variable) -> bool {
    field.doc.contains("`TL_NO_ID`")
}

fn vector_accessors(raw: &str, place: &str, length: usize) -> Option<(String, String, String)> {
    let (public, cast) = match (length, raw) {
        (3, "double") => ("Vector3D", ""),
        (3, "float") => ("Vector3D", "(float)"),
        (4, "double") => ("QuaternionD", ""),
        (4, "float") => ("QuaternionD", "(float)"),
        _ => return None,
    };
    let parts = ["X", "Y", "Z", "W"].into_iter().enumerate().take(length);
    let (gets, sets): (Vec<_>, Vec<_>) = parts
        .map(|(i, part)| (format!("{place}[{i}]"), format!("{place}[{i}] = {cast}value.{part};")))
        .unzip();
    Some((public.into(), format!("new {public}({})", gets.join(", ")), sets.join(" ")))
}

/// The enum whose prefix the documentation names, or to which the default belongs.
fn documented_enum(doc: &str) -> Option<&'static str> {
    let is_named = |prefix| {
        doc.contains(&format!("`{prefix}`")) || doc.contains(&format!("Default `{prefix}"))
    };
    names::ENUMS.iter().find(|entry| is_named(entry.0)).map(|entry| entry.1)
}

fn scalar_type<'a>(field: &Variable, raw: &'a str) -> &'a str {
    let listed = TYPES.iter().find(|(name, _)| *name == field.name).map(|(_, public)| *public);
    let documented = || documented_enum(&field.doc).filter(|_| raw == "uint");
    listed.or_else(documented).unwrap_or(match raw {
        _ if UNSIGNED.contains(&field.name.as_str()) => raw,
        "uint" => "int",
        "ulong" => "long",
        _ => raw,
    })
}
