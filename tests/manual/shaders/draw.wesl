import noise::value::hash;

@fragment fn shade() -> @location(0) vec4f {
    var light = hash(frame.time);
    @if(shadows) light *= 0.5;
    return vec4(light);
}
