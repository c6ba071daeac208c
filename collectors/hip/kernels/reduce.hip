// One sum for each block.
extern "C" __global__ void reduce(float *sums, const float *in, int count)
{
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        sum += in[i];
    sum = acrossBlock<false>(sum);
    if (threadIdx.x == 0)
        sums[blockIdx.x] = sum;
}
