// Reductions over a block of 256 threads, through shared memory so that no wave size is assumed.
template <bool isMaximum>
__device__ float acrossBlock(float value)
{
    __shared__ float partial[256];
    const int thread = threadIdx.x;
    partial[thread] = value;
    __syncthreads();
    for (int half = 128; half > 0; half /= 2) {
        if (thread < half) {
            const float other = partial[thread + half];
            partial[thread] = isMaximum ? fmaxf(partial[thread], other) : partial[thread] + other;
        }
        __syncthreads();
    }
    const float result = partial[0];
    __syncthreads();
    return result;
}
