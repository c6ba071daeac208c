// One block for each row.
extern "C" __global__ void layerNorm(float *out, const float *in, const float *gain,
                                     const float *bias, int columns)
{
    in += (unsigned long long)blockIdx.x * columns;
    out += (unsigned long long)blockIdx.x * columns;
    float sum = 0;
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        sum += in[i];
    const float mean = acrossBlock<false>(sum) / columns;
    float squares = 0;
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        squares += (in[i] - mean) * (in[i] - mean);
    const float scale = 1.0f / sqrtf(acrossBlock<false>(squares) / columns + 1e-5f);
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        out[i] = (in[i] - mean) * scale * gain[i] + bias[i];
}
