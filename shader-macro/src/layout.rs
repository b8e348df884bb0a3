//! Constant tables that say where each part of a Rust value lies in a buffer.
//!
//! A generated struct carries such a table in place of code: it is quicker to compile, and a
//! program can inspect it. The table gives only the offsets in the buffer. Those in Rust follow from
//! the rule for `repr(C)`, since an `offset_of!` for each member costs rustc more than all the rest.

use core::fmt;

/// How a type is laid out in a buffer.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    size: usize,
    align: usize,
    shape: Shape,
    /// The size of the Rust value. Rust arrays have no gaps, so this is also its stride.
    pub(crate) host_size: usize,
    host_align: usize,
    /// Whether the Rust value has exactly the bytes of the buffer, with no padding in either.
    is_plain: bool,
}

/// What a [`Layout`] is made of.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// One number.
    Scalar(Scalar),
    /// A vector with this many components.
    Vector(Scalar, usize),
    /// A matrix.
    Matrix {
        /// The layout of each column, which is a vector.
        column: &'static Layout,
        /// The number of columns.
        columns: usize,
    },
    /// An array.
    Array {
        /// The layout of each element.
        element: &'static Layout,
        /// The number of elements, or `None` if the buffer's size decides.
        count: Option<usize>,
    },
    /// A struct.
    Struct {
        /// Its name in WGSL.
        name: &'static str,
        /// Its members in order.
        members: &'static [Member],
    },
}

/// The type of one number in a buffer. The 8-bit and 16-bit integers occur only in packed vertex
/// formats and raw bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is the Rust type of that name")]
pub enum Scalar {
    U8,
    I8,
    U16,
    I16,
    F16,
    U32,
    I32,
    F32,
    U64,
    I64,
    F64,
}

/// A member of a struct's [`Layout`].
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// Its name in WGSL.
    pub name: &'static str,
    /// Its offset in the buffer.
    pub offset: usize,
    /// Its own layout.
    pub layout: &'static Layout,
    /// Its `@location`.
    pub location: Option<u32>,
}

impl Scalar {
    /// The size in bytes.
    pub const fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 | Self::F16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    /// Rust aligns 64-bit numbers to 4 on some targets.
    const fn host_align(self) -> usize {
        match self {
            Self::U8 | Self::I8 => align_of::<u8>(),
            Self::U16 | Self::I16 | Self::F16 => align_of::<u16>(),
            Self::U32 | Self::I32 => align_of::<u32>(),
            Self::F32 => align_of::<f32>(),
            Self::U64 | Self::I64 => align_of::<u64>(),
            Self::F64 => align_of::<f64>(),
        }
    }

    const fn name(self) -> &'static str {
        ["u8", "i8", "u16", "i16", "f16", "u32", "i32", "f32", "u64", "i64", "f64"][self as usize]
    }
}

impl Layout {
    /// The size in bytes. A runtime-sized array counts as one element, which gives the least size
    /// of a binding.
    pub const fn size(&self) -> usize {
        self.size
    }

    /// The alignment in bytes.
    pub const fn align(&self) -> usize {
        self.align
    }

    /// The bytes from one element to the next in an array of this type.
    pub const fn stride(&self) -> usize {
        self.size.next_multiple_of(self.align)
    }

    /// What it is made of.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The members of a struct. Other types have none.
    pub const fn members(&self) -> &'static [Member] {
        match self.shape {
            Shape::Struct { members, .. } => members,
            _ => &[],
        }
    }

    /// Whether the Rust value has exactly the bytes of the buffer, so that it needs no conversion.
    pub const fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// The offset and element layout of the runtime-sized array that ends this type.
    pub(crate) const fn tail(&self) -> Option<(usize, &'static Layout)> {
        let (offset, last) = match self.members() {
            [.., last] => (last.offset, last.layout),
            [] => (0, self),
        };
        match last.shape {
            Shape::Array { element, count: None } => Some((offset, element)),
            _ => None,
        }
    }

    /// Where `repr(C)` puts a field of this layout, after fields that end at `end`.
    pub(crate) const fn host_offset_after(&self, end: usize) -> usize {
        end.next_multiple_of(self.host_align)
    }

    /// Whether both have the same size, and the same numbers under the same member names at the
    /// same offsets.
    #[doc(hidden)]
    pub const fn matches(&self, other: &Self) -> bool {
        self.size == other.size
            && match (self.shape, other.shape) {
                (Shape::Scalar(a), Shape::Scalar(b))
                | (Shape::Vector(a, _), Shape::Vector(b, _)) => a as u8 == b as u8,

                // A bare Rust array does not say whether it is a vector, a matrix or an array.
                (Shape::Vector(a, _), Shape::Array { element, count: Some(_) })
                | (Shape::Array { element, count: Some(_) }, Shape::Vector(a, _)) => {
                    element.matches(&Self::scalar(a))
                }
                (
                    Shape::Matrix { column: a, .. } | Shape::Array { element: a, count: Some(_) },
                    Shape::Matrix { column: b, .. } | Shape::Array { element: b, count: Some(_) },
                )
                | (
                    Shape::Array { element: a, count: None },
                    Shape::Array { element: b, count: None },
                ) => a.stride() == b.stride() && a.matches(b),
                (Shape::Struct { members: a, .. }, Shape::Struct { members: b, .. }) => {
                    self.align == other.align && members_match(a, b)
                }
                _ => false,
            }
    }
}

/// What generated code builds its tables with. Each keeps every part inside the whole, both in the
/// buffer and in Rust. Sizes use `strict_` arithmetic, because a wrapped one would break that.
#[doc(hidden)]
impl Layout {
    /// The layout of one number.
    pub const fn scalar(scalar: Scalar) -> Self {
        Self { shape: Shape::Scalar(scalar), ..Self::vector(scalar, 1) }
    }

    /// The layout of `vecN<T>`, held in Rust as `[T; N]`.
    pub const fn vector(scalar: Scalar, length: usize) -> Self {
        let size = length.strict_mul(scalar.size());
        Self {
            size,
            align: size.next_power_of_two(),
            shape: Shape::Vector(scalar, length),
            host_size: size,
            host_align: scalar.host_align(),
            is_plain: true,
        }
    }

    /// The layout of `array<T, N>`, held in Rust as `[T; N]`.
    pub const fn array(element: &'static Self, count: usize) -> Self {
        Self {
            size: count.strict_mul(element.stride()),
            shape: Shape::Array { element, count: Some(count) },
            host_size: count.strict_mul(element.host_size),
            is_plain: element.is_plain && element.stride() == element.size,
            ..*element
        }
    }

    /// The layout of `matCxR<T>`, held in Rust as `[[T; R]; C]`.
    pub const fn matrix(column: &'static Self, columns: usize) -> Self {
        Self { shape: Shape::Matrix { column, columns }, ..Self::array(column, columns) }
    }

    /// The layout of `array<T>`, whose elements Rust holds apart from the value that ends in it.
    pub const fn runtime_array(element: &'static Self) -> Self {
        Self {
            size: element.stride(),
            align: element.align,
            shape: Shape::Array { element, count: None },
            host_size: 0,
            host_align: 1,
            is_plain: false,
        }
    }

    /// The layout of a struct, held in Rust as a `repr(C)` struct with a field for each member.
    pub const fn structure(
        name: &'static str,
        size: usize,
        align: usize,
        members: &'static [Member],
    ) -> Self {
        let (mut end, mut host_end, mut host_align, mut is_plain) = (0, 0, 1, true);
        let mut rest = members;
        while let [Member { offset, layout, .. }, later @ ..] = rest {
            assert!(*offset >= end, "the members of a struct overlap");
            let host_offset = layout.host_offset_after(host_end);
            is_plain &= layout.is_plain && *offset == end && host_offset == end;
            end = offset.strict_add(layout.size);
            host_end = host_offset.strict_add(layout.host_size);
            if layout.host_align > host_align {
                host_align = layout.host_align;
            }
            rest = later;
        }
        assert!(end <= size, "a member lies outside its struct");
        let host_size = host_end.next_multiple_of(host_align);
        is_plain &= end == size && size == host_size;
        Self {
            size,
            align,
            shape: Shape::Struct { name, members },
            host_size,
            host_align,
            is_plain,
        }
    }

    /// The same layout, held in Rust as a `T`, which may be more aligned than its parts.
    pub const fn held_as<T>(self) -> Self {
        assert!(self.host_size == size_of::<T>(), "a type does not have the size of its layout");
        Self { host_align: align_of::<T>(), ..self }
    }
}

const fn members_match(mut left: &[Member], mut right: &[Member]) -> bool {
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
        if a.offset != b.offset
            || !bytes_equal(a.name.as_bytes(), b.name.as_bytes())
            || !a.layout.matches(b.layout)
        {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}

const fn bytes_equal(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
        if *a != *b {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}

/// Writes the type's name in the manner of WGSL.
impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shape {
            Shape::Scalar(scalar) => formatter.write_str(scalar.name()),
            Shape::Vector(scalar, length) => write!(formatter, "vec{length}<{}>", scalar.name()),
            Shape::Matrix { column, columns } => match column.shape {
                Shape::Vector(scalar, rows) => {
                    write!(formatter, "mat{columns}x{rows}<{}>", scalar.name())
                }
                _ => write!(formatter, "array<{column}, {columns}>"),
            },
            Shape::Array { element, count: Some(count) } => {
                write!(formatter, "array<{element}, {count}>")
            }
            Shape::Array { element, count: None } => write!(formatter, "array<{element}>"),
            Shape::Struct { name, .. } => formatter.write_str(name),
        }
    }
}
