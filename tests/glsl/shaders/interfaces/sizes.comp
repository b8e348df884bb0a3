#version 450
layout(local_size_x_id = 5, local_size_y = 2) in;
layout(std140, row_major) buffer;
layout(binding = 0) buffer Data { mat3x2 turn; float values[]; };

void main() {
    values[gl_GlobalInvocationID.x] = gl_WorkGroupSize.x * turn[2].y;
}
