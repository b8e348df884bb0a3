//! Functions, blocks and the instructions inside them.
//!
//! A function may be begun while another is open, as for a helper that is made on first use.

use super::{Builder, Id, LOCAL_VARIABLES, class, op};

/// Where the function being written starts in each of the builder's stacks.
#[derive(Clone, Copy, Default)]
pub struct OpenFunction {
    variables: usize,
    hoisted: usize,
    code: usize,
    variable_count: usize,
    /// The block being written, or 0 after a terminator.
    block: Id,
}

impl Builder {
    /// Begins a function and its first block. `types` are those of the result and the parameters.
    /// The parameters have consecutive ids; this returns the first, and the token for
    /// [`end_function`](Self::end_function).
    pub fn begin_function(&mut self, id: Id, types: &[Id]) -> (Id, OpenFunction) {
        let [result, ref parameters @ ..] = *types else { unreachable!("no result type") };
        let signature = self.ty(op::TypeFunction, types);
        let outer = self.function;
        let variables = self.variables.len();
        self.variables.push(op::Function, &[result, id, 0, signature], &[]);
        let first_parameter = self.last_id + 1;
        for &ty in parameters {
            let parameter = self.id();
            self.variables.push(op::FunctionParameter, &[ty, parameter], &[]);
        }
        let block = self.id();
        self.variables.push(op::Label, &[block], &[]);
        let (hoisted, code) = (self.hoisted.len(), self.code.len());
        self.function = OpenFunction { variables, hoisted, code, variable_count: 0, block };
        (first_parameter, outer)
    }

    /// Ends the function, whose last block must have its terminator.
    pub fn end_function(&mut self, outer: OpenFunction) {
        self.code.push(op::FunctionEnd, &[], &[]);
        self.finished_functions.take_from(&mut self.variables, self.function.variables);
        self.finished_functions.take_from(&mut self.hoisted, self.function.hoisted);
        self.finished_functions.take_from(&mut self.code, self.function.code);
        self.too_many_locals |= self.function.variable_count > LOCAL_VARIABLES;
        self.function = outer;
    }

    /// A variable of the function. `initializer` may be 0; it applies once for each call.
    pub fn local_variable(&mut self, pointee: Id, initializer: Id) -> Id {
        let pointer = self.pointer_type(class::Function, pointee);
        let id = self.id();
        let tail: &[Id] = if initializer == 0 { &[] } else { &[initializer] };
        self.variables.push(op::Variable, &[pointer, id, class::Function], tail);
        self.function.variable_count += 1;
        id
    }

    /// An instruction with a result.
    #[inline(always)]
    pub fn op(&mut self, opcode: u32, ty: Id, operands: &[u32]) -> Id {
        self.last_id += 1;
        self.code.push_result(opcode, ty, self.last_id, operands);
        self.last_id
    }

    /// An instruction at the start of the function, so that every block can use its result.
    pub fn hoisted_op(&mut self, opcode: u32, ty: Id, operands: &[u32]) -> Id {
        let id = self.id();
        self.hoisted.push_result(opcode, ty, id, operands);
        id
    }

    /// An instruction of GLSL.std.450.
    pub fn ext(&mut self, instruction: u32, ty: Id, operands: &[Id]) -> Id {
        let (set, id) = (self.glsl_import(), self.id());
        self.code.push(op::ExtInst, &[ty, id, set, instruction], operands);
        id
    }

    /// An instruction without a result.
    #[inline(always)]
    pub fn emit(&mut self, opcode: u32, operands: &[u32]) {
        self.code.push(opcode, operands, &[]);
    }

    /// A count that grows with each instruction of the open function.
    pub fn code_size(&self) -> usize {
        self.code.len()
    }

    /// The block being written, or 0 when control cannot reach this point.
    #[inline(always)]
    pub fn block(&self) -> Id {
        self.function.block
    }

    pub fn label(&mut self, block: Id) {
        self.emit(op::Label, &[block]);
        self.function.block = block;
    }

    /// Ends the block.
    pub fn terminate(&mut self, opcode: u32, operands: &[u32]) {
        self.emit(opcode, operands);
        self.function.block = 0;
    }

    /// Ends the block with a branch, unless it has ended. Returns the block, or 0.
    pub fn branch(&mut self, target: Id) -> Id {
        let block = self.function.block;
        if block != 0 {
            self.terminate(op::Branch, &[target]);
        }
        block
    }

    /// Ends the block as the header of a two-way selection.
    pub fn select(&mut self, condition: Id, accept: Id, reject: Id, merge: Id) {
        self.emit(op::SelectionMerge, &[merge, 0]);
        self.terminate(op::BranchConditional, &[condition, accept, reject]);
    }

    /// Begins code that runs when `condition` equals `expected`. Returns the merge block.
    pub fn begin_if(&mut self, condition: Id, expected: bool) -> Id {
        let (body, merge) = (self.id(), self.id());
        let (accept, reject) = if expected { (body, merge) } else { (merge, body) };
        self.select(condition, accept, reject, merge);
        self.label(body);
        merge
    }

    /// Ends what [`begin_if`](Self::begin_if) began. Returns the block where its body ended.
    pub fn end_if(&mut self, merge: Id) -> Id {
        let last = self.branch(merge);
        self.label(merge);
        last
    }
}
