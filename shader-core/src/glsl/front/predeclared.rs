//! The `gl_` variables. Each is declared when it is first mentioned.

use super::Front;
use crate::base::Id;
use crate::glsl::Stage;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::Kind;
use crate::glsl::names::Name;
use crate::glsl::tree::{ExprId, Item, Length, Qualifiers, Storage, Variable, usage};
use crate::glsl::types::{Scalar, Type};

/// Vulkan guarantees this many clip distances, and WGSL allows no more.
const CLIP_DISTANCES: u32 = 8;

impl Front<'_> {
    /// Reads a name that the shader has not declared.
    pub(super) fn predeclared(&mut self, name: Name, place: Place) -> Result<ExprId> {
        if self.text(name) == "gl_WorkGroupSize" {
            self.require_stage(Stage::Compute, "`gl_WorkGroupSize`", place)?;
            let sizes = self.program.workgroup_size.map(|size| match size {
                Some(size) => self.program.exprs.push(self.program.exprs[size]),
                None => self.program.number(Scalar::Uint, 1, place),
            });
            return self.construct(Type::vector(Scalar::Uint, 3), &sizes, place);
        }
        let id = self.builtin_variable(name, place)?;
        let in_main = self.body.function.is_some() && self.body.function == self.program.main;
        self.note_usage(id, usage::USED | if in_main { 0 } else { usage::OUTSIDE_MAIN });
        self.needs.subgroups |= self.text(name).contains("Subgroup");
        if !self.sees(Kind::OpenBracket) {
            self.program.variables[id].extent = u32::MAX;
        }
        Ok(self.program.read(id, place))
    }

    fn builtin_variable(&mut self, name: Name, place: Place) -> Result<Id<Variable>> {
        if let Some(&(_, id)) = self.predeclared.iter().find(|(known, _)| *known == name) {
            return Ok(id);
        }
        let text = self.text(name);
        let Some((stage, storage, mut ty, builtin)) = describe(text, self.stage) else {
            return Err(match text.starts_with("gl_") {
                true => refusal(text, place),
                false => self.undeclared("variable", name, place),
            });
        };
        if stage != self.stage && (builtin == "clip_distances" || builtin.starts_with("subgroup_"))
        {
            return Err(Error::unsupported(
                place,
                &format!("`{text}` in a {} shader", self.stage.name()),
            ));
        }
        self.require_stage(stage, &format!("`{text}`"), place)?;
        let wgsl_type = if ty == Type::INT { Type::UINT } else { ty };
        match builtin {
            "sample_mask" => ty = self.program.array_of(ty, Length::Fixed(1)),
            "clip_distances" => ty = self.program.array_of(ty, Length::Fixed(CLIP_DISTANCES)),
            _ => {}
        }
        let id = self.program.add_variable(name, ty, storage, place);
        self.program.variables[id].builtin = Some((builtin, wgsl_type));
        self.program.items.push(Item::Variable(id));
        self.predeclared.push((name, id));
        Ok(id)
    }

    /// A declaration of a `gl_` variable, alone or in `gl_PerVertex`. It counts only once it is used.
    pub(super) fn redeclare(
        &mut self,
        name: Name,
        ty: Type,
        qualifiers: &Qualifiers,
        place: Place,
    ) -> Result<()> {
        if self.text(name) == "gl_CullDistance" {
            return Ok(());
        }
        let id = self.builtin_variable(name, place)?;
        let is_clip = self.text(name) == "gl_ClipDistance";
        let sized = self
            .program
            .elements(ty)
            .is_some_and(|(element, count)| element == Type::FLOAT && count <= CLIP_DISTANCES);
        let variable = &mut self.program.variables[id];
        variable.qualifiers.invariant |= qualifiers.invariant;
        if is_clip && sized && matches!(ty, Type::Array(_)) {
            variable.ty = ty;
        }
        Ok(())
    }
}

/// The stage, direction, type and WGSL name of a `gl_` variable.
fn describe(name: &str, current: Stage) -> Option<(Stage, Storage, Type, &'static str)> {
    use Stage::{Compute, Fragment, Vertex};
    use Storage::{Input, Output};
    let (vec4, uvec3) = (Type::vector(Scalar::Float, 4), Type::vector(Scalar::Uint, 3));
    let graphics = if current == Vertex { Vertex } else { Fragment };
    let passed = if current == Vertex { Output } else { Input };
    let grouped = if current == Fragment { Fragment } else { Compute };
    Some(match name.strip_prefix("gl_")?.as_bytes() {
        b"Position" => (Vertex, Output, vec4, "position"),
        b"PointSize" => (Vertex, Output, Type::FLOAT, "point_size"),
        b"ClipDistance" => (Vertex, Output, Type::FLOAT, "clip_distances"),
        b"VertexIndex" => (Vertex, Input, Type::INT, "vertex_index"),
        b"InstanceIndex" => (Vertex, Input, Type::INT, "instance_index"),
        b"DrawID" | b"DrawIDARB" => (Vertex, Input, Type::INT, "draw_index"),
        b"BaseVertex" | b"BaseVertexARB" => (Vertex, Input, Type::INT, "base_vertex"),
        b"BaseInstance" | b"BaseInstanceARB" => (Vertex, Input, Type::INT, "base_instance"),
        b"Layer" => (graphics, passed, Type::INT, "layer"),
        b"ViewportIndex" => (graphics, passed, Type::INT, "viewport_index"),
        b"SamplePosition" => (Fragment, Input, Type::vector(Scalar::Float, 2), "sample_position"),
        b"ViewIndex" => (graphics, Input, Type::INT, "view_index"),
        b"FragCoord" => (Fragment, Input, vec4, "position"),
        b"FrontFacing" => (Fragment, Input, Type::BOOL, "front_facing"),
        b"PointCoord" => (Fragment, Input, Type::vector(Scalar::Float, 2), "point_coord"),
        b"PrimitiveID" => (Fragment, Input, Type::INT, "primitive_index"),
        b"SampleID" => (Fragment, Input, Type::INT, "sample_index"),
        b"SampleMaskIn" => (Fragment, Input, Type::INT, "sample_mask"),
        b"SampleMask" => (Fragment, Output, Type::INT, "sample_mask"),
        b"FragDepth" => (Fragment, Output, Type::FLOAT, "frag_depth"),
        b"GlobalInvocationID" => (Compute, Input, uvec3, "global_invocation_id"),
        b"LocalInvocationID" => (Compute, Input, uvec3, "local_invocation_id"),
        b"LocalInvocationIndex" => (Compute, Input, Type::UINT, "local_invocation_index"),
        b"WorkGroupID" => (Compute, Input, uvec3, "workgroup_id"),
        b"NumWorkGroups" => (Compute, Input, uvec3, "num_workgroups"),
        b"SubgroupSize" => (grouped, Input, Type::UINT, "subgroup_size"),
        b"SubgroupInvocationID" => (grouped, Input, Type::UINT, "subgroup_invocation_id"),
        b"SubgroupID" => (Compute, Input, Type::UINT, "subgroup_id"),
        b"NumSubgroups" => (Compute, Input, Type::UINT, "num_subgroups"),
        _ => return None,
    })
}

fn refusal(name: &str, place: Place) -> Error {
    let error = Error::unsupported(place, &format!("the built-in variable `{name}`"));
    match name {
        "gl_VertexID" => error.help("Vulkan has `gl_VertexIndex`"),
        "gl_InstanceID" => error.help("Vulkan has `gl_InstanceIndex`"),
        "gl_FragColor" | "gl_FragData" => {
            error.help("declare `layout(location = 0) out vec4 color;`")
        }
        _ => error,
    }
}
