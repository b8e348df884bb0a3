#!/usr/bin/env python3
"""Usage: hard_inputs.py FOLDER [SCALE]

Writes FAMILY-SIZE.wgsl for shaders that would make a careless analysis recurse or go quadratic.
Each family has two sizes, one ten times the other. All are valid WGSL.
"""

import sys
from pathlib import Path

OUT = "@group(0) @binding(0) var<storage, read_write> out: array<u32>;\n"
UNIFORM = "@group(0) @binding(1) var<uniform> bound: u32;\n"
FAMILIES = []


def family(generate):
    FAMILIES.append(generate)
    return generate


def each(n, line, start=0):
    return "".join(line(i) + "\n" for i in range(start, n))


def main(body, declarations=""):
    entry = "@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) id: u32)"
    return f"{OUT}{UNIFORM}{declarations}{entry} {{\n{body}}}\n"


@family
def alias_chain(n):
    aliases = each(n, lambda i: f"alias T{i} = T{i + 1};") + f"alias T{n} = u32;\n"
    return main("out[0] = T0(1);\n", aliases)


@family
def override_chain(n):
    overrides = "override o0 = 1u;\n" + each(n, lambda i: f"override o{i} = o{i - 1} + 1;", 1)
    return main(f"out[0] = o{n - 1};\n", overrides)


@family
def pointer_chain(n):
    lets = each(n, lambda i: f"let p{i} = &*p{i - 1};", 1)
    return main(f"var x = id;\nlet p0 = &x;\n{lets}out[0] = *p{n - 1};\n")


@family
def pointer_call_chain(n):
    call = lambda i: f"fn f{i}(p: ptr<private, u32>) {{ g{i} += *p; f{i + 1}(p); }}"
    functions = each(n, call) + f"fn f{n}(p: ptr<private, u32>) {{ *p += 1; }}\n"
    variables = "var<private> x: u32;\n" + each(n, lambda i: f"var<private> g{i}: u32;")
    return main("f0(&x);\n", variables + functions)


@family
def variables_and_breaks(n):
    variables = each(n, lambda i: f"var v{i} = bound;")
    breaks = each(n, lambda i: f"v{i}++; if v{i} > bound {{ break; }}")
    return main(f"{variables}loop {{\n{breaks}workgroupBarrier();\n}}\n")


@family
def variables_and_loops(n):
    variables = each(n, lambda i: f"var v{i} = bound;")
    return main(variables + each(n, lambda i: f"while v{i} > 0 {{ v{i}--; workgroupBarrier(); }}"))


@family
def nested_loops(n):
    depth = 100
    variables = each(n // 10, lambda i: f"var v{i} = bound;")
    updates = each(n // 10, lambda i: f"v{i}++;")
    loops = each(depth, lambda i: f"for (var i{i} = 0u; i{i} < v0; i{i}++) {{")
    return main(f"{variables}{loops}{updates}workgroupBarrier();\n{'}' * depth}\n")


@family
def barrier_call_chain(n):
    call = lambda i: f"fn f{i}(x: u32) {{ if x > {i} {{ f{i + 1}(x); }} }}"
    return main("f0(bound);\n", each(n, call) + f"fn f{n}(x: u32) {{ workgroupBarrier(); }}\n")


@family
def filters(n):
    block = "@diagnostic(off, derivative_uniformity) if x > 0 { y += dpdx(x); }"
    body = each(n, lambda i: block)
    return f"@fragment fn main(@location(0) x: f32) -> @location(0) f32 {{\nvar y = x;\n{body}return y;\n}}\n"


@family
def warnings(n):
    body = each(n, lambda i: f"if dpdx(x) > {i} {{ _ = dpdy(x); }}")
    return f"diagnostic(warning, derivative_uniformity);\n@fragment fn main(@location(0) x: f32) {{\n{body}}}\n"


@family
def entry_points(n):
    entry = lambda i: f"@compute @workgroup_size(1) fn main{i}() {{ out[{i}] = 1; }}"
    return OUT + each(n // 10, entry)


@family
def entry_points_sharing_calls(n):
    chain = each(n // 10, lambda i: f"fn f{i}() {{ f{i + 1}(); }}") + f"fn f{n // 10}() {{ out[0] = 1; }}\n"
    return OUT + chain + each(n // 10, lambda i: f"@compute @workgroup_size(1) fn main{i}() {{ f0(); }}")


@family
def table_uses(n):
    table = "const table = array(" + ", ".join(str(i) for i in range(n)) + ");\n"
    return main(each(n, lambda i: f"out[{i}] = u32(table[id + {i}]);"), table)


@family
def wide_struct_uses(n):
    members = each(n // 2, lambda i: f"m{i}: u32,")
    uses = each(n // 2, lambda i: f"out[{i}] = s.m{i};")
    return main(uses, f"struct S {{\n{members}}}\n@group(0) @binding(2) var<storage> s: S;\n")


@family
def distinct_types(n):
    return main(each(n, lambda i: f"{{ var a: array<u32, {i + 1}>; a[id] = 1; out[0] += a[0]; }}"))


@family
def bindings(n):
    declare = lambda i: f"@group(1) @binding({i}) var<uniform> value{i}: u32;"
    return main(each(n // 5, lambda i: f"out[0] += value{i};"), each(n // 5, declare))


@family
def groups(n):
    declare = lambda i: f"@group({i + 1}) @binding(0) var<uniform> value{i}: u32;"
    return main(each(n // 20, lambda i: f"out[0] += value{i};"), each(n // 20, declare))


@family
def varyings(n):
    members = each(n // 10, lambda i: f"@location({i}) v{i}: f32,")
    return (
        f"struct V {{ @builtin(position) at: vec4f,\n{members}}}\n"
        "@vertex fn place() -> V { return V(); }\n"
        "@fragment fn shade(v: V) -> @location(0) f32 { return v.v0; }\n"
    )


@family
def skipped_operands(n):
    return main("out[0] = u32(false" + " && 1 / 0 == 1" * n + ");\n")


@family
def long_names(n):
    name = "a" * 100 * n
    return main(f"let {name} = id;\nout[0] = {name};\n")


@family
def one_line(n):
    return main(each(5 * n, lambda i: f"out[{i}] = id;")).replace("\n", " ")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    scale = int(sys.argv[2]) if len(sys.argv) > 2 else 1000
    for generate in FAMILIES:
        for size in (scale, 10 * scale):
            (folder / f"{generate.__name__}-{size}.wgsl").write_text(generate(size))
