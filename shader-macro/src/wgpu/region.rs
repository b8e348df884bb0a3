//! A range of a wgpu buffer as plain bytes: creating, writing and reading it under wgpu's alignment rules.

use super::error::{Error, catching};
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, COPY_BUFFER_ALIGNMENT};

const COPYABLE: BufferUsages = BufferUsages::COPY_SRC.union(BufferUsages::COPY_DST);

#[derive(Clone, PartialEq)]
pub(super) struct Region {
    pub raw: wgpu::Buffer,
    pub offset: u64,
    pub size: u64,
    /// Whether the bytes up to the next multiple of 4 belong to nothing else, so that a write may cover them.
    pub owns_padding: bool,
}

/// A copy on its way to the host.
pub(super) struct Download {
    device: wgpu::Device,
    submission: Option<wgpu::SubmissionIndex>,
    staging: wgpu::Buffer,
    /// The bytes of `staging` that were asked for.
    wanted: std::ops::Range<usize>,
    progress: Arc<Mutex<Progress>>,
}

#[derive(Default)]
struct Progress {
    outcome: Option<Result<(), Error>>,
    waker: Option<Waker>,
}

impl Region {
    pub fn with_bytes(
        device: &wgpu::Device,
        label: &str,
        usage: BufferUsages,
        contents: &[u8],
    ) -> Self {
        let descriptor = wgpu::util::BufferInitDescriptor {
            label: Some(label),
            contents,
            usage: usage | COPYABLE,
        };
        let raw = device.create_buffer_init(&descriptor);
        Self { raw, offset: 0, size: contents.len() as u64, owns_padding: true }
    }

    pub fn zeroed(device: &wgpu::Device, label: &str, usage: BufferUsages, size: u64) -> Self {
        Self {
            raw: create(device, label, usage | COPYABLE, size),
            offset: 0,
            size,
            owns_padding: true,
        }
    }

    pub fn part(&self, start: u64, size: u64) -> Self {
        let owns_padding = self.owns_padding && start + size == self.size;
        Self { raw: self.raw.clone(), offset: self.offset + start, size, owns_padding }
    }

    #[track_caller]
    pub fn write(&self, queue: &wgpu::Queue, bytes: &[u8]) {
        let Self { offset, size, .. } = *self;
        assert!(
            bytes.len() as u64 == size,
            "{} bytes cannot replace a content of {size}",
            bytes.len()
        );
        let padded = size.next_multiple_of(COPY_BUFFER_ALIGNMENT);
        assert!(
            offset.is_multiple_of(COPY_BUFFER_ALIGNMENT) && (padded == size || self.owns_padding),
            "wgpu writes whole groups of 4 bytes, but this write covers bytes {offset}..{}",
            offset + size
        );
        if padded == size {
            queue.write_buffer(&self.raw, offset, bytes);
        } else {
            queue.write_buffer(
                &self.raw,
                offset,
                &[bytes, &[0; 3][..(padded - size) as usize]].concat(),
            );
        }
    }

    /// Submits a copy to a buffer that the host can map.
    pub fn download(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Download, Error> {
        let skipped = self.offset % COPY_BUFFER_ALIGNMENT;
        let size = (skipped + self.size).next_multiple_of(COPY_BUFFER_ALIGNMENT);
        let progress = Arc::<Mutex<Progress>>::default();
        catching(device, || {
            let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
            let staging = create(device, "read back", usage, size.max(COPY_BUFFER_ALIGNMENT));
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_buffer_to_buffer(&self.raw, self.offset - skipped, &staging, 0, size);
            let submission = queue.submit([encoder.finish()]);
            let shared = progress.clone();
            staging.map_async(wgpu::MapMode::Read, .., move |mapped| {
                settle(&shared, mapped.map_err(Error::wgpu));
            });
            let wanted = skipped as usize..(skipped + self.size) as usize;
            Download { device: device.clone(), submission, staging, wanted, progress }
        })
    }
}

fn create(device: &wgpu::Device, label: &str, usage: BufferUsages, size: u64) -> wgpu::Buffer {
    let size = size.next_multiple_of(COPY_BUFFER_ALIGNMENT);
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn settle(progress: &Mutex<Progress>, outcome: Result<(), Error>) {
    let mut progress = progress.lock().expect("no holder of the lock panics");
    progress.outcome.get_or_insert(outcome);
    let waker = progress.waker.take();
    drop(progress);
    if let Some(waker) = waker {
        waker.wake();
    }
}

/// Wakes a thread that is parked.
struct Unpark(std::thread::Thread);

impl std::task::Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

impl Download {
    /// Blocks until the bytes are here.
    pub fn wait<R>(self, decode: impl FnOnce(&[u8]) -> R) -> Result<R, Error> {
        if super::is_browser(&self.device) {
            return Err(Error::wgpu("a browser cannot wait for a buffer: use `read_async`"));
        }
        self.device.poll(self.poll_type()).map_err(Error::wgpu)?;
        // If another thread polls the device too, it may be the one that is about to run our callback.
        let waker = Waker::from(Arc::new(Unpark(std::thread::current())));
        loop {
            match self.poll(&waker) {
                Poll::Ready(outcome) => return outcome.and_then(|()| self.decode(decode)),
                Poll::Pending => std::thread::park(),
            }
        }
    }

    /// Resolves when the bytes are here, under any executor.
    pub async fn finish<R>(self, decode: impl FnOnce(&[u8]) -> R) -> Result<R, Error> {
        // Native wgpu runs callbacks only while somebody polls the device, so a thread does.
        #[cfg(not(target_family = "wasm"))]
        {
            let (device, wait, progress) =
                (self.device.clone(), self.poll_type(), self.progress.clone());
            std::thread::spawn(move || {
                if let Err(error) = device.poll(wait) {
                    settle(&progress, Err(Error::wgpu(error)));
                }
            });
        }
        std::future::poll_fn(|context| self.poll(context.waker())).await?;
        self.decode(decode)
    }

    fn poll_type(&self) -> wgpu::PollType {
        wgpu::PollType::Wait { submission_index: self.submission.clone(), timeout: None }
    }

    fn poll(&self, waker: &Waker) -> Poll<Result<(), Error>> {
        let mut progress = self.progress.lock().expect("no holder of the lock panics");
        progress.waker = Some(waker.clone());
        progress.outcome.take().map_or(Poll::Pending, Poll::Ready)
    }

    fn decode<R>(&self, decode: impl FnOnce(&[u8]) -> R) -> Result<R, Error> {
        let mapped = self.staging.get_mapped_range(..).map_err(Error::wgpu)?;
        Ok(decode(&mapped[self.wanted.clone()]))
    }
}
