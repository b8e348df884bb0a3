//! GLSL's keywords, and the words of the features that are refused.

use crate::glsl::types::Type;

#[derive(Clone, Copy)]
pub enum Word {
    Identifier,
    Keyword(Keyword),
    /// Its text says which.
    Qualifier,
    Type(Type),
    /// A type or qualifier of the feature named.
    Refused(&'static str),
    /// The token is not a word.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    If,
    Else,
    Switch,
    Case,
    Default,
    For,
    While,
    Do,
    Break,
    Continue,
    Return,
    Discard,
    Struct,
    Precision,
    True,
    False,
}

impl Word {
    pub fn of(text: &str) -> Word {
        Word::Keyword(match text.as_bytes() {
            b"if" => Keyword::If,
            b"else" => Keyword::Else,
            b"switch" => Keyword::Switch,
            b"case" => Keyword::Case,
            b"default" => Keyword::Default,
            b"for" => Keyword::For,
            b"while" => Keyword::While,
            b"do" => Keyword::Do,
            b"break" => Keyword::Break,
            b"continue" => Keyword::Continue,
            b"return" => Keyword::Return,
            b"discard" => Keyword::Discard,
            b"struct" => Keyword::Struct,
            b"precision" => Keyword::Precision,
            b"true" => Keyword::True,
            b"false" => Keyword::False,
            b"const" | b"in" | b"out" | b"inout" | b"uniform" | b"buffer" | b"shared"
            | b"layout" | b"flat" | b"smooth" | b"noperspective" | b"centroid" | b"sample"
            | b"invariant" | b"precise" | b"highp" | b"mediump" | b"lowp" | b"readonly"
            | b"writeonly" | b"coherent" | b"volatile" | b"restrict" => {
                return Word::Qualifier;
            }
            word => {
                return match (Type::from_keyword(word), refused(word)) {
                    (Some(ty), _) => Word::Type(ty),
                    (None, Some(feature)) => Word::Refused(feature),
                    (None, None) => Word::Identifier,
                };
            }
        })
    }
}

fn refused(word: &[u8]) -> Option<&'static str> {
    Some(match word {
        b"subpassInput" | b"subpassInputMS" | b"isubpassInput" | b"isubpassInputMS"
        | b"usubpassInput" | b"usubpassInputMS" => "subpass inputs",
        b"accelerationStructureEXT"
        | b"rayQueryEXT"
        | b"rayPayloadEXT"
        | b"rayPayloadInEXT"
        | b"hitAttributeEXT" => "ray tracing",
        b"devicecoherent"
        | b"queuefamilycoherent"
        | b"workgroupcoherent"
        | b"subgroupcoherent"
        | b"nonprivate" => "memory scopes",
        b"patch" => "tessellation",
        b"pervertexEXT" => "barycentric interpolation",
        b"perprimitiveEXT" | b"taskPayloadSharedEXT" => "mesh shading",
        b"attribute" | b"varying" | b"subroutine" | b"atomic_uint" | b"sampler2DRect" => {
            "OpenGL, not Vulkan"
        }
        b"int8_t" | b"uint8_t" | b"int16_t" | b"uint16_t" => "8-bit and 16-bit integers",
        [b'i' | b'u', b'8', b'v', b'e', b'c', b'2'..=b'4']
        | [b'i' | b'u', b'1', b'6', b'v', b'e', b'c', b'2'..=b'4'] => "8-bit and 16-bit integers",
        _ => return None,
    })
}
