// One block for each row.
extern "C" __global__ void softmax(float *out, const float *in, int columns)
{
    in += (unsigned long long)blockIdx.x * columns;
    out += (unsigned long long)blockIdx.x * columns;
    float largest = -3e38f;
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        largest = fmaxf(largest, in[i]);
    largest = acrossBlock<true>(largest);
    float sum = 0;
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        sum += expf(in[i] - largest);
    sum = acrossBlock<false>(sum);
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        out[i] = expf(in[i] - largest) / sum;
}
