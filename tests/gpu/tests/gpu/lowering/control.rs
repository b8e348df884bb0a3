//! The order of evaluation, and control flow.

use super::check;

const LOG: &str = "
    var<private> x = 1;
    fn log(value: i32) -> i32 { put(value); return value; }
    fn bump() -> i32 { x *= 10; return 2; }";

#[test]
fn operands_are_loaded_before_later_calls() {
    let body = "put(x + bump()); put(bump() + x); x += bump(); put(x); put(vec2(x, bump()).x);";
    check(LOG, body, &[3, 102, 102, 102]);
}

#[test]
fn a_target_is_evaluated_first_and_once() {
    let body =
        "var a: array<i32, 3>; a[log(1)] = log(5); a[log(1)] += log(6); a[log(1)]++; put(a[1]);";
    check(LOG, body, &[1, 5, 1, 6, 1, 12]);
}

#[test]
fn only_the_logical_operators_short_circuit() {
    let body = "
        _ = log(0) == 1 && log(1) == 1;
        _ = log(2) == 2 || log(3) == 3;
        _ = (log(4) == 0) & (log(5) == 0);
        _ = select(log(6), log(7), log(8) == 8);
        _ = false && log(9) == 9;
        _ = true && log(10) == 10;
        put(i32(n(1) == 1 && (log(11) == 0 || (log(12) == 12 && log(13) == 13))));";
    check(LOG, body, &[0, 2, 4, 5, 6, 7, 8, 10, 11, 12, 13, 1]);
}

#[test]
fn a_variable_starts_afresh_each_time_it_is_declared() {
    let declarations =
        "var<private> p: array<i32, 2>; fn fresh() -> i32 { var v = 5; v++; return v; }";
    let body = "
        put(p[n(1)]);
        for (var i = 0; i < 2; i++) {
            var a: array<i32, 2>; var b = 3;
            put(a[n(1)]); put(b); put(fresh());
            a[n(1)] = 7; b = 8;
        }";
    check(declarations, body, &[0, 0, 3, 6, 0, 3, 6]);
}

#[test]
fn break_and_continue_leave_the_right_construct() {
    let body = "
        for (var i = 0; i < 6; i++) {
            switch i {
                case 0: { continue; }
                case 1, default, 2: { if i == 2 { break; } put(10 + i); }
                case 4: { loop { break; } put(40); }
            }
            put(i);
        }
        var k = 0;
        loop {
            let next = k + 1;
            if k == 1 { continue; }
            put(100 + k);
            continuing { k = next; break if next == 3; }
        }";
    check("", body, &[11, 1, 2, 13, 3, 40, 4, 15, 5, 100, 102]);
}

#[test]
fn code_that_cannot_be_reached_does_no_harm() {
    let declarations = "
        fn first() -> i32 { loop { return 1; let late = n(2); continuing { put(late); } } }
        fn second(c: bool) -> i32 { if c { return 2; } else { return 3; } put(99); return 4; }
        fn third(k: i32) -> i32 { switch k { case 0: { return 5; } default: { return 6; } } }
        fn fourth() -> i32 { var i = 0; loop { i++; if i == n(7) { return i; } } }";
    let body = "put(first()); put(second(n(0) == 0)); put(third(n(1))); put(fourth()); while false { put(99); }";
    check(declarations, body, &[1, 2, 6, 7]);
}

#[test]
fn a_long_chain_takes_one_branch_each_time_round() {
    let branches: Vec<_> = (0..200).map(|i| format!("if k <= {i} {{ put({i}); }}")).collect();
    let body = format!(
        "for (var i = 0; i < 7; i++) {{
            let k = n(array(150, 0, 64, 500, 63, 199, 127)[i]);
            {} else {{ put(-1); continue; }}
            if i == 5 {{ break; }}
        }}",
        branches.join(" else ")
    );
    check("", &body, &[150, 0, 64, -1, 63, 199]);
}

#[test]
fn a_bounded_loop_runs_as_long_as_it_should() {
    let body = "
        var total = 0;
        for (var outer = 0; outer != n(3); outer++) { var i = 0; while i != n(1000) { i++; total++; } }
        put(total);";
    check("", body, &[3000]);
}

#[test]
fn a_counter_takes_each_value_up_to_the_end_of_its_type() {
    let body = "
        let top = n(2147483647);
        for (var i = top - 2; i <= top - 1; i++) { put(top - i); }
        for (var i = top - 7; i < top - 3; i += 4) { put(top - i); }
        for (var i = u32(n(5)); i > u32(n(1)); i -= 4) { put(i32(i)); }
        for (var i = 3; 1 < i; i--) { put(i); }
        for (var i = 3; i < 3; i++) { put(99); }";
    check("", body, &[2, 1, 7, 5, 3, 2]);
}

#[test]
fn an_endless_loop_ends_before_its_counter_wraps() {
    let body = "
        let top = n(2147483647);
        let zero = u32(n(0));
        for (var i = top - 1; i <= top; i++) { put(top - i); }
        for (var i = 5u; i >= zero; i -= 4) { put(i32(i)); }";
    check("", body, &[1, 5]);
}

/// From these first values the counter wraps after 2^31 rounds, which Mesa must not be led to count.
#[test]
fn a_loop_that_could_wrap_does_not_hang_the_drivers_compiler() {
    let body = "
        let one = n(1);
        for (var i = -1; i <= one; i++) { put(i); }
        for (var i = 0; i >= -one; i--) { put(i); }";
    check("", body, &[-1, 0, 1, 0, -1]);
}

#[test]
fn a_loop_with_another_way_out_goes_on_after_its_counter_wraps() {
    let declarations = "
        fn returns(last: u32) { for (var i = last; i <= last; i++) { if i == 1 { return; } put(i32(i)); } }";
    let body = "
        let last = u32(n(-1));
        for (var i = last; i <= last; i++) { if i == 1 { break; } put(i32(i)); }
        returns(last);
        var limit = last;
        for (var i = last; i <= limit; i++) { put(i32(i)); limit = 0; }
        for (var i = last - 1; i < last; i += 3) { put(i32(i)); if i == 1 { break; } }";
    check(declarations, body, &[-1, 0, -1, 0, -1, 0, -2, 1]);
}

#[test]
fn a_continuing_block_can_hold_branches_that_all_jump() {
    let body = "
        var round = 0;
        loop {
            continuing {
                for (var i = 0; i < 4; i++) { put(i); if i < round { continue; } else { break; } put(99); }
                switch round { default { if round == n(1) { break; } else { put(10); break; } } }
                loop { if round == 0 { break; } else { put(20); break; } }
                var more = round;
                while more > 0 { more--; put(30); switch more { default { continue; } } }
                round++;
                break if round == 2;
            }
        }";
    check("", body, &[0, 10, 0, 1, 20, 30]);
}
