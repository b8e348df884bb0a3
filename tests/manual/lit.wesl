@fragment fn shade() -> @location(0) vec4f {
    var light = frame.dt;
    @if(SHADOWS) { light /= 2; }
    return vec4(light);
}
