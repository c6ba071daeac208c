// Adds a bias to each row, and raises the result to a floor: 0 makes it a ReLU.
extern "C" __global__ void addBias(float *values, const float *bias, int count, int columns,
                                   float least)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] = fmaxf(values[i] + bias[i % columns], least);
}
