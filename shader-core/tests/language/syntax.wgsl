// --- a missing semicolon does not hide the next error
fn f() {
  let a = 1
//         ^ error: expected `;`
// = add `;` here
  let b = a + c;
//            ^ error: `c` is not declared
}

// --- recovery keeps the names of broken statements and declarations
const k = ;
//        ^ error: expected an expression, found `;`
fn f() -> i32 {
  let a = (1 + ;
//             ^ error: expected an expression, found `;`
  return a + k;
}
fn g() -> u32 { return f(); }
//                     ^^^ error: expected `u32`, found `i32`
// = convert it with `u32(f())`

// --- an open block
fn f() {
  if true {
//        ^ error: this `{` is never closed

// --- a missing closing brace before a function
fn f() {
//     ^ error: this `{` is never closed
  let a = 1;
fn g() { f(); }
//<<~~ the next declaration starts here

// --- the end comes early
const a =
//       ^ error: expected an expression, found the end of the shader

// --- a missing comma
fn f() {
  let a = max(1 2);
//              ^ error: expected `,` or `)`, found `2`
}

// --- operators that need parentheses
fn f() {
  let a = 1 & 2 | 3;
//              ^ error: mixing `&` and `|` needs parentheses
// = put parentheses around the part to evaluate first
  let b = 1 < 2 < 3;
//              ^ error: `<` cannot be chained
// = put parentheses around the part to evaluate first
  let c = 1 << 2 + 3;
//          ^^ error: mixing `+` and `<<` needs parentheses
// = put parentheses around the part to evaluate first
  let d = true && false || true;
//                      ^^ error: mixing `&&` and `||` needs parentheses
// = put parentheses around the part to evaluate first
}

// --- a value with a template list
fn f() {
  let a = 1;
  let b = select(0, 1, a < 2, a > (3));
//                     ^ error: `a` is a value, and takes no template list
// = if `<` and `>` are comparisons, put each in parentheses
}

// --- a let without a value
fn f() {
  let a: f32;
//    ^ error: `let a` needs a value
// = add `= value`, or declare it with `var`
}

// --- an expression as a statement
fn f() {
  let a = 1;
  a + 1;
//  ^ error: expected an assignment or a call, found `+`
// = an expression is not a statement; assign its value, or put `return` before it
}

// --- a misplaced break-if
fn f() {
  loop { break if true; }
//             ^^ error: `break if` must be the last statement of a `continuing` block
// = write `if condition { break; }`
}

// --- two defaults in one clause
fn f() {
  switch 1 { case default, default {} }
//                         ^^^^^^^ error: this clause lists `default` twice
}

// --- a statement in a switch
fn f() {
  switch 1 { let a = 1; }
//           ^^^ error: expected `case` or `default`, found `let`
}

// --- a name declared twice in a scope
fn f(a: i32) {
//   ~ first declared here
  let a = 1;
//    ^ error: `a` is declared twice in one scope
// = choose another name; only an inner block can shadow one
}

// --- an empty struct
struct S {}
//     ^ error: struct `S` has no members

// --- members ended by semicolons
struct S { a: f32; b: f32 }
//               ^ error: struct members are separated by `,`
// = replace `;` with `,`

// --- late directives
const a = 1;
enable f16;
//<<^^^^^^ error: `enable` must come before all declarations
// = move it to the top

// --- unknown extensions
enable f17, buffer_view;
//     ^^^ error: `enable` knows no extension `f17`
// = did you mean `f16`?
//          ^^^^^^^^^^^ error: `enable` knows no extension `buffer_view`
// = write `requires buffer_view;`
requires f16;
//       ^^^ error: `requires` knows no extension `f16`
// = write `enable f16;`

// --- unknown and repeated attributes
@vertx fn a() {}
//<^^^^^ error: unknown attribute `@vertx`
// = did you mean `vertex`?
@fragment @fragment fn b() {}
//        ^^^^^^^^^ error: `@fragment` is given twice

// --- attribute arguments
@fragment() fn a() {}
//       ^ error: `@fragment` takes no arguments
@compute @workgroup_size(1, 2, 3, 4) fn b() {}
//       ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `@workgroup_size` takes one to three arguments
@id(1, 2) override c = 1;
//<<^^^^^^^^^ error: `@id` takes one argument

// --- attributes on statements
fn f() {
  @invariant {}
//^^^^^^^^^^ error: `@invariant` is not allowed on a statement
  @diagnostic(off, derivative_uniformity) let a = 1;
//                                        ^^^ error: expected a block, `if`, `switch` or loop after an attribute, found `let`
}

// --- diagnostic filters
diagnostic(off, derivative_uniformty);
//              ^^^^^^^^^^^^^^^^^^^^ warning: unknown diagnostic rule `derivative_uniformty`
// = did you mean `derivative_uniformity`?
diagnostic(off, subgroup_uniformity);
//              ~~~~~~~~~~~~~~~~~~~ first set here
diagnostic(error, subgroup_uniformity);
//                ^^^^^^^^^^^^^^^^^^^ error: the severity of `subgroup_uniformity` is set twice
diagnostic(loud, other.rule);
//         ^^^^ error: unknown severity `loud`
// = the severities are `error`, `warning`, `info` and `off`

// --- nothing is read after a mixing error
fn f() {
  if 1 >= 2 == true {}
//          ^^ error: mixing `>=` and `==` needs parentheses
// = put parentheses around the part to evaluate first
  let a = 1;
}

// --- a missing word
enable ;
//     ^ error: expected the name of an extension, found `;`
@1 fn a() {}
//<^ error: expected the name of an attribute, found `1`

// --- a declaration inside a function
fn f() {
  alias A = f32;
//^^^^^ error: expected a statement, found `alias`
// = this can only be declared at module scope; is a `}` missing before it?
}

// --- a for without parentheses
fn f() {
  for var i = 0; i < 2; i++ {}
//    ^^^ error: expected `(`, found `var`
// = the three parts of a `for` go in parentheses
}
// --- a stray `;` among the attributes of a resource
@group(0) @binding;(1) var<uniform> first: f32;
//                ^ error: expected `(`, found `;`
const between = 1;
@group(0) @binding(2); var<uniform> second: f32;
//                   ^ error: expected a declaration, found `;`
fn f() -> f32 { return first + second; }
// --- a function without its `{` keeps its variables
fn f(scale: f32) -> f32
    var sum = scale;
//  ^^^ error: expected `{`, found `var`
    if sum > 1 { sum = 1; }
    var half = sum / 2;
    return half;
}
var<private> after: missing;
//                  ^^^^^^^ error: `missing` is not declared
// --- a function without a body does not take the next declaration
fn f()
var<private> after: missing;
//<<^^^ error: expected `{`, found `var`
//                  ^^^^^^^ error: `missing` is not declared
