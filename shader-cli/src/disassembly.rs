//! SPIR-V as text that `spirv-as` reads back to the same words.
//!
//! rspirv does the work. It takes every small float for an `f32` and every case label for unsigned,
//! so those two are put right here.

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
    for instruction in module.types_global_values.iter_mut().filter(|it| it.result_type == f16) {
        if let (Op::Constant | Op::SpecConstant, [Operand::LiteralBit32(bits)]) =
            (instruction.class.opcode, &mut instruction.operands[..])
        {
            *bits = half::f16::from_bits(*bits as u16).to_f32().to_bits();
        }
    }
    let is_signed = |it: &&Instruction| i32.is_some() && it.result_type == i32;
    let signed = module.all_inst_iter().filter(is_signed).filter_map(|it| it.result_id).collect();
    Ok(module.disassemble().lines().map(|line| sign_labels(line, &signed) + "\n").collect())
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
