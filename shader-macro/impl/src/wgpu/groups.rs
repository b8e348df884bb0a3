//! Decides which entry points share a bind group.
//!
//! Entry points share one whenever the same files declare that `@group` for them, so that one bind group serves many
//! pipelines. They part only where a shared group could not work, or where the user asks.

use super::EntryId;
use super::settings::Settings;
use super::variables::Variables;
use crate::unit::{Place, Unit};
use shader_core::reflect::{BindingCount, Stage};
use std::collections::{BTreeMap, BTreeSet};

/// One generated group struct.
pub struct Group {
    pub index: u32,
    pub users: Vec<EntryId>,
    /// Positions in [`Variables::all`], by ascending binding number, with the stages that use each.
    pub members: Vec<(usize, Vec<Stage>)>,
    pub home: Place,
    /// Whether `own_groups` asked for it.
    pub is_own: bool,
    /// The name of a member that is a binding array without a length. There can be no layout then.
    pub unbounded: Option<String>,
}

/// The shaders that have one `@group` from the same files.
#[derive(Default)]
struct Pool {
    users: Vec<User>,
    declared: BTreeSet<usize>,
}

/// An entry point, and the variables of one `@group` that it uses.
#[derive(Clone)]
struct User {
    id: EntryId,
    uses: BTreeSet<usize>,
}

struct Planner<'a> {
    unit: &'a Unit,
    variables: &'a Variables,
}

/// The groups, by ascending index.
pub fn plan(unit: &Unit, variables: &Variables, settings: &Settings) -> Vec<Group> {
    let planner = Planner { unit, variables };
    let mut groups = Vec::new();
    for ((index, _), pool) in planner.pools() {
        let asked_for =
            |user: &User| settings.own_groups.iter().position(|list| list.contains(&user.id));
        let mut parts = Vec::new();
        for users in partition(pool.users, asked_for) {
            let is_common = asked_for(&users[0]).is_none();
            let split = planner.split(users);
            let unused = (is_common && split.len() == 1).then_some(&pool.declared);
            parts.extend(split.into_iter().map(|users| (users, unused)));
        }
        let used_anywhere = parts.iter().flat_map(|(users, _)| used_by(users)).collect();
        // Parts that came out the same need only one type.
        for same in partition(parts, |(users, _)| used_by(users)) {
            let unused = same
                .iter()
                .find_map(|(_, declared)| *declared)
                .map(|declared| declared - &used_anywhere);
            let users: Vec<User> = same.into_iter().flat_map(|(users, _)| users).collect();
            let is_own = users.iter().all(|user| asked_for(user).is_some());
            groups.push(planner.group(index, &users, &unused.unwrap_or_default(), is_own));
        }
    }
    groups
}

fn partition<T, K: Ord>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut parts = BTreeMap::<K, Vec<T>>::new();
    for item in items {
        parts.entry(key(&item)).or_default().push(item);
    }
    parts.into_values().collect()
}

fn used_by<'a>(users: impl IntoIterator<Item = &'a User>) -> BTreeSet<usize> {
    users.into_iter().flat_map(|user| &user.uses).copied().collect()
}

impl<'a> Planner<'a> {
    fn binding(&self, id: usize) -> &'a shader_core::reflect::Binding {
        self.variables.all[id].binding(self.unit)
    }

    fn pools(&self) -> BTreeMap<(u32, BTreeSet<&'a str>), Pool> {
        let mut pools = BTreeMap::<_, Pool>::new();
        for (shader, ids) in self.variables.ids.iter().enumerate() {
            for declared in partition(ids.clone(), |&id| self.binding(id).group) {
                let index = self.binding(declared[0]).group;
                // The stages of GLSL are in separate files, and still share their sets.
                let by_file = declared.iter().filter(|_| !self.unit.shaders[shader].config.is_glsl);
                let files = by_file.map(|&id| &*self.binding(id).declaration.origin.file).collect();
                let pool = pools.entry((index, files)).or_default();
                for id in EntryId::all_of(self.unit, shader) {
                    let used = id.get(self.unit).bindings.iter().map(|&binding| ids[binding]);
                    let uses: BTreeSet<usize> =
                        used.filter(|&id| self.binding(id).group == index).collect();
                    if !uses.is_empty() {
                        pool.users.push(User { id, uses });
                    }
                }
                // What only a deselected entry point uses is not wanted.
                if self.unit.shaders[shader].config.options.entry_points.is_empty() {
                    pool.declared.extend(declared);
                }
            }
        }
        pools
    }

    /// Splits users until each part can have one layout.
    fn split(&self, users: Vec<User>) -> Vec<Vec<User>> {
        let is_compute = |user: &User| user.id.get(self.unit).stage == Stage::Compute;
        let used = used_by(&users);
        let slots: BTreeSet<u32> = used.iter().map(|&id| self.binding(id).binding).collect();
        let drawn = used_by(users.iter().filter(|user| !is_compute(user)));
        let parts = if slots.len() < used.len()
            && users.iter().any(|user| user.id.shader != users[0].id.shader)
        {
            partition(users, |user| user.id.shader)
        } else if slots.len() < used.len() {
            return partition(users, |user| user.id.index);
        } else if !drawn.is_empty()
            && used.difference(&drawn).any(|&id| self.variables.all[id].is_writable(self.unit))
        {
            // wgpu refuses a draw that has a resource bound for writing and also reads it, as vertices or a texture.
            partition(users, is_compute)
        } else {
            return vec![users];
        };
        parts.into_iter().flat_map(|users| self.split(users)).collect()
    }

    /// `unused` variables are members too where they can be, so that Rust code survives commenting out a use.
    fn group(&self, index: u32, users: &[User], unused: &BTreeSet<usize>, is_own: bool) -> Group {
        let is_unbounded = |id: usize| self.variables.all[id].count == BindingCount::Unbounded;
        let mut members = BTreeMap::<u32, (usize, Vec<Stage>)>::new();
        for user in users {
            let stage = user.id.get(self.unit).stage;
            for &id in &user.uses {
                let (_, stages) =
                    members.entry(self.binding(id).binding).or_insert((id, Vec::new()));
                if !stages.contains(&stage) {
                    stages.push(stage);
                }
            }
        }
        for &id in unused.iter().filter(|&&id| !is_unbounded(id)) {
            members.entry(self.binding(id).binding).or_insert((id, Vec::new()));
        }
        let members: Vec<_> = members.into_values().collect();

        let first = users[0].id.shader;
        let is_from_library = |id: usize| {
            *self.binding(id).declaration.origin.file != *self.unit.shaders[first].file_name
        };
        let is_shared = users.iter().any(|user| user.id.shader != first)
            || (self.unit.group.is_some() && members.iter().all(|&(id, _)| is_from_library(id)));
        Group {
            index,
            is_own,
            users: users.iter().map(|user| user.id).collect(),
            home: if is_shared { Place::Group } else { Place::Shader(first) },
            unbounded: members
                .iter()
                .find(|&&(id, _)| is_unbounded(id))
                .map(|&(id, _)| self.binding(id).declaration.name.clone()),
            members,
        }
    }
}
