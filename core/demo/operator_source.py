"""The demo operator's source text. It is for reading, and has never been compiled."""

from lanescope.core.demo.operator_run import STEP_K, TILE_M, K, M, N, Version

KERNEL, EPILOGUE = "/synthetic/matmul_leaky_relu.cpp", "/synthetic/epilogue.h"

# A line that starts with - is the baseline's alone, and one with + the tuned version's.
_KERNEL = f"""\
 // Synthetic demo kernel: C = LeakyRelu(A x B + bias), from FP16 to FP32.
 #include "epilogue.h"
 #include "tiles.h"

 constexpr int M = {M}, N = {N}, K = {K};
 constexpr int TILE_M = {TILE_M}, TILE_N = <tile_n>, STEP_K = {STEP_K};
-constexpr int BUFFERS = 1;
+constexpr int BUFFERS = 2;  // one is filled while the other is used

 __aicore__ inline void MultiplyTile(Tiles<BUFFERS> &t, int row, int col)
 {{
     for (int k = 0; k < K; k += STEP_K) {{
         auto &s = t.NextSlot();
+        s.WaitUntilFree();
         DataCopy(s.a1, t.a[row * K + k], t.aShape);
         DataCopy(s.b1, t.b[k * N + col], t.bShape);
-        PipeBarrier<PIPE_ALL>();  // until both have arrived
         LoadData(s.a2, s.a1, t.aLoad);
         LoadData(s.b2, s.b1, t.bLoad);
         s.WaitUntilLoaded();
         Mmad(t.sum, s.a2, s.b2, t.Step(k));
     }}
     Fixpipe(t.c[row * N + col], t.sum, t.cShape);
     CrossCoreSetFlag<2, PIPE_FIX>(TILE_DONE);
 }}

 extern "C" __global__ __aicore__ void matmul_leaky_relu(
     GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c)
 {{
     Tiles<BUFFERS> t(a, b, bias, c, TILE_M, TILE_N, STEP_K);
     const int core = t.Core(), cores = GetBlockNum();
-    // Each core takes whole strips of rows.
-    for (int strip = core; strip < M / TILE_M; strip += cores) {{
-        for (int col = 0; col < N; col += TILE_N) {{
-            const int row = strip * TILE_M;
-            if ASCEND_IS_AIC {{ MultiplyTile(t, row, col); }}
-            if ASCEND_IS_AIV {{ Activate(t.Half(row, col)); }}
-        }}
+    // Tiles are dealt out one by one, so all cores get as many.
+    constexpr int ACROSS = N / TILE_N;
+    for (int i = core; i < M / TILE_M * ACROSS; i += cores) {{
+        const int row = i / ACROSS * TILE_M, col = i % ACROSS * TILE_N;
+        if ASCEND_IS_AIC {{ MultiplyTile(t, row, col); }}
+        if ASCEND_IS_AIV {{ Activate(t.Half(row, col)); }}
     }}
 }}
"""
_EPILOGUE = """\
// Synthetic demo kernel: each Vector unit finishes half of a tile.
#pragma once
#include "tiles.h"

constexpr uint16_t TILE_DONE = 3;
constexpr float SLOPE = 0.01f;

__aicore__ inline void Activate(HalfTile h)
{
    CrossCoreWaitFlag(TILE_DONE);
    DataCopy(h.local, h.global, h.shape);
    Add(h.local, h.local, h.bias, h.count);
    LeakyRelu(h.local, h.local, SLOPE, h.count);
    DataCopy(h.global, h.local, h.shape);
}
"""


def sources(version: Version) -> dict[str, str]:
    """By path."""
    other = "-" if version.is_tuned else "+"
    lines = [line[1:] for line in _KERNEL.splitlines() if not line.startswith(other)]
    kernel = "\n".join(lines).replace("<tile_n>", f"{version.tile_n}") + "\n"
    return {KERNEL: kernel, EPILOGUE: _EPILOGUE}
