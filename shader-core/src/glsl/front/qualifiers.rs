//! Qualifiers, and the types that follow them.

use super::words::{Keyword, Word};
use super::{Front, Meaning};
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::Kind;
use crate::glsl::tree::{ExprKind, Length, Packing, Qualifiers, flag};
use crate::glsl::types::Type;
use crate::lang::TexelFormat;
use crate::limits;

/// The qualifiers of one declaration.
#[derive(Clone, Copy, Default)]
pub struct Written {
    pub kept: Qualifiers,
    pub storage: Option<StorageWord>,
    pub push_constant: bool,
    pub constant_id: Option<u32>,
    pub local_size: [Option<u32>; 3],
    pub local_size_id: [Option<u32>; 3],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StorageWord {
    In,
    Out,
    InOut,
    Uniform,
    Buffer,
    Shared,
}

impl Front<'_> {
    pub(super) fn qualifiers(&mut self) -> Result<Written> {
        let mut written = Written::default();
        while let Word::Qualifier = self.word() {
            let token = self.tokens[self.at];
            self.at += 1;
            let mut storage = None;
            let kept = &mut written.kept;
            match self.text(token.name).as_bytes() {
                b"layout" => self.layout(&mut written)?,
                b"in" => storage = Some(StorageWord::In),
                b"out" => storage = Some(StorageWord::Out),
                b"inout" => storage = Some(StorageWord::InOut),
                b"uniform" => storage = Some(StorageWord::Uniform),
                b"buffer" => storage = Some(StorageWord::Buffer),
                b"shared" => storage = Some(StorageWord::Shared),
                b"const" => kept.constant = true,
                b"flat" => kept.interpolation = Some("flat"),
                b"smooth" => kept.interpolation = Some("perspective"),
                b"noperspective" => kept.interpolation = Some("linear"),
                b"centroid" => kept.sampling = Some("centroid"),
                b"sample" => kept.sampling = Some("sample"),
                b"invariant" => kept.invariant = true,
                b"precise" => {
                    self.needs.precise = true;
                    self.note_extension("`precise`", token.place);
                }
                b"readonly" => kept.readonly = true,
                b"writeonly" => kept.writeonly = true,
                b"coherent" => kept.coherent = true,
                b"volatile" => kept.volatile = true,
                _ => {}
            }
            written.storage = match (written.storage, storage) {
                (Some(StorageWord::In), Some(StorageWord::Out)) => Some(StorageWord::InOut),
                (Some(_), Some(_)) => {
                    return Err(Error::new(
                        token.place,
                        "a declaration has one storage qualifier at most",
                    ));
                }
                (old, new) => new.or(old),
            };
        }
        Ok(written)
    }

    fn layout(&mut self, written: &mut Written) -> Result<()> {
        self.expect(Kind::OpenParen, "`(`")?;
        loop {
            let token = self.tokens[self.at];
            self.expect(Kind::Identifier, "a layout qualifier")?;
            let mut value = None;
            if self.eat(Kind::Assign) {
                let expr = self.conditional()?;
                let number = self.constant_integer(expr, "the value of a layout qualifier")?;
                let range =
                    |_| Error::new(self.place_of(expr), "this value must be from 0 to 2147483647");
                value = Some(i32::try_from(number).and_then(u32::try_from).map_err(range)?);
            }
            let word = self.text(token.name).to_ascii_lowercase();
            match (word.as_bytes(), value) {
                (b"early_fragment_tests", None) => self.program.early_fragment_tests = true,
                (b"depth_greater", None) => self.program.depth_mode = Some("greater"),
                (b"depth_less", None) => self.program.depth_mode = Some("less"),
                _ => layout_qualifier(&word, value, written, token.place)?,
            }
            if !self.eat(Kind::Comma) {
                return self.expect(Kind::CloseParen, "`)`");
            }
        }
    }

    /// The type that the current token names, if it names one.
    pub(super) fn type_name(&mut self) -> Result<Option<Type>> {
        let token = &self.tokens[self.at];
        Ok(match self.word() {
            Word::Type(ty) => Some(ty),
            Word::Identifier => match self.bindings[token.name.index()].meaning {
                Meaning::Struct(id) => Some(Type::Struct(id)),
                _ => None,
            },
            Word::Refused(feature) => {
                return Err(Error::unsupported(
                    token.place,
                    &format!("`{}` ({feature})", self.text(token.name)),
                ));
            }
            _ => None,
        })
    }

    pub(super) fn type_specifier(&mut self) -> Result<Type> {
        let ty = if self.eat_keyword(Keyword::Struct) {
            self.struct_declaration()?
        } else if let Some(ty) = self.type_name()? {
            self.at += 1;
            ty
        } else if let Word::Identifier = self.word() {
            return Err(self.undeclared("type", self.tokens[self.at].name, self.place()));
        } else {
            return Err(self.expected("a type"));
        };
        self.dimensions(ty)
    }

    /// Applies any `[N]` that follow to `element`. The first is the outermost.
    pub(super) fn dimensions(&mut self, element: Type) -> Result<Type> {
        let start = self.place();
        if !self.eat(Kind::OpenBracket) {
            return Ok(element);
        }
        self.nest()?;
        let length =
            if self.sees(Kind::CloseBracket) { Length::Unsized } else { self.array_length()? };
        self.expect(Kind::CloseBracket, "`]`")?;
        let element = self.dimensions(element)?;
        self.nesting -= 1;
        if element == Type::Void {
            return Err(Error::new(start, "an array cannot hold `void`"));
        }
        self.type_depth(element, start)?;
        Ok(self.program.array_of(element, length))
    }

    fn array_length(&mut self) -> Result<Length> {
        let expr = self.conditional()?;
        let count = match self.default_integer(expr, "the size of an array")? {
            count @ 1..=0x7fff_ffff => count as u32,
            count => {
                let message = format!(
                    "the size of an array must be from 1 to 2147483647, and this is {count}"
                );
                return Err(Error::new(self.place_of(expr), message));
            }
        };
        if self.flags(expr) & flag::SPECIALIZED == 0 {
            return Ok(Length::Fixed(count));
        }
        let length = Length::Specialized(expr, count);
        Ok(match self.program.exprs[expr].kind {
            ExprKind::Variable(id) => *self.specialized_lengths.entry(id).or_insert(length),
            _ => length,
        })
    }

    /// The depth of a type that holds `part`.
    pub(super) fn type_depth(&self, mut part: Type, place: Place) -> Result<usize> {
        let mut depth = 1;
        while let Some(array) = self.program.array(part) {
            (part, depth) = (array.element, depth + 1);
        }
        if let Type::Struct(id) = part {
            depth += self.program.structs[id as usize].depth;
        }
        if depth > limits::TYPE_DEPTH {
            return Err(Error::limit(place, "nested arrays and structs", limits::TYPE_DEPTH));
        }
        Ok(depth)
    }
}

fn layout_qualifier(
    word: &str,
    value: Option<u32>,
    written: &mut Written,
    place: Place,
) -> Result<()> {
    let kept = &mut written.kept;
    let refuse = |feature: &str| Err(Error::unsupported(place, &format!("`{word}` ({feature})")));
    match (word.as_bytes(), value) {
        (b"location", Some(_)) => kept.location = value,
        (b"binding", Some(_)) => kept.binding = value,
        (b"set", Some(set)) => kept.set = set,
        (b"offset", Some(_)) => kept.offset = value,
        (b"index", Some(0 | 1)) => kept.index = value,
        (b"index", Some(_)) => return Err(Error::new(place, "`index` must be 0 or 1")),
        (b"align", Some(align)) if align.is_power_of_two() => kept.align = value,
        (b"align", Some(_)) => return Err(Error::new(place, "`align` must be a power of two")),
        (b"constant_id", Some(_)) => written.constant_id = value,
        (b"local_size_x" | b"local_size_y" | b"local_size_z", Some(_)) => {
            written.local_size[usize::from(word.as_bytes()[11] - b'x')] = value;
        }
        (b"local_size_x_id" | b"local_size_y_id" | b"local_size_z_id", Some(_)) => {
            written.local_size_id[usize::from(word.as_bytes()[11] - b'x')] = value;
        }
        (b"push_constant", None) => written.push_constant = true,
        (b"std140", None) => kept.packing = Some(Packing::Std140),
        (b"std430", None) => kept.packing = Some(Packing::Std430),
        (b"scalar", None) => kept.packing = Some(Packing::Scalar),
        (b"row_major", None) => kept.row_major = Some(true),
        (b"column_major", None) => kept.row_major = Some(false),
        (b"component", Some(0))
        | (b"origin_upper_left" | b"depth_any" | b"depth_unchanged", None) => {}
        (b"component", Some(_)) => return refuse("variables that share a location"),
        (b"input_attachment_index", _) => return refuse("subpass inputs"),
        (b"buffer_reference" | b"buffer_reference_align", _) => return refuse("buffer references"),
        (b"descriptor_heap" | b"descriptor_stride", _) => return refuse("descriptor heaps"),
        (b"xfb_buffer" | b"xfb_offset" | b"xfb_stride", _) => return refuse("transform feedback"),
        (b"shared" | b"packed" | b"pixel_center_integer", _) => {
            return refuse("OpenGL, not Vulkan");
        }
        (
            b"points" | b"lines" | b"triangles" | b"quads" | b"isolines" | b"line_strip"
            | b"triangle_strip",
            _,
        )
        | (b"vertices" | b"max_vertices" | b"invocations", _) => {
            return refuse("geometry and tessellation stages");
        }
        (b"location" | b"binding" | b"set" | b"offset" | b"constant_id", None) => {
            return Err(Error::new(place, format!("`{word}` needs a value, as in `{word} = 0`")));
        }
        _ => match texel_format(word) {
            Some(format) if value.is_none() => kept.format = Some(format),
            _ => return Err(Error::new(place, format!("unknown layout qualifier `{word}`"))),
        },
    }
    Ok(())
}

fn texel_format(word: &str) -> Option<TexelFormat> {
    let wgsl = match word {
        "r11f_g11f_b10f" => "rg11b10ufloat".into(),
        "rgb10_a2" => "rgb10a2unorm".into(),
        "rgb10_a2ui" => "rgb10a2uint".into(),
        _ => {
            let (channels, suffix) = word.split_at(word.rfind(|c: char| c.is_ascii_digit())? + 1);
            let kinds =
                [("", "unorm"), ("_snorm", "snorm"), ("f", "float"), ("i", "sint"), ("ui", "uint")];
            [channels, kinds.iter().find(|kind| kind.0 == suffix)?.1].concat()
        }
    };
    TexelFormat::NAMES.iter().position(|name| *name == wgsl).map(|index| TexelFormat::ALL[index])
}
