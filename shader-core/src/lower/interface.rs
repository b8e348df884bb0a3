//! The inputs, outputs and execution modes of entry points (§stage-inputs-outputs).
//!
//! Each input and output is a variable of its own. `f16` values cross as `f32`, since few devices
//! allow them in the interface.

use super::Lowerer;
use crate::lang::{
    BuiltinValue, DepthMode, EarlyDepthTest, Interpolation, Sampling, Scalar, ShaderStage,
};
use crate::sema::model::{EntryPoint, InterfaceItem};
use crate::spirv::{Id, built_in, capability, class, decoration, execution_mode, glsl, op};
use crate::types::TypeId;

const VEC2F: TypeId = TypeId::vector(Scalar::F32, 2);
const VEC4F: TypeId = TypeId::vector(Scalar::F32, 4);
const VEC3U: TypeId = TypeId::vector(Scalar::U32, 3);

/// The interface of the entry point being lowered.
#[derive(Default)]
pub struct Interface {
    /// What `OpEntryPoint` lists, for this entry point and those before it.
    pub variables: Vec<Id>,
    is_fragment: bool,
    /// The value of each builtin input, or 0 before it is loaded.
    inputs: [Id; BuiltinValue::ALL.len()],
    /// Where its outputs start in `variables`.
    first_output: usize,
    /// Any function may read this variable, so all entry points share it.
    subgroup_size: Id,
}

impl Lowerer<'_> {
    /// Declares the interface, and gives the parameters their values. Call it in the first block.
    pub(super) fn begin_interface(&mut self, entry: &EntryPoint, function: Id) {
        self.interface.is_fragment = entry.stage == ShaderStage::Fragment;
        self.interface.inputs = [0; BuiltinValue::ALL.len()];
        if entry.stage != ShaderStage::Vertex && self.interface.subgroup_size != 0 {
            self.interface.variables.push(self.interface.subgroup_size);
        }
        self.declare_outputs(entry, function);
        for item in &entry.inputs {
            // An input that the shader never reads is left out.
            let value = if self.is_read(entry, item) { self.input(entry, item) } else { 0 };
            self.bind_input(entry, item, value);
        }
    }

    fn input(&mut self, entry: &EntryPoint, item: &InterfaceItem) -> Id {
        match item.io.builtin {
            // GLSL means Vulkan's own position.
            Some(BuiltinValue::Position)
                if self.shades_samples(entry) && !self.model.source.is_translated() =>
            {
                let position = self.builtin_input(BuiltinValue::Position);
                self.at_pixel_centre(position)
            }
            Some(builtin) => self.builtin_input(builtin),
            None => {
                if !self.interface.is_fragment
                    && let Some(value) = self.pull_vertex_input(item)
                {
                    return value;
                }
                let variable =
                    self.location_variable(class::Input, item, self.interface.is_fragment);
                let value = self.op(op::Load, crossing_type(item.ty), &[variable]);
                self.convert(value, crossing_type(item.ty), item.ty)
            }
        }
    }

    /// Whether a fragment shader runs once for each sample.
    fn shades_samples(&self, entry: &EntryPoint) -> bool {
        entry.inputs.iter().any(|item| {
            (matches!(item.io.builtin, Some(BuiltinValue::SampleIndex))
                || matches!(item.io.sampling, Some(Sampling::Sample)))
                && self.is_read(entry, item)
        })
    }

    /// Moves `FragCoord` from the sample, where Vulkan puts it, to the centre of the pixel. Depth and
    /// `1 / w` are linear on the screen, so their derivatives carry them there.
    fn at_pixel_centre(&mut self, position: Id) -> Id {
        let sample = self.shuffle(VEC2F, position, &[0, 1]);
        let operands = [self.ext(glsl::Floor, VEC2F, &[sample]), self.float(VEC2F, 0.5)];
        let centre = self.op(op::FAdd, VEC2F, &operands);
        let step = self.op(op::FSub, VEC2F, &[centre, sample]);
        let depth = self.shuffle(VEC2F, position, &[2, 3]);
        let slopes = [op::DPdx, op::DPdy].map(|opcode| self.op(opcode, VEC2F, &[depth]));
        let slopes = self.construct(TypeId::matrix(Scalar::F32, 2, 2), &slopes);
        let change = self.op(op::MatrixTimesVector, VEC2F, &[slopes, step]);
        let depth = self.op(op::FAdd, VEC2F, &[depth, change]);
        self.construct(VEC4F, &[centre, depth])
    }

    /// The value of a builtin input. The first call for each must be in a block that dominates the rest.
    pub(super) fn builtin_input(&mut self, builtin: BuiltinValue) -> Id {
        if self.interface.inputs[builtin as usize] == 0 {
            self.interface.inputs[builtin as usize] = match builtin {
                BuiltinValue::SubgroupSize => self.subgroup_size(),
                BuiltinValue::WorkgroupIndex => self.linear_index(BuiltinValue::WorkgroupId),
                BuiltinValue::GlobalInvocationIndex => {
                    self.linear_index(BuiltinValue::GlobalInvocationId)
                }
                BuiltinValue::VertexIndex | BuiltinValue::InstanceIndex => {
                    let index = self.load_builtin(builtin);
                    self.offset_index(builtin, index)
                }
                _ => self.load_builtin(builtin),
            };
        }
        self.interface.inputs[builtin as usize]
    }

    fn load_builtin(&mut self, builtin: BuiltinValue) -> Id {
        let (code, ty) = input_builtin(builtin);
        let variable = self.builtin_variable(class::Input, code, ty);
        if self.interface.is_fragment && ty == TypeId::U32 {
            self.b.decorate(variable, decoration::Flat, &[]);
        }
        if code == built_in::SampleMask {
            let array = self.sample_mask_type();
            let words = self.b.op(op::Load, array, &[variable]);
            return self.extract(ty, words, 0);
        }
        let value = self.op(op::Load, ty, &[variable]);
        if code == built_in::LocalInvocationIndex
            && let Some(count) = self.known_invocations()
        {
            self.set_maximum(value, count - 1);
        }
        value
    }

    /// Bounds a component of a vector, if that is the `local_invocation_id`.
    #[inline(always)]
    pub(super) fn bound_local_id(&mut self, vector: Id, axis: u8, component: Id) {
        if vector == self.interface.inputs[BuiltinValue::LocalInvocationId as usize]
            && let Some(size) = self.known_value(self.workgroup_size[axis as usize])
        {
            self.set_maximum(component, size - 1);
        }
    }

    /// The place of a workgroup or an invocation in the dispatch, counting along x first.
    fn linear_index(&mut self, id: BuiltinValue) -> Id {
        let (position, counts) =
            (self.builtin_input(id), self.builtin_input(BuiltinValue::NumWorkgroups));
        let mut index = self.extract(TypeId::U32, position, 2);
        for axis in [1, 0] {
            let mut extent = self.extract(TypeId::U32, counts, axis);
            if id == BuiltinValue::GlobalInvocationId {
                extent =
                    self.op(op::IMul, TypeId::U32, &[extent, self.workgroup_size[axis as usize]]);
            }
            let operands = [
                self.op(op::IMul, TypeId::U32, &[index, extent]),
                self.extract(TypeId::U32, position, axis),
            ];
            index = self.op(op::IAdd, TypeId::U32, &operands);
        }
        index
    }

    /// The subgroup size, from any function.
    pub(super) fn subgroup_size(&mut self) -> Id {
        if self.interface.subgroup_size == 0 {
            let variable = self.builtin_variable(class::Input, built_in::SubgroupSize, TypeId::U32);
            if self.pipeline.entry_points.iter().any(|entry| entry.stage == ShaderStage::Fragment) {
                self.b.decorate(variable, decoration::Flat, &[]);
            }
            self.interface.subgroup_size = variable;
        }
        self.op(op::Load, TypeId::U32, &[self.interface.subgroup_size])
    }

    fn declare_outputs(&mut self, entry: &EntryPoint, function: Id) {
        self.interface.first_output = self.interface.variables.len();
        if self.interface.is_fragment {
            self.b.execution_mode(function, execution_mode::OriginUpperLeft, &[]);
        }
        if let Some(test) = entry.early_depth_test {
            let mode = match test {
                EarlyDepthTest::Force => execution_mode::EarlyFragmentTests,
                EarlyDepthTest::GreaterEqual => execution_mode::DepthGreater,
                EarlyDepthTest::LessEqual => execution_mode::DepthLess,
                EarlyDepthTest::Unchanged => execution_mode::DepthUnchanged,
            };
            self.b.execution_mode(function, mode, &[]);
        }
        let mut needs_point_size =
            entry.stage == ShaderStage::Vertex && self.options.safety.write_point_size;
        for item in &entry.outputs {
            let variable = match item.io.builtin {
                None => self.location_variable(class::Output, item, !self.interface.is_fragment),
                Some(builtin) => {
                    needs_point_size &= builtin != BuiltinValue::PointSize;
                    if builtin == BuiltinValue::FragDepth {
                        self.declare_depth_modes(function, item.io.depth_mode);
                    }
                    self.builtin_variable(class::Output, output_builtin(builtin), item.ty)
                }
            };
            if item.io.invariant {
                self.b.decorate(variable, decoration::Invariant, &[]);
            }
        }
        if needs_point_size {
            let variable = self.builtin_variable(class::Output, built_in::PointSize, TypeId::F32);
            let one = self.float(TypeId::F32, 1.0);
            self.b.emit(op::Store, &[variable, one]);
        }
    }

    fn declare_depth_modes(&mut self, function: Id, mode: Option<DepthMode>) {
        self.b.execution_mode(function, execution_mode::DepthReplacing, &[]);
        let promise = match mode {
            Some(DepthMode::Less) => execution_mode::DepthLess,
            Some(DepthMode::Greater) => execution_mode::DepthGreater,
            None => return,
        };
        self.b.execution_mode(function, promise, &[]);
    }

    /// Stores the value that the entry point returns.
    pub(super) fn write_outputs(&mut self, entry: &EntryPoint, returned: Id) {
        for (index, item) in entry.outputs.iter().enumerate() {
            let mut value = match item.member {
                Some(member) => self.extract(item.ty, returned, member),
                None => returned,
            };
            match item.io.builtin {
                None => value = self.convert(value, item.ty, crossing_type(item.ty)),
                Some(BuiltinValue::SampleMask) => {
                    let array = self.sample_mask_type();
                    value = self.b.op(op::CompositeConstruct, array, &[value]);
                }
                Some(BuiltinValue::Position) => value = self.flip_y(value),
                Some(BuiltinValue::FragDepth) => value = self.clamp_frag_depth(value),
                Some(_) => {}
            }
            let variable = self.interface.variables[self.interface.first_output + index];
            self.b.emit(op::Store, &[variable, value]);
        }
    }

    fn sample_mask_type(&mut self) -> Id {
        let operands = [self.ty(TypeId::U32), self.uint(1)];
        self.b.ty(op::TypeArray, &operands)
    }

    fn io_variable(&mut self, class: u32, ty: Id) -> Id {
        let variable = self.b.global_variable(class, ty, 0);
        if self.interface.variables.is_empty() {
            self.interface.variables.reserve(32);
        }
        self.interface.variables.push(variable);
        variable
    }

    fn builtin_variable(&mut self, class: u32, code: u32, ty: TypeId) -> Id {
        let ty = if code == built_in::SampleMask { self.sample_mask_type() } else { self.ty(ty) };
        let variable = self.io_variable(class, ty);
        self.b.decorate(variable, decoration::BuiltIn, &[code]);
        match code {
            built_in::ClipDistance => self.b.capability(capability::ClipDistance),
            built_in::PrimitiveId => self.b.capability(capability::Geometry),
            built_in::ViewIndex => self.b.capability(capability::MultiView),
            built_in::BaseVertex..=built_in::DrawIndex => {
                self.b.capability(capability::DrawParameters)
            }
            built_in::Layer | built_in::ViewportIndex if class == class::Output => {
                self.b.capability(capability::ShaderViewportIndexLayerEXT);
                self.b.extension("SPV_EXT_shader_viewport_index_layer");
            }
            built_in::Layer => self.b.capability(capability::Geometry),
            built_in::ViewportIndex => self.b.capability(capability::MultiViewport),
            built_in::SampleId | built_in::SamplePosition => {
                self.b.capability(capability::SampleRateShading)
            }
            built_in::SubgroupSize..=built_in::SubgroupLocalInvocationId => {
                self.b.capability(capability::GroupNonUniform);
            }
            _ => {}
        }
        variable
    }

    /// The variable of a `@location`. Only what passes between stages is `interpolated`.
    fn location_variable(&mut self, class: u32, item: &InterfaceItem, interpolated: bool) -> Id {
        let ty = self.ty(crossing_type(item.ty));
        let variable = self.io_variable(class, ty);
        self.name(variable, self.model.symbol_text(item.name));
        let location = item.io.location.expect("what is not a builtin has a location");
        self.b.decorate(variable, decoration::Location, &[location]);
        if let Some(source) = item.io.blend_src {
            self.b.decorate(variable, decoration::Index, &[source]);
        }
        if !interpolated {
            return variable;
        }
        let is_f32 = matches!(crossing_type(item.ty).component(), Some(Scalar::F32));
        match item.io.interpolation {
            None | Some(Interpolation::Perspective) if is_f32 => {}
            Some(Interpolation::Linear) => {
                self.b.decorate(variable, decoration::NoPerspective, &[])
            }
            _ => self.b.decorate(variable, decoration::Flat, &[]),
        }
        match item.io.sampling {
            Some(Sampling::Centroid) => self.b.decorate(variable, decoration::Centroid, &[]),
            Some(Sampling::Sample) => {
                self.b.capability(capability::SampleRateShading);
                self.b.decorate(variable, decoration::Sample, &[]);
            }
            _ => {}
        }
        variable
    }
}

/// The type in which a user-defined value enters or leaves a stage.
fn crossing_type(ty: TypeId) -> TypeId {
    match ty.component() {
        Some(Scalar::F16) => ty.with_component(Scalar::F32),
        _ => ty,
    }
}

/// The `BuiltIn` and type of an input that Vulkan provides as it is.
fn input_builtin(builtin: BuiltinValue) -> (u32, TypeId) {
    match builtin {
        BuiltinValue::VertexIndex => (built_in::VertexIndex, TypeId::U32),
        BuiltinValue::InstanceIndex => (built_in::InstanceIndex, TypeId::U32),
        BuiltinValue::Position => (built_in::FragCoord, VEC4F),
        BuiltinValue::PointCoord => (built_in::PointCoord, VEC2F),
        BuiltinValue::SamplePosition => (built_in::SamplePosition, VEC2F),
        BuiltinValue::DrawIndex => (built_in::DrawIndex, TypeId::U32),
        BuiltinValue::BaseVertex => (built_in::BaseVertex, TypeId::U32),
        BuiltinValue::BaseInstance => (built_in::BaseInstance, TypeId::U32),
        BuiltinValue::Layer => (built_in::Layer, TypeId::U32),
        BuiltinValue::ViewportIndex => (built_in::ViewportIndex, TypeId::U32),
        BuiltinValue::FrontFacing => (built_in::FrontFacing, TypeId::BOOL),
        BuiltinValue::PrimitiveIndex => (built_in::PrimitiveId, TypeId::U32),
        BuiltinValue::SampleIndex => (built_in::SampleId, TypeId::U32),
        BuiltinValue::SampleMask => (built_in::SampleMask, TypeId::U32),
        BuiltinValue::LocalInvocationId => (built_in::LocalInvocationId, VEC3U),
        BuiltinValue::LocalInvocationIndex => (built_in::LocalInvocationIndex, TypeId::U32),
        BuiltinValue::GlobalInvocationId => (built_in::GlobalInvocationId, VEC3U),
        BuiltinValue::WorkgroupId => (built_in::WorkgroupId, VEC3U),
        BuiltinValue::NumWorkgroups => (built_in::NumWorkgroups, VEC3U),
        BuiltinValue::SubgroupInvocationId => (built_in::SubgroupLocalInvocationId, TypeId::U32),
        BuiltinValue::SubgroupId => (built_in::SubgroupId, TypeId::U32),
        BuiltinValue::ViewIndex => (built_in::ViewIndex, TypeId::U32),
        BuiltinValue::NumSubgroups => (built_in::NumSubgroups, TypeId::U32),
        _ => unreachable!("`{builtin}` is not loaded directly"),
    }
}

fn output_builtin(builtin: BuiltinValue) -> u32 {
    match builtin {
        BuiltinValue::Position => built_in::Position,
        BuiltinValue::PointSize => built_in::PointSize,
        BuiltinValue::ClipDistances => built_in::ClipDistance,
        BuiltinValue::Layer => built_in::Layer,
        BuiltinValue::ViewportIndex => built_in::ViewportIndex,
        BuiltinValue::FragDepth => built_in::FragDepth,
        BuiltinValue::SampleMask => built_in::SampleMask,
        _ => unreachable!("`{builtin}` is not an output"),
    }
}
