//! Describes what a host sees of a SPIR-V module, in a form that does not depend on its compiler.

use std::collections::{BTreeSet, HashMap};

/// Of a long array, this many elements are enough to show its stride.
const ELEMENTS: u32 = 4;

/// One line for each location, resource and specialisation constant. A block is
/// described by the offset of each scalar in it, however its type is nested.
pub fn interface(words: &[u32]) -> BTreeSet<String> {
    let text = test_support::spirv::disassemble(words);
    let module = Module::read(&text);
    let mut lines = BTreeSet::new();
    for (&id, definition) in &module.definitions {
        match definition[..] {
            ["OpVariable", pointer, class, ..] => {
                module.variable(id, module.definitions[pointer][2], class, &mut lines)
            }
            [opcode, _, ref value @ ..] if let Some(number) = module.number(id, None, "SpecId") => {
                lines.insert(format!("constant {number}: {opcode} {value:?}"));
            }
            _ => {}
        }
    }
    let modes = text.lines().filter(|line| line.contains("EarlyFragmentTests"));
    lines.extend(modes.map(|_| "early fragment tests".to_owned()));
    lines
}

#[derive(Default)]
struct Module<'a> {
    definitions: HashMap<&'a str, Vec<&'a str>>,
    /// By target, member and decoration.
    decorations: HashMap<(&'a str, Option<usize>, &'a str), Option<u32>>,
}

/// The decorations of the struct member that a matrix is in.
#[derive(Clone, Copy, Default)]
struct Matrix {
    stride: u32,
    row_major: bool,
}

impl<'a> Module<'a> {
    fn read(text: &'a str) -> Self {
        let mut module = Module::default();
        for line in text.lines() {
            let words: Vec<_> = line.split_whitespace().take_while(|word| *word != ";").collect();
            let value = words.last().and_then(|word| word.parse().ok());
            match words[..] {
                ["OpDecorate", id, name, ..] => {
                    module.decorations.extend([((id, None, name), value)])
                }
                ["OpMemberDecorate", id, member, name, ..] => {
                    module.decorations.insert((id, member.parse().ok(), name), value);
                }
                [id, "=", ..] => module.definitions.extend([(id, words[2..].to_vec())]),
                _ => {}
            }
        }
        module
    }

    fn number(&self, id: &str, member: Option<usize>, decoration: &str) -> Option<u32> {
        *self.decorations.get(&(id, member, decoration))?
    }

    fn flags(&self, id: &str, member: Option<usize>) -> String {
        let all = ["Flat", "NoPerspective", "Centroid", "Sample"].into_iter();
        all.filter(|name| self.decorations.contains_key(&(id, member, *name))).collect()
    }

    fn constant(&self, id: &str) -> Option<u32> {
        let ["OpConstant", _, value] = self.definitions[id][..] else { return None };
        value.parse().ok()
    }

    fn variable(&self, id: &str, ty: &str, class: &str, lines: &mut BTreeSet<String>) {
        let slot = (self.number(id, None, "DescriptorSet"), self.number(id, None, "Binding"));
        match class {
            "Input" | "Output" => {
                let label =
                    format!("{class} index {}", self.number(id, None, "Index").unwrap_or(0));
                self.locations(
                    &label,
                    ty,
                    &self.flags(id, None),
                    &mut self.number(id, None, "Location"),
                    lines,
                );
            }
            "Uniform" | "StorageBuffer" | "PushConstant" | "UniformConstant" => {
                lines.insert(format!("{class} {slot:?}: {}", self.resource(ty)));
            }
            _ => {}
        }
    }

    fn locations(
        &self,
        label: &str,
        ty: &str,
        flags: &str,
        next: &mut Option<u32>,
        lines: &mut BTreeSet<String>,
    ) {
        let (element, count) = match self.definitions[ty][..] {
            ["OpTypeArray", element, length] => (element, self.constant(length).unwrap_or(1)),
            ["OpTypeMatrix", column, count] => (column, count.parse().unwrap()),
            ["OpTypeStruct", ref members @ ..] => {
                for (index, member) in members.iter().enumerate() {
                    *next = self.number(ty, Some(index), "Location").or(*next);
                    self.locations(
                        label,
                        member,
                        &(self.flags(ty, Some(index)) + flags),
                        next,
                        lines,
                    );
                }
                return;
            }
            _ => {
                let Some(location) = next else { return };
                // Integers are flat whether or not a vertex shader says so.
                let flags = if ty.contains("int") { "" } else { flags };
                lines.insert(format!("{label} location {location}: {ty} {flags}"));
                *location += 1;
                return;
            }
        };
        (0..count).for_each(|_| self.locations(label, element, flags, next, lines));
    }

    fn resource(&self, ty: &str) -> String {
        match self.definitions[ty][..] {
            ["OpTypeArray", element, length] => {
                format!("{:?} of {}", self.constant(length), self.resource(element))
            }
            ["OpTypeRuntimeArray", element] => format!("None of {}", self.resource(element)),
            ["OpTypeSampledImage", image] => format!("combined {}", self.resource(image)),
            // Vulkan ignores the depth operand.
            ["OpTypeImage", texel, dimension, _, ref rest @ ..] => {
                format!("image {texel} {dimension} {rest:?}")
            }
            ["OpTypeSampler"] => "sampler".into(),
            _ => {
                let mut scalars = BTreeSet::new();
                self.scalars(ty, 0, Matrix::default(), &mut scalars);
                format!("{scalars:?}")
            }
        }
    }

    fn scalars(
        &self,
        ty: &'a str,
        offset: u32,
        matrix: Matrix,
        scalars: &mut BTreeSet<(u32, &'a str)>,
    ) {
        let size = |scalar: &str| self.definitions[scalar][1].parse::<u32>().unwrap() / 8;
        let array_stride =
            || self.number(ty, None, "ArrayStride").expect("an array in a block has a stride");
        let (element, count, stride) = match self.definitions[ty][..] {
            ["OpTypeStruct", ref members @ ..] => {
                for (index, member) in members.iter().enumerate() {
                    let at = offset
                        + self.number(ty, Some(index), "Offset").expect("a member has an offset");
                    let stride = self.number(ty, Some(index), "MatrixStride").unwrap_or(0);
                    let row_major = self.decorations.contains_key(&(ty, Some(index), "RowMajor"));
                    self.scalars(member, at, Matrix { stride, row_major }, scalars);
                }
                return;
            }
            ["OpTypeArray", element, length] => {
                (element, self.constant(length).unwrap_or(ELEMENTS), array_stride())
            }
            ["OpTypeRuntimeArray", element] => (element, ELEMENTS, array_stride()),
            ["OpTypeMatrix", column, count] => {
                let stride = if matrix.row_major {
                    size(self.definitions[column][1])
                } else {
                    matrix.stride
                };
                (column, count.parse().unwrap(), stride)
            }
            ["OpTypeVector", scalar, count] => (
                scalar,
                count.parse().unwrap(),
                if matrix.row_major { matrix.stride } else { size(scalar) },
            ),
            _ => return scalars.extend([(offset, ty)]),
        };
        for index in 0..count.min(ELEMENTS) {
            self.scalars(element, offset + index * stride, matrix, scalars);
        }
    }
}
