//! Where the second and third planes and the uniform of each external texture are bound.

use crate::lang::{Texture, TextureClass};
use crate::sema::Model;
use crate::sema::model::BindingPoint;
use crate::types::TypeKind;

/// The three extra binding points of each external texture, sorted by the texture's own.
pub struct ExternalSlots(Vec<(BindingPoint, [BindingPoint; 3])>);

impl ExternalSlots {
    /// Gives each texture, in the order of their bindings, the next free numbers after the highest
    /// of its group.
    pub fn new(model: &Model) -> ExternalSlots {
        let (mut taken, mut textures) = (Vec::new(), Vec::new());
        for global in &model.globals {
            taken.extend(global.binding);
            if let TypeKind::Texture(Texture { class: TextureClass::External, .. }) =
                model.types.kind(global.ty)
            {
                textures.extend(global.binding);
            }
        }
        taken.sort();
        textures.sort();
        textures.dedup();
        let mut slots: Vec<(BindingPoint, [BindingPoint; 3])> = Vec::new();
        for texture in textures {
            let mut last = match slots.last() {
                Some((previous, points)) if previous.group == texture.group => points[2],
                _ => taken[taken.partition_point(|point| point.group <= texture.group) - 1],
            };
            let points = [(); 3].map(|()| {
                last.binding = last.binding.wrapping_add(1);
                while taken.binary_search(&last).is_ok() {
                    last.binding = last.binding.wrapping_add(1);
                }
                last
            });
            slots.push((texture, points));
        }
        ExternalSlots(slots)
    }

    /// The points of planes 1 and 2 and of the uniform, for the external texture at `texture`.
    pub fn of(&self, texture: BindingPoint) -> [BindingPoint; 3] {
        self.0[self.0.partition_point(|(point, _)| *point < texture)].1
    }
}
