// --- Unicode names, nested comments and every literal form
/* a /* b */ c */ const Δ = 0x1.8p1; const 𐰓𐰏 = 0X.4;
const_assert Δ == 3 && 𐰓𐰏 == .25 && 1e2f == 100 && 0x10u == 16 && 01.5 == 1.5;
const_assert 0x1p-1074 > 0 && 0x1.fffffffffffff8p0 == 2 && 0x1p-149f > 0;

// --- split operators
const a = 1--1;
const b: array<vec2<i32>,1>= array(vec2(a));
const_assert b[0].x == 2 && (a<3) == (4>a);

// --- an open comment
const a = 1; /* one /* two */
//           ^^ error: this comment is never closed

// --- a stray character
const a = 1 $ 2;
//          ^ error: unexpected character `$`

// --- a character that looks like another
const a = 1 − 2;
//          ^ error: unexpected character U+2212

// --- a malformed number
const a = 1.0d;
//        ^^^^ error: `1.0d` is not a number
// = the suffixes are `i`, `u`, `f` and `h`, as in `1u` and `1.5f`

// --- a leading zero
const a = 012;
//        ^^^ error: `012` starts with a zero
// = remove it; WGSL has no octal numbers

// --- out of range
const a = 4294967296u;
//        ^^^^^^^^^^^ error: `4294967296u` does not fit in `u32`
const b = 1e39f;
//        ^^^^^ error: `1e39f` does not fit in `f32`
// = the largest `f32` is `0x1.fffffep127f`, or `3.40282346e38f`
const c = 9223372036854775808;
//        ^^^^^^^^^^^^^^^^^^^ error: `9223372036854775808` does not fit in `abstract-int`

// --- an inexact hex float
const a = 0x1.0000001p0f;
//        ^^^^^^^^^^^^^^ error: `f32` cannot hold `0x1.0000001p0f` exactly

// --- reserved and special names
const filter = 1;
//    ^^^^^^ error: `filter` is a reserved word
// = choose another name, such as `filter_`
const loop = 2;
//    ^^^^ error: `loop` is a keyword
// = choose another name, such as `loop_`
const __x = 3;
//    ^^^ error: the name `__x` starts with two underscores
// = choose another name, such as `x_`

// --- just past the largest float
const a = 3.40282346e38f;
const b = 3.4028235e38f;
//        ^^^^^^^^^^^^^ error: `3.4028235e38f` does not fit in `f32`
// = the largest `f32` is `0x1.fffffep127f`, or `3.40282346e38f`

// --- a keyword as a rule name
diagnostic(off, if);
//              ^^ error: `if` is a keyword
// = choose another name, such as `if_`

// --- a byte-order mark
﻿const a = 1;
//<<^ error: unexpected character U+FEFF
// = this is a byte-order mark; remove it
