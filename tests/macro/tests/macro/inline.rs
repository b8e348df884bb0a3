//! Inline WGSL must mean what the same text in a file would, though Rust has lexed it first.

use crate::compiled;
use shader_macro::wgsl;

#[test]
fn numbers_that_rust_splits_are_joined() {
    wgsl! { mod numbers {
        const A = array(1.f, 1., .5, 1.e2, 1.e-2, 1.E+2f, 2e-1f, 0x1p-2, 0x1.p2, 0x1p+1f, 0xf.fp0, .5e+1, 0.f - 1.);
        const B = array(0x1e - 1, 0x1e-1, 0xE+1, 3 - -1, 3- - 1, vec2(1, 2).y, array(4, 5)[1]);
    } }
    assert_eq!(
        numbers::A,
        [1.0, 1.0, 0.5, 100.0, 0.01, 100.0, 0.2, 0.25, 4.0, 2.0, 15.9375, 5.0, -1.0]
    );
    assert_eq!(numbers::B, [29, 29, 15, 4, 4, 2, 5]);
}

#[test]
fn operators_keep_their_pieces_together_and_apart() {
    macro_rules! both {
        ($($code:tt)*) => { wgsl! { mod forwarded { $($code)* } } };
    }
    both! {
        @group(0) @binding(0) var<storage, read_write> out: array<vec2<u32>>;
        @compute @workgroup_size(1) fn main() {
            var i = 0u; var v: array<vec2<u32>, 2>= array(vec2(1u), vec2(2u));
            i++; i--; i >>= 1u; i <<= 2u; i ^= ~i;
            let p = &i; *p = (3 * *p) & 7;
        }
    }
    let text = "@group(0) @binding(0) var<storage, read_write> out: array<vec2<u32>>;
        @compute @workgroup_size(1) fn main() {
            var i = 0u; var v: array<vec2<u32>, 2>= array(vec2(1u), vec2(2u));
            i++; i--; i >>= 1u; i <<= 2u; i ^= ~i;
            let p = &i; *p = (3 * *p) & 7;
        }";
    assert_eq!(forwarded::SPIRV, compiled(text));
}

#[test]
fn doc_comments_stay_comments() {
    wgsl! { mod commented {
        //! const HIDDEN = oops;
        /// A "quoted" \ comment */ with const X = 1;
        /** Two
        lines */
        const X = 2;
    } }
    assert_eq!(commented::X, 2);
    assert!(commented::WGSL.contains("/// A \"quoted\" \\ comment */ with const X = 1;\n"));
}

#[test]
fn a_fragment_of_another_macro_keeps_its_precedence() {
    macro_rules! shader {
        ($sum:expr, $either:expr, $negative:expr, $ty:ty, $($statement:stmt),*) => { wgsl! { mod made {
            const PRODUCT: $ty = array($sum * 3, $negative * 2);
            const NEITHER = !$either;
            fn count(a: i32) -> i32 { var b = 0; $($statement;)* }
        } } };
    }
    shader!(1 + 2, 1 == 2 || 1 <= 2, -4, array<i32, 2>, b += a * 2, if a + b > 0 { b = a - 1; }, return a + b);
    assert_eq!((made::PRODUCT, made::NEITHER), ([9, -8], false));
}
