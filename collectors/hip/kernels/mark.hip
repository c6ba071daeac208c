// The least work that still shows that a launch happened.
extern "C" __global__ void mark(float *out, int index)
{
    out[index] = (float)(index + 1);
}
