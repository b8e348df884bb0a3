struct Frame { dt: f33 }
