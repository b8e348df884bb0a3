//! The generator's state, its types, and whole programs.
//!
//! Every program has one defined result: indices stay in range, loops are short, there is one
//! invocation, and a function takes at most one pointer, so that nothing aliases.

use std::fmt;

use test_support::Random;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Bool,
    I32,
    U32,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    Scalar(Kind),
    Vector(Kind, usize),
    Array(Box<Type>, usize),
    /// Its number, and its members.
    Struct(usize, Vec<Type>),
}

impl Type {
    /// The scalar or vector with this many components.
    pub fn shaped(kind: Kind, width: usize) -> Self {
        if width == 1 { Self::Scalar(kind) } else { Self::Vector(kind, width) }
    }

    /// Each component, element or member, with the text that selects it.
    pub fn parts(&self) -> Vec<(String, Type)> {
        match self {
            Self::Scalar(_) => Vec::new(),
            Self::Vector(kind, width) => {
                "xyzw"[..*width].chars().map(|c| (format!(".{c}"), Self::Scalar(*kind))).collect()
            }
            Self::Array(element, count) => {
                (0..*count).map(|index| (format!("[{index}]"), (**element).clone())).collect()
            }
            Self::Struct(_, members) => members
                .iter()
                .enumerate()
                .map(|(index, ty)| (format!(".m{index}"), ty.clone()))
                .collect(),
        }
    }

    pub fn contains(&self, wanted: &Type) -> bool {
        self == wanted || self.parts().iter().any(|(_, part)| part.contains(wanted))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(Kind::Bool) => write!(f, "bool"),
            Self::Scalar(Kind::I32) => write!(f, "i32"),
            Self::Scalar(Kind::U32) => write!(f, "u32"),
            Self::Vector(kind, width) => write!(f, "vec{width}<{}>", Self::Scalar(*kind)),
            Self::Array(element, count) => write!(f, "array<{element}, {count}>"),
            Self::Struct(number, _) => write!(f, "S{number}"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    /// A `let`, a parameter or a loop counter: it is only read.
    Value,
    /// A whole function `var`, which a callee may be given a pointer to or into.
    Function,
    /// What a pointer `let` reaches inside one.
    FunctionPart,
    /// A module-scope `var`.
    Module,
}

/// Something in scope, by the text that refers to it.
#[derive(Clone)]
pub struct Variable {
    pub text: String,
    pub ty: Type,
    pub storage: Storage,
}

/// A function `fN(value, pointer)`.
#[derive(Clone)]
pub struct Function {
    pub value: Type,
    pub pointee: Type,
    pub result: Type,
}

pub struct Generator {
    pub random: Random,
    /// Whether literals are left bare, which makes an expression over them a constant.
    pub constant: bool,
    /// Whether to pass a copy where a callee gets a pointer into a variable, at which naga panics.
    pub copy_parts: bool,
    pub scope: Vec<Variable>,
    pub functions: Vec<Function>,
    /// The calls that the current function may still make. Drivers inline them all.
    pub calls_left: usize,
    structs: Vec<Type>,
    names_used: usize,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let random = Random::new(seed);
        let (scope, functions, structs) = Default::default();
        Self {
            random,
            constant: false,
            copy_parts: false,
            scope,
            functions,
            calls_left: 0,
            structs,
            names_used: 0,
        }
    }

    /// A shader that leaves a hash of all that it computed in the first word of its buffer.
    pub fn program(&mut self) -> String {
        let mut text = String::new();
        for number in 0..2 {
            let members: Vec<_> =
                (0..2 + self.random.below(2)).map(|_| self.data_type(1)).collect();
            let fields = members.iter().enumerate().map(|(index, ty)| format!("m{index}: {ty}, "));
            text += &format!("struct S{number} {{ {}}}\n", fields.collect::<String>());
            self.structs.push(Type::Struct(number, members));
        }
        let data = self.structs[1].clone();
        text += &format!("struct Buffer {{ hash: u32, data: {data} }}\n");
        text += "@group(0) @binding(0) var<storage, read_write> io: Buffer;\n";
        text += "var<private> hash: u32;\nfn note(x: u32) { hash = (hash ^ x ^ (hash >> 15u)) * 16777619u + 1u; }\n";
        self.declare("io.data", &data, Storage::Module);
        for space in ["private", "workgroup"] {
            let (name, ty) = (self.fresh_name(), self.data_type(2));
            text += &format!("var<{space}> {name}: {ty};\n");
            self.declare(&name, &ty, Storage::Module);
        }
        for _ in 0..self.random.below(3) {
            text += &self.function();
        }
        self.calls_left = 3;
        let body = self.body(None);
        let notes: String =
            self.scope.iter().map(|global| note_all(&global.text, &global.ty)).collect();
        text + &format!(
            "fn run() {body}\n@compute @workgroup_size(1) fn main() {{\nrun();\n{notes}\nio.hash = hash;\n}}\n"
        )
    }

    fn function(&mut self) -> String {
        let [value, pointee, result] = [(); 3].map(|()| self.any_type());
        let number = self.functions.len();
        let head = format!("fn f{number}(value: {value}, p: ptr<function, {pointee}>) -> {result}");
        let globals = self.scope.len();
        self.declare("value", &value, Storage::Value);
        self.declare("(*p)", &pointee, Storage::Function);
        self.calls_left = 1;
        let body = self.body(Some(&result));
        self.scope.truncate(globals);
        self.functions.push(Function { value, pointee, result });
        format!("{head} {body}\n")
    }

    pub fn declare(&mut self, text: &str, ty: &Type, storage: Storage) {
        self.scope.push(Variable { text: text.to_owned(), ty: ty.clone(), storage });
    }

    pub fn fresh_name(&mut self) -> String {
        self.names_used += 1;
        format!("v{}", self.names_used)
    }

    pub fn integer_kind(&mut self) -> Kind {
        *self.random.pick(&[Kind::I32, Kind::U32])
    }

    pub fn width(&mut self) -> usize {
        *self.random.pick(&[1, 1, 1, 2, 3, 4])
    }

    pub fn any_type(&mut self) -> Type {
        if self.random.one_in(8) {
            Type::shaped(Kind::Bool, self.width())
        } else {
            self.data_type(2)
        }
    }

    /// A type that a buffer can hold, with arrays nested at most `depth` deep.
    fn data_type(&mut self, depth: usize) -> Type {
        match self.random.below(6) {
            0 if depth > 0 => {
                Type::Array(Box::new(self.data_type(depth - 1)), 2 + self.random.below(2))
            }
            1 if depth > 0 && !self.structs.is_empty() => self.random.pick(&self.structs).clone(),
            _ => Type::shaped(self.integer_kind(), self.width()),
        }
    }
}

/// Statements that add every scalar of a variable to the hash.
pub fn note_all(text: &str, ty: &Type) -> String {
    match ty {
        Type::Scalar(_) => format!("note(u32({text})); "),
        _ => ty
            .parts()
            .iter()
            .map(|(selector, part)| note_all(&format!("{text}{selector}"), part))
            .collect(),
    }
}
