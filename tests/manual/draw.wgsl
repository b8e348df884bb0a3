@vertex fn place(particle: Particle) -> @builtin(position) vec4f { return particle.position; }
@fragment fn glow() -> @location(0) vec4f { return vec4(frame.dt); }
