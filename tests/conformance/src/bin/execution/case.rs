//! A compute shader with its buffers and the results that it may give.

use std::collections::BTreeMap;

use conformance::corpus::{self, Case, Error};
use gpu_tests::{Program, Resource, Route};
use serde::Deserialize;
use wgpu::BufferBindingType;

use crate::expectation::{Base64, Expectation};

/// The size of the buffer `out` of a shader with a `// value:` line.
const OUT_BYTES: usize = 256;

#[derive(Deserialize)]
pub struct ExecutionCase {
    id: String,
    pub wgsl: String,
    entry: String,
    workgroups: [u32; 3],
    #[serde(default)]
    constants: BTreeMap<String, f64>,
    buffers: Vec<Buffer>,
    checks: Vec<BufferCheck>,
}

#[derive(Deserialize)]
struct Buffer {
    group: u32,
    binding: u32,
    kind: BufferKind,
    size: usize,
    init: Option<Base64>,
    bind: Option<[u64; 2]>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum BufferKind {
    Uniform,
    Storage,
    ReadOnlyStorage,
}

#[derive(Deserialize)]
struct BufferCheck {
    group: u32,
    binding: u32,
    offset: usize,
    #[serde(flatten)]
    expectation: Expectation,
}

impl Case for ExecutionCase {
    /// A file is a case if its `// value:` line lists the words that `main` leaves in `out`.
    fn from_wgsl(id: String, wgsl: String) -> Result<Option<Self>, Error> {
        let Some(words) = corpus::header(&wgsl, "value") else { return Ok(None) };
        let mut bytes = Vec::new();
        for word in words.split_whitespace() {
            bytes.extend(word.parse::<u32>()?.to_le_bytes());
        }
        let (group, binding, kind) = (0, 0, BufferKind::Storage);
        let expectation = Expectation::Bytes { bytes: Base64(bytes) };
        Ok(Some(Self {
            id,
            wgsl,
            entry: "main".to_owned(),
            workgroups: [1; 3],
            constants: BTreeMap::new(),
            buffers: vec![Buffer { group, binding, kind, size: OUT_BYTES, init: None, bind: None }],
            checks: vec![BufferCheck { group, binding, offset: 0, expectation }],
        }))
    }

    fn id(&self) -> &str {
        &self.id
    }

    fn wgsl(&self) -> &str {
        &self.wgsl
    }

    fn constants(&self) -> &BTreeMap<String, f64> {
        &self.constants
    }
}

impl ExecutionCase {
    pub fn program(&self) -> Program {
        let resources =
            self.buffers.iter().map(|buffer| ((buffer.group, buffer.binding), buffer.resource()));
        Program {
            constants: self.constants.clone().into_iter().collect(),
            resources: resources.collect(),
            ..Program::new(&self.wgsl)
        }
    }

    pub fn judge(&self, program: &Program, route: Route) -> Result<(), String> {
        let buffers = program.dispatch(route, &self.entry, self.workgroups)?;
        self.checks.iter().try_for_each(|&BufferCheck { group, binding, offset, ref expectation }| {
            expectation.check(&buffers.get(group, binding)[offset..]).map_err(|difference| {
                let test = corpus::test_name(&self.id);
                format!("wrong result in {test}\nbuffer {group}.{binding}, from byte {offset}: {difference}")
            })
        })
    }
}

impl Buffer {
    fn resource(&self) -> Resource {
        let ty = match self.kind {
            BufferKind::Uniform => BufferBindingType::Uniform,
            BufferKind::Storage => BufferBindingType::Storage { read_only: false },
            BufferKind::ReadOnlyStorage => BufferBindingType::Storage { read_only: true },
        };
        let contents = self.init.as_ref().map_or_else(|| vec![0; self.size], |init| init.0.clone());
        Resource::Buffer { ty, contents, range: self.bind }
    }
}
