//! Draws ripples.wgsl in a window, and picks up each change to that file while it runs.

use shader_macro::reload::{Reloaded, Reloader};
use shader_macro::wgpu::{RenderPipeline, Uniform, raw as wgpu};
use std::sync::Arc;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

shader_macro::wgsl! { mod ripples = "ripples.wgsl"; }

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Pipeline = RenderPipeline<ripples::cover::Entry, ripples::paint::Entry>;

fn main() -> Result {
    let mut app = App { view: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct View {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    frame: Uniform<ripples::Frame>,
    group: ripples::BindGroup0,
    pipeline: Pipeline,
    reloader: Reloader,
    start: Instant,
}

impl View {
    fn new(event_loop: &ActiveEventLoop) -> Result<Self> {
        let window = Arc::new(
            event_loop.create_window(Window::default_attributes().with_title("ripples.wgsl"))?,
        );
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        let request = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&request))?;
        let (device, queue) = pollster::block_on(ripples::requirements().request_device(&adapter))?;
        let config = surface
            .get_default_config(&adapter, 1, 1)
            .ok_or("the adapter cannot draw to this window")?;

        let frame = Uniform::new(&device, &ripples::Frame::default());
        let group = ripples::Group0 { frame: &frame }.create(&device);
        let paint = ripples::paint::stage([Some(config.format.into())]);
        let pipeline = Pipeline::new(&device, ripples::cover::stage(), paint, Default::default())?;
        println!("route: {:?}. Edit and save src/ripples.wgsl", pipeline.route());

        let (reloader, start) = (ripples::reloader(), Instant::now());
        let mut view = Self {
            window,
            surface,
            config,
            device,
            queue,
            frame,
            group,
            pipeline,
            reloader,
            start,
        };
        view.resize();
        Ok(view)
    }

    /// `reloaded` refuses a shader whose interface is no longer the one that the bindings were generated for.
    fn reload(&mut self, new: &Reloaded) -> Result {
        let cover = ripples::cover::stage().reloaded(new)?;
        let paint = ripples::paint::stage([Some(self.config.format.into())]).reloaded(new)?;
        self.pipeline = Pipeline::new(&self.device, cover, paint, Default::default())?;
        Ok(())
    }

    fn resize(&mut self) {
        let size = self.window.inner_size();
        (self.config.width, self.config.height) = (size.width.max(1), size.height.max(1));
        self.surface.configure(&self.device, &self.config);
    }

    fn draw(&mut self) -> Result {
        // After a mistake the last good pipeline goes on drawing.
        match self.reloader.poll().map(|new| self.reload(&new?)) {
            Some(Ok(())) => println!("reloaded"),
            Some(Err(error)) => eprintln!("{error}"),
            None => {}
        }
        self.window.request_redraw();

        use wgpu::CurrentSurfaceTexture as Current;
        let image = match self.surface.get_current_texture() {
            Current::Success(image) | Current::Suboptimal(image) => image,
            Current::Timeout | Current::Occluded => return Ok(()),
            Current::Outdated => {
                self.resize();
                return Ok(());
            }
            Current::Lost | Current::Validation => {
                return Err("the window's surface is lost".into());
            }
        };
        let size = [self.config.width as f32, self.config.height as f32];
        self.frame
            .write(&self.queue, &ripples::Frame { size, time: self.start.elapsed().as_secs_f32() });

        let view = &image.texture.create_view(&Default::default());
        let target = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        self.pipeline.bind(&mut pass, &self.group, ()).draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(image);
        Ok(())
    }
}

struct App {
    view: Option<View>,
    outcome: Result,
}

impl App {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = View::new(event_loop).map(|view| self.view = Some(view));
        self.stop_on_error(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(view) = &mut self.view else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(_) => view.resize(),
            WindowEvent::RedrawRequested => {
                let outcome = view.draw();
                self.stop_on_error(event_loop, outcome);
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.view = None;
    }
}
