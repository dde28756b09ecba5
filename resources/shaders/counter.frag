#version 330 core
// A texel's red and green, which arrive as b and g, are the top and bottom of the fill.
// `extra` runs from 0 to 1 up the lane.
uniform sampler2D image;
flat in int line;
noperspective in float extra;
flat in vec4 colour;
out vec4 result;

void main() {
    float height = 1.0 / abs(dFdy(extra));
    vec2 fill = round(texelFetch(image, ivec2(gl_FragCoord.x, line), 0).bg * (height - 1.0));
    float level = floor(extra * height);
    float inside = float(level <= fill.r && level >= fill.g);
    result = vec4(colour.rgb, inside * (level == fill.r ? 1.0 : 0.45));
}
