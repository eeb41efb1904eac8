//! Compares the header with a baseline of facts that compiled programs rely on.

#[allow(dead_code, reason = "the build script reads more of the header than this does")]
#[path = "../../codegen/header.rs"]
mod header;

use std::collections::BTreeSet;
use std::fs;

use header::{Function, Header, Variable};
use tickline::ffi::TL_ABI_VERSION;

/// What the header is written from.
fn header() -> Header {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/api.json"))).unwrap()
}

fn type_of(variable: &Variable) -> String {
    let constness = if variable.is_const { "const " } else { "" };
    let pointer = if variable.is_pointer { "*" } else { "" };
    let length = variable.length.map(|n| format!("[{n}]")).unwrap_or_default();
    format!("{constness}{}{pointer}{length}", variable.base)
}

/// Structs have no implicit padding, so the order and types of their fields fix every offset.
fn facts(header: &Header) -> Vec<String> {
    let mut facts = Vec::new();
    for constant in header.constants.iter().filter(|constant| constant.name != "TL_ABI_VERSION") {
        facts.push(format!("constant {} {}", constant.name, constant.value));
    }
    for item in &header.structs {
        for (index, field) in item.fields.iter().enumerate() {
            facts.push(format!("field {} {index} {} {}", item.name, type_of(field), field.name));
        }
        if !item.is_sized() {
            facts.push(format!("fixed {} {}", item.name, item.fields.len()));
        }
    }
    for function in &header.functions {
        let parameters: Vec<_> = function.parameters.iter().map(type_of).collect();
        let (name, result) = (&function.result.name, type_of(&function.result));
        facts.push(format!("function {name}({}) {result}", parameters.join(", ")));
    }
    facts
}

fn missing_from(all: &[String], wanted: &[String]) -> Vec<String> {
    let all: BTreeSet<_> = all.iter().collect();
    wanted.iter().filter(|fact| !all.contains(fact)).cloned().collect()
}

#[test]
fn the_abi_is_its_baseline_or_more() {
    let section = format!("# version {TL_ABI_VERSION}");
    let text = crate::stored("abi.txt", String::new);
    let baseline: Vec<_> =
        text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect();
    let present = facts(&header());

    let broken = missing_from(&present, &baseline);
    assert!(broken.is_empty(), "programs rely on these, so they must stay:\n{}", broken.join("\n"));

    let added = missing_from(&baseline, &present).join("\n");
    if added.is_empty() {
        return;
    }
    let is_pinned = text.lines().any(|line| line == section);
    assert!(
        !is_pinned,
        "raise TL_ABI_VERSION, so that wrappers can refuse a library without:\n{added}"
    );
    assert!(
        crate::is_refreshing(),
        "pin the additions with `TICKLINE_REFRESH=1 cargo test --test compat`"
    );
    fs::write(crate::path_of("abi.txt"), format!("{text}{section}\n{added}\n")).unwrap();
}

#[test]
fn changes_are_told_apart_from_additions() {
    let breaks = |edit: &dyn Fn(&mut Header)| {
        let mut edited = header();
        edit(&mut edited);
        !missing_from(&facts(&edited), &facts(&header())).is_empty()
    };
    let adding_a_field_breaks = |name: &str, from_end: usize| {
        breaks(&|api| {
            let fields = &mut api.structs.iter_mut().find(|s| s.name == name).unwrap().fields;
            let more = Variable { name: "more".into(), ..fields[0].clone() };
            fields.insert(fields.len() - from_end, more);
        })
    };
    assert!(breaks(&|api| api.constants[2].value = "-99".into()));
    assert!(breaks(&|api| api.functions.last_mut().unwrap().parameters[0].base = "float".into()));
    assert!(breaks(&|api| api.functions.retain(|function| function.result.name != "tl_now")));
    assert!(adding_a_field_breaks("tl_frame", 3));
    assert!(adding_a_field_breaks("tl_view", 0));
    assert!(!adding_a_field_breaks("tl_frame", 0));
    assert!(!breaks(&|api| {
        let result = Variable { name: "tl_more".into(), ..api.functions[0].result.clone() };
        api.functions.push(Function { result, parameters: Vec::new() });
    }));
}
