//! Random expressions of a given type.

use super::generator::{Generator, Kind, Storage, Type, Variable};

const EDGES: [u32; 12] =
    [0, 1, 2, 3, 7, 31, 32, 255, 0x7fff_ffff, 0x8000_0000, 0xffff_fffe, 0xffff_ffff];
const U32: Type = Type::Scalar(Kind::U32);

impl Generator {
    pub fn expression(&mut self, ty: &Type, depth: usize) -> String {
        if depth > 0
            && self.random.one_in(3)
            && let Some(call) = self.call_returning(ty, depth - 1)
        {
            return call;
        }
        if (depth == 0 || self.random.one_in(4))
            && let Some(variable) = self.pick_variable(|variable| variable.ty.contains(ty))
        {
            return self.select_part(&variable.text, &variable.ty, ty, depth);
        }
        match *ty {
            Type::Scalar(kind) if depth == 0 => self.literal(kind),
            Type::Scalar(kind) => self.operation(kind, 1, depth - 1),
            Type::Vector(kind, width) if depth > 0 && !self.random.one_in(4) => {
                self.operation(kind, width, depth - 1)
            }
            _ => {
                let parts =
                    ty.parts().into_iter().map(|(_, part)| self.expression(&part, depth / 2));
                format!("{ty}({})", parts.collect::<Vec<_>>().join(", "))
            }
        }
    }

    pub fn pick_variable(&mut self, suits: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let suitable: Vec<_> = self.scope.iter().filter(|variable| suits(variable)).collect();
        (!suitable.is_empty()).then(|| (*self.random.pick(&suitable)).clone())
    }

    /// Extends `text`, of type `ty`, by members and indices until it has the type `wanted`.
    pub fn select_part(&mut self, text: &str, ty: &Type, wanted: &Type, depth: usize) -> String {
        if ty == wanted {
            return text.to_owned();
        }
        let mut parts = ty.parts();
        parts.retain(|(_, part)| part.contains(wanted));
        let (mut selector, part) = self.random.pick(&parts).clone();
        if !matches!(ty, Type::Struct(..)) && depth > 0 && self.random.one_in(2) {
            selector = format!("[{} % {}u]", self.expression(&U32, depth / 2), parts.len());
        }
        self.select_part(&format!("{text}{selector}"), &part, wanted, depth)
    }

    fn call_returning(&mut self, ty: &Type, depth: usize) -> Option<String> {
        let number = self.functions.iter().rposition(|function| function.result.contains(ty))?;
        let function = self.functions[number].clone();
        let variable = self.pick_variable(|variable| {
            variable.storage == Storage::Function && variable.ty == function.pointee
        })?;
        self.calls_left = self.calls_left.checked_sub(1)?;
        let call =
            format!("f{number}({}, &{})", self.expression(&function.value, depth), variable.text);
        Some(self.select_part(&call, &function.result, ty, depth))
    }

    fn literal(&mut self, kind: Kind) -> String {
        let bits =
            if self.random.one_in(3) { self.random.next_u32() } else { *self.random.pick(&EDGES) };
        match (kind, self.constant) {
            (Kind::Bool, true) => (bits % 2 == 0).to_string(),
            (Kind::Bool, false) => format!("(zero == {}u)", bits % 2),
            (Kind::I32, true) => format!("i32({})", bits.cast_signed()),
            (Kind::I32, false) => format!("(i32({}) ^ i32(zero))", bits.cast_signed()),
            (Kind::U32, true) => format!("{bits}u"),
            (Kind::U32, false) => format!("({bits}u ^ zero)"),
        }
    }

    /// Fills a template. After `#`, `$` is the result's type, `N` a small literal, `n` a literal
    /// shift count and `.` a swizzle. Any other letter is an operand: see [`operand_type`].
    fn operation(&mut self, kind: Kind, width: usize, depth: usize) -> String {
        let templates = templates(kind, width);
        let ty = Type::shaped(kind, width);
        let mut pieces = self.random.pick(&templates).split('#');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (code, rest) = piece.split_at(1);
            text += &match code {
                "$" => ty.to_string(),
                "N" => (1 + self.random.below(15)).to_string(),
                "n" => format!("{}({})", Type::shaped(Kind::U32, width), self.random.below(32)),
                "." => (0..width).map(|_| *self.random.pick(&['x', 'y', 'z', 'w'])).collect(),
                _ => self.expression(&operand_type(code, kind, width), depth),
            };
            text += rest;
        }
        text
    }
}

/// WGSL has no pointer to a vector's component.
pub fn can_point_into(ty: &Type, pointee: &Type) -> bool {
    let mut parts = ty.parts();
    parts.retain(|(_, part)| part.contains(pointee));
    let is_vector = matches!(ty, Type::Vector(..));
    ty == pointee
        || !is_vector
            && !parts.is_empty()
            && parts.iter().all(|(_, part)| can_point_into(part, pointee))
}

fn operand_type(code: &str, kind: Kind, width: usize) -> Type {
    match code {
        "T" => Type::shaped(kind, width),
        "B" => Type::shaped(Kind::Bool, width),
        "I" => Type::shaped(Kind::I32, width),
        "U" => Type::shaped(Kind::U32, width),
        "S" => Type::Scalar(kind),
        "b" => Type::Scalar(Kind::Bool),
        "u" => U32,
        "V" => Type::Vector(kind, 4),
        _ => unreachable!("no template has the code {code}"),
    }
}

#[rustfmt::skip]
fn templates(kind: Kind, width: usize) -> Vec<&'static str> {
    let mut all = vec!["select(#T, #T, #B)", "select(#T, #T, #b)", "(#T & #T)", "(#T | #T)", "#V.#.", "#$(#I)", "#$(#U)", "#$(#B)", "#$(#S)"];
    if kind == Kind::Bool {
        all.extend(["(!#T)", "(#T == #T)", "(#I < #I)", "(#I >= #I)", "(#I != #I)", "(#U <= #U)", "(#U > #U)", "(#U == #U)"]);
    } else {
        all.extend([
            "(#T + #T)", "(#T - #T)", "(#T * #T)", "(#T / #T)", "(#T % #T)", "(#T ^ #T)", "(~#T)",
            "(#T * #S)", "(#S - #T)", "(#T / #S)", "(#S % #T)", "(#T / #N)", "(#T % #N)",
            "(#T << #U)", "(#T >> #U)", "(#T << #n)", "(#T >> #n)", "bitcast<#$>(#I)", "bitcast<#$>(#U)",
            "abs(#T)", "min(#T, #T)", "max(#T, #T)", "clamp(#T, #T, #T)",
            "countOneBits(#T)", "countLeadingZeros(#T)", "countTrailingZeros(#T)", "reverseBits(#T)",
            "firstLeadingBit(#T)", "firstTrailingBit(#T)", "extractBits(#T, #u, #u)", "extractBits(#T, #N, #N)",
            "insertBits(#T, #T, #u % 33u, #u % 9u)",
        ]);
    }
    all.extend(match (kind, width) {
        (Kind::Bool, 1) => &["(#T && #T)", "(#T || #T)", "all(#V)", "any(#V)"][..],
        (Kind::I32, 1) => &["dot(#V, #V)", "dot4I8Packed(#u, #u)"],
        (Kind::U32, 1) => &["dot(#V, #V)", "dot4U8Packed(#u, #u)", "pack4xU8(#V)", "pack4xU8Clamp(#V)"],
        (Kind::I32, 4) => &["unpack4xI8(#u)"],
        (Kind::U32, 4) => &["unpack4xU8(#u)"],
        _ => &[],
    });
    if kind == Kind::I32 {
        all.extend(["(-#T)", "sign(#T)", "(#T / -#N)", "(#T % -#N)"]);
    }
    all
}
