//! Module-scope variables.

use super::Lowerer;
use super::bytes::{Bytes, word_element};
use super::place::{Form, Origin, Place, PlaceId, Root, Step, as_operand, as_place};
use crate::lang::BindingPoint;
use crate::lang::{Access, AddressSpace, Builtin, Texture, TextureClass};
use crate::sema::model::{EntryPoint, Global, GlobalId};
use crate::spirv::{Id, capability, class, decoration, op};
use crate::types::{Count, Properties, TypeId, TypeKind};

/// Which kinds of resource the module orders with a barrier.
#[derive(Default)]
pub struct Barriers {
    storage: bool,
    texture: bool,
}

impl Barriers {
    #[inline(always)]
    pub fn note(&mut self, builtin: Builtin) {
        match builtin {
            Builtin::StorageBarrier | Builtin::StorageFence | Builtin::SubgroupBarrier => {
                self.storage = true
            }
            Builtin::TextureBarrier | Builtin::TextureFence => self.texture = true,
            _ => {}
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn declare_global(&mut self, id: GlobalId) {
        let global = &self.model.globals[id];
        self.span = self.ast.decls[global.decl].name.span;
        let class = match global.view.space {
            AddressSpace::Function | AddressSpace::Private => class::Private,
            AddressSpace::Workgroup => class::Workgroup,
            AddressSpace::Uniform => class::Uniform,
            AddressSpace::Storage => class::StorageBuffer,
            AddressSpace::Immediate => class::PushConstant,
            AddressSpace::Handle => class::UniformConstant,
        };
        let form = self.form_of(global);
        let mut root = Root { variable: 0, class, form, origin: Origin::Global(id) };
        root.variable = match class {
            class::UniformConstant => self.declare_handle(id),
            class::Private | class::Workgroup => self.declare_unshared(global, class),
            _ => self.declare_block(id, root),
        };
        let mut place = self.root_place(root, global.ty);
        if global.view.space.is_host_visible() && self.types.resource(global.ty) == global.ty {
            place = self.block_contents(place);
        } else if class == class::Workgroup && matches!(form, Form::Words) {
            place = self.step(place, Step::Bytes(Bytes::default()), global.ty);
        }
        if self.options.debug_names && !self.is_absorbed(id) {
            self.b.name(self.places[place].root.variable, self.model.decl_name(global.decl));
        }
        self.globals[id.index()] = as_operand(place);
    }

    fn form_of(&self, global: &Global) -> Form {
        match global.view.space {
            _ if matches!(self.types.kind(global.ty), TypeKind::Buffer(_)) => Form::Words,
            AddressSpace::Uniform if !self.fits_std140(self.types.resource(global.ty)) => {
                Form::Words
            }
            // wgpu does not enable 16-bit access to push constants.
            AddressSpace::Immediate if self.types.is(global.ty, Properties::HAS_F16) => Form::Words,
            space if space.is_host_visible() => Form::LaidOut,
            _ => Form::Plain,
        }
    }

    /// A private or workgroup variable.
    fn declare_unshared(&mut self, global: &Global, class: u32) -> Id {
        let ty = match self.types.kind(global.ty) {
            TypeKind::Buffer(size) => {
                let operands = [self.ty(TypeId::U32), self.word_count(size)];
                self.b.ty(op::TypeArray, &operands)
            }
            _ => self.ty(global.ty),
        };
        let initializer = match global.initializer {
            Some(tree) => self.constant_of(tree.root).map_or(0, |value| self.constant(value)),
            None if class == class::Private => self.zero(global.ty),
            None => 0,
        };
        self.b.global_variable(class, ty, initializer)
    }

    /// The variable of a buffer, of an array of buffers or of the immediates.
    fn declare_block(&mut self, id: GlobalId, mut root: Root) -> Id {
        let global = &self.model.globals[id];
        let ty = self.types.resource(global.ty);
        let is_words = matches!(root.form, Form::Words);
        let stored =
            if is_words { self.word_array(ty, root.class) } else { self.laid_out_type(ty) };
        if !is_words && self.types.is(ty, Properties::HAS_F16) {
            self.b.capability(match root.class {
                class::Uniform => capability::UniformAndStorageBuffer16BitAccess,
                _ => capability::StorageBuffer16BitAccess,
            });
        }
        let mut block = stored;
        let member = if is_words { TypeId::U32 } else { ty };
        if root.class == class::PushConstant
            && let Some(extended) = self.immediates_block(stored)
        {
            block = extended;
            self.lay_out_member(block, 0, member, 0);
        } else if !self.is_own_block(ty, root) {
            block = if is_words { self.block_type(stored, member) } else { self.block_of(ty) };
        } else if !self.types.is(ty, Properties::RUNTIME_SIZED) {
            self.b.decorate(block, decoration::Block, &[]);
        }
        let block = self.descriptor_type(global.ty, block);
        root.variable = self.b.global_variable(root.class, block, 0);
        if let Some(point) = self.binding_point(id) {
            self.bind(root.variable, point);
        }
        if root.class == class::StorageBuffer && !global.view.access.writes() {
            self.b.decorate(root.variable, decoration::NonWritable, &[]);
        }
        root.variable
    }

    /// A GLSL block has a struct to itself, and reflection tools expect its members at the top.
    /// Only a transform, which can extend the immediates, needs it wrapped.
    fn is_own_block(&self, ty: TypeId, root: Root) -> bool {
        let is_glsl_block = self.model.source.is_translated()
            && matches!(root.form, Form::LaidOut)
            && self.pipeline.plan.as_ref().is_none_or(|plan| plan.transforms.names().is_empty());
        matches!(self.types.kind(ty), TypeKind::Struct(_))
            && (is_glsl_block || self.types.is(ty, Properties::RUNTIME_SIZED))
    }

    /// Turns a new place, which has the type that a block stores, into the block, and returns
    /// the place of what it stores.
    pub(super) fn block_contents(&mut self, block: PlaceId) -> PlaceId {
        let Place { root, ty, .. } = self.places[block];
        if self.is_own_block(ty, root) {
            return block;
        }
        self.places[block].ty = TypeId::VOID;
        let place = self.step(block, Step::Fixed(0), ty);
        match root.form {
            Form::Words => self.step(place, Step::Bytes(Bytes::default()), ty),
            _ => place,
        }
    }

    fn word_array(&mut self, ty: TypeId, class: u32) -> Id {
        let (element, size) = word_element(class);
        let count = match self.types.kind(ty) {
            TypeKind::Buffer(Count::Runtime) => Count::Runtime,
            _ => Count::Constant(self.types[ty].size.div_ceil(size)),
        };
        let element = self.ty(element);
        self.strided_array(element, count, size)
    }

    pub(super) fn bind(&mut self, variable: Id, point: BindingPoint) {
        self.b.decorate(variable, decoration::DescriptorSet, &[point.group]);
        self.b.decorate(variable, decoration::Binding, &[point.binding]);
    }

    pub(super) fn global_place(&self, global: GlobalId) -> PlaceId {
        as_place(self.globals[global.index()]).expect("a declared global")
    }

    pub(super) fn global_variable(&self, global: GlobalId) -> Id {
        self.places[self.global_place(global)].root.variable
    }

    /// Stores the initialisers that depend on overrides which are still to be specialised.
    pub(super) fn initialize_private_variables(&mut self, entry: &EntryPoint) {
        for &global in &entry.reach.globals {
            if let Some(tree) = self.model.globals[global].initializer
                && self.constant_of(tree.root).is_none()
            {
                let value = self.tree_value(tree);
                self.store(self.global_place(global), value);
            }
        }
    }

    /// In this memory model a barrier orders only coherent accesses. They are slower, and without
    /// a barrier nothing orders them anyway, so only a module that has one, or asks, pays.
    pub(super) fn mark_coherent_resources(&mut self) {
        for (index, global) in self.model.globals.iter().enumerate() {
            let is_ordered = match self.types.kind(self.types.resource(global.ty)) {
                TypeKind::Texture(Texture {
                    class: TextureClass::Storage(_, Access::ReadWrite | Access::Atomic),
                    ..
                }) => self.barriers.texture,
                _ => {
                    global.view.space == AddressSpace::Storage
                        && global.view.access.writes()
                        && self.barriers.storage
                }
            };
            if (is_ordered || global.coherent || global.volatile) && self.globals[index] != 0 {
                let variable = self.global_variable(GlobalId::new(index));
                self.b.decorate(variable, decoration::Coherent, &[]);
                if global.volatile {
                    self.b.decorate(variable, decoration::Volatile, &[]);
                }
            }
        }
    }
}
