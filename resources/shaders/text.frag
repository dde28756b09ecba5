#version 330 core
uniform sampler2D image;
in vec2 uv;
in float extra;
flat in vec4 colour;
out vec4 result;

void main() {
    result = vec4(colour.rgb, texture(image, uv).r * min(extra, 1.0));
}
