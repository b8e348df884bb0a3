//! Calls, and the functions that they make necessary.
//!
//! SPIR-V can pass only a whole variable by pointer, and no buffer at all. So a function with pointer
//! parameters has an instance for each shape of its arguments: the global or the kind of variable
//! that each is in, and the members on the way. Array indices are passed beside it.

use super::Lowerer;
use super::bytes::Bytes;
use super::place::{Origin, Place, PlaceId, Step, as_operand};
use super::statement::Flow;
use crate::base::zeroed;
use crate::lang::{Texture, TextureClass};
use crate::limits;
use crate::sema::model::{Function, FunctionId};
use crate::source::Diagnostic;
use crate::spirv::{Id, class, op};
use crate::syntax::ast::ExprId;
use crate::types::{Count, Properties, TypeId, TypeKind};
use std::collections::HashMap;

pub struct Instances {
    /// By `FunctionId`: its first instance, which is the only one if it takes just values.
    first: Box<[Id]>,
    by_shape: HashMap<Vec<u32>, Id>,
    /// Those that have been called and not yet lowered.
    pending: Vec<Instance>,
    /// The source text of the instances after the first, in bytes.
    repeated_bytes: usize,
}

struct Instance {
    function: FunctionId,
    id: Id,
    /// The path of each argument that is a place, each from its root on. A zero in place of the
    /// variable, an index or an offset stands for the next parameter.
    paths: Vec<Place>,
}

/// Stands for a length that is passed, where 0 means that there is none.
const PASSED_LENGTH: Id = Id::MAX;

/// Stands for an index that is passed, and may differ between invocations.
const NON_UNIFORM_INDEX: Id = Id::MAX;

impl Instances {
    pub fn new(functions: usize) -> Instances {
        let (by_shape, pending) = (HashMap::new(), Vec::with_capacity(functions.saturating_sub(1)));
        Instances { first: zeroed(functions), by_shape, pending, repeated_bytes: 0 }
    }
}

impl Lowerer<'_> {
    pub(super) fn call_function(&mut self, function: FunctionId, arguments: &[ExprId]) -> Id {
        let callee = &self.model.functions[function];

        let start = self.stack.len();
        let slot = self.stack.push(0);
        let mut paths = Vec::new();
        let mut index = 0;
        while index < arguments.len() {
            if self.is_passed_as_place(self.type_of(arguments[index])) {
                self.pass_place(self.place(arguments[index]), &mut paths);
            } else {
                let value = self.value(arguments[index]);
                self.stack.push(value);
            }
            index += 1;
        }
        let count = self.stack.len() - start - 1;
        if count > limits::PARAMETERS {
            let (name, limit) = (self.model.decl_name(callee.decl), limits::PARAMETERS);
            let message =
                format!("`{name}` needs {count} parameters, and SPIR-V's limit is {limit}");
            let note = "each array index inside a pointer argument is a parameter of its own";
            self.fail(Diagnostic::error(self.span, message).with_note(note));
        }
        let id = match self.instances.first[function.index()] {
            first if first != 0 && paths.is_empty() => first,
            _ => self.instance(function, paths),
        };
        self.stack[slot] = id;
        let ty = self.ty(callee.result);
        let result = self.b.op(op::FunctionCall, ty, &self.stack.as_slice()[start..]);
        self.stack.truncate(start);
        result
    }

    /// Pushes the arguments that stand for a place, and adds its shape to `paths`.
    fn pass_place(&mut self, id: PlaceId, paths: &mut Vec<Place>) {
        let mut place = self.places[id];
        if !matches!(place.step, Step::Root) {
            self.pass_place(place.parent, paths);
        }
        match place.step {
            Step::Root if self.is_passed_by_pointer(&place) => {
                if let Origin::Local(local) = place.root.origin {
                    self.remember_local(local, 0);
                }
                self.stack.push(place.root.variable);
                (place.root.variable, place.root.origin) = (0, Origin::Other);
            }
            // A constant index into a binding array needs no capability, so it stays one.
            Step::Fixed(_)
                if matches!(
                    self.types.kind(self.places[place.parent].ty),
                    TypeKind::BindingArray { .. }
                ) => {}
            Step::Fixed(index) if self.types.element(self.places[place.parent].ty).is_some() => {
                let index = self.uint(index);
                self.stack.push(index);
                place.step = Step::Dynamic(0, TypeId::U32);
            }
            Step::Dynamic(index, ty) => {
                let index = self.convert(index, ty, TypeId::U32);
                self.stack.push(index);
                let passed = if self.is_non_uniform(index) { NON_UNIFORM_INDEX } else { 0 };
                place.step = Step::Dynamic(passed, TypeId::U32);
            }
            Step::Bytes(bytes) => place.step = Step::Bytes(self.pass_bytes(id, bytes)),
            _ => {}
        }
        paths.push(place);
    }

    fn pass_bytes(&mut self, place: PlaceId, bytes: Bytes) -> Bytes {
        let ty = self.places[place].ty;
        let offset = self.byte_offset(bytes);
        self.stack.push(offset);
        let length = match self.types.kind(ty) {
            TypeKind::Buffer(_) => self.buffer_length(place),
            _ if self.types.is(ty, Properties::RUNTIME_SIZED) => bytes.length,
            _ => return Bytes::default(),
        };
        self.stack.push(length);
        Bytes { length: PASSED_LENGTH, ..Bytes::default() }
    }

    /// Any other root is a global that the callee names itself.
    fn is_passed_by_pointer(&self, root: &Place) -> bool {
        match (root.root.class, root.root.origin) {
            (class::Function | class::Private, _) | (class::UniformConstant, Origin::Other) => true,
            (class::UniformConstant, Origin::Global(global)) => {
                // A parameter would lose the decorations of a storage texture.
                let is_storage = matches!(
                    self.types.kind(root.ty),
                    TypeKind::Texture(Texture { class: TextureClass::Storage(..), .. })
                );
                !is_storage
                    && self.types.resource(root.ty) == root.ty
                    && !self.must_be_known(global)
            }
            _ => false,
        }
    }

    fn instance(&mut self, function: FunctionId, paths: Vec<Place>) -> Id {
        let mut shape = Vec::new();
        if !paths.is_empty() {
            shape.reserve(1 + paths.len() * 4);
            shape.push(function.raw);
            for place in &paths {
                shape.extend_from_slice(&match place.step {
                    Step::Root => [0, place.root.variable, place.root.class, place.ty.raw],
                    Step::Fixed(member) => [1, member, 0, 0],
                    Step::Dynamic(passed, _) => [2, passed, 0, place.ty.raw],
                    _ => [3, 0, 0, place.ty.raw],
                });
            }
            if let Some(&id) = self.instances.by_shape.get(&shape) {
                return id;
            }
        }
        let id = self.b.id();
        if self.instances.first[function.index()] == 0 {
            self.instances.first[function.index()] = id;
        } else {
            self.charge_for_instance(&self.model.functions[function], paths.len());
        }
        if !paths.is_empty() {
            self.instances.by_shape.insert(shape, id);
        }
        self.instances.pending.push(Instance { function, id, paths });
        id
    }

    fn charge_for_instance(&mut self, function: &Function, steps: usize) {
        self.instances.repeated_bytes += self.ast.decls[function.decl].span.range().len() + steps;
        if self.instances.repeated_bytes > limits::INSTANCE_BYTES {
            let (name, limit) = (self.model.decl_name(function.decl), limits::INSTANCE_BYTES);
            let message = format!(
                "copies of functions such as `{name}` pass the limit of {limit} bytes of source"
            );
            let note = "a function is compiled once for each combination of buffers, workgroup \
                        variables and struct members that its pointer arguments point into";
            self.fail(Diagnostic::error(self.span, message).with_note(note));
        }
    }

    /// Lowers every function that has been called, and those that they call.
    pub(super) fn lower_pending_functions(&mut self) {
        while !self.has_failed()
            && let Some(instance) = self.instances.pending.pop()
        {
            let function = &self.model.functions[instance.function];
            let (start, places) = (self.stack.len(), self.places.len());
            let result = self.ty(function.result);
            self.stack.push(result);
            self.push_parameter_types(function, &instance.paths);
            let (first, outer) =
                self.b.begin_function(instance.id, &self.stack.as_slice()[start..]);
            self.stack.truncate(start);
            self.enter_function(instance.function, instance.id);
            self.bind_parameters(function, &instance.paths, first);
            self.function_body(function);
            self.b.end_function(outer);
            self.places.truncate(places);
        }
    }

    fn push_parameter_types(&mut self, function: &Function, mut paths: &[Place]) {
        for index in 0..function.syntax.parameters.len() {
            let ty = self.model.locals[function.syntax.locals.at(index).index()].ty;
            if !self.is_passed_as_place(ty) {
                let ty = self.ty(ty);
                self.stack.push(ty);
                continue;
            }
            for place in take_path(&mut paths) {
                let words = match place.step {
                    Step::Root if place.root.variable == 0 => {
                        let pointee = self.ty(place.ty);
                        let ty = self.b.pointer_type(place.root.class, pointee);
                        self.stack.push(ty);
                        0
                    }
                    Step::Dynamic(..) => 1,
                    Step::Bytes(bytes) => 1 + (bytes.length != 0) as usize,
                    _ => 0,
                };
                for _ in 0..words {
                    let ty = self.ty(TypeId::U32);
                    self.stack.push(ty);
                }
            }
        }
    }

    fn bind_parameters(&mut self, function: &Function, mut paths: &[Place], mut parameter: Id) {
        let mut next = || {
            parameter += 1;
            parameter - 1
        };
        for index in 0..function.syntax.parameters.len() {
            let local = function.syntax.locals.at(index);
            let ty = self.model.locals[local.index()].ty;
            if !self.is_passed_as_place(ty) {
                self.bind_value(local, next());
                continue;
            }
            let mut current = PlaceId::new(0);
            for place in take_path(&mut paths) {
                current = match place.step {
                    Step::Root => {
                        let mut root = place.root;
                        if root.variable == 0 {
                            root.variable = next();
                            self.name_local(root.variable, local);
                        }
                        self.root_place(root, place.ty)
                    }
                    Step::Dynamic(passed, ty) => {
                        let index = next();
                        if passed == NON_UNIFORM_INDEX {
                            self.mark_non_uniform(index);
                        }
                        self.step(current, Step::Dynamic(index, ty), place.ty)
                    }
                    Step::Bytes(passed) => {
                        let dynamic = next();
                        let length = if passed.length != 0 { next() } else { 0 };
                        let bytes = Bytes { dynamic, constant: 0, length };
                        self.step(current, Step::Bytes(bytes), place.ty)
                    }
                    step => self.step(current, step, place.ty),
                };
            }
            // A buffer may have been passed as a smaller one.
            if let TypeKind::Pointer { store, .. } = self.types.kind(ty)
                && let TypeKind::Buffer(Count::Constant(_)) = self.types.kind(store)
            {
                self.places[current].ty = store;
            }
            self.locals[local].operand = as_operand(current);
        }
    }

    /// Resets what belongs to one function.
    pub(super) fn enter_function(&mut self, function: FunctionId, id: Id) {
        let name = self.ast.decls[self.model.functions[function].decl].name;
        if self.options.debug_names {
            self.b.name(id, self.model.text(name.span));
        }
        self.locate(name.span);
        self.flow = Flow::default();
        self.lengths.clear();
        self.discards.enter(self.model, function);
    }

    pub(super) fn function_body(&mut self, function: &Function) {
        self.block(function.syntax.body);
        if self.b.block() != 0 {
            // A function with a result gets here only by a path that no real run takes.
            let value =
                if function.result == TypeId::VOID { 0 } else { self.zero(function.result) };
            self.return_from_function(value);
        }
    }
}

/// Splits off the first path.
fn take_path<'a>(paths: &mut &'a [Place]) -> &'a [Place] {
    let steps = paths[1..].iter().take_while(|place| !matches!(place.step, Step::Root)).count();
    let (path, rest) = paths.split_at(1 + steps);
    *paths = rest;
    path
}
