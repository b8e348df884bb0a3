//! Draws where the members of structs lie in memory, and the padding between them.

use shader_core::reflect::{Struct, Type};
use std::fmt::Write;

/// A struct of up to this many bytes also gets a picture, with a character for each byte.
const PICTURE_BYTES: u32 = 1024;
const PICTURE_WIDTH: usize = 16;
const KEYS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const PADDING: u8 = b'.';

/// Draws the structs with these names, or all if there are none.
pub fn draw(structs: &[Struct], names: &[String]) -> Result<String, String> {
    let declared: Vec<&str> = structs.iter().map(|item| &*item.declaration.name).collect();
    if let Some(unknown) = names.iter().find(|name| !declared.contains(&name.as_str())) {
        let known = if declared.is_empty() { "none".to_owned() } else { declared.join(", ") };
        return Err(format!("the shader has no struct `{unknown}`; it has {known}"));
    }
    let wanted = |item: &&Struct| names.is_empty() || names.contains(&item.declaration.name);
    let drawings: Vec<String> = structs
        .iter()
        .filter(wanted)
        .map(|item| table(item, structs) + &picture(item, structs))
        .collect();
    Ok(drawings.join("\n"))
}

fn table(item: &Struct, structs: &[Struct]) -> String {
    let mut rows = String::new();
    let mut row = |offset: u32, size: &dyn ToString, align: &dyn ToString, key: u8, what: &str| {
        let (size, align, key) = (size.to_string(), align.to_string(), key as char);
        _ = writeln!(rows, "{offset:>8} {size:>6} {align:>6}  {key}  {what}");
    };
    for (index, member) in item.members.iter().enumerate() {
        let (name, ty, key) = (&member.declaration.name, &member.ty, KEYS[index % KEYS.len()]);
        let what = format!("{name}: {}{}", ty.name(structs), stride_remark(ty, structs));
        if ty.is_runtime_sized(structs) {
            row(member.offset, &"rest", &ty.align(structs), key, &what);
            break;
        }
        row(member.offset, &ty.size(structs), &ty.align(structs), key, &what);
        let end = member.offset + ty.size(structs);
        let next = item.members.get(index + 1).map_or(item.size, |next| next.offset);
        if next > end {
            row(end, &(next - end), &"", PADDING, "(padding)");
        }
    }
    let at_least = if item.is_runtime_sized { "at least " } else { "" };
    let remark = if item.is_host_shareable { "" } else { ", cannot be in a buffer" };
    let Struct { declaration, size, align, .. } = item;
    format!(
        "struct {}: size {at_least}{size}, align {align}{remark}\n  offset   size  align\n{rows}",
        declaration.name
    )
}

fn stride_remark(ty: &Type, structs: &[Struct]) -> String {
    let (part, size, stride) = match *ty {
        Type::Array { ref element, stride, .. } => ("element", element.size(structs), stride),
        Type::Matrix { scalar, rows, .. } => {
            ("column", scalar.size() * rows, scalar.vector_align(rows))
        }
        _ => return String::new(),
    };
    match stride.saturating_sub(size) {
        0 => format!("  ({part} stride {stride})"),
        gap => format!("  ({part} stride {stride}, of which {gap} is padding)"),
    }
}

fn picture(item: &Struct, structs: &[Struct]) -> String {
    if item.size > PICTURE_BYTES {
        return String::new();
    }
    let mut bytes = vec![PADDING; item.size as usize];
    for (member, &key) in item.members.iter().zip(KEYS.iter().cycle()) {
        paint(&member.ty, structs, key, &mut bytes[member.offset as usize..]);
    }
    let mut picture = "\n".to_owned();
    for (index, line) in bytes.chunks(PICTURE_WIDTH).enumerate() {
        let words: Vec<_> = line.chunks(4).map(String::from_utf8_lossy).collect();
        _ = writeln!(picture, "{:>8}  {}", index * PICTURE_WIDTH, words.join(" "));
    }
    picture
}

/// Puts `key` in the bytes that hold data, for a value at the start of `bytes`.
fn paint(ty: &Type, structs: &[Struct], key: u8, bytes: &mut [u8]) {
    match *ty {
        Type::Matrix { scalar, columns, rows } => {
            for column in
                bytes.chunks_mut(scalar.vector_align(rows) as usize).take(columns as usize)
            {
                column[..(scalar.size() * rows) as usize].fill(key);
            }
        }
        Type::Array { ref element, count, stride } => {
            for slot in bytes.chunks_mut(stride as usize).take(count.unwrap_or(1) as usize) {
                paint(element, structs, key, slot);
            }
        }
        Type::Struct(index) => {
            for member in &structs[index].members {
                paint(&member.ty, structs, key, &mut bytes[member.offset as usize..]);
            }
        }
        _ => bytes[..ty.size(structs) as usize].fill(key),
    }
}
