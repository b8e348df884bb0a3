//! Interned types with their size, alignment and properties.
//!
//! Scalars, vectors and matrices have the same id in every module, so they are found by arithmetic.
//! There is no reference type: an expression that is a reference has its store type and a [`View`].

mod conversion;
mod display;
mod fault;
mod layout;
mod ray;
mod structs;

pub use fault::{Fallible, Fault};
pub use structs::{Member, ResultStruct, Struct, StructId};

use crate::base::{Arena, Id};
use crate::lang::{Access, AddressSpace, Scalar, Texture};
use std::collections::HashMap;

pub type TypeId = Id<Type>;

/// A type with what is known about it.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub kind: TypeKind,
    /// In bytes. A runtime-sized or override-sized array counts one element. Saturates at `u32::MAX`.
    pub size: u32,
    pub align: u32,
    pub properties: Properties,
    /// How many composite types nest here: 0 for a scalar, 1 for a vector.
    pub depth: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Scalar(Scalar),
    Vector {
        scalar: Scalar,
        size: u8,
    },
    Matrix {
        scalar: Scalar,
        columns: u8,
        rows: u8,
    },
    Atomic(Scalar),
    Array {
        element: TypeId,
        count: Count,
    },
    Struct(StructId),
    /// `buffer<N>`, counted in bytes.
    Buffer(Count),
    Pointer {
        store: TypeId,
        view: View,
    },
    Sampler {
        comparison: bool,
    },
    Texture(Texture),
    /// Several resources at one binding point. The count is constant or left to the host.
    BindingArray {
        element: TypeId,
        count: Count,
    },
    AccelerationStructure,
    RayQuery,
    /// The result of a function that returns nothing.
    Void,
    /// Stands in after an error. A checked module has none.
    Error,
}

/// The length of an array or buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    Constant(u32),
    /// An index into the model's `override_sizes`.
    Override(u32),
    Runtime,
}

/// How a reference or pointer sees memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub space: AddressSpace,
    pub access: Access,
}

/// A set of facts about a type.
#[derive(Clone, Copy, Debug)]
pub struct Properties(u16);

impl Properties {
    pub const NONE: Properties = Properties(0);
    /// Scalars, atomics and composites of them (§plain-types-section).
    pub const PLAIN: Properties = Properties(1);
    /// Constructible, or abstract with a constructible concrete form.
    pub const CONSTRUCTIBLE: Properties = Properties(2);
    pub const HOST_SHAREABLE: Properties = Properties(4);
    pub const ABSTRACT: Properties = Properties(8);
    pub const HAS_ATOMIC: Properties = Properties(16);
    pub const HAS_ARRAY: Properties = Properties(32);
    pub const HAS_F16: Properties = Properties(64);
    /// Is or ends in a runtime-sized array or buffer.
    pub const RUNTIME_SIZED: Properties = Properties(128);
    pub const OVERRIDE_SIZED: Properties = Properties(256);
    /// Textures, samplers and acceleration structures.
    pub const HANDLE: Properties = Properties(512);

    /// Whether it shares any fact with `other`.
    #[inline(always)]
    pub const fn has(self, other: Properties) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn with(self, other: Properties) -> Properties {
        Properties(self.0 | other.0)
    }

    pub const fn without(self, other: Properties) -> Properties {
        Properties(self.0 & !other.0)
    }
}

/// A scalar, three vectors and nine matrices.
const SHAPES: usize = 13;
const NUMERIC_TYPES: usize = Scalar::ALL.len() * SHAPES;

impl TypeId {
    pub const BOOL: TypeId = TypeId::scalar(Scalar::Bool);
    pub const ABSTRACT_INT: TypeId = TypeId::scalar(Scalar::AbstractInt);
    pub const ABSTRACT_FLOAT: TypeId = TypeId::scalar(Scalar::AbstractFloat);
    pub const I32: TypeId = TypeId::scalar(Scalar::I32);
    pub const U32: TypeId = TypeId::scalar(Scalar::U32);
    pub const F32: TypeId = TypeId::scalar(Scalar::F32);
    pub const F16: TypeId = TypeId::scalar(Scalar::F16);
    pub const VOID: TypeId = TypeId::new(NUMERIC_TYPES);
    pub const ERROR: TypeId = TypeId::new(NUMERIC_TYPES + 1);

    #[inline(always)]
    pub const fn scalar(scalar: Scalar) -> TypeId {
        TypeId::new(scalar as usize * SHAPES)
    }

    /// `vecN<scalar>`, or the scalar itself for a size of 1.
    #[inline(always)]
    pub const fn vector(scalar: Scalar, size: u8) -> TypeId {
        TypeId::new(scalar as usize * SHAPES + size as usize - 1)
    }

    #[inline(always)]
    pub const fn matrix(scalar: Scalar, columns: u8, rows: u8) -> TypeId {
        TypeId::new(scalar as usize * SHAPES + (columns * 3 + rows - 4) as usize)
    }

    /// The component type of a scalar, vector or matrix.
    #[inline(always)]
    pub const fn component(self) -> Option<Scalar> {
        if self.index() < NUMERIC_TYPES { Some(Scalar::ALL[self.index() / SHAPES]) } else { None }
    }

    /// The component type and size of a vector, or of a scalar with a size of 1.
    #[inline(always)]
    pub const fn lanes(self) -> Option<(Scalar, u8)> {
        let index = self.raw as usize;
        if index < NUMERIC_TYPES && index % SHAPES < 4 {
            Some((Scalar::ALL[index / SHAPES], (index % SHAPES) as u8 + 1))
        } else {
            None
        }
    }

    /// The same scalar, vector or matrix shape with another component type.
    #[inline(always)]
    pub const fn with_component(self, scalar: Scalar) -> TypeId {
        TypeId::new(scalar as usize * SHAPES + self.raw as usize % SHAPES)
    }
}

/// The types of one module.
#[derive(Clone)]
pub struct Types {
    types: Arena<Type>,
    interned: HashMap<TypeKind, TypeId>,
    /// Declared structs and builtin result structs, each after those that it contains.
    pub structs: Vec<Struct>,
    result_structs: Vec<(ResultStruct, TypeId)>,
    /// How each [`Count::Override`] was written.
    pub override_size_names: Vec<String>,
    /// Whether textures have all the overloads that GLSL gives them.
    pub is_translated: bool,
}

impl Default for Types {
    fn default() -> Types {
        Types {
            types: Arena::from_slice(&layout::FIXED_TYPES),
            interned: HashMap::new(),
            structs: Vec::new(),
            result_structs: Vec::new(),
            override_size_names: Vec::new(),
            is_translated: false,
        }
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    #[inline(always)]
    fn index(&self, id: TypeId) -> &Type {
        &self.types[id]
    }
}

impl Types {
    /// One more than the highest id.
    pub fn count(&self) -> usize {
        self.types.len()
    }

    #[inline(always)]
    pub fn kind(&self, id: TypeId) -> TypeKind {
        self.types[id].kind
    }

    /// Whether the type has any of these properties.
    #[inline(always)]
    pub fn is(&self, id: TypeId, properties: Properties) -> bool {
        self.types[id].properties.0 & properties.0 != 0
    }

    /// The id of any type but a struct or one whose id is fixed.
    pub fn intern(&mut self, kind: TypeKind) -> TypeId {
        if let Some(&id) = self.interned.get(&kind) {
            return id;
        }
        let id = self.types.push(self.describe(kind));
        self.interned.insert(kind, id);
        id
    }

    /// What indexing a vector, matrix or array gives, and how many there are.
    pub fn element(&self, id: TypeId) -> Option<(TypeId, Count)> {
        match self.kind(id) {
            TypeKind::Vector { scalar, size } => {
                Some((TypeId::scalar(scalar), Count::Constant(size as u32)))
            }
            TypeKind::Matrix { scalar, columns, rows } => {
                Some((TypeId::vector(scalar, rows), Count::Constant(columns as u32)))
            }
            TypeKind::Array { element, count } | TypeKind::BindingArray { element, count } => {
                Some((element, count))
            }
            _ => None,
        }
    }

    /// What one resource of a variable holds: the element of a binding array, or else the type itself.
    #[inline(always)]
    pub fn resource(&self, ty: TypeId) -> TypeId {
        if let TypeKind::BindingArray { element, .. } = self[ty].kind { element } else { ty }
    }

    /// The type of the component, column, element or member at `index` of a composite.
    pub fn child(&self, id: TypeId, index: usize) -> TypeId {
        match self.kind(id) {
            TypeKind::Struct(declared) => self.structs[declared].members[index].ty,
            _ => self.element(id).expect("a composite type").0,
        }
    }

    /// How many children a composite of fixed size has; 0 for any other type.
    pub fn child_count(&self, id: TypeId) -> usize {
        match (self.kind(id), self.element(id)) {
            (TypeKind::Struct(declared), _) => self.structs[declared].members.len(),
            (_, Some((_, Count::Constant(count)))) => count as usize,
            _ => 0,
        }
    }

    /// The distance between the elements of an array of `element`, or between matrix columns.
    pub fn stride(&self, element: TypeId) -> u32 {
        layout::saturate(u64::from(self[element].size).next_multiple_of(self[element].align.into()))
    }
}
