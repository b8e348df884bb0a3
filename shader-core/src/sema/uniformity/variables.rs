//! The value of each function-scope variable at the current point (§func-var-value-analysis).
//!
//! Where paths meet, only the variables that changed since the last path arrived are looked at, so a
//! function with many variables and many branches still takes linear time.

use super::graph::{Graph, Node, Origin};
use crate::base::{Arena, filled};
use crate::syntax::ast::LocalId;

#[derive(Clone, Copy)]
struct Change {
    variable: LocalId,
    old: Node,
}

pub struct Variables {
    /// By `LocalId`: a `var`, or the memory behind a pointer parameter.
    current: Box<[Node]>,
    /// The changes on the path to this point.
    trail: Arena<Change>,
    /// Every change so far, those made by going back along the trail included.
    log: Arena<Change>,
    /// By `LocalId`: the last meeting that merged the variable.
    merged_by: Box<[u32]>,
    meetings: u32,
    /// The emptied lists of past meetings.
    spare: Vec<Vec<(LocalId, Node)>>,
    /// One past the last local declared so far.
    pub declared: u32,
}

/// A point where paths meet: after a branch or loop, or before a `continuing` block.
pub struct Meeting {
    trail: usize,
    log: usize,
    /// Later locals are out of scope where the paths meet.
    visible: u32,
    is_reached: bool,
    /// Each variable with a value that it has on some path.
    values: Vec<(LocalId, Node)>,
}

impl Variables {
    pub fn new(locals: usize) -> Variables {
        let (trail, log) = Default::default();
        Variables {
            current: filled(Node::UNIFORM, locals),
            trail,
            log,
            merged_by: filled(0, locals),
            meetings: 0,
            spare: Vec::new(),
            declared: 0,
        }
    }

    pub fn begin_function(&mut self) {
        self.trail.truncate(0);
        self.log.truncate(0);
    }

    #[inline(always)]
    pub fn get(&self, variable: LocalId) -> Node {
        self.current[variable.index()]
    }

    pub fn set(&mut self, variable: LocalId, value: Node) {
        let change = Change { variable, old: self.get(variable) };
        self.trail.push(change);
        self.log.push(change);
        self.current[variable.index()] = value;
    }

    /// A place on the current path, to go back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn go_back(&mut self, mark: usize) {
        while self.trail.len() > mark {
            let Change { variable, old } = self.trail.pop().expect("not empty");
            self.log.push(Change { variable, old: self.get(variable) });
            self.current[variable.index()] = old;
        }
    }

    /// A meeting of paths that start here. `visible` is one past the last local that it can see.
    pub fn meeting(&mut self, visible: u32) -> Meeting {
        Meeting {
            trail: self.trail.len(),
            log: self.log.len(),
            visible,
            is_reached: false,
            values: self.spare.pop().unwrap_or_default(),
        }
    }

    /// The current path leads to the meeting.
    pub fn arrive(&mut self, meeting: &mut Meeting) {
        self.meetings += 1;
        while meeting.log < self.log.len() {
            let Change { variable, old } = self.log.at(meeting.log);
            if variable.raw < meeting.visible && self.is_first_in_meeting(variable) {
                // The value before its first change is the one that the previous path had.
                if meeting.is_reached {
                    meeting.values.push((variable, old));
                }
                meeting.values.push((variable, self.get(variable)));
            }
            meeting.log += 1;
        }
        meeting.is_reached = true;
    }

    /// Goes on from the meeting.
    pub fn merge(&mut self, mut meeting: Meeting, graph: &mut Graph) {
        self.go_back(meeting.trail);
        self.meetings += 1;
        for &(variable, value) in &meeting.values {
            if self.is_first_in_meeting(variable) {
                self.set(variable, graph.node(Origin::Join));
            }
            graph.edge(self.get(variable), value);
        }
        meeting.values.clear();
        self.spare.push(meeting.values);
    }

    /// Starts a pass in which [`Self::is_first_in_meeting`] is true once for each variable.
    pub fn begin_meeting(&mut self) {
        self.meetings += 1;
    }

    pub fn is_first_in_meeting(&mut self, variable: LocalId) -> bool {
        std::mem::replace(&mut self.merged_by[variable.index()], self.meetings) != self.meetings
    }
}
