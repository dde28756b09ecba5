#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv_in;
layout(location = 2) in float extra_in;
layout(location = 3) in vec4 bgra;
uniform vec2 size;
noperspective out vec2 uv;
noperspective out float extra;
flat out int line;
flat out vec4 colour;

void main() {
    uv = uv_in;
    line = int(uv_in.y);
    extra = extra_in;
    colour = bgra.bgra;
    gl_Position = vec4(2.0 * position.x / size.x - 1.0, 1.0 - 2.0 * position.y / size.y, 0.0, 1.0);
}
