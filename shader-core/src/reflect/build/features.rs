//! Works out which optional features each entry point needs, from the types and builtins that it
//! reaches.

use crate::base::BitSet;
use crate::lang::{
    Access, AddressSpace, Builtin, BuiltinValue, Extension, Io, Scalar, ShaderStage, TexelFormat,
    Texture, TextureClass,
};
use crate::reflect::Feature;
use crate::sema::Model;
use crate::sema::model::{EntryPoint, Function, Global, Meaning};
use crate::syntax::ast::{ExprId, ExprKind, StmtKind};
use crate::types::{TypeId, TypeKind};
use std::cell::OnceCell;

/// A bit for each [`Feature`].
#[derive(Clone, Copy, Default)]
pub struct FeatureSet(pub u32);

impl FeatureSet {
    fn add_if(&mut self, condition: bool, feature: Feature) {
        self.0 |= (condition as u32) << feature as u32;
    }

    fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    pub fn list(self) -> Vec<Feature> {
        let (mut list, mut rest) = (Vec::new(), self.0);
        while rest != 0 {
            list.push(Feature::ALL[rest.trailing_zeros() as usize]);
            rest &= rest - 1;
        }
        list
    }
}

/// What each type and each function's own text needs.
pub struct FeatureTable {
    types: Vec<FeatureSet>,
    functions: Vec<FeatureSet>,
    /// By `ExprId`: the calls whose result is dropped.
    call_statements: OnceCell<BitSet>,
}

impl FeatureTable {
    pub fn new(model: &Model) -> Self {
        let mut table = Self {
            types: Vec::with_capacity(model.types.count()),
            functions: Vec::new(),
            call_statements: OnceCell::new(),
        };
        // A type's parts have lower ids than it has.
        for index in 0..model.types.count() {
            table.types.push(table.of_type(model, TypeId::new(index)));
        }
        // Whatever a function can need must be enabled, or comes with the dialect.
        let is_plain = !model.has_dialect && model.ast.extensions.is_empty();
        for function in &model.functions {
            let set =
                if is_plain { FeatureSet::default() } else { table.of_function(model, function) };
            table.functions.push(set);
        }
        table
    }

    /// What a compiler of the whole text must know, even if no entry point uses it.
    pub fn of_module(&self, model: &Model) -> FeatureSet {
        let mut set = FeatureSet::default();
        for (extension, feature) in [
            (Extension::F16, Feature::F16),
            (Extension::ClipDistances, Feature::ClipDistances),
            (Extension::DualSourceBlending, Feature::DualSourceBlending),
            (Extension::Subgroups, Feature::Subgroups),
            (Extension::PrimitiveIndex, Feature::PrimitiveIndex),
            (Extension::SubgroupSizeControl, Feature::SubgroupSizeControl),
            (Extension::WgpuBindingArray, Feature::BindingArrays),
            (Extension::WgpuRayQuery, Feature::RayQuery),
            (Extension::WgpuF64, Feature::F64),
        ] {
            set.add_if(model.ast.extensions.contains(extension), feature);
        }
        for function in &self.functions {
            set.0 |= function.0;
        }
        for global in &model.globals {
            self.add_global(&mut set, global);
        }
        set
    }

    pub fn of_entry_point(&self, model: &Model, entry_point: &EntryPoint) -> FeatureSet {
        let mut set = FeatureSet::default();
        for function in &entry_point.reach.functions {
            set.0 |= self.functions[function.index()].0;
        }
        for &global in &entry_point.reach.globals {
            self.add_global(&mut set, &model.globals[global]);
        }
        for &used in &entry_point.reach.overrides {
            set.0 |= self.types[model.overrides[used].ty.index()].0;
        }
        for item in entry_point.inputs.iter().chain(&entry_point.outputs) {
            add_io(&mut set, item.io, entry_point.stage);
        }
        set.add_if(entry_point.subgroup_size.is_some(), Feature::SubgroupSizeControl);
        set.add_if(entry_point.early_depth_test.is_some(), Feature::EarlyDepthTest);
        set
    }

    fn add_global(&self, set: &mut FeatureSet, global: &Global) {
        set.0 |= self.types[global.ty.index()].0;
        set.add_if(global.view.space == AddressSpace::Immediate, Feature::Immediates);
        set.add_if(global.coherent, Feature::CoherentMemory);
        set.add_if(global.volatile, Feature::VolatileMemory);
    }

    fn of_type(&self, model: &Model, id: TypeId) -> FeatureSet {
        let mut set = FeatureSet::default();
        match model.types.kind(id) {
            TypeKind::Scalar(scalar)
            | TypeKind::Vector { scalar, .. }
            | TypeKind::Matrix { scalar, .. } => match scalar {
                Scalar::F16 => set.add_if(true, Feature::F16),
                Scalar::F64 => set.add_if(true, Feature::F64),
                Scalar::I64 | Scalar::U64 => set.add_if(true, Feature::Int64),
                _ => {}
            },
            TypeKind::Atomic(scalar) => {
                set = self.types[TypeId::scalar(scalar).index()];
                set.add_if(scalar == Scalar::F32, Feature::Float32Atomics);
                set.add_if(scalar.size() == 8, Feature::Int64AtomicMinMax);
            }
            TypeKind::Array { element: part, .. } | TypeKind::Pointer { store: part, .. } => {
                set = self.types[part.index()]
            }
            TypeKind::BindingArray { element, .. } => {
                set = self.types[element.index()];
                set.add_if(true, Feature::BindingArrays);
            }
            TypeKind::AccelerationStructure | TypeKind::RayQuery => {
                set.add_if(true, Feature::RayQuery)
            }
            TypeKind::Texture(Texture { class: TextureClass::Storage(format, access), .. }) => {
                set.add_if(access == Access::Atomic, Feature::TextureAtomics);
                set.add_if(format == TexelFormat::R64Uint, Feature::Int64Textures);
                set.add_if(format == TexelFormat::R64Uint, Feature::Int64);
            }
            TypeKind::Struct(id) => {
                for member in &model.types.structs[id].members {
                    set.0 |= self.types[member.ty.index()].0;
                }
            }
            _ => {}
        }
        set
    }

    fn of_function(&self, model: &Model, function: &Function) -> FeatureSet {
        let (mut set, types) = (FeatureSet::default(), self.types.as_slice());
        let exprs = model.ast.decls[function.decl].exprs;
        let mut index = exprs.start as usize;
        while index < exprs.end as usize {
            let info = &model.exprs[index];
            set.0 |= types[info.ty.raw as usize].0;
            if let Meaning::Builtin(builtin) = info.meaning
                && builtin.is_subgroup()
            {
                set.add_if(true, Feature::Subgroups);
                let is_extended =
                    matches!(info.ty.component(), Some(Scalar::F16 | Scalar::I64 | Scalar::U64));
                set.add_if(is_extended, Feature::SubgroupExtendedTypes);
                set.add_if(builtin == Builtin::SubgroupBarrier, Feature::SubgroupBarrier);
            }
            index += 1;
        }
        // Both are rare, and finding them takes a second look.
        if set.has(Feature::BindingArrays) || set.has(Feature::Int64AtomicMinMax) {
            for index in 0..exprs.len() {
                self.add_dialect_use(&mut set, model, exprs.at(index));
            }
        }
        set
    }

    fn add_dialect_use(&self, set: &mut FeatureSet, model: &Model, id: ExprId) {
        let info = model.expr(id);
        match (model.ast.exprs[id].kind, info.meaning, info.reference) {
            (ExprKind::Index { base, index }, _, Some(view))
                if matches!(
                    model.types.kind(model.expr(base).ty),
                    TypeKind::BindingArray { .. }
                ) && !model.is_uniform(index) =>
            {
                let feature = match (model.types.kind(info.ty), view.space) {
                    (_, AddressSpace::Uniform) => Feature::NonUniformUniformBufferIndexing,
                    (TypeKind::Texture(Texture { class: TextureClass::Storage(..), .. }), _) => {
                        Feature::NonUniformStorageTextureIndexing
                    }
                    _ => Feature::NonUniformIndexing,
                };
                set.add_if(true, feature);
            }
            (ExprKind::Call { arguments, .. }, Meaning::Builtin(builtin), _)
                if builtin.is_atomic() =>
            {
                let pointer = model.expr(model.ast.arguments[arguments.at(0)]).ty;
                if let TypeKind::Pointer { store, view } = model.types.kind(pointer) {
                    let is_basic = matches!(builtin, Builtin::AtomicMin | Builtin::AtomicMax)
                        && view.space == AddressSpace::Storage
                        && self.is_statement(model, id);
                    set.add_if(model.types[store].size == 8 && !is_basic, Feature::Int64Atomics);
                }
            }
            _ => {}
        }
    }

    fn is_statement(&self, model: &Model, call: ExprId) -> bool {
        let calls = self.call_statements.get_or_init(|| {
            let mut calls = BitSet::new(model.exprs.len());
            for stmt in model.ast.stmts.as_slice() {
                if let StmtKind::Call(tree) = stmt.kind {
                    calls.insert(tree.root.index());
                }
            }
            calls
        });
        calls.contains(call.index())
    }
}

fn add_io(set: &mut FeatureSet, io: Io, stage: ShaderStage) {
    set.add_if(io.blend_src.is_some(), Feature::DualSourceBlending);
    let feature = match io.builtin {
        Some(BuiltinValue::ViewIndex) => Feature::Multiview,
        Some(BuiltinValue::ClipDistances) => Feature::ClipDistances,
        Some(BuiltinValue::PrimitiveIndex) => Feature::PrimitiveIndex,
        Some(BuiltinValue::Layer) if stage == ShaderStage::Fragment => Feature::PrimitiveIndex,
        Some(BuiltinValue::DrawIndex | BuiltinValue::BaseVertex | BuiltinValue::BaseInstance) => {
            Feature::DrawParameters
        }
        Some(
            BuiltinValue::SubgroupInvocationId
            | BuiltinValue::SubgroupSize
            | BuiltinValue::SubgroupId
            | BuiltinValue::NumSubgroups,
        ) => Feature::Subgroups,
        _ => return,
    };
    set.add_if(true, feature);
}
