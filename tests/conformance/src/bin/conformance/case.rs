//! A shader with the verdict that it must get.

use std::collections::BTreeMap;

use conformance::corpus::{self, Case, Error};
use serde::Deserialize;
use shader_core::{Diagnostics, Module, Options, Severity, UnsetOverrides};

#[derive(Default, Deserialize)]
pub struct VerdictCase {
    pub id: String,
    pub wgsl: String,
    pub expect: Expect,
    /// Present when the verdict is that of creating a pipeline for this entry point.
    pub entry: Option<String>,
    #[serde(default)]
    pub constants: BTreeMap<String, f64>,
    pub needs: Option<String>,
    /// The line that the first error must be on.
    #[serde(skip)]
    line: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expect {
    #[default]
    Accept,
    /// Accepted, with at least one warning.
    Warn,
    Reject,
    /// Accepted, or refused at any stage with an error that names a limit.
    AcceptOrLimit,
}

impl Case for VerdictCase {
    /// A file must be accepted unless it opens with `// expect: reject LINE` or
    /// `// expect: accept or limit`.
    fn from_wgsl(id: String, wgsl: String) -> Result<Option<Self>, Error> {
        let (expect, line) = match corpus::header(&wgsl, "expect").unwrap_or("accept") {
            "accept" => (Expect::Accept, None),
            "accept or limit" => (Expect::AcceptOrLimit, None),
            other => {
                let line = other
                    .strip_prefix("reject ")
                    .ok_or("expected `accept`, `accept or limit` or `reject LINE`");
                (Expect::Reject, Some(line?.parse()?))
            }
        };
        Ok(Some(Self { id, wgsl, expect, line, ..Self::default() }))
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

impl VerdictCase {
    /// The compiler's answer if it is the expected one, or else what is wrong with it.
    pub fn judge(&self, options: &Options) -> Result<Result<Module, Diagnostics>, String> {
        let mut answer = shader_core::check(&self.wgsl, options);
        if let Some(pipeline) = self.pipeline_options(options) {
            let module = answer.map_err(|error| format!("before the pipeline stage: {error}"))?;
            answer = module.check_pipeline(&pipeline).map(|()| module);
        }
        match (&answer, self.expect) {
            (Ok(_), Expect::Reject) => Err(format!("accepted in {}", corpus::test_name(&self.id))),
            (Ok(module), Expect::Warn) if module.warnings().is_empty() => Err("no warning".into()),
            (Err(error), Expect::Reject) => match self.line {
                Some(line) if first_error_line(error) != Some(line) => {
                    Err(format!("the error should be on line {line}\n{error}"))
                }
                _ => Ok(answer),
            },
            (Err(error), _) => self.excuse(error).map(|()| answer.clone()),
            (Ok(_), _) => Ok(answer),
        }
    }

    /// Whether the shader is rejected, and each error says how to mend it.
    pub fn is_refused_with_help(&self, options: &Options) -> Result<(), String> {
        let errors = shader_core::check(&self.wgsl, options).err().ok_or("accepted")?;
        let helps =
            errors.iter().all(|entry| entry.severity != Severity::Error || entry.help.is_some());
        if helps { Ok(()) } else { Err(format!("an error has no help\n{errors}")) }
    }

    /// Lets an error pass only if the case may exceed a limit and the error says that it does.
    pub fn excuse(&self, error: &Diagnostics) -> Result<(), String> {
        let names_limit = error.iter().next().is_some_and(|first| {
            first.notes.iter().chain([&first.message]).any(|text| text.contains("limit"))
        });
        if self.expect == Expect::AcceptOrLimit && names_limit {
            Ok(())
        } else {
            Err(error.to_string())
        }
    }

    /// The options that create this case's pipeline as WebGPU would, if it has one.
    pub fn pipeline_options(&self, options: &Options) -> Option<Options> {
        Some(Options {
            entry_points: vec![self.entry.clone()?],
            overrides: self.constants.clone().into_iter().collect(),
            unset_overrides: UnsetOverrides::UseDefault,
            ..options.clone()
        })
    }
}

fn first_error_line(diagnostics: &Diagnostics) -> Option<usize> {
    let label = &diagnostics.iter().find(|entry| entry.severity == Severity::Error)?.primary;
    Some(diagnostics.files()[label.file].line_column(label.span.start).0)
}
