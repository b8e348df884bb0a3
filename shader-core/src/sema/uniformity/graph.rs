//! The dependency graph of one function.

use crate::base::{Arena, Id};
use crate::syntax::ast::{ExprId, LocalId};

pub type Node = Id<Vertex>;

impl Node {
    /// Depends on nothing. It is the first node of every graph.
    pub const UNIFORM: Node = Node::new(0);
}

/// What a node stands for, as far as a summary or a message needs to know.
#[derive(Clone, Copy)]
pub enum Origin {
    Join,
    Input(Input),
    /// Control flow that depends on this expression.
    Condition(ExprId),
    /// The value that this reference or pointer expression stored.
    Stored(ExprId),
    NonUniform(Source),
}

/// What a function gets from its caller.
#[derive(Clone, Copy)]
pub enum Input {
    Control,
    Parameter(u32),
    /// The memory behind this parameter, a pointer to function memory.
    Contents(u32),
}

/// Something that can differ between invocations.
#[derive(Clone, Copy)]
pub enum Source {
    /// A parameter of an entry point.
    ShaderInput(LocalId),
    /// A read of memory that can be written.
    Memory(ExprId),
    /// The result of this call.
    Result(ExprId),
    /// What a call wrote through this argument.
    Written(ExprId),
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub origin: Origin,
    last_edge: Option<Id<Edge>>,
    /// The last search that came here, and where it came from.
    search: u32,
    pub reached_from: Node,
}

#[derive(Clone, Copy)]
struct Edge {
    to: Node,
    previous: Option<Id<Edge>>,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Arena<Vertex>,
    edges: Arena<Edge>,
    search: u32,
    /// What the last call of `visit` found, nearest first.
    pub found: Arena<Node>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.nodes.truncate(0);
        self.edges.truncate(0);
        self.node(Origin::Join);
    }

    pub fn node(&mut self, origin: Origin) -> Node {
        self.nodes.push(Vertex { origin, last_edge: None, search: 0, reached_from: Node::UNIFORM })
    }

    pub fn edge(&mut self, from: Node, to: Node) {
        if to.raw != Node::UNIFORM.raw {
            let vertex = &mut self.nodes[from];
            vertex.last_edge = Some(self.edges.push(Edge { to, previous: vertex.last_edge }));
        }
    }

    /// A new node that depends on two others.
    pub fn derive(&mut self, origin: Origin, first: Node, second: Node) -> Node {
        let node = self.node(origin);
        self.edge(node, first);
        self.edge(node, second);
        node
    }

    /// A node that depends on both, which is one of them if that is enough.
    #[inline(always)]
    pub fn join(&mut self, first: Node, second: Node) -> Node {
        if first.raw == second.raw || second.raw == Node::UNIFORM.raw {
            first
        } else if first.raw == Node::UNIFORM.raw {
            second
        } else {
            self.derive(Origin::Join, first, second)
        }
    }

    /// Forgets which nodes were visited.
    pub fn begin_search(&mut self) {
        self.search += 1;
    }

    /// Finds the nodes that `start` reaches and that this search has not yet visited.
    pub fn visit(&mut self, start: Node) {
        self.found.truncate(0);
        self.reach(start, start);
        let mut next = 0;
        while next < self.found.len() {
            let from = self.found.at(next);
            let mut edge = self.nodes[from].last_edge;
            while let Some(id) = edge {
                edge = self.edges[id].previous;
                self.reach(self.edges[id].to, from);
            }
            next += 1;
        }
    }

    #[inline(always)]
    fn reach(&mut self, node: Node, from: Node) {
        let vertex = &mut self.nodes[node];
        if vertex.search != self.search {
            (vertex.search, vertex.reached_from) = (self.search, from);
            self.found.push(node);
        }
    }
}
