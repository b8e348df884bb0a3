//! Ray queries. SPIR-V leaves most wrong uses undefined, so each query has a variable that says what
//! may come next. A call out of turn does nothing and gives zeros, and so does all that follows an
//! invalid ray, as with wgpu's own compiler.

use super::Lowerer;
use super::place::PlaceId;
use crate::lang::{Builtin, Scalar, ray_flag};
use crate::spirv::{Id, capability, class, op};
use crate::syntax::ast::ExprId;
use crate::types::{TypeId, TypeKind};

// The states of a query.
const IDLE: u32 = 0;
const STARTED: u32 = 1;
const AT_CANDIDATE: u32 = 2;
const FINISHED: u32 = 3;

// Which intersection an instruction asks about.
const CANDIDATE: u32 = 0;
const COMMITTED: u32 = 1;

// The `kind` of a `RayIntersection`. Committed intersections have the same numbers in SPIR-V.
const NONE: u32 = 0;
const TRIANGLE: u32 = 1;
const BOX: u32 = 3;

/// The variables of a query. Their ids are consecutive, so the first leads to the others.
#[derive(Clone, Copy)]
struct Query {
    object: Id,
    state: Id,
    /// The ray's `tmax`, which no instruction gives back.
    reach: Id,
}

impl Lowerer<'_> {
    pub(super) fn ray_type(&mut self, kind: TypeKind) -> Id {
        self.b.capability(capability::RayQueryKHR);
        self.b.extension("SPV_KHR_ray_query");
        match kind {
            TypeKind::RayQuery => self.b.ty(op::TypeRayQueryKHR, &[]),
            _ => self.b.ty(op::TypeAccelerationStructureKHR, &[]),
        }
    }

    pub(super) fn declare_ray_query(&mut self, ty: TypeId) -> PlaceId {
        let types = [self.ty(ty), self.ty(TypeId::U32), self.ty(TypeId::F32)];
        for ty in types {
            self.b.pointer_type(class::Function, ty);
        }
        let [object, state, reach] = types.map(|ty| self.b.local_variable(ty, 0));
        assert_eq!([state, reach], [object + 1, object + 2]);
        self.set_state(Query { object, state, reach }, IDLE);
        self.plain_place(object, class::Function, ty)
    }

    pub(super) fn ray_query(&mut self, builtin: Builtin, ty: TypeId, arguments: &[ExprId]) -> Id {
        let object = self.places[self.place(arguments[0])].root.variable;
        let query = Query { object, state: object + 1, reach: object + 2 };
        match builtin {
            Builtin::RayQueryInitialize => self.initialize(query, arguments[1], arguments[2]),
            Builtin::RayQueryProceed => return self.proceed(query),
            Builtin::RayQueryGetCommittedIntersection => {
                return self.intersection(query, COMMITTED, ty);
            }
            Builtin::RayQueryGetCandidateIntersection => {
                return self.intersection(query, CANDIDATE, ty);
            }
            _ => {
                let distance = arguments.get(1).map(|&distance| self.value(distance));
                let at_candidate = self.is_in_state(query, AT_CANDIDATE);
                let merge = self.b.begin_if(at_candidate, true);
                self.decide(builtin, query, distance);
                self.b.end_if(merge);
            }
        }
        0
    }

    fn initialize(&mut self, query: Query, scene: ExprId, ray: ExprId) {
        // The flags can ask to skip triangles or boxes.
        self.b.capability(capability::RayTraversalPrimitiveCullingKHR);
        let (ty, ray) = (self.type_of(ray), self.value(ray));
        let [flags, mask, near, far, origin, direction] = [0, 1, 2, 3, 4, 5]
            .map(|member| self.extract(self.types.child(ty, member), ray, member as u32));
        let zero = self.zero(TypeId::F32);
        let conditions = [
            self.op(op::FOrdLessThanEqual, TypeId::BOOL, &[zero, near]),
            self.op(op::FOrdLessThanEqual, TypeId::BOOL, &[near, far]),
            self.is_finite(origin),
            self.is_finite(direction),
            self.has_at_most_one(flags, ray_flag::OPACITY),
            self.has_at_most_one(flags, ray_flag::SKIP_TRIANGLES | ray_flag::SKIP_AABBS),
            self.has_at_most_one(flags, ray_flag::SKIP_TRIANGLES | ray_flag::FACING),
        ];
        let is_valid = self.all_of(&conditions);
        self.set_state(query, IDLE);
        let merge = self.b.begin_if(is_valid, true);
        let (scene_type, pointer) = (self.ty(self.type_of(scene)), self.handle(scene).pointer);
        let scene = self.descriptor_op(op::Load, scene_type, &[pointer]);
        let operands = [query.object, scene, flags, mask, origin, near, direction, far];
        self.b.emit(op::RayQueryInitializeKHR, &operands);
        self.b.emit(op::Store, &[query.reach, far]);
        self.set_state(query, STARTED);
        self.b.end_if(merge);
    }

    fn proceed(&mut self, query: Query) -> Id {
        let states = [self.is_in_state(query, STARTED), self.is_in_state(query, AT_CANDIDATE)];
        let is_running = self.op(op::LogicalOr, TypeId::BOOL, &states);
        self.or_zero(is_running, TypeId::BOOL, &mut |this| {
            let has_more = this.op(op::RayQueryProceedKHR, TypeId::BOOL, &[query.object]);
            let operands = [has_more, this.uint(AT_CANDIDATE), this.uint(FINISHED)];
            let state = this.op(op::Select, TypeId::U32, &operands);
            this.b.emit(op::Store, &[query.state, state]);
            has_more
        })
    }

    /// Accepts the candidate or ends the search. Only a box comes with a `distance`.
    fn decide(&mut self, builtin: Builtin, query: Query, distance: Option<Id>) {
        if builtin == Builtin::RayQueryTerminate {
            self.b.emit(op::RayQueryTerminateKHR, &[query.object]);
            return self.set_state(query, STARTED);
        }
        let kind = self.kind(query, CANDIDATE);
        let Some(distance) = distance else {
            let is_triangle = self.equals(kind, TRIANGLE);
            let merge = self.b.begin_if(is_triangle, true);
            self.b.emit(op::RayQueryConfirmIntersectionKHR, &[query.object]);
            self.b.end_if(merge);
            return;
        };
        let near = self.op(op::RayQueryGetRayTMinKHR, TypeId::F32, &[query.object]);
        let committed = self.kind(query, COMMITTED);
        let has_hit = self.differs(committed, NONE);
        let hit = self.or_zero(has_hit, TypeId::F32, &mut |this| {
            this.property(query, COMMITTED, op::RayQueryGetIntersectionTKHR, TypeId::F32)
        });
        let reach = self.op(op::Load, TypeId::F32, &[query.reach]);
        let far = self.op(op::Select, TypeId::F32, &[has_hit, hit, reach]);
        let conditions = [
            self.equals(kind, BOX),
            self.op(op::FOrdLessThanEqual, TypeId::BOOL, &[near, distance]),
            self.op(op::FOrdLessThanEqual, TypeId::BOOL, &[distance, far]),
        ];
        let is_valid = self.all_of(&conditions);
        let merge = self.b.begin_if(is_valid, true);
        self.b.emit(op::RayQueryGenerateIntersectionKHR, &[query.object, distance]);
        self.b.end_if(merge);
    }

    fn intersection(&mut self, query: Query, which: u32, ty: TypeId) -> Id {
        let is_ready =
            self.is_in_state(query, if which == COMMITTED { FINISHED } else { AT_CANDIDATE });
        let kind = self.or_zero(is_ready, TypeId::U32, &mut |this| this.kind(query, which));
        let (exists, is_triangle) = (self.differs(kind, NONE), self.equals(kind, TRIANGLE));
        // Each member after `kind`, with the condition for asking, if it has one of its own.
        let members = [
            (op::RayQueryGetIntersectionTKHR, (which == CANDIDATE).then_some(is_triangle)),
            (op::RayQueryGetIntersectionInstanceCustomIndexKHR, None),
            (op::RayQueryGetIntersectionInstanceIdKHR, None),
            (op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, None),
            (op::RayQueryGetIntersectionGeometryIndexKHR, None),
            (op::RayQueryGetIntersectionPrimitiveIndexKHR, None),
            (op::RayQueryGetIntersectionBarycentricsKHR, Some(is_triangle)),
            (op::RayQueryGetIntersectionFrontFaceKHR, Some(is_triangle)),
            (op::RayQueryGetIntersectionObjectToWorldKHR, None),
            (op::RayQueryGetIntersectionWorldToObjectKHR, None),
        ];
        self.or_zero(exists, ty, &mut |this| {
            let mut values = vec![kind];
            for (opcode, condition) in members {
                let member = this.types.child(ty, values.len());
                let mut read = |this: &mut Self| this.property(query, which, opcode, member);
                values.push(match condition {
                    Some(condition) => this.or_zero(condition, member, &mut read),
                    None => read(this),
                });
            }
            this.construct(ty, &values)
        })
    }

    fn kind(&mut self, query: Query, which: u32) -> Id {
        let kind = self.property(query, which, op::RayQueryGetIntersectionTypeKHR, TypeId::U32);
        if which == COMMITTED {
            return kind;
        }
        let operands = [self.equals(kind, 0), self.uint(TRIANGLE), self.uint(BOX)];
        self.op(op::Select, TypeId::U32, &operands)
    }

    fn property(&mut self, query: Query, which: u32, opcode: u32, ty: TypeId) -> Id {
        let which = self.uint(which);
        self.op(opcode, ty, &[query.object, which])
    }

    fn set_state(&mut self, query: Query, state: u32) {
        let state = self.uint(state);
        self.b.emit(op::Store, &[query.state, state]);
    }

    fn is_in_state(&mut self, query: Query, state: u32) -> Id {
        let current = self.op(op::Load, TypeId::U32, &[query.state]);
        self.equals(current, state)
    }

    /// Tests the bits, because a driver may assume that floats are finite.
    fn is_finite(&mut self, vector: Id) -> Id {
        const WORDS: TypeId = TypeId::vector(Scalar::U32, 3);
        let exponent = self.int(WORDS, f32::INFINITY.to_bits().into());
        let bits = self.op(op::Bitcast, WORDS, &[vector]);
        let bits = self.op(op::BitwiseAnd, WORDS, &[bits, exponent]);
        let finite = self.op(op::INotEqual, TypeId::vector(Scalar::Bool, 3), &[bits, exponent]);
        self.op(op::All, TypeId::BOOL, &[finite])
    }

    fn has_at_most_one(&mut self, flags: Id, group: u16) -> Id {
        let operands = [flags, self.uint(group.into())];
        let chosen = self.op(op::BitwiseAnd, TypeId::U32, &operands);
        let operands = [self.op(op::BitCount, TypeId::U32, &[chosen]), self.uint(1)];
        self.op(op::ULessThanEqual, TypeId::BOOL, &operands)
    }

    fn equals(&mut self, value: Id, number: u32) -> Id {
        let number = self.uint(number);
        self.op(op::IEqual, TypeId::BOOL, &[value, number])
    }

    fn differs(&mut self, value: Id, number: u32) -> Id {
        let number = self.uint(number);
        self.op(op::INotEqual, TypeId::BOOL, &[value, number])
    }

    fn all_of(&mut self, conditions: &[Id]) -> Id {
        let both = |all, &next| self.op(op::LogicalAnd, TypeId::BOOL, &[all, next]);
        conditions[1..].iter().fold(conditions[0], both)
    }
}
