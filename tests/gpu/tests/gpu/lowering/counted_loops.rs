//! Random `for` loops against a model. What the compiler infers from a counter drops clamps, first
//! tests and bounds, and is most easily wrong near the ends of the counter's type.

use super::{program, results, variants};
use test_support::Random;

const TABLE: [u32; 4] = [101, 211, 307, 401];
/// A loop that would go on for longer is given another way out.
const ROUNDS: u32 = 40;
const LOOPS_IN_SHADER: usize = 50;

struct Loop {
    is_signed: bool,
    first: i64,
    limit: i64,
    /// With the counter on the left.
    comparison: &'static str,
    update: &'static str,
    step: i64,
}

impl Loop {
    fn random(random: &mut Random) -> Loop {
        let is_signed = random.one_in(2);
        let centre = *random.pick(&[0, 0, 0, 3, 1 << 31]);
        let mut value = || wrap(is_signed, centre + random.below(7) as i64 - 3);
        let (first, limit) = (value(), value());
        let comparison = *random.pick(&["<", "<=", ">", ">=", "<", "<=", ">", ">=", "!="]);
        let towards_limit = if comparison.starts_with('<') { "+" } else { "-" };
        let update = match random.one_in(2) {
            true => towards_limit,
            false => *random.pick(&["+", "-", ">>", "/", "*"]),
        };
        let step = match update {
            "+" | "-" => *random.pick(&[1, 1, 1, 2, 3, 4, 0, -1, 1 << 30, i32::MAX.into()]),
            _ => *random.pick(&[1, 2, 3]),
        };
        Loop { is_signed, first, limit, comparison, update, step: wrap(is_signed, step) }
    }

    /// A hash of each round's counter and element, and whether the condition ends the loop in time.
    fn run(&self) -> (u32, bool) {
        let (mut counter, mut hash) = (self.first, 1u32);
        for _ in 0..ROUNDS {
            let order = counter.cmp(&self.limit);
            let passes = match self.comparison {
                "<" => order.is_lt(),
                "<=" => order.is_le(),
                ">" => order.is_gt(),
                ">=" => order.is_ge(),
                _ => order.is_ne(),
            };
            if !passes {
                return (hash, true);
            }
            let element = TABLE[(counter as u32).min(3) as usize];
            hash = hash.wrapping_mul(31).wrapping_add(counter as u32).wrapping_add(element);
            let next = match self.update {
                "+" => counter + self.step,
                "-" => counter - self.step,
                ">>" => counter >> self.step,
                "/" => counter / self.step,
                _ => counter * self.step,
            };
            counter = wrap(self.is_signed, next);
        }
        (hash, false)
    }

    /// The function `name`, which returns the hash, written in one of the ways that mean the same.
    fn source(&self, name: &str, ends: bool, random: &mut Random) -> String {
        let &Loop { first, limit, comparison, update, step, .. } = self;
        let ty = if self.is_signed { "i32" } else { "u32" };
        let hidden = |value: i64| format!("{ty}(n({}))", value as i32);
        let first = if random.one_in(3) { hidden(first) } else { format!("{ty}({first})") };
        let bound = match random.below(7) {
            0 => hidden(limit),
            1 => "limit".to_owned(),
            2 => format!("{name}_limit"),
            3 if limit >= 0 => format!("(limit & {limit})"),
            3 | 4 if limit == 0 => format!("array<{ty}, 2>()[1]"),
            _ => format!("{ty}({limit})"),
        };
        let condition = match comparison {
            _ if random.one_in(2) => format!("i {comparison} {bound}"),
            "<" | "<=" => format!("{bound} {} i", comparison.replace('<', ">")),
            _ => format!("{bound} {} i", comparison.replace('>', "<")),
        };
        let update = match update {
            "+" | "-" if step == 1 && random.one_in(2) => format!("i{update}{update}"),
            _ if random.one_in(2) => format!("i {update}= {step}"),
            _ => format!("i = i {update} {step}"),
        };
        let exit = match *random.pick(&["break", "return hash"]) {
            exit if !ends || random.one_in(4) => {
                format!("if rounds == {ROUNDS} {{ {exit}; }}")
            }
            _ => "if rounds == 1 { continue; }".to_owned(),
        };
        format!(
            "override {name}_limit: {ty} = {limit};
            fn {name}() -> u32 {{
                let limit = {};
                var hash = 1u;
                var rounds = 0;
                for (var i = {first}; {condition}; {update}) {{
                    hash = hash * 31 + u32(i) + data.table[i];
                    rounds++;
                    {exit}
                }}
                return hash;
            }}\n",
            hidden(limit)
        )
    }
}

fn wrap(is_signed: bool, value: i64) -> i64 {
    if is_signed { (value as i32).into() } else { (value as u32).into() }
}

#[test]
fn a_counted_loop_takes_the_rounds_and_elements_of_its_model() {
    for seed in 0..16 {
        let mut random = Random::new(seed);
        let (mut functions, mut expected, mut body) = (Vec::new(), Vec::new(), String::new());
        for index in 0..LOOPS_IN_SHADER {
            let counted = Loop::random(&mut random);
            let (hash, ends) = counted.run();
            functions.push(counted.source(&format!("f{index}"), ends, &mut random));
            expected.push(hash as i32);
            body += &format!("put(i32(f{index}()));");
        }
        // Without its clamp an index past the table reads a zero, whether or not the driver checks it.
        let declarations = format!(
            "struct Data {{ table: array<u32, 4>, after: array<u32, 8> }}
            @group(0) @binding(2) var<storage> data: Data;
            {}",
            functions.concat()
        );
        let data = [&TABLE[..], &[0; 8]].concat();
        let variants = variants(&program(&declarations, &body).read_only(0, 2, &data));
        let found = results(&variants[seed as usize % 2]);
        for (index, function) in functions.iter().enumerate() {
            assert_eq!(found[index], expected[index], "seed {seed}:\n{function}");
        }
    }
}
