#version 330 core
noperspective in vec2 uv;
noperspective in float extra;
flat in vec4 colour;
out vec4 result;

void main() {
    result = vec4(colour.rgb, colour.a * clamp(extra - abs(uv.x), 0.0, 1.0));
}
