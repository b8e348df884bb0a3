//! GLSL's types, their keywords, and the implicit conversions between them.

/// In the order of implicit conversion, which only ever goes towards later ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Scalar {
    Bool,
    Int,
    Uint,
    Int64,
    Uint64,
    Half,
    Float,
    Double,
}

impl Scalar {
    pub const ALL: [Scalar; 8] = {
        use Scalar::*;
        [Bool, Int, Uint, Int64, Uint64, Half, Float, Double]
    };

    pub fn is_float(self) -> bool {
        self as u8 >= Scalar::Half as u8
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Scalar::Int | Scalar::Uint | Scalar::Int64 | Scalar::Uint64)
    }

    /// The size in a buffer.
    pub fn bytes(self) -> u32 {
        [4, 4, 4, 8, 8, 2, 4, 8][self as usize]
    }

    pub fn wgsl(self) -> &'static str {
        ["bool", "i32", "u32", "i64", "u64", "f16", "f32", "f64"][self as usize]
    }

    /// How bad the implicit conversion to `target` is, if there is one; 0 for the same type.
    pub fn conversion_rank(self, target: Scalar) -> Option<u8> {
        use Scalar::*;
        match (self, target) {
            _ if self as u8 == target as u8 => Some(0),
            (Half | Float, Double) => Some(1),
            (Int, Uint) | (Int | Uint, Int64 | Uint64) | (Int64, Uint64) | (Half, Float) => Some(2),
            (Int | Uint, Float) => Some(3),
            (Int | Uint | Int64 | Uint64, Double) => Some(4),
            _ => None,
        }
    }

    /// The first type that both convert to.
    pub fn common(self, other: Scalar) -> Option<Scalar> {
        if self as u8 == other as u8 {
            return Some(self);
        }
        let reaches = |target: &Scalar| {
            self.conversion_rank(*target).and(other.conversion_rank(*target)).is_some()
        };
        Scalar::ALL.into_iter().find(reaches)
    }
}

/// A scalar (one row, one column), a vector (one column) or a matrix.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Numeric {
    pub scalar: Scalar,
    pub columns: u8,
    pub rows: u8,
}

impl Numeric {
    pub fn is_scalar(self) -> bool {
        self.rows == 1
    }

    pub fn is_matrix(self) -> bool {
        self.columns > 1
    }

    pub fn components(self) -> u8 {
        self.columns * self.rows
    }

    /// The same shape, of another scalar type.
    pub fn of(self, scalar: Scalar) -> Type {
        Type::Numeric(Numeric { scalar, ..self })
    }

    pub fn transposed(self) -> Type {
        Type::matrix(self.scalar, self.rows, self.columns)
    }

    pub fn glsl(self) -> String {
        let index = self.scalar as usize;
        let prefix = ["b", "i", "u", "i64", "u64", "f16", "", "d"][index];
        match (self.columns, self.rows) {
            (1, 1) => {
                ["bool", "int", "uint", "int64_t", "uint64_t", "float16_t", "float", "double"]
                    [index]
                    .into()
            }
            (1, rows) => format!("{prefix}vec{rows}"),
            (columns, rows) if columns == rows => format!("{prefix}mat{rows}"),
            (columns, rows) => format!("{prefix}mat{columns}x{rows}"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Dimension {
    One,
    Two,
    Three,
    Cube,
    Buffer,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum ImageClass {
    /// `texture2D`
    Texture,
    /// `sampler2D`
    Combined,
    /// `image2D`
    Storage,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Image {
    pub class: ImageClass,
    pub scalar: Scalar,
    pub dimension: Dimension,
    pub arrayed: bool,
    pub multisampled: bool,
    pub shadow: bool,
}

impl Image {
    /// The components of a coordinate, without the layer.
    pub fn axes(self) -> u8 {
        [1, 2, 3, 3, 1][self.dimension as usize]
    }

    pub fn glsl(self) -> String {
        let when = |condition: bool, text: &'static str| if condition { text } else { "" };
        [
            ["", "i", "u", "", "", "", "", ""][self.scalar as usize],
            ["texture", "sampler", "image"][self.class as usize],
            ["1D", "2D", "3D", "Cube", "Buffer"][self.dimension as usize],
            when(self.multisampled, "MS"),
            when(self.arrayed, "Array"),
            when(self.shadow, "Shadow"),
        ]
        .concat()
    }

    fn from_keyword(word: &[u8]) -> Option<Image> {
        let (scalar, word) = match word {
            [b'i', rest @ ..] if !rest.starts_with(b"mage") => (Scalar::Int, rest),
            [b'u', rest @ ..] => (Scalar::Uint, rest),
            _ => (Scalar::Float, word),
        };
        let (class, word) = match word {
            [b't', b'e', b'x', b't', b'u', b'r', b'e', rest @ ..] => (ImageClass::Texture, rest),
            [b's', b'a', b'm', b'p', b'l', b'e', b'r', rest @ ..] => (ImageClass::Combined, rest),
            [b'i', b'm', b'a', b'g', b'e', rest @ ..] => (ImageClass::Storage, rest),
            _ => return None,
        };
        let (shadow, word) =
            word.strip_suffix(b"Shadow").map_or((false, word), |rest| (true, rest));
        let (dimension, multisampled, arrayed) = match word {
            b"1D" => (Dimension::One, false, false),
            b"1DArray" => (Dimension::One, false, true),
            b"2D" => (Dimension::Two, false, false),
            b"2DArray" => (Dimension::Two, false, true),
            b"Cube" => (Dimension::Cube, false, false),
            b"CubeArray" => (Dimension::Cube, false, true),
            b"2DMS" if !shadow => (Dimension::Two, true, false),
            b"2DMSArray" if !shadow => (Dimension::Two, true, true),
            b"3D" if !shadow => (Dimension::Three, false, false),
            b"Buffer" if !shadow => (Dimension::Buffer, false, false),
            _ => return None,
        };
        let exists = !shadow || (class == ImageClass::Combined && scalar == Scalar::Float);
        exists.then_some(Image { class, scalar, dimension, arrayed, multisampled, shadow })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Type {
    Void,
    Numeric(Numeric),
    /// An index into `Program::arrays`, where equal types share an entry.
    Array(u32),
    /// An index into `Program::structs`.
    Struct(u32),
    Image(Image),
    /// `sampler` or `samplerShadow`. GLSL lets either stand for the other, so use decides.
    Sampler,
}

impl Type {
    pub const BOOL: Type = Type::vector(Scalar::Bool, 1);
    pub const INT: Type = Type::vector(Scalar::Int, 1);
    pub const UINT: Type = Type::vector(Scalar::Uint, 1);
    pub const FLOAT: Type = Type::vector(Scalar::Float, 1);

    /// A vector, or a scalar if `rows` is 1.
    pub const fn vector(scalar: Scalar, rows: u8) -> Type {
        Type::Numeric(Numeric { scalar, columns: 1, rows })
    }

    pub const fn matrix(scalar: Scalar, columns: u8, rows: u8) -> Type {
        Type::Numeric(Numeric { scalar, columns, rows })
    }

    pub fn numeric(self) -> Option<Numeric> {
        match self {
            Type::Numeric(numeric) => Some(numeric),
            _ => None,
        }
    }

    /// The shape of a scalar or vector.
    pub fn lanes(self) -> Option<Numeric> {
        match self {
            Type::Numeric(numeric) if numeric.columns == 1 => Some(numeric),
            _ => None,
        }
    }

    pub fn is_opaque(self) -> bool {
        matches!(self, Type::Image(_) | Type::Sampler)
    }

    pub fn conversion_rank(self, target: Type) -> Option<u8> {
        match (self, target) {
            (Type::Numeric(from), Type::Numeric(to))
                if from.rows == to.rows && from.columns == to.columns =>
            {
                from.scalar.conversion_rank(to.scalar)
            }
            _ => (self == target).then_some(0),
        }
    }

    pub fn from_keyword(word: &[u8]) -> Option<Type> {
        let scalar = match word {
            b"void" => return Some(Type::Void),
            b"sampler" | b"samplerShadow" => return Some(Type::Sampler),
            b"bool" => Scalar::Bool,
            b"int" | b"int32_t" => Scalar::Int,
            b"uint" | b"uint32_t" => Scalar::Uint,
            b"int64_t" => Scalar::Int64,
            b"uint64_t" => Scalar::Uint64,
            b"float16_t" => Scalar::Half,
            b"float" | b"float32_t" => Scalar::Float,
            b"double" | b"float64_t" => Scalar::Double,
            _ => return composite(word).or_else(|| Image::from_keyword(word).map(Type::Image)),
        };
        Some(Type::vector(scalar, 1))
    }
}

fn composite(word: &[u8]) -> Option<Type> {
    let (prefix, columns, rows) = match *word {
        [ref prefix @ .., b'v', b'e', b'c', rows @ b'2'..=b'4'] => (prefix, b'1', rows),
        [ref prefix @ .., b'm', b'a', b't', size @ b'2'..=b'4'] => (prefix, size, size),
        [ref prefix @ .., b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => {
            (prefix, columns, rows)
        }
        _ => return None,
    };
    let scalar = match prefix {
        b"" | b"f32" => Scalar::Float,
        b"d" | b"f64" => Scalar::Double,
        b"f16" => Scalar::Half,
        _ if columns != b'1' => return None,
        b"b" => Scalar::Bool,
        b"i" | b"i32" => Scalar::Int,
        b"u" | b"u32" => Scalar::Uint,
        b"i64" => Scalar::Int64,
        b"u64" => Scalar::Uint64,
        _ => return None,
    };
    Some(Type::matrix(scalar, columns - b'0', rows - b'0'))
}
