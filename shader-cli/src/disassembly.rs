//! SPIR-V as text that `spirv-as` reads back to the same words.
//!
//! rspirv does the work. It takes an `f16` for an `f32`, and a case label or a specialisation
//! constant for an unsigned integer, and it escapes strings as Rust does. Those are put right here.

use rspirv::binary::{Disassemble, ParseState};
use rspirv::dr::{self, Instruction, Operand};
use rspirv::spirv::{Op, Word};
use std::collections::HashSet;

pub fn disassemble(words: &[u32]) -> Result<String, ParseState> {
    let mut module = dr::load_words(words)?;
    let type_id = |op, operands: &[u32]| {
        let operands: Vec<_> = operands.iter().map(|&word| Operand::LiteralBit32(word)).collect();
        let mut all = module.types_global_values.iter();
        all.find(|it| it.class.opcode == op && it.operands == operands)?.result_id
    };
    let (f16, i32) = (type_id(Op::TypeFloat, &[16]), type_id(Op::TypeInt, &[32, 1]));
    let mut specialisable = HashSet::new();
    for instruction in &mut module.types_global_values {
        if instruction.class.opcode == Op::SpecConstant {
            let Instruction { result_type, result_id, ref operands, .. } = *instruction;
            *instruction = Instruction::new(Op::Constant, result_type, result_id, operands.clone());
            specialisable.extend(result_id.map(|id| format!("%{id}")));
        }
        if instruction.class.opcode == Op::Constant
            && instruction.result_type == f16
            && let [Operand::LiteralBit32(bits)] = &mut instruction.operands[..]
        {
            *bits = half::f16::from_bits(*bits as u16).to_f32().to_bits();
        }
    }
    let is_signed = |it: &&Instruction| i32.is_some() && it.result_type == i32;
    let signed = module.all_inst_iter().filter(is_signed).filter_map(|it| it.result_id).collect();
    let mend = |line: &str| match line.split_once(" = OpConstant ") {
        Some((id, rest)) if specialisable.contains(id) => format!("{id} = OpSpecConstant {rest}\n"),
        _ => sign_labels(line, &signed) + "\n",
    };
    let mut strings = take_strings(&mut module).into_iter();
    let listing: String = module.disassemble().lines().map(mend).collect();
    Ok(listing
        .split("\"\"")
        .flat_map(|part| [part.to_owned(), strings.next().unwrap_or_default()])
        .collect())
}

/// Empties the strings that can hold a user's text, and gives them in order, quoted for `spirv-as`.
fn take_strings(module: &mut dr::Module) -> Vec<String> {
    let mut strings = Vec::new();
    for instruction in module.all_inst_iter_mut().filter(|it| it.class.opcode != Op::ExtInstImport)
    {
        for operand in &mut instruction.operands {
            if let Operand::LiteralString(text) = operand {
                let escaped = std::mem::take(text).replace('\\', "\\\\").replace('"', "\\\"");
                strings.push(format!("\"{escaped}\""));
            }
        }
    }
    strings
}

fn sign_labels(line: &str, signed: &HashSet<Word>) -> String {
    let selector =
        line.strip_prefix("OpSwitch %").and_then(|rest| rest.split(' ').next()?.parse().ok());
    if !selector.is_some_and(|id| signed.contains(&id)) {
        return line.to_owned();
    }
    let sign = |word: &str| {
        word.parse::<u32>().map_or(word.to_owned(), |label| label.cast_signed().to_string())
    };
    line.split(' ').map(sign).collect::<Vec<_>>().join(" ")
}
