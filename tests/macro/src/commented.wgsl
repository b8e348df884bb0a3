// ```
// panic!("a fenced comment ran");
// ```
struct Fenced {
    //
    //     panic!("an indented comment ran");
    a: vec3f, // "] #[derive(Oops)] #[doc = " \ */ [no_such_link] <b> https://example.com
}

/*
~~~rust
panic!("a block comment ran");
~~~
*/
const LIMIT = 1;

override scale = 1 + /*

    panic!("a default ran");

*/ 2;
