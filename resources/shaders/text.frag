#version 330 core
uniform sampler2D image;
noperspective in vec2 uv;
noperspective in float extra;
flat in vec4 colour;
out vec4 result;

void main() {
    result = vec4(colour.rgb, texelFetch(image, ivec2(uv), 0).r * min(extra, 1.0));
}
