//! Overrides that have no value yet, as specialisation constants.
//!
//! An expression over them is ordinary code, which the driver folds. Only sizes must be constants,
//! and for those the same lowering writes `OpSpecConstantOp`.

use super::Lowerer;
use super::constant::float_bits;
use super::emit::lanes;
use crate::base::{BitSet, zeroed};
use crate::eval::Value;
use crate::lang::Scalar;
use crate::sema::Model;
use crate::sema::model::{EntryPoint, Meaning, OverrideId};
use crate::source::Diagnostic;
use crate::spirv::{Id, decoration, glsl, op};
use crate::syntax::ast::{ExprId, Tree};
use crate::types::{Count, TypeId};

/// What has been written for each override, by `OverrideId`, or 0.
pub struct Overrides {
    constants: Box<[Id]>,
    /// This and the next two are for an override whose default depends on others.
    is_set: Box<[Id]>,
    /// The private variable that each entry point puts its value in.
    variables: Box<[Id]>,
    /// Its value as a constant, for sizes.
    specialized: Box<[Id]>,
    /// By the index in a `Count::Override`.
    sizes: Box<[Id]>,
}

impl Overrides {
    pub fn new(model: &Model) -> Overrides {
        let table = || zeroed(model.overrides.len());
        Overrides {
            constants: table(),
            is_set: table(),
            variables: table(),
            specialized: table(),
            sizes: zeroed(model.override_sizes.len()),
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn override_value(&mut self, id: OverrideId) -> Id {
        if self.dependent_default(id).is_none() {
            self.specialization_constant(id)
        } else if self.specializing {
            self.overrides.specialized[id.index()]
        } else {
            self.op(op::Load, self.model.overrides[id].ty, &[self.overrides.variables[id.index()]])
        }
    }

    /// The initialiser of an override, if that waits on others.
    fn dependent_default(&self, id: OverrideId) -> Option<Tree> {
        let tree = self.model.overrides[id].initializer?;
        let waits =
            self.pipeline.override_value(id).is_none() && self.constant_of(tree.root).is_none();
        waits.then_some(tree)
    }

    /// The bits that an override has until it is specialised. With no constant default it is 1.
    fn default_bits(&self, id: OverrideId) -> u64 {
        let declared = &self.model.overrides[id];
        let scalar = lanes(declared.ty).0;
        let default = declared.initializer.and_then(|tree| self.constant_of(tree.root));
        match default.map(|constant| self.constants[constant].value) {
            Some(Value::Bool(value)) => value as u64,
            Some(Value::Int(value)) => value as u64,
            Some(Value::Float(value)) => float_bits(scalar, value),
            _ if scalar.is_float() => float_bits(scalar, 1.0),
            _ => 1,
        }
    }

    fn specialization_constant(&mut self, id: OverrideId) -> Id {
        if self.overrides.constants[id.index()] == 0 {
            let declared = &self.model.overrides[id];
            let (scalar, bits) = (lanes(declared.ty).0, self.default_bits(id));
            let constant = self.new_specialization_constant(scalar, bits, declared.spec_id);
            self.name(constant, self.model.decl_name(declared.decl));
            self.overrides.constants[id.index()] = constant;
        }
        self.overrides.constants[id.index()]
    }

    fn new_specialization_constant(&mut self, scalar: Scalar, bits: u64, spec_id: u32) -> Id {
        let constant = if scalar == Scalar::Bool {
            let opcode = if bits != 0 { op::SpecConstantTrue } else { op::SpecConstantFalse };
            let ty = self.ty(TypeId::BOOL);
            self.b.distinct_constant(opcode, ty, &[])
        } else {
            self.number(op::SpecConstant, scalar, bits)
        };
        self.b.decorate(constant, decoration::SpecId, &[spec_id]);
        constant
    }

    /// The value that was set, or else that of the initialiser.
    fn set_or_default(&mut self, id: OverrideId, initializer: Tree) -> Id {
        let declared = &self.model.overrides[id];
        if self.overrides.is_set[id.index()] == 0 {
            let spec_id = declared.is_set_spec_id.expect("its default depends on others");
            self.overrides.is_set[id.index()] =
                self.new_specialization_constant(Scalar::Bool, 0, spec_id);
        }
        let (set, default) = (self.specialization_constant(id), self.tree_value(initializer));
        self.op(op::Select, declared.ty, &[self.overrides.is_set[id.index()], set, default])
    }

    /// Evaluates, in order, the overrides of an entry point whose defaults depend on others.
    pub(super) fn initialize_overrides(&mut self, entry: &EntryPoint) {
        for &id in &entry.reach.overrides {
            let Some(initializer) = self.dependent_default(id) else { continue };
            if self.overrides.variables[id.index()] == 0 {
                let ty = self.ty(self.model.overrides[id].ty);
                self.overrides.variables[id.index()] = self.internal_variable(ty, 0);
            }
            let value = self.set_or_default(id, initializer);
            self.b.emit(op::Store, &[self.overrides.variables[id.index()], value]);
        }
    }

    /// The `u32` constant for a length that is not `Count::Runtime`.
    pub(super) fn fixed_count(&mut self, count: Count) -> Id {
        let index = match count {
            Count::Constant(count) => return self.uint(count),
            Count::Override(index) => index as usize,
            Count::Runtime => unreachable!("not a fixed count"),
        };
        if self.overrides.sizes[index] == 0 {
            self.overrides.sizes[index] = self.size_constant(self.model.override_sizes[index].expr);
        }
        self.overrides.sizes[index]
    }

    /// An `i32` or `u32` override-expression as a `u32` constant.
    pub(super) fn size_constant(&mut self, tree: Tree) -> Id {
        if let Some(constant) = self.constant_of(tree.root) {
            return self.uint(self.integer_value(constant) as u32);
        }
        let code_size = self.b.code_size();
        self.specializing = true;
        for id in self.unspecialized_dependencies(tree) {
            let initializer = self.dependent_default(id).expect("a dependent override");
            self.overrides.specialized[id.index()] = self.set_or_default(id, initializer);
        }
        let mut size = self.tree_value(tree);
        // An operation hides a default of 0 from validators; the size is checked when it is set.
        let root = self.model.expr(tree.root);
        let is_zero = matches!(root.meaning, Meaning::Override(id) if self.default_bits(id) == 0);
        if root.ty == TypeId::I32 || is_zero {
            size = self.specialized_op(op::Bitcast, TypeId::U32, &[size]);
        }
        self.specializing = false;
        if self.b.code_size() != code_size {
            let span = self.ast.exprs[tree.root].span;
            let message = "this size cannot be specialised, so its overrides need a value";
            let note = "SPIR-V can specialise a size only through integer and boolean operations";
            let help = "give a value to each override that it depends on";
            self.fail(Diagnostic::error(span, message).with_note(note).with_help(help));
        }
        size
    }

    /// The dependent overrides that a size needs and no earlier size did, in dependency order.
    fn unspecialized_dependencies(&self, tree: Tree) -> Vec<OverrideId> {
        let mut pending = Vec::new();
        self.push_evaluated_overrides(tree, &mut pending);
        let mut found = BitSet::new(self.model.overrides.len());
        while let Some(id) = pending.pop() {
            if self.overrides.specialized[id.index()] == 0
                && let Some(initializer) = self.dependent_default(id)
                && found.insert(id.index())
            {
                self.push_evaluated_overrides(initializer, &mut pending);
            }
        }
        found.ids().to_vec()
    }

    /// The overrides that `tree` names, except on a side of `&&` or `||` that is known to be skipped.
    fn push_evaluated_overrides(&self, tree: Tree, overrides: &mut Vec<OverrideId>) {
        let mut index = tree.first.index();
        while index <= tree.root.index() {
            if let Some(end) = self.pipeline.skip_decided(ExprId::new(index)) {
                index = end.index();
            } else if let Meaning::Override(id) = self.model.exprs[index].meaning {
                overrides.push(id);
            }
            index += 1;
        }
    }

    /// An operation on constants. One that cannot be specialised is written as code, which
    /// [`size_constant`](Self::size_constant) then reports.
    pub(super) fn specialized_op(&mut self, opcode: u32, ty: TypeId, operands: &[u32]) -> Id {
        let type_id = self.ty(ty);
        match opcode {
            op::Bitcast if self.is_integer_cast(ty, operands[0]) => {
                let zero = self.zero(ty);
                self.b.constant(op::SpecConstantOp, type_id, &[op::IAdd, operands[0], zero])
            }
            op::VectorShuffle
            | op::CompositeExtract
            | op::SConvert
            | op::SNegate
            | op::IAdd
            | op::ISub
            | op::IMul
            | op::UDiv
            | op::SDiv
            | op::UMod
            | op::LogicalEqual..=op::SLessThanEqual
            | op::ShiftRightLogical..=op::Not => {
                self.b.constant(op::SpecConstantOp, type_id, &[&[opcode], operands].concat())
            }
            _ => self.b.op(opcode, type_id, operands),
        }
    }

    /// Whether a bitcast of the constant `value` to `ty` at most changes the sign of integers.
    fn is_integer_cast(&mut self, ty: TypeId, value: Id) -> bool {
        let other = match lanes(ty).0 {
            Scalar::I32 => Scalar::U32,
            Scalar::U32 => Scalar::I32,
            _ => return false,
        };
        let source = self.b.constant_type(value);
        source == self.ty(ty) || source == self.ty(ty.with_component(other))
    }

    /// The integer instructions of GLSL.std.450 that come down to comparing and selecting.
    pub(super) fn specialized_ext(&mut self, code: u32, ty: TypeId, operands: &[Id]) -> Option<Id> {
        let (comparison, first, second) = match code {
            glsl::UMin => (op::ULessThan, operands[0], operands[1]),
            glsl::SMin => (op::SLessThan, operands[0], operands[1]),
            glsl::UMax => (op::UGreaterThan, operands[0], operands[1]),
            glsl::SMax => (op::SGreaterThan, operands[0], operands[1]),
            glsl::SAbs => (op::SGreaterThan, operands[0], self.op(op::SNegate, ty, operands)),
            glsl::UClamp | glsl::SClamp => {
                let (max, min) = match code {
                    glsl::UClamp => (glsl::UMax, glsl::UMin),
                    _ => (glsl::SMax, glsl::SMin),
                };
                let raised = self.ext(max, ty, &operands[..2]);
                return Some(self.ext(min, ty, &[raised, operands[2]]));
            }
            _ => return None,
        };
        let takes_first = self.op(comparison, ty.with_component(Scalar::Bool), &[first, second]);
        Some(self.op(op::Select, ty, &[takes_first, first, second]))
    }
}
