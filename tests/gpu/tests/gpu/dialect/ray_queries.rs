//! Ray queries against a small scene, used rightly and wrongly.

use super::*;

/// Runs `body` on a query, and gives the kind, distance, custom data, first barycentric coordinate
/// and translation of the intersection `hit`.
#[track_caller]
fn trace(body: &str) -> Vec<f32> {
    let program = program(format!(
        "enable wgpu_ray_query;
        @group(0) @binding(0) var<storage, read_write> out: array<f32, 5>;
        @group(0) @binding(1) var scene: acceleration_structure;
        fn ray(flags: u32, mask: u32) -> RayDesc {{
            return RayDesc(flags, mask, 0.5, 100.0, vec3(0.0), vec3(0.0, 0.0, 1.0));
        }}
        @compute @workgroup_size(1) fn main() {{
            var query: ray_query;
            {body}
            out = array(f32(hit.kind), hit.t, f32(hit.instance_custom_data), hit.barycentrics.x,
                hit.object_to_world[3].z);
        }}"
    ));
    assert_eq!(features(&program), [Feature::RayQuery]);
    run_both(&program.storage(0, 0, &[9f32; 5]).bind(
        0,
        1,
        Resource::Scene(gpu_tests::ray_scene(&gpu().device, &gpu().queue)),
    ))
    .get(0, 0)
}

const COMMITTED: &str = "let hit = rayQueryGetCommittedIntersection(&query);";
const CANDIDATE: &str = "let hit = rayQueryGetCandidateIntersection(&query);";
const MISS: [f32; 5] = [0.0; 5];

fn search(ray: &str, on_candidate: &str) -> Vec<f32> {
    trace(&format!(
        "rayQueryInitialize(&query, scene, {ray});
        while rayQueryProceed(&query) {{ {on_candidate} }}
        {COMMITTED}"
    ))
}

#[test]
fn the_nearest_opaque_triangle_is_hit() {
    assert_eq!(search("ray(RAY_FLAG_FORCE_OPAQUE, 3)", ""), [1.0, 2.0, 10.0, 0.25, 2.0]);
    assert_eq!(search("ray(RAY_FLAG_FORCE_OPAQUE, 2)", ""), [1.0, 5.0, 11.0, 0.25, 5.0]);
    assert_eq!(search("ray(RAY_FLAG_NONE, 3)", ""), MISS);
}

#[test]
fn the_shader_decides_on_candidates() {
    let confirm = format!("{CANDIDATE} if hit.t > 3 {{ rayQueryConfirmIntersection(&query); }}");
    assert_eq!(search("ray(0, 3)", &confirm), [1.0, 5.0, 11.0, 0.25, 5.0]);
    let generate = "rayQueryGenerateIntersection(&query, 8.5);";
    assert_eq!(search("ray(0, 7)", generate), [2.0, 8.5, 12.0, 0.0, 8.0]);
    let stop = "rayQueryConfirmIntersection(&query); rayQueryTerminate(&query);";
    assert_eq!(search("ray(0, 2)", stop), [1.0, 5.0, 11.0, 0.25, 5.0]);
    let first = format!(
        "rayQueryInitialize(&query, scene, ray(0, 4)); rayQueryProceed(&query); {CANDIDATE}"
    );
    assert_eq!(trace(&first), [3.0, 0.0, 12.0, 0.0, 8.0]);
}

#[test]
fn misuse_finds_nothing() {
    assert_eq!(trace(&format!("rayQueryProceed(&query); {COMMITTED}")), MISS);
    assert_eq!(trace(&format!("rayQueryInitialize(&query, scene, ray(0, 3)); {CANDIDATE}")), MISS);
    assert_eq!(search("ray(RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_CULL_NO_OPAQUE, 3)", ""), MISS);
    assert_eq!(search("RayDesc(1, 3, -1.0, 100.0, vec3(0.0), vec3(0.0, 0.0, 1.0))", ""), MISS);
    assert_eq!(search("ray(0, 4)", "rayQueryConfirmIntersection(&query);"), MISS);
    assert_eq!(search("ray(0, 4)", "rayQueryGenerateIntersection(&query, 200.0);"), MISS);
}
