//! Writes shaders with random structs, and for each a test that fills them from Rust.
//!
//! Every number in a value is its own position, so a misplaced byte shows. `LAYOUT_SEED` and `LAYOUT_CASES` give others.

use std::fmt::Write;
use test_support::Random;

/// An `f16` holds every whole number up to 2048.
const MAX_NUMBERS: usize = 400;
/// Enough elements of any type to fill the least size of a binding, and whole words.
const TAIL_LENGTH: usize = 8;

#[derive(Clone)]
enum Type {
    Scalar(&'static str),
    Vector(&'static str, usize),
    Matrix(&'static str, usize, usize),
    Array(Box<Type>, usize),
    Struct(usize, Vec<Type>),
}

struct Maker {
    random: Random,
    declarations: String,
    structs: usize,
}

fn main() {
    let setting = |name, default| {
        println!("cargo::rerun-if-env-changed={name}");
        std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
    };
    let (seed, cases) = (setting("LAYOUT_SEED", 1_u64), setting("LAYOUT_CASES", 40));
    let make = |index| if index % 4 == 3 { tail_case } else { case }(seed * 1000 + index);
    let code: String = (0..cases).map(make).collect();
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/layouts.rs", code).unwrap();
}

/// A module with one shader that reads a storage buffer and changes it, and one that reads a uniform.
fn case(seed: u64) -> String {
    let mut maker = Maker { random: Random::new(seed), declarations: String::new(), structs: 0 };
    let root = loop {
        let root = if maker.random.one_in(4) { maker.ty(3) } else { maker.structure(3) };
        if root.numbers("").len() <= MAX_NUMBERS {
            break root;
        }
        maker.declarations.clear();
    };
    let numbers = root.numbers("value");
    let (reads, writes) = accesses(&numbers);
    maker.save(seed);
    let shader = |space: &str, body: &str| shader(seed, space, &root.wgsl(), body);
    format!(
        "mod seed_{seed} {{
            shader_macro::wgsl! {{ #[passthrough_only] mod gpu {{ mod stored {{ {} }} mod fixed {{ {} }} }} }}
            check!({}, {}, {});
        }}\n",
        shader("storage, read_write", &(reads.clone() + &writes)),
        shader("uniform", &reads),
        numbers.len(),
        root.rust(&mut (1..), true),
        root.rust(&mut (1001..), true),
    )
}

/// A module with one shader that reads and changes a header and the runtime-sized array after it.
fn tail_case(seed: u64) -> String {
    let mut maker = Maker { random: Random::new(seed), declarations: String::new(), structs: 0 };
    let element = loop {
        // An array of three numbers is the one type whose stride depends on where it stands.
        let element = match maker.random.one_in(4) {
            true => Type::Array(Box::new(Type::Scalar("u32")), 3),
            false => maker.ty(2),
        };
        if element.numbers("").len() * TAIL_LENGTH <= MAX_NUMBERS {
            break element;
        }
        maker.declarations.clear();
    };
    let head = Type::Vector("f32", 2 + maker.random.below(3));
    let (head_type, element_type) = (head.wgsl(), element.wgsl());
    writeln!(
        maker.declarations,
        "struct List {{ head: {head_type}, tail: array<{element_type}> }}"
    )
    .unwrap();
    maker.save(seed);
    let tail = Type::Array(Box::new(element), TAIL_LENGTH);
    let numbers = [head.numbers("value.head"), tail.numbers("value.tail")].concat();
    let (reads, writes) = accesses(&numbers);
    let body = format!("if arrayLength(&value.tail) == {TAIL_LENGTH} {{ {reads} {writes} }}");
    let value = |mut next| {
        let (head, tail) = (head.rust(&mut next, false), tail.rust(&mut next, false));
        format!("gpu::List {{ head: {head}, tail: vec!{tail} }}")
    };
    format!(
        "mod seed_{seed} {{
            shader_macro::wgsl! {{ mod gpu {{ mod stored {{ {} }} }} }}
            check_tail!({}, {}, {});
        }}\n",
        shader(seed, "storage, read_write", "List", &body),
        numbers.len(),
        value(1..),
        value(1001..),
    )
}

/// Statements that copy each number to `seen`, and statements that change each.
fn accesses(numbers: &[String]) -> (String, String) {
    let (mut reads, mut writes) = (String::new(), String::new());
    for (index, path) in numbers.iter().enumerate() {
        writeln!(reads, "seen[{index}] = f32({path});").unwrap();
        writeln!(writes, "{path} += 1000;").unwrap();
    }
    (reads, writes)
}

fn shader(seed: u64, space: &str, ty: &str, body: &str) -> String {
    format!(
        "include concat!(env!(\"OUT_DIR\"), \"/case{seed}.wgsl\");
        @group(0) @binding(1) var<{space}> value: {ty};
        @group(0) @binding(4) var<storage, read_write> seen: array<f32>;
        @compute @workgroup_size(1) fn main() {{ {body} }}"
    )
}

impl Maker {
    /// Writes the file that the case's shaders include.
    fn save(&self, seed: u64) {
        let path = format!("{}/case{seed}.wgsl", std::env::var("OUT_DIR").unwrap());
        std::fs::write(path, format!("enable f16;\n{}", self.declarations)).unwrap();
    }

    fn ty(&mut self, depth: usize) -> Type {
        let scalar = *self.random.pick(&["f32", "f32", "i32", "u32", "f16"]);
        let [columns, rows] = [2 + self.random.below(3), 2 + self.random.below(3)];
        match self.random.below(if depth == 0 { 5 } else { 8 }) {
            0 | 1 => Type::Scalar(scalar),
            2 | 3 => Type::Vector(scalar, rows),
            4 => Type::Matrix(if scalar == "f16" { scalar } else { "f32" }, columns, rows),
            5 | 6 => Type::Array(Box::new(self.ty(depth - 1)), 1 + self.random.below(4)),
            _ => self.structure(depth - 1),
        }
    }

    fn structure(&mut self, depth: usize) -> Type {
        let members: Vec<Type> = (0..=self.random.below(5)).map(|_| self.ty(depth)).collect();
        self.structs += 1;
        write!(self.declarations, "struct S{} {{", self.structs).unwrap();
        for (index, member) in members.iter().enumerate() {
            // Attributes go only where these values are sure to be valid.
            let is_small = matches!(member, Type::Scalar(_) | Type::Vector(..));
            if is_small && self.random.one_in(6) {
                write!(self.declarations, " @align({})", 16 << self.random.below(3)).unwrap();
            }
            if is_small && self.random.one_in(6) {
                write!(self.declarations, " @size({})", 16 + 2 * self.random.below(12)).unwrap();
            }
            write!(self.declarations, " m{index}: {},", member.wgsl()).unwrap();
        }
        self.declarations += " }\n";
        Type::Struct(self.structs, members)
    }
}

impl Type {
    fn wgsl(&self) -> String {
        match self {
            Self::Scalar(scalar) => (*scalar).to_owned(),
            Self::Vector(scalar, length) => format!("vec{length}<{scalar}>"),
            Self::Matrix(scalar, columns, rows) => format!("mat{columns}x{rows}<{scalar}>"),
            Self::Array(element, count) => format!("array<{}, {count}>", element.wgsl()),
            Self::Struct(id, _) => format!("S{id}"),
        }
    }

    fn parts(&self) -> Vec<Self> {
        match self {
            Self::Scalar(_) => Vec::new(),
            Self::Vector(scalar, length) => vec![Self::Scalar(scalar); *length],
            Self::Matrix(scalar, columns, rows) => vec![Self::Vector(scalar, *rows); *columns],
            Self::Array(element, count) => vec![(**element).clone(); *count],
            Self::Struct(_, members) => members.clone(),
        }
    }

    /// A WGSL expression for each number in the value at `path`.
    fn numbers(&self, path: &str) -> Vec<String> {
        let parts = self.parts().into_iter().enumerate();
        match self {
            Self::Scalar(_) => vec![path.to_owned()],
            Self::Struct(..) => {
                parts.flat_map(|(index, part)| part.numbers(&format!("{path}.m{index}"))).collect()
            }
            _ => {
                parts.flat_map(|(index, part)| part.numbers(&format!("{path}[{index}]"))).collect()
            }
        }
    }

    /// A Rust expression that takes its numbers from `next`. `is_bare` says that no struct is around it.
    fn rust(&self, next: &mut std::ops::RangeFrom<u32>, is_bare: bool) -> String {
        let is_bare = is_bare && matches!(self, Self::Array(..));
        let mut parts = Vec::new();
        for (index, part) in self.parts().iter().enumerate() {
            let value = part.rust(next, is_bare);
            parts.push(match (self, part) {
                (Self::Struct(..), _) => format!("m{index}: {value}"),
                (_, Self::Array(number, 3)) if is_bare && matches!(**number, Self::Scalar(_)) => {
                    format!("shader_macro::Array3({value})")
                }
                _ => value,
            });
        }
        match self {
            Self::Scalar("f16") => {
                format!("shader_macro::f16::from_f32({}.0)", next.next().unwrap())
            }
            Self::Scalar(scalar) => format!("{}_{scalar}", next.next().unwrap()),
            Self::Struct(id, _) => format!("gpu::S{id} {{ {} }}", parts.join(", ")),
            _ => format!("[{}]", parts.join(", ")),
        }
    }
}
