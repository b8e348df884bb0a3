//! Finds the WGSL type that has the bytes of a GLSL type in a block.
//!
//! `@size` puts members at GLSL's offsets. Where that is not enough (bools, atomics, std140's array
//! strides, row-major matrices, scalar layout), the stored type differs from the type of the value,
//! and `memory` converts between them.

mod structs;

use std::collections::HashMap;

use super::Emitter;
use super::naming::as_name;
use crate::base::Id;
use crate::glsl::Target;
use crate::glsl::error::Error;
use crate::glsl::tree::{ExprId, Length, Packing, Storage, Variable, usage};
use crate::glsl::types::{Numeric, Scalar, Type};

#[derive(Default)]
pub struct Layouts {
    pub all: Vec<Layout>,
    /// How many array types have been laid out.
    arrays: usize,
    known: HashMap<(Type, Rules), Id<Layout>>,
    /// By variable, the layout of those that are not stored as their value.
    pub of_variable: Vec<Option<Id<Layout>>>,
    /// By struct, its members as declared: a struct is padded for the first block that it is in.
    pub declared: Vec<Option<String>>,
}

pub struct Layout {
    pub ty: Type,
    pub form: Form,
    /// The stored type.
    pub text: String,
    /// How many loads a copy takes if it holds atomics; otherwise 0.
    pub atomic_parts: u64,
    glsl: Extent,
    wgsl: Extent,
}

#[derive(Clone)]
pub enum Form {
    /// Stored as the value is.
    Plain,
    /// As `u32`.
    Bool,
    Atomic,
    /// An array, vector or matrix as an array. A padded element is the `value` of a struct.
    Array {
        element: Id<Layout>,
        padded: bool,
    },
    Transposed(Id<Layout>),
    Struct(Vec<Id<Layout>>),
}

#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    align: u64,
}

impl Extent {
    fn stride(self) -> u64 {
        self.size.next_multiple_of(self.align)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Rules {
    /// `None` in shared memory, whose layout cannot be observed.
    packing: Option<Packing>,
    in_buffer: bool,
    /// Whether nothing in the block comes after this.
    is_last: bool,
    row_major: bool,
    /// Whether the variable takes part in atomic operations, and whether this part of it does.
    holds_atomics: bool,
    atomic: bool,
    /// The `align` of the block, for the members of the block itself.
    align: Option<u32>,
}

/// Sizes saturate here, far past what any buffer holds, so that arithmetic on them cannot overflow.
const LARGEST: u64 = 1 << 32;

impl Emitter<'_> {
    pub(super) fn lay_out_variables(&mut self) {
        self.layouts.of_variable = vec![None; self.program.variables.len()];
        self.layouts.declared = vec![None; self.program.structs.len()];
        for index in 0..self.program.variables.len() {
            let Variable { ty, storage, qualifiers, usage, place, .. } =
                self.program.variables[index];
            if let (Storage::Local | Storage::Global | Storage::Shared, Type::Array(_)) =
                (storage, ty)
            {
                self.check_specialized_sizes(Id::new(index));
            }
            let holds_atomics = usage & usage::HOLDS_ATOMICS != 0;
            let ty = match storage {
                Storage::Uniform | Storage::Buffer | Storage::PushConstant => {
                    self.program.innermost(ty)
                }
                Storage::Shared if holds_atomics => ty,
                _ => continue,
            };
            self.place = place;
            let rules = Rules {
                packing: qualifiers.packing.filter(|_| storage != Storage::Shared),
                in_buffer: storage == Storage::Buffer,
                is_last: storage != Storage::PushConstant,
                row_major: qualifiers.row_major == Some(true),
                holds_atomics,
                atomic: usage & usage::ATOMIC != 0,
                align: qualifiers.align,
            };
            let arrays = self.layouts.arrays;
            if storage == Storage::PushConstant {
                self.layouts.known.clear();
            }
            let mut layout = self.layout(ty, rules);
            if storage == Storage::PushConstant && self.layouts.arrays > arrays {
                self.require_spirv("an array in a push constant block", place);
            }
            if self.layouts.all[layout].glsl.size >= LARGEST {
                self.fail(Error::new(place, "this variable is larger than 4 GiB"));
            }
            if matches!(self.layouts.all[layout].form, Form::Plain) {
                continue;
            }
            if ty != self.program.variables[index].ty {
                let Layout { glsl, wgsl, .. } = self.layouts.all[layout];
                let form = Form::Array { element: layout, padded: false };
                layout = self.add_layout(Layout {
                    ty,
                    form,
                    text: String::new(),
                    atomic_parts: 0,
                    glsl,
                    wgsl,
                });
            }
            self.layouts.of_variable[index] = Some(layout);
        }
    }

    fn add_layout(&mut self, layout: Layout) -> Id<Layout> {
        self.layouts.all.push(layout);
        Id::new(self.layouts.all.len() - 1)
    }

    fn layout(&mut self, ty: Type, rules: Rules) -> Id<Layout> {
        let layout = match ty {
            Type::Numeric(shape) if shape.is_matrix() => self.matrix_layout(shape, rules),
            Type::Numeric(shape) => self.vector_layout(shape, rules),
            Type::Struct(id) => {
                if let Some(&known) = self.layouts.known.get(&(ty, rules)) {
                    return known;
                }
                let layout = self.struct_layout(id, rules);
                self.layouts.known.insert((ty, rules), Id::new(self.layouts.all.len()));
                layout
            }
            _ => {
                let array = self.program.array(ty).expect("a block holds no opaque type");
                self.array_layout(ty, array.element, array.length, rules)
            }
        };
        self.add_layout(layout)
    }

    fn vector_layout(&mut self, shape: Numeric, rules: Rules) -> Layout {
        let ty = Type::Numeric(shape);
        let (bytes, rows) = (u64::from(shape.scalar.bytes()), u64::from(shape.rows));
        let extent = Extent { size: bytes * rows, align: bytes * rows.next_power_of_two() };
        if rows > 1 && (rules.atomic || rules.packing == Some(Packing::Scalar)) {
            let tight = Rules { packing: rules.packing.and(Some(Packing::Scalar)), ..rules };
            let layout = self.array_layout(
                ty,
                Type::vector(shape.scalar, 1),
                Length::Fixed(rows as u32),
                tight,
            );
            let glsl = if rules.packing == Some(Packing::Scalar) { layout.glsl } else { extent };
            return Layout { glsl, ..layout };
        }
        let (form, text) = match shape.scalar {
            _ if rules.atomic => (Form::Atomic, format!("atomic<{}>", shape.scalar.wgsl())),
            Scalar::Bool if rules.packing.is_some() => {
                (Form::Bool, self.type_text(shape.of(Scalar::Uint)))
            }
            _ => (Form::Plain, self.type_text(ty)),
        };
        Layout { ty, form, text, atomic_parts: rules.atomic.into(), glsl: extent, wgsl: extent }
    }

    fn matrix_layout(&mut self, shape: Numeric, rules: Rules) -> Layout {
        let ty = Type::Numeric(shape);
        if rules.row_major && rules.packing.is_some() {
            let inner = self.layout(shape.transposed(), Rules { row_major: false, ..rules });
            let Layout { glsl, wgsl, ref text, .. } = self.layouts.all[inner];
            return Layout {
                ty,
                form: Form::Transposed(inner),
                text: text.clone(),
                atomic_parts: 0,
                glsl,
                wgsl,
            };
        }
        self.array_layout(
            ty,
            Type::vector(shape.scalar, shape.rows),
            Length::Fixed(shape.columns.into()),
            rules,
        )
    }

    /// The layout of `ty`, which is an array or is laid out as one.
    fn array_layout(
        &mut self,
        ty: Type,
        element_type: Type,
        length: Length,
        rules: Rules,
    ) -> Layout {
        let element = self.layout(element_type, Rules { is_last: false, ..rules });
        let Layout { glsl, wgsl, atomic_parts, ref form, ref text, .. } = self.layouts.all[element];
        let (is_element_plain, mut text) = (matches!(form, Form::Plain), text.clone());
        let align =
            if rules.packing == Some(Packing::Std140) { glsl.align.max(16) } else { glsl.align };
        let stride = glsl.size.next_multiple_of(align);
        let padded = rules.packing.is_some() && stride != wgsl.stride();
        if padded {
            let body = format!("{{\n    @size({stride}) value: {text},\n}}");
            let stem = format!("Padded_{}", as_name(&text));
            text = self.helper(&stem, body.clone(), &mut |_, name| format!("struct {name} {body}"));
        }
        let count = match length {
            Length::Fixed(count) | Length::Specialized(_, count) => u64::from(count),
            Length::Unsized => 1,
        };
        let stored_length = self.stored_length(length, rules);
        let plain = is_element_plain && stored_length == length;
        let is_vector = ty.lanes().is_some();
        let (form, text) = if plain && !padded && !is_vector {
            (Form::Plain, self.type_text(ty))
        } else {
            (
                Form::Array { element, padded },
                format!("array<{text}{}>", self.capture(&mut |out| out.length(stored_length))),
            )
        };
        self.layouts.arrays += text.starts_with("array<") as usize;
        let size = stride.saturating_mul(count).min(LARGEST);
        let atomic_parts = atomic_parts.saturating_mul(count).min(LARGEST);
        Layout {
            ty,
            form,
            text,
            atomic_parts,
            glsl: Extent { size, align },
            wgsl: Extent { size, align: wgsl.align },
        }
    }

    /// What stands for a length that a specialisation constant gives, in a block.
    fn stored_length(&mut self, length: Length, rules: Rules) -> Length {
        let (Length::Specialized(size, default), Some(packing)) = (length, rules.packing) else {
            return length;
        };
        if !rules.is_last {
            // The offsets after it are those for the default, so it has no room for more.
            return Length::Fixed(default);
        } else if rules.in_buffer {
            // The buffer that is bound says how many there are.
            return Length::Unsized;
        } else if self.target == Target::Passthrough {
            self.freeze(size);
            return Length::Fixed(default);
        } else if packing != Packing::Std140 {
            let construct = "a specialised array size in a uniform block that is not `std140`";
            self.fail(Error::unsupported(self.place, construct));
        }
        self.require_spirv(
            "a uniform array that is sized by a specialisation constant",
            self.place,
        );
        length
    }

    /// Makes plain constants of the specialisation constants in an array size.
    pub(super) fn freeze(&mut self, size: ExprId) {
        self.freezing = true;
        self.capture(&mut |emitter| emitter.length(Length::Specialized(size, 0)));
        self.freezing = false;
    }
}
