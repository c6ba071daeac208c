// Each thread moves 16 bytes at once, which is what it takes to fill the memory bus.
struct alignas(16) Quad
{
    float x, y, z, w;
};

extern "C" __global__ void copy(Quad *out, const Quad *in, int quads)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < quads)
        out[i] = in[i];
}

extern "C" __global__ void triad(Quad *out, const Quad *a, const Quad *b, float scale, int quads)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < quads) {
        const Quad p = a[i], q = b[i];
        out[i] = Quad{p.x + scale * q.x, p.y + scale * q.y, p.z + scale * q.z, p.w + scale * q.w};
    }
}
