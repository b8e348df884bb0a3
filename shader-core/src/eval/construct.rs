//! Makes, converts and takes apart constants (§constructor-builtin-function).

use super::{ConstId, Constant, Evaluator, Value, scalar};
use crate::base::List;
use crate::lang::Scalar;
use crate::types::{Fallible, Fault, TypeId, TypeKind};

impl Evaluator<'_> {
    /// Converts every component of a value. Parts that are shared stay shared.
    pub fn convert(&mut self, id: ConstId, to: TypeId) -> Fallible<ConstId> {
        let Constant { ty, value } = self.constants[id];
        if ty == to {
            return Ok(id);
        }
        match (self.types[ty].kind, self.types[to].kind) {
            (TypeKind::Scalar(from), TypeKind::Scalar(target)) => {
                Ok(self.constants.add(to, scalar::convert(value, from, target)?))
            }
            (TypeKind::Array { .. }, _) => {
                if let Some(&converted) = self.constants.conversions.get(&id.paired(to.raw)) {
                    return Ok(ConstId::new(converted));
                }
                let converted = self.convert_children(value, to)?;
                self.constants.conversions.insert(id.paired(to.raw), converted.index());
                Ok(converted)
            }
            _ => self.convert_children(value, to),
        }
    }

    fn convert_children(&mut self, value: Value, to: TypeId) -> Fallible<ConstId> {
        let value = match value {
            Value::Splat(child) => Value::Splat(self.convert(child, self.types.child(to, 0))?),
            Value::Composite(children) => {
                // Converting a child can add children of its own, so claim the run first.
                let converted = self.copy_children(children);
                let mut index = 0;
                while index < children.len() {
                    let child = self.constants.children[children.at(index)];
                    self.constants.children[converted.at(index)] =
                        self.convert(child, self.types.child(to, index))?;
                    index += 1;
                }
                Value::Composite(converted)
            }
            zero => zero,
        };
        Ok(self.constants.add(to, value))
    }

    fn copy_children(&mut self, children: List<ConstId>) -> List<ConstId> {
        let store = &mut self.constants.children;
        let start = store.len();
        while store.len() - start < children.len() {
            store.push(store[children.at(store.len() - start)]);
        }
        List::new(start, store.len())
    }

    /// The result of any value constructor.
    pub fn construct(&mut self, ty: TypeId, arguments: &[ConstId]) -> Fallible<ConstId> {
        let [first, ..] = *arguments else { return Ok(self.zero(ty)) };
        let first_is_scalar = self.types[self.constants[first].ty].depth == 0;
        match (self.types[ty].kind, arguments.len()) {
            (TypeKind::Vector { .. }, 1) if first_is_scalar => {
                Ok(self.constants.add(ty, Value::Splat(first)))
            }
            (TypeKind::Scalar(_) | TypeKind::Vector { .. } | TypeKind::Matrix { .. }, 1) => {
                self.convert(first, ty)
            }
            (TypeKind::Vector { size, .. }, count) if count < size as usize => {
                Ok(self.concatenate(ty, arguments))
            }
            (TypeKind::Matrix { scalar, columns, rows }, _) if first_is_scalar => {
                let mut children = [first; 4];
                for (index, column) in arguments.chunks(rows.into()).enumerate() {
                    children[index] = self.add_composite(TypeId::vector(scalar, rows), column);
                }
                Ok(self.add_composite(ty, &children[..columns.into()]))
            }
            _ => Ok(self.add_composite(ty, arguments)),
        }
    }

    fn concatenate(&mut self, vector: TypeId, parts: &[ConstId]) -> ConstId {
        let (mut values, mut count) = ([Value::Zero; 4], 0);
        for &part in parts {
            let lanes = self.constants.lanes(part);
            values[count..count + lanes.size].copy_from_slice(&lanes.values[..lanes.size]);
            count += lanes.size;
        }
        self.add_lanes(vector, &values)
    }

    /// The zero value of a constructible type.
    pub fn zero(&mut self, ty: TypeId) -> ConstId {
        match self.types[ty].kind {
            TypeKind::Scalar(scalar) => self.constants.add(ty, Value::zero(scalar)),
            _ => self.constants.add(ty, Value::Zero),
        }
    }

    /// A component, column, element or member. The index must be in range.
    pub fn index(&mut self, base: ConstId, index: usize) -> ConstId {
        match self.constants[base].value {
            Value::Composite(children) => self.constants.children[children.at(index)],
            Value::Splat(child) => child,
            _ => self.zero(self.types.child(self.constants[base].ty, index)),
        }
    }

    pub fn swizzle(&mut self, base: ConstId, components: &[u8]) -> ConstId {
        let lanes = self.constants.lanes(base);
        let mut values = lanes.values;
        for (lane, &component) in components.iter().enumerate() {
            values[lane] = lanes.values[component as usize];
        }
        self.add_lanes(TypeId::vector(lanes.scalar, components.len() as u8), &values)
    }

    /// The value of an override from the number that the host gives, converted as WebGPU does.
    pub fn host_value(&mut self, number: f64, ty: TypeId) -> Fallible<ConstId> {
        let to = ty.component().expect("an override is a scalar");
        if !number.is_finite() {
            return Err(Fault::new(format!("{number} is not a finite number")));
        }
        // Unlike a conversion in the shader, this one rounds before it checks the range.
        let value = match to {
            Scalar::Bool => Some(Value::Bool(number != 0.0)),
            _ if to.is_float() => {
                let rounded = scalar::round(number, to);
                rounded.is_finite().then_some(Value::Float(rounded))
            }
            _ => scalar::fits(number as i128, to).then_some(Value::Int(number as i128 as i64)),
        };
        match value {
            Some(value) => Ok(self.constants.add(ty, value)),
            None => Err(scalar::out_of_range(Value::Float(number), Scalar::AbstractFloat, to)),
        }
    }
}
