//! Prints the entry point. In general it copies GLSL's global inputs in, calls `main`, and copies out.

use super::Emitter;
use crate::base::Id;
use crate::glsl::tree::{ExprKind, Function, Storage, Variable, usage};
use crate::glsl::types::Type;
use crate::glsl::{Stage, Target};

impl Emitter<'_> {
    /// Whether `main` needs nothing around it. Its builtins are then parameters, which WGSL's
    /// uniformity analysis can see through.
    pub(super) fn main_is_entry_point(&self, globals: &[Id<Variable>]) -> bool {
        let needs_wrapper = |&id: &Id<Variable>| {
            self.is_initialized_late(id)
                || self.program.variables[id].usage & usage::OUTSIDE_MAIN != 0
        };
        self.stage == Stage::Compute && !globals.iter().any(needs_wrapper)
    }

    pub(super) fn direct_entry_point(&mut self, main: Id<Function>, globals: &[Id<Variable>]) {
        let inputs = self.fields(globals, Storage::Input);
        let body = self.begin_function(main);
        self.stage_attributes();
        self.push("\nfn main(");
        for (index, field) in inputs.iter().enumerate() {
            self.out.extend([
                if index == 0 { "" } else { ", " },
                &field.attributes,
                " ",
                &field.name,
                ": ",
            ]);
            self.ty(field.ty);
        }
        self.push(") ");
        self.open_entry_point();
        globals.iter().for_each(|&id| self.keep_declared(id));
        self.function_body(&body);
    }

    pub(super) fn entry_point(&mut self, globals: &[Id<Variable>]) {
        let main = self.program.main.expect("the front end has checked");
        self.place = self.program.functions[main].place;
        let (inputs, outputs) =
            (self.fields(globals, Storage::Input), self.fields(globals, Storage::Output));
        let (input_type, output_type) =
            (self.io_struct(&inputs, "Input"), self.io_struct(&outputs, "Output"));
        let input = self.fresh("input");
        let input = self.spelled(input);

        self.begin(self.program.functions[main].place);
        self.stage_attributes();
        self.push("\nfn main(");
        if !inputs.is_empty() {
            self.out.extend([&input, ": ", &input_type]);
        }
        self.push(") ");
        if !outputs.is_empty() {
            self.out.extend(["-> ", &output_type, " "]);
        }
        self.open_entry_point();
        for field in &inputs {
            self.out.extend(["    ", &field.global, " = "]);
            self.converted(&[&input, ".", &field.name].concat(), field.conversion);
            self.push(";\n");
        }
        for &id in globals {
            self.keep_declared(id);
            if let (true, Some(value)) =
                (self.is_initialized_late(id), self.program.variables[id].initializer)
            {
                self.begin(self.program.variables[id].place);
                let target = self.program.read(id, self.place);
                self.prepare(value);
                self.store(target, value);
            }
        }
        self.begin(self.program.functions[main].place);
        self.line(&(self.spelled(self.program.functions[main].name) + "();"));
        for (index, field) in outputs.iter().enumerate() {
            self.out.extend(if index == 0 {
                ["    return ", &output_type, "("]
            } else {
                [", ", "", ""]
            });
            self.converted(&field.global, field.conversion);
        }
        self.push(if outputs.is_empty() { "" } else { ");\n" });
        self.close();
    }

    fn open_entry_point(&mut self) {
        self.open();
        // Which operations lead to a `precise` value is not traced: all of them are kept exact.
        if self.program.is_precise {
            self.line("gl_precise();");
        }
    }

    /// As with glslang, a resource or constant is in the SPIR-V even if nothing uses it.
    fn keep_declared(&mut self, id: Id<Variable>) {
        let Variable { name, storage, ty, .. } = self.program.variables[id];
        let prefix = match storage {
            _ if self.target != Target::Vulkan => return,
            Storage::Specialization(_) | Storage::Handle => "    _ = ",
            Storage::Uniform | Storage::Buffer | Storage::PushConstant => "    _ = &",
            _ => return,
        };
        self.push(prefix);
        self.name(name);
        self.push(if self.program.array(ty).is_some() { "[0];\n" } else { ";\n" });
    }

    fn converted(&mut self, text: &str, conversion: Option<Type>) {
        let Some(ty) = conversion else { return self.push(text) };
        self.ty(ty);
        self.out.extend(["(", text, ")"]);
    }

    fn stage_attributes(&mut self) {
        self.push("@");
        self.push(self.stage.name());
        if self.stage == Stage::Fragment && self.program.early_fragment_tests {
            self.push(" @early_depth_test(force)");
        }
        if self.stage != Stage::Compute {
            return;
        }
        for (axis, size) in self.program.workgroup_size.into_iter().enumerate() {
            self.push(if axis == 0 { " @workgroup_size(" } else { ", " });
            match size {
                Some(size)
                    if !matches!(self.program.exprs[size].kind, ExprKind::Literal { .. }) =>
                {
                    self.expr(size)
                }
                _ => {
                    self.out +=
                        &size.and_then(|size| self.program.integer(size)).unwrap_or(1).to_string()
                }
            }
        }
        self.push(")");
    }
}
