//! The errors of creating pipelines and reading buffers.

use std::fmt;
use std::task::{Context, Poll, Waker};

/// Why a pipeline could not be created, or a buffer could not be read.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The device, or adapter, lacks features or limits that the shader needs.
    Unsupported {
        /// The features that are missing.
        features: wgpu::Features,
        /// The limits that are too low.
        limits: Vec<LimitShortfall>,
    },
    /// No route on this device can carry the entry point.
    NoRoute {
        /// The entry point's name.
        entry_point: &'static str,
        /// What stands in the way.
        reason: String,
    },
    /// The values of the overrides make the entry point invalid.
    Override {
        /// The entry point's name.
        entry_point: &'static str,
        /// What is wrong with them.
        reason: String,
    },
    /// The stages, vertex buffers and targets of a pipeline do not fit together.
    Mismatch(String),
    /// wgpu reported this.
    Wgpu(String),
}

/// A limit that is lower than a shader needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimitShortfall {
    /// The field of [`wgpu::Limits`].
    pub name: &'static str,
    /// What the shader needs.
    pub needed: u64,
    /// What the device allows.
    pub allowed: u64,
}

impl Error {
    pub(super) fn wgpu(error: impl fmt::Display) -> Self {
        Self::Wgpu(error.to_string())
    }
}

/// Runs `create`, and returns what wgpu reported meanwhile instead of letting it panic.
pub(super) fn catching<T>(device: &wgpu::Device, create: impl FnOnce() -> T) -> Result<T, Error> {
    // A browser answers later, so a scope would swallow the error. It goes to the device's handler instead.
    if super::is_browser(device) {
        return Ok(create());
    }
    let internal = device.push_error_scope(wgpu::ErrorFilter::Internal);
    let validation = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let created = create();
    match [validation.pop(), internal.pop()].map(poll_once) {
        [Some(Some(error)), _] | [_, Some(Some(error))] => Err(Error::wgpu(error)),
        _ => Ok(created),
    }
}

fn poll_once<T>(future: impl Future<Output = T>) -> Option<T> {
    match std::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => Some(value),
        Poll::Pending => None,
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported { features, limits } => {
                let features = features.iter_names().map(|(name, _)| format!("`Features::{name}`"));
                let limits = limits.iter().map(|LimitShortfall { name, needed, allowed }| {
                    format!("`Limits::{name}` of {needed} (it has {allowed})")
                });
                let missing: Vec<String> = features.chain(limits).collect();
                write!(f, "the device lacks what the shader needs: {}", missing.join(", "))
            }
            Self::NoRoute { entry_point, reason } => {
                write!(f, "`{entry_point}` cannot run on this device: {reason}")
            }
            Self::Override { entry_point, reason } => {
                write!(f, "the overrides of `{entry_point}` are invalid: {reason}")
            }
            Self::Mismatch(message) | Self::Wgpu(message) => f.write_str(message),
        }
    }
}

// `unwrap` and a `main` that returns an error both print this, so it is the readable message too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
