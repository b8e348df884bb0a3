//! No name in a shader can break or capture what is generated.

use shader_macro::{Overrides as _, to_bytes, wgsl};

wgsl! { pub mod odd = "shaders/names.wgsl"; }

#[test]
fn keywords_are_raw_and_the_prelude_is_shadowed_safely() {
    let item = odd::Option { r#in: 1.0, r#box: [2.0; 3], r#gen: 3, _pad4: [0.0; 3] };
    assert_eq!(to_bytes(&odd::Vec { items: vec![item] }).len(), 48);
    assert_eq!(odd::Overrides { r#box: Some(2.0) }.pipeline_constants(), [("box", 2.0)]);
    assert_eq!([odd::r#gen::NAME, odd::core::NAME, odd::str_::NAME], ["gen", "core", "str"]);
}

#[test]
fn our_fixed_items_keep_their_names_and_the_rest_give_way() {
    assert_eq!((odd::SPIRV[0], odd::SPIRV_, odd::WGSL_), (0x0723_0203, 1, 2));
    assert_eq!(odd::r#in, odd::Overrides_ { a: 11 });
    assert_eq!((size_of::<odd::OptionPadded>(), size_of::<odd::OptionPadded_>()), (4, 48));
}

#[test]
fn constants_do_not_turn_parameters_into_patterns() {
    assert_eq!(
        [odd::None, odd::Some, odd::Ok, odd::f, odd::other, odd::value, odd::tail],
        [3, 4, 5, 6, 7, 8, 9]
    );
    assert_eq!(format!("{:?}", odd::usize_ { a: 1 }), "usize_ { a: 1 }");
}

#[test]
fn unicode_names_that_rust_would_merge_stay_apart() {
    assert_eq!(
        crate::floats(&to_bytes(&odd::Größe { 幅: 1.0, é: 2.0, é_: odd::π })),
        [1.0, 2.0, 3.0]
    );
}
