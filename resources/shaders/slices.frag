#version 330 core
uniform sampler2D image;
flat in int line;
out vec4 result;

void main() {
    result = texelFetch(image, ivec2(gl_FragCoord.x, line), 0).bgra;
}
